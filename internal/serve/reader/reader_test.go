package reader_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

func get(h http.Handler, address string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, address, nil))
	return w
}

func TestPages(t *testing.T) {
	h := reader.New(rendertest.Home(t).Shelf(t))
	markup := url.QueryEscape(rendertest.Markup)
	for _, c := range []struct {
		address string
		status  int
		want    []string
	}{
		{"/", 200, []string{"4 documents", `href="/browse?subject=shipping"`, "Electric Lamps"}},
		{"/search?q=crimson", 200, []string{`href="/rfc/rfc90002#section-2"`, "<mark>crimson</mark>"}},
		{"/search?q=horn&status=informational", 200, []string{"Nothing matches", "<option selected>informational"}},
		{"/search?q=wick", 200, []string{"include_obsolete=true"}},
		{"/search?q=wick&include_obsolete=true", 200, []string{`href="/rfc/rfc90001#section-1`, "Obsolete"}},
		{"/search?q=lamp&years=soon", 200, []string{"is not a year", "write 2021"}},
		{"/search?q=lamp+" + markup + "&author=" + markup, 200, []string{"&lt;img"}},
		{"/search/results?q=rfc+90003+section+3", 200, []string{`class="go" data-result href="/rfc/rfc90003#section-3"`}},
		{"/search?q=90003&words", 200, []string{"Go to"}},
		{"/rfc/rfc90001", 200, []string{`Probably now <a href="/rfc/rfc90003#section-3">RFC 90003 §3</a>`, `id="erratum-2"`, `id="ui-contents"`}},
		{"/rfc/rfc90001?layout=fixed", 200, []string{"[Page 1]"}},
		{"/rfc/rfc90002", 200, []string{`href="/rfc/rfc90002/citations?section=2">Cited by 2 documents`, `href="/rfc/bcp900"`}},
		{"/rfc/rfc90004", 200, []string{"Oil is no longer needed.", "no text for RFC90004"}},
		{"/rfc/rfc90001/errata", 200, []string{"<h2>Rejected", "Erratum 3", "The whole document"}},
		{"/rfc/rfc90002/citations?section=2", 200, []string{"2 passages cite", "The colours of the lamp are still"}},
		{"/rfc/rfc90003/lineage", 200, []string{"obsoletes RFC 90001", "updates RFC 90003", `class="updates"/>`}},
		{"/current?ref=RFC90001§2", 200, []string{"Where it probably is now", "<del>SHOULD</del>", "<ins>MUST</ins>"}},
		{"/rfc/rfc90001/changes", 200, []string{"Changed requirement levels", "<del>SHOULD</del>", "<h2>Sections"}},
		{"/rfc/rfc90002/changes", 400, []string{"has no successor"}},
		{"/preview?ref=rfc90001%23section-1", 200, []string{"The lamp is described", `href="/rfc/rfc90001#section-2"`}},
		{"/preview?ref=rfc90001%23name-abstract-1", 200, []string{"This document describes"}},
		{"/browse?subject=lamps", 200, []string{"Shipping</a>", "1 document<", "RFC 90002"}},
		{"/browse?status=nonsense", 200, []string{"unknown status"}},
		{"/subjects", 200, []string{"Lamps</a> <small>1</small>", "Shipping</a> <small>2</small>"}},
		{"/series/bcp", 200, []string{"BCP 900", "RFC 90002"}},
		{"/rfc/bcp900", 200, []string{"RFC 90002"}},
		{"/series/xyz", 404, []string{"the series are"}},
		{"/rfc/rfc5", 404, []string{"RFC5 is not in the library"}},
		{"/go?ref=RFC90001§7", 404, []string{"has no section 7", "The nearest sections", `href="/rfc/rfc90001#section-3">3 Fog`}},
		{"/go?ref=" + markup, 400, []string{"is not a ref"}},
		{"/nowhere/" + url.PathEscape(rendertest.Markup), 404, []string{"there is no page"}},
	} {
		w := get(h, c.address)
		body := w.Body.String()
		for _, want := range c.want {
			if w.Code != c.status || !strings.Contains(body, want) {
				t.Errorf("%s: status %d, want %d and %q in\n%s", c.address, w.Code, c.status, want, body)
			}
		}
		if strings.Contains(body, "<img") || strings.Contains(body, "<script>") {
			t.Errorf("%s: markup came through", c.address)
		}
		if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: policy = %q", c.address, policy)
		}
	}
}

func TestRefsLeadToTheirPlace(t *testing.T) {
	h := reader.New(rendertest.Home(t).Shelf(t))
	for address, want := range map[string]string{
		"/search?q=90001":                   "/rfc/rfc90001",
		"/search?q=Section+2+of+RFC+90001":  "/rfc/rfc90001#section-2",
		"/search?q=rfc90003+flashing":       "/rfc/rfc90003#section-3",
		"/search?q=%2290001%22":             "",
		"/search?q=90001+lamp+oil":          "",
		"/go?ref=RFC90001§1¶3":              "/rfc/rfc90001#section-1-3",
		"/go?ref=RFC90001:29":               "/rfc/rfc90001#section-1-1",
		"/go?ref=RFC90001%23figure-1":       "/rfc/rfc90001#figure-1",
		"/go?ref=BCP900§2":                  "/rfc/rfc90002#section-2",
		"/rfc/RFC090001.html?layout=fixed":  "/rfc/rfc90001?layout=fixed",
		"/doc/html/rfc90002":                "/rfc/rfc90002",
		"/rfc/" + url.PathEscape("90001§3"): "/rfc/rfc90001#section-3",
	} {
		if got := get(h, address).Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %q", address, got, want)
		}
	}
}

func TestTextFileIsUnaltered(t *testing.T) {
	w := get(reader.New(rendertest.Home(t).Shelf(t)), "/rfc/rfc90001.txt")
	if w.Body.String() != rendertest.Docs()[0].Text || !strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain") {
		t.Errorf("got %s:\n%s", w.Header().Get("Content-Type"), w.Body)
	}
}

// TestEveryLinkLeadsToAPage walks the whole site, and finds that it loads nothing from another.
func TestEveryLinkLeadsToAPage(t *testing.T) {
	h := reader.New(rendertest.Home(t).Shelf(t))
	link := regexp.MustCompile(`<(\w+) [^>]*?(?:href|src)="([^"]*)"`)
	seen := map[string]bool{"/": true}
	for queue := []*url.URL{{Path: "/"}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		w := get(h, at.RequestURI())
		if w.Code >= 400 || at.Fragment != "" && !strings.Contains(w.Body.String(), ` id="`+at.Fragment+`"`) {
			t.Errorf("%s: status %d, or no such anchor", at, w.Code)
		}
		for _, m := range link.FindAllStringSubmatch(w.Body.String(), -1) {
			switch to := libtest.Must(at.Parse(strings.ReplaceAll(m[2], "&amp;", "&")))(t); {
			case to.Host != "" && m[1] != "a":
				t.Errorf("%s loads %s", at, to)
			case to.Host == "" && !seen[to.String()]:
				queue, seen[to.String()] = append(queue, to), true
			}
		}
	}
	if len(seen) < 60 {
		t.Errorf("found only %d addresses", len(seen))
	}
}

func TestWithoutALibraryPagesSayHowToGetOne(t *testing.T) {
	s := shelf.New(filepath.Join(t.TempDir(), "library.db"))
	defer s.Close()
	if w := get(reader.New(s), "/"); w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "build one with") {
		t.Errorf("status %d:\n%s", w.Code, w.Body)
	}
}
