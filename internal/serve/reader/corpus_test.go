//go:build corpus

package reader_test

import (
	"regexp"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/corpus"
)

func TestRealPages(t *testing.T) {
	s := shelf.New(corpus.Home(t, "library.db"))
	defer s.Close()
	h := reader.New(s)
	for text, want := range map[string]string{
		"https://www.rfc-editor.org/rfc/rfc9110.html#name-connections-clients-and-ser": "/rfc/rfc9110#section-3.3",
		"https://www.rfc-editor.org/rfc/rfc9111.html#name-no-store-2":                  "/rfc/rfc9111#section-5.2.2.5",
		"https://www.w3.org/Protocols/rfc2616/rfc2616-sec14.html#sec14.10":             "/rfc/rfc2616#section-14.10",
		"RFC 793 page 12": "/rfc/rfc793#section-2.7-10",
	} {
		if got := get(h, typed(text)).Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %q", text, got, want)
		}
	}
	for address, code := range map[string]string{
		"/rfc/rfc8446": `<pre id="section-3\.4-\d+"[^>]*>[^<]*opaque mandatory&lt;300\.\.400&gt;;\n`,
		"/rfc/rfc3261": `<pre id="section-20\.26-\d+"[^>]*>[^<]*Priority: emergency`,
	} {
		if !regexp.MustCompile(code).MatchString(get(h, address).Body.String()) {
			t.Errorf("%s lacks %s", address, code)
		}
	}
}
