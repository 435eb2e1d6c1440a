package mcpserver

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/library/shelf"
)

// drainTimeout bounds the wait for replies once the client has closed its end.
const drainTimeout = 5 * time.Second

// ServeStdio serves MCP, a message on each line, until in ends.
func ServeStdio(ctx context.Context, s *shelf.Shelf, in io.Reader, out io.Writer) error {
	replies := &sharedWriter{to: out}
	messages, accepted := io.Pipe()
	go func() { accepted.CloseWithError(sift(in, accepted, replies)) }()
	return New(s).Run(ctx, draining{&mcp.IOTransport{Reader: messages, Writer: replies}})
}

// draining holds back the end of the input until the requests before it are
// answered. The SDK would drop them, and `cat requests.jsonl | rfc-serve` would print nothing.
type draining struct{ mcp.Transport }

func (t draining) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &drainingConn{Connection: conn, open: map[jsonrpc.ID]chan struct{}{}}, err
}

type drainingConn struct {
	mcp.Connection
	mu   sync.Mutex
	open map[jsonrpc.ID]chan struct{} // each is closed by its reply
}

func (c *drainingConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	c.mu.Lock()
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.open[request.ID] = make(chan struct{})
	}
	var unanswered []chan struct{}
	if errors.Is(err, io.EOF) {
		unanswered = slices.Collect(maps.Values(c.open))
	}
	c.mu.Unlock()
	for _, answered := range unanswered {
		select {
		case <-answered:
		case <-time.After(drainTimeout):
			return message, err
		}
	}
	return message, err
}

func (c *drainingConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		if answered := c.open[response.ID]; answered != nil {
			close(answered)
			delete(c.open, response.ID)
		}
	}
	return err
}
