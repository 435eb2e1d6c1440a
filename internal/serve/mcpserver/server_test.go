package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rfcpipe/internal/serve/mcpserver"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

func connect(t *testing.T, h *libtest.Home) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	libtest.Must(mcpserver.New(h.Shelf(t)).Connect(t.Context(), far, nil))(t)
	session := libtest.Must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil))(t)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func call(t *testing.T, session *mcp.ClientSession, tool string, arguments map[string]any) (text string, isError bool) {
	t.Helper()
	result := libtest.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}))(t)
	if result.StructuredContent != nil || len(result.Content) != 1 {
		t.Errorf("%s: want one text and nothing else, got %+v", tool, result)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestTheToolListIsSmallAndPlain(t *testing.T) {
	list := libtest.Must(connect(t, libtest.NewHome(t)).ListTools(t.Context(), nil))(t)
	var loaded []string
	for _, tool := range list.Tools {
		if !tool.Annotations.ReadOnlyHint {
			t.Errorf("%s is not marked read-only", tool.Name)
		}
		if tool.Meta["anthropic/alwaysLoad"] == true {
			loaded = append(loaded, tool.Name)
		}
		for name, property := range tool.InputSchema.(map[string]any)["properties"].(map[string]any) {
			if _, plain := property.(map[string]any)["type"].(string); !plain {
				t.Errorf("%s.%s has no plain type", tool.Name, name)
			}
		}
	}
	if !slices.Equal(loaded, []string{"read", "search"}) {
		t.Errorf("always loaded: %v", loaded)
	}
	data := string(libtest.Must(json.Marshal(list))(t))
	spaced := len(data) + strings.Count(data, `":`) + strings.Count(data, `,"`) + 4*strings.Count(data, "§") // as Python writes JSON
	t.Logf("%d characters, %d spaced", len(data), spaced)
	if spaced >= 12_000 {
		t.Errorf("the list has %d characters", spaced)
	}
}

func TestCallsTakeNumbersAndErrorsHoldTheFix(t *testing.T) {
	session := connect(t, libtest.Kettles(t))
	if text, isError := call(t, session, "info", map[string]any{"ref": 5200}); isError || !strings.HasPrefix(text, `RFC5200 "The Kettle`) {
		t.Errorf("info by number: %s", text)
	}
	for says, arguments := range map[string]map[string]any{
		"§2.2 The WARM Command": {"ref": "RFC5200§2.9"},
		"unknown argument":      {"ref": "RFC5200", "section": "2"},
		"cannot be an object":   {"ref": map[string]any{"rfc": 5200}},
		"whole number":          {"ref": "RFC5200", "max_chars": 250.5},
	} {
		if text, isError := call(t, session, "read", arguments); !isError || !strings.Contains(text, says) || !strings.Contains(text, "hint: ") {
			t.Errorf("%v: isError %v, want %q in: %s", arguments, isError, says, text)
		}
	}
}

func TestNoReplyPassesTheDefaultSize(t *testing.T) {
	var text strings.Builder
	for i := range 900 {
		number := strings.TrimSuffix(fmt.Sprintf("%d.%d", i/30+1, i%30), ".0")
		fmt.Fprintf(&text, "%s.  Kettle Number %d\n\n   Kettle %[2]d MUST boil its water, slowly and with the greatest care,\n   as Section 1 of RFC %d says at some length.\n\n", number, i, i+2)
	}
	session := connect(t, libtest.Build(t, libtest.Doc{ID: "RFC1", Text: text.String()}))
	for _, c := range []struct {
		tool      string
		arguments map[string]any
		goesOn    string
	}{
		{"read", map[string]any{"ref": 1}, "outline lists them all"},
		{"read", map[string]any{"ref": "RFC1:1-"}, "next: RFC1:"},
		{"read", map[string]any{"ref": 1, "view": "normative"}, "next: RFC1:"},
		{"read", map[string]any{"ref": "RFC1:1-", "max_chars": " "}, "next: RFC1:"},
		{"outline", map[string]any{"ref": 1}, "next: offset"},
		{"links", map[string]any{"ref": 1}, "next: offset"},
		{"search", map[string]any{"query": "kettle", "limit": 100, "in": 1}, "raise max_chars"},
	} {
		reply, _ := call(t, session, c.tool, c.arguments)
		if n := utf8.RuneCountInString(reply); n > tools.DefaultMaxChars || !strings.Contains(reply, c.goesOn) {
			t.Errorf("%s %v: %d characters, want %q in:\n%.400s", c.tool, c.arguments, n, c.goesOn, reply)
		}
	}
	const previewed = 50_000 // by the client
	for _, asked := range []any{1e6, "200000"} {
		reply, _ := call(t, session, "read", map[string]any{"ref": "RFC1:1-", "max_chars": asked})
		n := utf8.RuneCountInString(reply)
		saysSo := strings.HasPrefix(reply, "! max_chars is at most") && strings.Contains(reply, "next: RFC1:")
		if n <= tools.DefaultMaxChars || n >= previewed || !saysSo {
			t.Errorf("max_chars %v: %d characters:\n%.200s", asked, n, reply)
		}
	}
}

func TestAlsoIsAListOfPhrasings(t *testing.T) {
	session := connect(t, libtest.Kettles(t))
	for _, also := range []any{[]string{"WARM command", "holds, the water"}, "WARM command", `["WARM command"]`} {
		text, isError := call(t, session, "search", map[string]any{"query": "tepid brew", "also": also})
		if isError || !strings.Contains(text, "1. RFC5200§2.2") {
			t.Errorf("also %v:\n%s", also, text)
		}
	}
}

func TestPromptsCarryTheirFirstCall(t *testing.T) {
	session := connect(t, libtest.Kettles(t))
	for name, arguments := range map[string]map[string]string{"explain": {"ref": "RFC5200§2.1"}, "checklist": {"ref": "5200"}, "current": {"topic": "kettle control"}} {
		result := libtest.Must(session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name, Arguments: arguments}))(t)
		if text := result.Messages[0].Content.(*mcp.TextContent).Text; !strings.Contains(text, "The Kettle Control Protocol, Version 2") {
			t.Errorf("%s lacks its reply:\n%s", name, text)
		}
		if _, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name}); err == nil {
			t.Errorf("%s took no argument", name)
		}
		arguments["section"] = "2"
		if _, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name, Arguments: arguments}); err == nil {
			t.Errorf("%s ignored an unknown argument", name)
		}
	}
}

