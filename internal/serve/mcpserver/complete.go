package mcpserver

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// maxCompletions is the protocol's limit.
const maxCompletions = 100

// completer completes the argument "ref" of prompts and resources.
func completer(s *shelf.Shelf) func(context.Context, *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	return func(ctx context.Context, req *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
		var refs []string
		if argument := req.Params.Argument; argument.Name == refArgument.Name && len(argument.Value) <= tools.MaxValueLength {
			err := s.Use(ctx, func(v *shelf.View) (err error) {
				refs, err = complete(ctx, v, argument.Value)
				return err
			})
			if err != nil && fault.KindOf(err) != fault.Unavailable {
				return nil, protocolError(err)
			}
		}
		shown := append([]string{}, refs[:min(len(refs), maxCompletions)]...)
		return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: shown, Total: len(refs), HasMore: len(shown) < len(refs)}}, nil
	}
}

// complete returns the documents that start as typed, or after "§" the sections.
func complete(ctx context.Context, v *shelf.View, typed string) (refs []string, err error) {
	name, key, inDocument := strings.Cut(strings.ToLower(strings.ReplaceAll(typed, " ", "")), "§")
	if inDocument {
		doc, _ := ref.ParseDoc(name)
		d, err := v.Outline(ctx, doc)
		for i := 0; d != nil && i < len(d.Sections); i++ {
			if s := d.Sections[i]; strings.HasPrefix(strings.ToLower(s.Key), key) || strings.HasPrefix(ref.Slug(s.Title), key) {
				refs = append(refs, d.SectionRef(i).String())
			}
		}
		return refs, err
	}
	if doc, ok := ref.ParseDoc(name); ok {
		name = strings.ToLower(doc)
	}
	entries, err := v.Main.Entries(ctx)
	for _, e := range entries {
		if len(e.Doc) >= len(name) && strings.EqualFold(e.Doc[:len(name)], name) {
			refs = append(refs, e.Doc)
		}
	}
	return refs, err
}
