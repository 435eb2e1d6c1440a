//go:build corpus

package catalog

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

func parseFile[T any](t *testing.T, parse func([]byte) (T, error), path string) T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	value, err := parse(data)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return value
}

func TestUpstreamSamples(t *testing.T) {
	sample := func(elem ...string) string { return corpus.Shared(t, append([]string{"upstream-samples"}, elem...)...) }
	before := parseFile(t, ParseIndex, sample("index", "rfc-index-2025-excerpt.xml"))
	after := parseFile(t, ParseIndex, sample("index", "rfc-index-2026-excerpt.xml"))
	if a, b := before.Documents["RFC8"], after.Documents["RFC8"]; a.Title == "" || !reflect.DeepEqual(a, b) {
		t.Errorf("RFC8 is %+v in the old index and %+v in the new", a, b)
	}
	if m := after.Documents["RFC4271"]; m.WorkingGroup != "idr" || m.Area != "rtg" || m.Authors[1] != "T. Li, Ed." || len(m.UpdatedBy) != 12 {
		t.Errorf("RFC4271 = %+v", m)
	}
	old, current := parseFile(t, ParseErrata, sample("errata", "old-rfc0020.json")), parseFile(t, ParseErrata, sample("errata", "new-rfc20.json"))
	if a, b := old.ByDoc["RFC20"], current.ByDoc["RFC20"]; len(a) == 0 || len(b) == 0 || a[0] != b[0] {
		t.Errorf("the errata of RFC20 are %+v in the old form and %+v in the new", a, b)
	}
	taxonomy := parseFile(t, ParseTaxonomy, sample("subjects", "taxonomy-excerpt.yaml"))
	if got := taxonomy.Slugs(parseFile(t, ParseTags, sample("subjects", "rfc-tags-excerpt.json")))["RFC10091"]; len(taxonomy) != 11 || !slices.Equal(got, []string{"epp"}) {
		t.Errorf("%d subjects, and RFC10091 has %q", len(taxonomy), got)
	}
}

// The index is the truth for title pages. It has since changed many titles and relations, so none can reach 100%.
func TestTitlePagesAgreeWithTheIndex(t *testing.T) {
	index := parseFile(t, ParseIndex, corpus.Mirror(t, "site", "rfc-index.xml"))
	months := func(m record.Metadata) int {
		date, _ := time.Parse("2006-01", m.Date[:min(len(m.Date), 7)])
		return 12*date.Year() + int(date.Month())
	}
	facts := []struct {
		name  string
		least float64
		same  func(got, want record.Metadata) bool
	}{
		{"title", 0.98, func(got, want record.Metadata) bool {
			return strings.Contains(ref.Slug(got.Title), ref.Slug(want.Title)) || strings.Contains(ref.Slug(want.Title), ref.Slug(got.Title))
		}},
		{"month", 0.98, func(got, want record.Metadata) bool { // the snapshot's records date many RFCs a month early
			return months(got) == months(want) || months(got) == months(want)+1
		}},
		{"number of authors", 0.93, func(got, want record.Metadata) bool { return len(got.Authors) == len(want.Authors) }},
		{"obsoletes", 0.97, func(got, want record.Metadata) bool { return slices.Equal(got.Obsoletes, want.Obsoletes) }},
		{"updates", 0.98, func(got, want record.Metadata) bool { return slices.Equal(got.Updates, want.Updates) }},
		{"abstract", 0.90, func(got, want record.Metadata) bool { return (got.Abstract == "") == (want.Abstract == "") }},
	}
	agreed, total := make([]int, len(facts)), 0
	for _, n := range corpus.Numbers(t, "txt") {
		if n < 1000 || n%5 != 0 { // the first thousand have no common layout
			continue
		}
		total++
		_, got := ReadTitlePage(ref.RFC(n), corpus.File(t, n, "txt"))
		for i, fact := range facts {
			if fact.same(got, index.Documents[ref.RFC(n)]) {
				agreed[i]++
			}
		}
	}
	for i, fact := range facts {
		share := float64(agreed[i]) / float64(total)
		t.Logf("%s: %.3f of %d", fact.name, share, total)
		if share < fact.least {
			t.Errorf("%s agrees in %.3f of the title pages, want %.2f", fact.name, share, fact.least)
		}
	}
}

func TestListingAgreesWithTheIndex(t *testing.T) {
	index := parseFile(t, ParseIndex, corpus.Mirror(t, "site", "rfc-index.xml"))
	listing := parseFile(t, func(data []byte) (Listing, error) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(r)
		}
		listing, _ := ParseListing(data)
		return listing, err
	}, corpus.Mirror(t, "debian", "usr", "share", "doc", "RFC", "rfc-index.txt.gz"))
	agreed := 0
	for doc, want := range index.Documents {
		got, ok := listing.Amend(doc, record.Metadata{})
		if !ok {
			t.Errorf("%s is not read from %q", doc, listing[doc])
		}
		if ref.Slug(got.Title) == ref.Slug(want.Title) && len(got.Authors) == len(want.Authors) && got.Status == want.Status && slices.Equal(got.ObsoletedBy, want.ObsoletedBy) {
			agreed++
		}
	}
	t.Logf("%d of %d agree", agreed, len(index.Documents))
	if agreed < len(index.Documents)*98/100 {
		t.Error("want 98% to agree on the title, the number of authors, the status and the successors")
	}
}

func TestEveryRealTextMatchesItsRecord(t *testing.T) {
	index := parseFile(t, ParseIndex, corpus.Mirror(t, "site", "rfc-index.xml"))
	numbers := corpus.Numbers(t, "txt")
	var halves, halvesAtALine, neighbours int // that are refused
	for i, n := range numbers {
		m, text := index.Documents[ref.RFC(n)], corpus.File(t, n, "txt")
		if err := errors.Join(CheckIdentity(n, m, text), CheckWhole(m, text)); err != nil {
			t.Errorf("RFC %d: %v", n, err)
		}
		if i%5 != 0 {
			continue
		}
		half := text[:len(text)/2]
		if CheckWhole(m, half) != nil {
			halves++
		}
		if CheckWhole(m, half[:bytes.LastIndexByte(half, '\n')+1]) != nil {
			halvesAtALine++
		}
		neighbour := numbers[(i+1)%len(numbers)]
		if CheckIdentity(neighbour, index.Documents[ref.RFC(neighbour)], text) != nil {
			neighbours++
		}
	}
	tried := (len(numbers) + 4) / 5
	for fault, refused := range map[string]int{"half a text": halves, "half, to a line's end": halvesAtALine, "the text of the RFC before": neighbours} {
		t.Logf("%s: %d of %d are refused", fault, refused, tried)
		if refused < tried*9/10 {
			t.Errorf("%s: want 90%% refused", fault)
		}
	}
}
