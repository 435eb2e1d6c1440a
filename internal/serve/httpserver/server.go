// Package httpserver serves MCP, the JSON API and the reader over HTTP, behind
// one set of guards.
package httpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/mcpserver"
)

const (
	maxBody      = 256 << 10
	maxHeader    = maxBody // so that an overlong query gets its tool's hint, in a URL as in a body
	callTimeout  = 60 * time.Second
	drainTimeout = 20 * time.Second
)

// Options say who may ask, and where that is recorded.
type Options struct {
	Token string       // if set, needed for all but /health
	Hosts []string     // names by which the server is reached, besides loopback and IP addresses
	Log   *slog.Logger // if set, gets a record of each request
}

// Handler returns all routes. pages serves what is not /mcp, /api/, /health or /metrics.
func Handler(s *shelf.Shelf, pages http.Handler, opt Options) http.Handler {
	watch := newMonitor(s, opt.Log)
	server := mcpserver.New(s)
	server.AddReceivingMiddleware(noteToolCall)
	mux := http.NewServeMux()
	streamable := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxBody, PropagateRequestCancellation: true,
		DisableLocalhostProtection: true, // checkOrigin does this, and knows the names of a proxy
	})
	mux.Handle("/mcp", streamable)
	mux.Handle("/mcp/{$}", streamable)
	mux.Handle("/api/", api(s))
	mux.HandleFunc("GET /metrics", watch.serveMetrics)
	mux.Handle("/", pages)

	open := http.NewServeMux()
	open.Handle("GET /health", health(s))
	open.Handle("/", requireToken(opt.Token, mux))
	return watch.observe(checkOrigin(opt.Hosts, withLimits(open)))
}

func withLimits(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// Listen listens on "HOST:PORT", ":PORT" or "PORT". Without a host it takes
// RFCPIPE_HTTP_HOST, and else loopback.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fault.Hint(fault.New(fault.Usage, "%q is not an address to listen on", address), "write 8080 for this machine only, or 0.0.0.0:8080 for the network")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, os.Getenv("RFCPIPE_HTTP_HOST"), "127.0.0.1"), port))
	return listener, fault.Hint(err, "choose another address; port 0 takes a free one")
}

// Serve serves until ctx ends, and then lets the requests in progress finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeader,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 2 * callTimeout, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return context.WithoutCancel(ctx) },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := server.Shutdown(drain); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
