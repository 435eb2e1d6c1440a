package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
)

// A prompt is a task for the model, with the first call that the task needs already made.
type prompt struct {
	mcp.Prompt
	task   string // %s is the first argument
	tool   string
	values func(arguments map[string]string) map[string]any
}

var refArgument = &mcp.PromptArgument{Name: "ref", Description: "a document or section, such as RFC9000§9.6", Required: true}

var prompts = []prompt{
	{
		Prompt: mcp.Prompt{Name: "explain", Description: "Explain an RFC or section, and say whether it still holds", Arguments: []*mcp.PromptArgument{refArgument}},
		task: "Explain %s to an engineer who has to implement it: what it is for, how it works, what it requires, and where people go wrong. " +
			"Its text is below. Read what it cites where you need to, and follow next: if it goes on. Cite a ref for each claim. " +
			"If a line marked ! says that it is obsolete, updated or corrected, call current and begin with what holds today.",
		tool:   "read",
		values: func(a map[string]string) map[string]any { return map[string]any{"ref": a["ref"]} },
	},
	{
		Prompt: mcp.Prompt{Name: "checklist", Description: "Make an implementation checklist from the requirements of an RFC or section",
			Arguments: []*mcp.PromptArgument{refArgument, {Name: "role", Description: "what you implement, such as client, server or proxy"}}},
		task: "Make an implementation checklist for %s from the requirements below; follow next: with view normative until you have them all. " +
			"Give each one line, with its level and ref, grouped by topic and with the MUSTs first. Keep each condition, and add nothing that the text does not say. " +
			"Apply the verified errata. If a line marked ! says that it is obsolete or updated, call current and use the rules that hold today.",
		tool: "read",
		values: func(a map[string]string) map[string]any {
			return map[string]any{"ref": a["ref"], "view": "normative", "role": a["role"]}
		},
	},
	{
		Prompt: mcp.Prompt{Name: "current", Description: "Find which RFCs are current for a topic",
			Arguments: []*mcp.PromptArgument{{Name: "topic", Description: "such as HTTP caching", Required: true}}},
		task: "Say which RFCs define %s today. Start from the search below. Call links with direction lineage on the main ones. " +
			"List the core documents, then the updates that an implementer must also read, then the obsolete RFCs that people still cite, each with its replacement.",
		tool: "search",
		values: func(a map[string]string) map[string]any {
			return map[string]any{"query": a["topic"], "scope": "documents"}
		},
	},
}

// check refuses an unknown argument, and the lack of the first.
func (p prompt) check(arguments map[string]string) error {
	var known []string
	for _, a := range p.Arguments {
		known = append(known, a.Name)
	}
	for name := range arguments {
		if !slices.Contains(known, name) {
			return fault.Unknown("argument", name, known)
		}
	}
	if first := p.Arguments[0]; strings.TrimSpace(arguments[first.Name]) == "" {
		return fault.Hint(fault.New(fault.Usage, "the prompt %s needs a %s", p.Name, first.Name), "%s", first.Description)
	}
	return nil
}

func addPrompts(server *mcp.Server, s *shelf.Shelf) {
	for _, p := range prompts {
		server.AddPrompt(&p.Prompt, func(ctx context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			arguments, first := req.Params.Arguments, p.Arguments[0]
			if err := p.check(arguments); err != nil {
				return nil, protocolError(err)
			}
			reply, err := call(ctx, s, p.tool, p.values(arguments))
			if err != nil {
				return nil, protocolError(err)
			}
			text := fmt.Sprintf(p.task, arguments[first.Name]) + "\n\n" + reply
			return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
		})
	}
}
