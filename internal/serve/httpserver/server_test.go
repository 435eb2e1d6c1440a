package httpserver_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rfcpipe/internal/serve/httpserver"
	"rfcpipe/internal/testkit/libtest"
)

var page = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "page ", r.URL.Path) })

func start(t *testing.T, h *libtest.Home, opt httpserver.Options) string {
	server := httptest.NewServer(httpserver.Handler(h.Shelf(t), page, opt))
	t.Cleanup(server.Close)
	return server.URL
}

// An exchange is a request, as "METHOD PATH" and "Name: value", and the answer that it should get.
type exchange struct {
	request, header, body string
	status                int
	says                  string
}

func (e exchange) send(ctx context.Context, client *http.Client, base string) error {
	method, path, _ := strings.Cut(e.request, " ")
	r, err := http.NewRequestWithContext(ctx, method, base+path, strings.NewReader(e.body))
	if err != nil {
		return err
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for line := range strings.Lines(e.header) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		r.Header.Set(name, value)
		if name == "Host" {
			r.Host = value
		}
	}
	response, err := client.Do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != e.status || !strings.Contains(string(body), e.says)) {
		err = fmt.Errorf("%.80s with %q: got %d %.300s; want %d with %q", e.request, e.header, response.StatusCode, body, e.status, e.says)
	}
	return err
}

func expect(t *testing.T, client *http.Client, base string, exchanges ...exchange) {
	t.Helper()
	for _, e := range exchanges {
		if err := e.send(t.Context(), client, base); err != nil {
			t.Error(err)
		}
	}
}

func toolCall(tool, argument, value string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":{%q:%q}}}`, tool, argument, value)
}

func TestRoutes(t *testing.T) {
	expect(t, http.DefaultClient, start(t, libtest.Kettles(t), httpserver.Options{}),
		exchange{"GET /health", "", "", 200, `"digest":"`},
		exchange{"GET /api/v1/", "", "", 200, `"name":"read"`},
		exchange{"GET /api/v1/read?ref=" + url.QueryEscape("RFC5200§2") + "&subsections=false&max-chars=5000", "", "", 200, `1*3DIGIT","notes"`},
		exchange{"GET /api/v1/browse?status=bcp&status=historic", "", "", 200, `"total":2`},
		exchange{"GET /api/v1/read?ref=5200&db=/etc/passwd", "", "", 400, `unknown argument`},
		exchange{"GET /api/v1/read?ref=5200&ref=2", "", "", 400, `ref is given 2 times`},
		exchange{"GET /api/v1/read?ref=%zz", "", "", 400, `percent-encode`},
		exchange{"GET /api/v1/read?ref=14", "", "", 404, `"hint":"check the number`},
		exchange{"GET /api/v1/audit?path=.", "", "", 404, `unknown tool`},
		exchange{"POST /api/v1/status", "", "", 405, "GET"},
		exchange{"POST /mcp", "", toolCall("read", "ref", "RFC5200§3"), 200, "can empty it"},
		exchange{"POST /mcp", "", toolCall("search", "query", strings.Repeat("a ", 50_000)), 200, "over the limit"},
		exchange{"POST /mcp", "", toolCall("search", "query", strings.Repeat("a ", 150_000)), 413, ""},
		exchange{"POST /mcp/", "", toolCall("read", "ref", "RFC5200§3"), 200, "can empty it"},
		exchange{"GET /api/v1/status/", "", "", 200, `"documents":4`},
		exchange{"GET /rfc/5200", "", "", 200, "page /rfc/5200"})
	expect(t, http.DefaultClient, start(t, libtest.NewHome(t), httpserver.Options{}),
		exchange{"GET /health", "", "", 503, `"unavailable"`},
		exchange{"GET /api/v1/status", "", "", 503, "make"})
}

