// Package render turns a document into markup that is both HTML and well-formed
// XHTML, for the reader and for every export. Stylesheet gives it its look.
//
// Sections and paragraphs have the RFC Editor's anchors, and a link is made only
// to an anchor that exists. Ids that start with "ui-" are left to the caller.
package render

import (
	"context"
	_ "embed"
	"html/template"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

// Stylesheet styles a Page, and defines the colours and fonts for what surrounds it.
//
//go:embed document.css
var Stylesheet string

// A Renderer says how documents are shown, and where their links lead.
type Renderer struct {
	View *shelf.View
	// Path returns the address of the page of a document or series, or "" if it has none.
	Path func(doc string) string
	// External links what has no page to its official one, and links the URLs in the text.
	External bool
	// Fixed keeps the lines and pages of the text file.
	Fixed bool
	// Unverified adds the errata that are reported or held, folded, to the verified ones.
	Unverified bool
	// Unfolded folds nothing, for a reading system that may be unable to unfold it.
	Unfolded bool
}

// A Page is a rendered document, in the parts that a layout arranges.
type Page struct {
	Record *record.Record
	Header template.HTML // the title and authors, and the status banner
	Body   template.HTML
}

// Page renders a document. asides holds markup to put under headings, by the section's index.
func (r Renderer) Page(ctx context.Context, d *document.Document, asides map[int]template.HTML) (*Page, error) {
	rec, err := r.View.Record(ctx, d.ID)
	if err != nil {
		return nil, err
	}
	all, err := r.View.Errata(ctx, d.ID)
	if err != nil {
		return nil, err
	}
	w := r.newWriter(ctx, d)
	w.asides = asides
	page := &Page{Record: rec}
	w.header(rec, w.placeErrata(all))
	page.Header = w.take()
	w.Grow(len(d.Lines) * 64)
	w.body()
	page.Body = w.take()
	return page, w.err
}

// Header renders the Header of a Page alone, without errata. It needs no text.
func (r Renderer) Header(ctx context.Context, rec *record.Record) (template.HTML, error) {
	w := r.newWriter(ctx, nil)
	w.header(rec, nil)
	return w.take(), w.err
}

// Excerpt renders the blocks of d that overlap span, to stand in another page: without headings, errata or ids.
func (r Renderer) Excerpt(ctx context.Context, d *document.Document, span document.Span) (template.HTML, error) {
	w := r.newWriter(ctx, d)
	w.excerpt = true
	w.blocks(d.BlocksIn(span))
	return w.take(), w.err
}

// Erratum renders an erratum in full, to stand in a list. d needs no lines, and may be nil.
func Erratum(d *document.Document, e errata.Placed) template.HTML {
	w := Renderer{}.newWriter(context.Background(), nil)
	w.erratum(note{e, d != nil && len(e.Places) > 0 && isVerbatim(d, e.Places[0])}, true)
	return w.take()
}

// A writer renders one document. It keeps the first failure of a look-up in err.
type writer struct {
	markup
	Renderer
	ctx context.Context
	err error

	d       *document.Document
	excerpt bool
	asides  map[int]template.HTML
	anchors anchors
	hyphens map[int]document.Position // see softHyphens
	hrefs   map[target]string
	notes   map[int][]note // see headingKey
}

func (r Renderer) newWriter(ctx context.Context, d *document.Document) *writer {
	w := &writer{Renderer: r, ctx: ctx, d: d, hrefs: map[target]string{}, anchors: anchors{taken: map[string]bool{}}}
	if d != nil {
		w.anchors = anchorsOf(d)
	}
	if d != nil && d.Method != document.MethodXML && !r.Fixed {
		w.hyphens = softHyphens(d)
	}
	return w
}
