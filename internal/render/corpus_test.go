//go:build corpus

package render_test

import (
	"strings"
	"testing"
	"unicode"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

// stride is every how many documents one is checked. With 1, the test takes a few minutes.
const stride = 40

// TestRealDocumentsLoseNothing checks that a page is well formed, has the anchor of every
// section and paragraph, and holds each letter and digit of each block, in order.
func TestRealDocumentsLoseNothing(t *testing.T) {
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	r := render.Renderer{View: &shelf.View{Main: lib}, Path: func(string) string { return "" }, External: true, Unverified: true}
	checked := 0
	for i, entry := range libtest.Must(lib.Entries(t.Context()))(t) {
		if i%stride != 0 || entry.Lines == 0 {
			continue
		}
		d := libtest.Must(lib.Document(t.Context(), entry.Doc))(t)
		markup := libtest.Must(r.Page(t.Context(), d, nil))(t)
		page, err := rendertest.Parse([]byte(markup.Header + markup.Body))
		checked++
		if err != nil {
			t.Errorf("%s: %v", d.ID, err)
			continue
		}
		checkBlocks(t, d, page)
	}
	if checked < 200 {
		t.Errorf("checked only %d documents", checked)
	}
}

func checkBlocks(t *testing.T, d *document.Document, page rendertest.Page) {
	rest := letters(page.Text)
	for i, b := range d.Blocks {
		if !page.IDs[d.BlockRef(i).Fragment()] || !page.IDs[d.SectionRef(b.Section).Fragment()] {
			t.Errorf("%s has no anchor", d.BlockRef(i))
		}
		text := d.Text(b.Span)
		if b.Kind == document.KindList {
			text = strings.TrimPrefix(strings.TrimLeft(text, " \t|"), "o") // a bullet
		}
		pieces := []string{text}
		if b.Kind == document.KindTable { // cells are read in another order than lines
			pieces = strings.Fields(strings.ReplaceAll(text, "|", " "))
		}
		for _, piece := range pieces {
			at := strings.Index(rest, letters(piece))
			if at < 0 {
				t.Errorf("%s: the page lacks %q", d.BlockRef(i), piece)
				return
			}
			if b.Kind != document.KindTable {
				rest = rest[at+len(letters(piece)):]
			}
		}
	}
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
