//go:build corpus

package errata_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

// eachDocument visits the RFCs that have both a text and errata.
func eachDocument(t testing.TB, visit func(*document.Document, []record.Erratum)) {
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	for _, entry := range libtest.Must(lib.Entries(t.Context()))(t) {
		var all []record.Erratum
		for _, e := range libtest.Must(lib.Errata(t.Context(), entry.Doc))(t) {
			all = append(all, e.Erratum)
		}
		if entry.Lines > 0 && len(all) > 0 {
			visit(libtest.Must(lib.Document(t.Context(), entry.Doc))(t), all)
		}
	}
}

func TestVerifiedErrataArePlaced(t *testing.T) {
	var verified, atParagraph, local, atSection int
	sections := map[int][]string{}
	eachDocument(t, func(d *document.Document, all []record.Erratum) {
		for _, e := range errata.PlaceAll(d, all) {
			for _, place := range e.Places {
				sections[e.ID] = append(sections[e.ID], place.Ref.Section)
				if p, err := d.Resolve(place.Ref); err != nil || !p.Overlaps(place.Span()) {
					t.Errorf("erratum %d: %s does not hold lines %v: %v", e.ID, place.Ref, place.Lines, err)
				}
			}
			if e.Status != record.Verified {
				continue
			}
			verified++
			if len(e.Places) > 0 && e.Places[0].Ref.Paragraph != "" {
				atParagraph++
			}
			if !strings.EqualFold(e.Section, "global") {
				local, atSection = local+1, atSection+min(len(e.Places), 1)
			}
		}
	})
	t.Logf("verified errata: %d of %d at a paragraph; of those not global, %d of %d at a section", atParagraph, verified, atSection, local)
	if verified < 3000 || atParagraph*100 < verified*88 || atSection*100 < local*97 {
		t.Error("want at least 88% and 97%")
	}
	for _, want := range []struct {
		id      int
		section string
	}{{5708, "3.1"}, {5708, "3.2"}, {1003, "3"}, {1690, "3"}} {
		if !slices.Contains(sections[want.id], want.section) {
			t.Errorf("erratum %d is in sections %v, want %s among them", want.id, sections[want.id], want.section)
		}
	}
}

func BenchmarkPlaceAll(b *testing.B) {
	all := map[*document.Document][]record.Erratum{}
	eachDocument(b, func(d *document.Document, reports []record.Erratum) { all[d] = reports })
	for b.Loop() {
		for d, reports := range all {
			errata.PlaceAll(d, reports)
		}
	}
}
