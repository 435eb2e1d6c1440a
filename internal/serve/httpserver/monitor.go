package httpserver

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/VictoriaMetrics/metrics"
	"github.com/felixge/httpsnoop"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
)

// A monitor logs and counts requests. It never sees a header, a query string or a
// body, which is where tokens and users' questions are. No label is a client's own text.
//
// The metrics library is a small one, since its set-up is part of every call on the command line.
type monitor struct {
	shelf   *shelf.Shelf
	log     *slog.Logger
	metrics *metrics.Set
}

func newMonitor(s *shelf.Shelf, log *slog.Logger) *monitor {
	metrics.ExposeMetadata(true)
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return &monitor{s, log, metrics.NewSet()}
}

// A toolCall is the call that a request made.
type toolCall struct {
	name   string
	failed bool
}

// toolCallKey leads from a request's context to where the MCP server notes its call.
type toolCallKey struct{}

// maxLoggedPath keeps one request from filling the log.
const maxLoggedPath = 200

func (m *monitor) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var noted atomic.Pointer[toolCall]
		answer := httpsnoop.CaptureMetrics(next, w, r.WithContext(context.WithValue(r.Context(), toolCallKey{}, &noted)))
		route := routeOf(r.URL.Path)
		m.metrics.GetOrCreateCounter(fmt.Sprintf(`rfcpipe_http_requests_total{route=%q,code="%d"}`, route, answer.Code)).Inc()
		m.metrics.GetOrCreatePrometheusHistogram(fmt.Sprintf(`rfcpipe_http_request_duration_seconds{route=%q}`, route)).Update(answer.Duration.Seconds())
		fields := []slog.Attr{
			slog.String("method", r.Method),
			slog.String("path", r.URL.Path[:min(len(r.URL.Path), maxLoggedPath)]),
			slog.Int("status", answer.Code),
			slog.Int64("bytes", answer.Written),
			slog.Float64("duration_ms", float64(answer.Duration.Microseconds())/1000),
			slog.String("client", r.RemoteAddr),
		}
		call := noted.Load()
		if route == "api" {
			call = &toolCall{strings.Trim(strings.TrimPrefix(r.URL.Path, apiRoot), "/"), answer.Code != http.StatusOK}
		}
		if call.isOfATool() {
			m.metrics.GetOrCreateCounter(fmt.Sprintf(`rfcpipe_tool_calls_total{tool=%q,outcome=%q}`, call.name, call.outcome())).Inc()
			m.metrics.GetOrCreatePrometheusHistogram(fmt.Sprintf(`rfcpipe_tool_call_duration_seconds{tool=%q}`, call.name)).Update(answer.Duration.Seconds())
			fields = append(fields, slog.String("tool", call.name), slog.String("outcome", call.outcome()))
		}
		m.log.LogAttrs(r.Context(), slog.LevelInfo, "request", fields...)
	})
}

func routeOf(path string) string {
	switch first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); first {
	case "mcp", "api", "health", "metrics":
		return first
	}
	return "reader"
}

func (c *toolCall) isOfATool() bool {
	if c == nil {
		return false
	}
	_, err := tools.Find(c.name)
	return err == nil
}

func (c *toolCall) outcome() string {
	if c.failed {
		return "error"
	}
	return "ok"
}

// noteToolCall tells observe what the status of an MCP request does not show.
func noteToolCall(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		noted, isObserved := ctx.Value(toolCallKey{}).(*atomic.Pointer[toolCall])
		if call, isCall := req.(*mcp.CallToolRequest); isObserved && isCall && call.Params != nil {
			reply, _ := result.(*mcp.CallToolResult)
			noted.Store(&toolCall{call.Params.Name, reply == nil || reply.IsError})
		}
		return result, err
	}
}

// serveMetrics answers in Prometheus's text format.
func (m *monitor) serveMetrics(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	m.metrics.WritePrometheus(w)
	load := m.shelf.Load()
	metrics.WriteGaugeUint64(w, "rfcpipe_calls_working", uint64(load.Working))
	metrics.WriteGaugeUint64(w, "rfcpipe_calls_waiting_for_upstream", uint64(load.Away))
	metrics.WriteCounterUint64(w, "rfcpipe_calls_refused_total", uint64(load.Refused))
	status, built, err := m.shelf.Status(r.Context())
	metrics.WriteGaugeUint64(w, "rfcpipe_library_documents", uint64(status.Documents))
	metrics.WriteGaugeUint64(w, "rfcpipe_library_errata", uint64(status.Errata))
	if err == nil {
		metrics.WriteGaugeFloat64(w, "rfcpipe_library_built_timestamp_seconds", float64(built.Unix()))
	}
	metrics.WriteProcessMetrics(w)
}
