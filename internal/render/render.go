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
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

var (
	// LightStyles styles a Page, and defines the colours and fonts for what surrounds it.
	//
	//go:embed document.css
	LightStyles string
	// DarkColours replaces the colours of LightStyles.
	//
	//go:embed dark.css
	DarkColours string
)

// Stylesheet returns the styles of a Page that is light or dark as the system is.
func Stylesheet() string {
	return LightStyles + "\n@media screen and (prefers-color-scheme: dark) {\n" + DarkColours + "}\n"
}

// A Renderer says how documents are shown, and where their links lead.
type Renderer struct {
	View *shelf.View
	// Path returns the address of the page of a document or series, or "" if it has none.
	Path func(doc string) string
	// External links what has no page to its official one, and links the URLs in the text.
	External bool
	// Outside returns the address for a citation of what has no page, in place of the official one. It may be nil.
	Outside func(ref.Ref) string
	// Evidence returns the address of a page that shows why a section stands as it does. It may be nil.
	Evidence func(section ref.Ref) string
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
	// Warning is the status banner in brief, to keep in sight; "" if the document can be relied on.
	Warning template.HTML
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
	if err := w.placeChanges(); err != nil {
		return nil, err
	}
	page := &Page{Record: rec}
	w.warning(rec, true)
	page.Warning = w.take()
	w.header(rec, w.placeErrata(all))
	page.Header = w.take()
	const bytesPerLine = 64 // of markup, as a rule
	w.Grow(len(d.Lines) * bytesPerLine)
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
	verbatim := d != nil && len(e.Places) > 0 && isVerbatim(d, e.Places[0])
	w.erratum(note{e, verbatim}, true)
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
	links   map[target]link
	notes   map[int][]note             // see headingKey
	changes map[int][]standing.Change  // as notes
	gists   map[string]succession.Gist // by section key
}

func (r Renderer) newWriter(ctx context.Context, d *document.Document) *writer {
	w := &writer{Renderer: r, ctx: ctx, d: d, links: map[target]link{}, anchors: anchors{taken: map[string]bool{}}}
	if d != nil {
		w.anchors = anchorsOf(d)
	}
	if d != nil && d.Method != document.MethodXML && !r.Fixed {
		w.hyphens = softHyphens(d)
	}
	return w
}

// fail keeps err, which may be nil, unless there was an earlier one.
func (w *writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}
