// Package mcpserver offers the table of tools over the Model Context Protocol.
package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/version"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
)

const instructions = "Every RFC, offline. Start with search. In that first call, send the question as query and, as also, " +
	"two phrasings in the terms that an RFC would use. The first hit has its whole paragraph; read a ref for more. " +
	"If a reply says weak, rephrase before you trust it. Cite refs such as RFC9000§9.6¶2. " +
	"Lines that start with ! are warnings and errata, not RFC text: heed them before you rely on a rule."

// alwaysLoaded are the tools that a client should not hide behind a tool search.
var alwaysLoaded = map[string]bool{"search": true, "read": true}

// New returns a server of the tools on a shelf, with its prompts and resources.
func New(s *shelf.Shelf) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "rfcpipe", Version: version.Release}, &mcp.ServerOptions{
		Instructions:      instructions,
		CompletionHandler: completer(s),
		Capabilities: &mcp.ServerCapabilities{ // no list ever changes
			Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}, Resources: &mcp.ResourceCapabilities{},
		},
	})
	for _, t := range tools.All() {
		tool := &mcp.Tool{Name: t.Name, Description: t.Description, InputSchema: t.InputSchema(),
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true}}
		if alwaysLoaded[t.Name] {
			tool.Meta = mcp.Meta{"anthropic/alwaysLoad": true}
		}
		server.AddTool(tool, handler(t, s))
	}
	addPrompts(server, s)
	addResources(server, s)
	server.AddReceivingMiddleware(survivePanics)
	return server
}

// survivePanics covers what Tool.Call does not, such as completion and rendering.
func survivePanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if p := recover(); p != nil {
				progress.From(ctx).Printf("%s panicked: %v\n%s", method, p, debug.Stack())
				result, err = nil, protocolError(fault.Panic(method, p))
			}
		}()
		return next(ctx, method, req)
	}
}

// handler returns text only: given structured content too, some clients hide the text from the model.
func handler(t *tools.Tool, s *shelf.Shelf) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var values map[string]any
		var text string
		var err error
		if arguments := req.Params.Arguments; len(arguments) > 0 {
			err = json.Unmarshal(arguments, &values)
		}
		if err != nil {
			err = fault.Hint(fault.New(fault.Usage, "the arguments are not a JSON object"), "see the tool's input schema")
		} else {
			text, err = call(ctx, s, t.Name, values)
		}
		if err != nil {
			text = fault.Message(err)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
	}
}

// call returns a tool's reply, of the default size unless the caller chose one.
func call(ctx context.Context, s *shelf.Shelf, name string, given map[string]any) (string, error) {
	t, err := tools.Find(name)
	if err != nil {
		return "", err
	}
	values := map[string]any{}
	maps.Copy(values, given)
	lowered := false
	if t.Takes("max_chars") {
		values["max_chars"], lowered = replySize(values["max_chars"])
	}
	result, err := t.Call(ctx, s, values)
	if err != nil {
		return "", err
	}
	text := result.Text()
	mayBeCut := lowered && len(text) > tools.MostMaxChars/2
	if mayBeCut {
		text = fmt.Sprintf("! max_chars is at most %d over MCP\n%s", tools.MostMaxChars, text)
	}
	return text, nil
}

// replySize returns the max_chars to use, and whether that is less than was asked for. A
// client cuts a reply that is too long to a preview, while one of ours says how to go on.
func replySize(asked any) (size any, lowered bool) {
	if tools.IsAbsent(asked) {
		return tools.DefaultMaxChars, false
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(asked)), 64)
	if err == nil && n > tools.MostMaxChars {
		return tools.MostMaxChars, true
	}
	return asked, false // the tool judges any other value
}

// protocolError reports the failure of a prompt or resource, which have no result to carry one.
func protocolError(err error) error {
	code := int64(jsonrpc.CodeInternalError)
	if kind := fault.KindOf(err); kind == fault.Usage || kind == fault.NotFound {
		code = jsonrpc.CodeInvalidParams
	}
	return &jsonrpc.Error{Code: code, Message: fault.Message(err)}
}