func TestResourcesAndCompletion(t *testing.T) {
	session := connect(t, libtest.Kettles(t))
	for uri, want := range map[string]string{
		"rfc://RFC5200§2.2": "holds the water", "rfc://RFC5200%C2%A72.1%C2%B62": "110 degrees", "rfc://RFC5200#figure-1": "holding",
		"rfc://RFC5200:19-20": "Kettles are slow", "rfc://5200": "second version", "rfc://status": "documents: 4",
	} {
		if got := libtest.Must(session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}))(t).Contents[0]; got.URI != uri || !strings.Contains(got.Text, want) {
			t.Errorf("%s gave %s:\n%s", uri, got.URI, got.Text)
		}
	}
	if _, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "rfc://RFC14"}); err == nil || !strings.Contains(err.Error(), "never issued") {
		t.Errorf("a missing resource gave %v", err)
	}
	for typed, want := range map[string]string{"rfc 1": "RFC1200 RFC10200", "52": "RFC5200", "RFC5200§2.": "RFC5200§2.1 RFC5200§2.2", "5200§secu": "RFC5200§3", "RFC7§": ""} {
		result := libtest.Must(session.Complete(t.Context(), &mcp.CompleteParams{
			Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: "explain"}, Argument: mcp.CompleteParamsArgument{Name: "ref", Value: typed}}))(t)
		if got := strings.Join(result.Completion.Values, " "); got != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}
