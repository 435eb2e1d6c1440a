package mcpserver

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
)

const (
	scheme    = "rfc://"
	statusURI = scheme + "status"
)

func addResources(server *mcp.Server, s *shelf.Shelf) {
	read := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		uri := req.Params.URI
		tool, values := "read", map[string]any{"ref": uri}
		if uri == statusURI {
			tool, values = "status", nil
		}
		text, err := call(ctx, s, tool, values)
		if err != nil {
			return nil, resourceError(uri, err)
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: "text/plain", Text: text}}}, nil
	}
	server.AddResource(&mcp.Resource{URI: statusURI, Name: "status", MIMEType: "text/plain", Description: "What the library holds"}, read)
	server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: scheme + "{+ref}", Name: "passage", MIMEType: "text/plain",
		Description: "A document or passage by its ref, as the read tool gives it: rfc://RFC9000, rfc://RFC9000§9.6"}, read)
	server.AddReceivingMiddleware(acceptRawRefs)
}

func resourceError(uri string, err error) error {
	if kind := fault.KindOf(err); kind != fault.Usage && kind != fault.NotFound {
		return protocolError(err)
	}
	notFound := mcp.ResourceNotFoundError(uri)
	if rpc, ok := errors.AsType[*jsonrpc.Error](notFound); ok {
		rpc.Message = fault.Message(err)
	}
	return notFound
}

var escapeRef = strings.NewReplacer("§", "%C2%A7", "¶", "%C2%B6", " ", "%20")

// acceptRawRefs lets a client write § and ¶ as they are, which the SDK's URI templates do not match.
func acceptRawRefs(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		read, ok := req.(*mcp.ReadResourceRequest)
		if !ok || read.Params == nil {
			return next(ctx, method, req)
		}
		asked := read.Params.URI
		read.Params.URI = escapeRef.Replace(asked)
		result, err := next(ctx, method, req)
		if found, ok := result.(*mcp.ReadResourceResult); ok && err == nil {
			found.Contents[0].URI = asked
		}
		return result, err
	}
}
