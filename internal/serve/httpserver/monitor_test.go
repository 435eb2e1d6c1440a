package httpserver_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/serve/httpserver"
	"rfcpipe/internal/testkit/libtest"
)

func TestRequestsAreLoggedAndCountedWithoutSecrets(t *testing.T) {
	const bearer = "Authorization: Bearer sesame"
	var log bytes.Buffer
	server := httptest.NewServer(httpserver.Handler(libtest.Kettles(t).Shelf(t), page, httpserver.Options{Token: "sesame", Log: slog.New(slog.NewJSONHandler(&log, nil))}))
	defer server.Close()
	expect(t, http.DefaultClient, server.URL,
		exchange{"GET /api/v1/search?query=sesame", bearer, "", 200, ""},
		exchange{"POST /mcp", bearer, toolCall("read", "ref", "14"), 200, "never issued"},
		exchange{"GET /api/v1/made-up?token=sesame", bearer, "", 404, ""},
		exchange{"POST /sign-in", "Content-Type: application/x-www-form-urlencoded", "token=sesame2", 401, ""},
		exchange{"GET /metrics", "", "", 401, ""})
	for _, metric := range []string{
		`rfcpipe_http_requests_total{route="api",code="404"} 1`,
		`rfcpipe_tool_calls_total{tool="read",outcome="error"} 1` + "\n" + `rfcpipe_tool_calls_total{tool="search",outcome="ok"} 1` + "\n",
		`rfcpipe_tool_call_duration_seconds_bucket{tool="search",le="+Inf"} 1`,
		"# TYPE rfcpipe_library_documents gauge\nrfcpipe_library_documents 4\n",
	} {
		expect(t, http.DefaultClient, server.URL, exchange{"GET /metrics", bearer, "", 200, metric})
	}
	server.Close() // waits for the last record

	if strings.Contains(log.String(), "sesame") {
		t.Errorf("the log holds the token:\n%s", &log)
	}
	var got []string
	for line := range bytes.Lines(log.Bytes()) {
		var r struct {
			Method, Path, Tool, Outcome string
			Status                      int
		}
		libtest.Must(0, json.Unmarshal(line, &r))(t)
		got = append(got, fmt.Sprint(r))
	}
	for _, want := range []string{"{GET /api/v1/search search ok 200}", "{POST /mcp read error 200}", "{GET /api/v1/made-up   404}", "{POST /sign-in   401}"} {
		if !slices.Contains(got, want) {
			t.Errorf("the log lacks %s: %v", want, got)
		}
	}
}

func TestALogThatNobodyReadsStallsNothing(t *testing.T) {
	const lines = 10_000
	r, w := io.Pipe()
	log := httpserver.NewLogWriter(w)
	for range lines {
		fmt.Fprintln(log, "a request")
	}
	go func() {
		log.Close()
		_ = w.Close()
	}()
	text := string(libtest.Must(io.ReadAll(r))(t))
	if kept := strings.Count(text, "a request"); kept == 0 || kept == lines || !strings.Contains(text, "were dropped") {
		t.Errorf("%d of %d lines were kept, in %.200q", kept, lines, text)
	}
}