func TestHostAndOrigin(t *testing.T) {
	const get = "GET /api/v1/status"
	h := libtest.Kettles(t)
	expect(t, http.DefaultClient, start(t, h, httpserver.Options{}),
		exchange{get, "Host: localhost:1\nOrigin: http://localhost:2", "", 200, ""},
		exchange{get, "Host: other.example", "", 403, "--allow-host"},
		exchange{get, "Host: other.example\nX-Forwarded-Host: localhost", "", 403, ""},
		exchange{"POST /mcp", "Origin: https://other.example", toolCall("info", "ref", "8"), 403, "origin"},
		exchange{get, "Origin: null", "", 403, ""})
	expect(t, http.DefaultClient, start(t, h, httpserver.Options{Hosts: []string{"https://RFC.example"}}),
		exchange{"POST /mcp", "Host: rfc.example\nOrigin: https://rfc.example", toolCall("info", "ref", "8"), 200, "Notes on Tea"},
		exchange{get, "Origin: https://rfc.example", "", 200, ""},
		exchange{get, "Host: rfc.example.other.example", "", 403, ""})
}

func TestTheTokenGuardsAllButHealth(t *testing.T) {
	const form = "Content-Type: application/x-www-form-urlencoded"
	browser := &http.Client{Jar: libtest.Must(cookiejar.New(nil))(t)}
	expect(t, browser, start(t, libtest.Kettles(t), httpserver.Options{Token: "sesame"}),
		exchange{"GET /health", "", "", 200, "ok"},
		exchange{"GET /api/v1/status", "", "", 401, "Bearer"},
		exchange{"GET /api/v1/status", "Authorization: Bearer sesam", "", 401, ""},
		exchange{"GET /api/v1/status", "Authorization: bearer sesame", "", 200, "digest"},
		exchange{"GET /rfc/8", "", "", 401, `name="back" value="/rfc/8"`},
		exchange{"POST /sign-in", form, "token=wrong&back=/rfc/8", 401, "not the token"},
		exchange{"POST /sign-in", form, "token=sesame&back=/rfc/8", 200, "page /rfc/8"},
		exchange{"GET /api/v1/status", "", "", 200, "digest"},
		exchange{"POST /mcp", "", toolCall("info", "ref", "8"), 401, ""},
		exchange{"POST /sign-in", form, "token=sesame&back=//127.0.0.1:9/away", 200, "page /"})
}

func TestNoCallFailsWhileTheLibraryIsSwapped(t *testing.T) {
	h := libtest.Kettles(t)
	base, records := start(t, h, httpserver.Options{}), h.Records(t, libtest.KettleDocs(t)...)
	var (
		swapping atomic.Bool
		clients  sync.WaitGroup
	)
	swapping.Store(true)
	for range 8 {
		clients.Go(func() {
			for n := 0; swapping.Load() && n < 2000; n++ {
				expect(t, http.DefaultClient, base,
					exchange{"POST /mcp", "", toolCall("read", "ref", "RFC5200§3"), 200, "can empty it"},
					exchange{"GET /api/v1/search?query=limescale", "", "", 200, `"doc":"RFC10200"`})
			}
		})
	}
	var digest string
	for i := range 6 {
		digest = h.Index(t, records[i%3:]).Digest // each has other ids for the same documents
	}
	swapping.Store(false)
	clients.Wait()
	expect(t, http.DefaultClient, base, exchange{"GET /health", "", "", 200, digest})
}

func TestServeIsOnLoopbackAndLetsACallFinish(t *testing.T) {
	t.Setenv("RFCPIPE_HTTP_HOST", "")
	listener := libtest.Must(httpserver.Listen(":0"))(t)
	if address := listener.Addr().String(); !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("listening on %s", address)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- httpserver.Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			stop()
			for err := error(nil); err == nil; { // until the server has begun to shut down
				var probe net.Conn
				probe, err = net.Dial("tcp", listener.Addr().String())
				if err == nil {
					_ = probe.Close()
					time.Sleep(time.Millisecond)
				}
			}
			fmt.Fprint(w, "finished: ", r.Context().Err())
		}))
	}()
	expect(t, http.DefaultClient, "http://"+listener.Addr().String(), exchange{"GET /", "", "", 200, "finished: <nil>"})
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
