//go:build corpus

package export_test

import (
	"os"
	"path/filepath"
	"testing"

	"rfcpipe/internal/publish/export"
	"rfcpipe/internal/testkit/corpus"
)

// realRFCs cite each other, and span the layouts from typewriter to RFCXML.
var realRFCs = []string{"RFC1", "RFC791", "RFC822", "RFC1122", "RFC2119", "RFC2616", "RFC3986", "RFC7231", "RFC9110", "RFC9112"}

func TestRealLinksResolve(t *testing.T) {
	lib := open(t, corpus.Home(t, "library.db"))
	for _, fixed := range []bool{false, true} {
		dir := run(t, lib, realRFCs, export.Options{Formats: []string{"html", "docset"}, Fixed: fixed})
		checkSite(t, os.DirFS(filepath.Join(dir, "lamps-html")), 4000)
		if entries := checkDocset(t, dir, 4000); len(entries) < 1000 {
			t.Errorf("the docset has %d entries, want at least 1,000", len(entries))
		}
	}
}
