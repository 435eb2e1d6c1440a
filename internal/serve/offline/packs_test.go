package offline_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/serve/offline"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

func TestSeveralPacksAreReadAsOne(t *testing.T) {
	docs := rendertest.Docs()
	installed := []offline.Pack{
		{Title: "Old", Path: libtest.Build(t, docs[0], docs[2]).Library()},
		{Title: "New", Path: libtest.Build(t, docs[1], docs[2], docs[3]).Library()},
	}
	var packs offline.Packs
	defer packs.Set(t.Context(), nil)
	h := reader.NewApp(&packs, "/a/b/")
	expect := func(address string, count int, text string) {
		t.Helper()
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, address, nil))
		if got := w.Header().Get("Location") + w.Body.String(); strings.Count(got, text) != count {
			t.Errorf("%s: want %q %d times in\n%s", address, text, count, got)
		}
	}

	expect("/browse", 1, `href="/a/b/packs">Install a pack`)
	packs.Set(t.Context(), installed)
	expect("/", 1, "4 documents")
	expect("/browse", 1, `href="/a/b/rfc/rfc90003"`)
	expect("/search?q=horn+echoes", 1, `data-result href="/a/b/rfc/rfc90003#section-2"`)
	expect("/search?q=wick&include_obsolete=true", 1, `data-result href="/a/b/rfc/rfc90001#section-1`)
	expect("/search?q=90001+section+2", 1, `<a href="/a/b/rfc/rfc90001#section-2">Found`)
	expect("/rfc/rfc90001", 1, `Probably now <a href="/a/b/rfc/rfc90003#section-3">`) // which only the smaller pack knows
	expect("/rfc/rfc90001", 1, `href="/a/b/go?ref=RFC90099" class="outside"`)
	expect("/go?ref=RFC90099", 1, "RFC 90099 is not in your packs")

	packs.Set(t.Context(), []offline.Pack{installed[1], {Title: "Lost", Path: filepath.Join(t.TempDir(), "none")}})
	expect("/rfc/rfc90001", 1, "RFC 90001 is not in your packs")
	expect("/rfc/rfc90002", 1, "The pack Lost cannot be read")
}
