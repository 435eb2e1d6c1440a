//go:build corpus

package collection_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

func TestBuiltInOnTheCorpus(t *testing.T) {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	for name, want := range map[string]struct {
		least, most int
		in, out     string
	}{
		"essentials":        {80, 120, "791 1035 2119 8446 9110 9293", "793 2616"},
		"standards-current": {3000, 4000, "791 9110", "2119 2616"},
		"bcp":               {200, 350, "2119 9325", "7525 9110"},
		"http":              {80, 200, "3986 6265 6585 7838 9110 9114", "2616 7231 1035"},
		"tls":               {100, 250, "5246 5280 6066 6347 8446 9147", "2246 9110"},
		"dns":               {200, 400, "1034 2308 4034 6891 8484", "2535 9110"},
		"email":             {200, 400, "1939 2045 5321 5322 7489 8620 9051", "821 3501 9110"},
		"all":               {lib.Status.Documents, lib.Status.Documents, "1 2616", "14"},
	} {
		c := libtest.Must(collection.Find(name))(t)
		docs := strings.Fields(libtest.Must(docsOf(t, c, lib))(t))
		if len(docs) < want.least || len(docs) > want.most {
			t.Errorf("%s has %d documents, want %d to %d", name, len(docs), want.least, want.most)
		}
		for _, doc := range strings.Fields(want.in + " " + want.out) {
			if has := slices.Contains(docs, doc); has != slices.Contains(strings.Fields(want.in), doc) {
				t.Errorf("%s has RFC %s: %t", name, doc, has)
			}
		}
		if _, err := (&collection.Collection{IDs: append(c.IDs, "1")}).Resolve(t.Context(), lib); err != nil { // "optional" would hide a mistyped number
			t.Errorf("%s: %v", name, err)
		}
	}
}
