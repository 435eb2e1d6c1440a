package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/serve/mcpserver"
	"rfcpipe/internal/testkit/libtest"
)

func TestAMalformedLineIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	const (
		start = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
		ping  = `{"jsonrpc":"2.0","id":2,"method":"ping"}`
		last  = `{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{"name":"status"}}`
	)
	s := libtest.Kettles(t).Shelf(t)
	for line, want := range map[string]string{ // the reply's id and error code
		"hello":                       "<nil> -32700",
		`{"jsonrpc":"2.0"`:            "<nil> -32700",
		"{}":                          "<nil> -32600",
		"[]":                          "<nil> -32600",
		"42":                          "<nil> -32600",
		`{"id":3,"method":"ping"}`:    "3 -32600",
		"[" + ping + "," + ping + "]": "<nil> -32600",
		strings.Repeat("x", 5<<20):    "<nil> -32600",
		"\n\ufeff" + ping + " \r":     "2 0",
	} {
		var out strings.Builder
		if err := mcpserver.ServeStdio(t.Context(), s, strings.NewReader(start+"\n"+line+"\n"+last), &out); err != nil {
			t.Errorf("%.40q ended the session: %v", line, err)
		}
		var got []string
		for text := range strings.Lines(out.String()) {
			var reply struct {
				ID    any
				Error struct{ Code int }
			}
			if err := json.Unmarshal([]byte(text), &reply); err != nil {
				t.Fatal(err)
			}
			got = append(got, fmt.Sprint(reply.ID, " ", reply.Error.Code))
		}
		if len(got) != 3 || !slices.Contains(got, want) || !slices.Contains(got, "9 0") {
			t.Errorf("%.40q: replies %q, want %q and one for each good request", line, got, want)
		}
	}
}
