package reader

import (
	"errors"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A masthead heads each of a document's pages.
type masthead struct {
	Record   *record.Record
	Header   template.HTML
	Tab      string // the page being shown
	Errata   int
	CitedBy  int // documents
	Official string

	citers []library.Citer
}

func (m *masthead) title() string { return render.Name(m.Record.Doc) + ": " + m.Record.Title }

// masthead returns all but the Header.
func (r *request) masthead(doc, tab string) (m *masthead, err error) {
	m = &masthead{Tab: tab, Official: ref.Ref{Doc: doc}.URL()}
	if m.Record, err = r.view.Record(r.ctx, doc); err != nil {
		return nil, err
	}
	errata, err := r.view.Errata(r.ctx, doc)
	if err != nil {
		return nil, err
	}
	m.citers, err = r.view.Main.Citers(r.ctx, doc)
	m.Errata = len(errata)
	m.CitedBy = len(slices.CompactFunc(slices.Clone(m.citers), func(a, b library.Citer) bool { return a.From.Document == b.From.Document }))
	return m, err
}

// about returns the masthead of a page about the document in the request's path.
func (r *request) about(tab string) (*masthead, error) {
	asked, err := ref.Parse(r.PathValue("doc"))
	if err == nil {
		asked, err = r.view.Identify(r.ctx, asked)
	}
	if err != nil {
		return nil, err
	}
	m, err := r.masthead(asked.Doc, tab)
	if err == nil {
		m.Header, err = r.renderer().Header(r.ctx, m.Record)
	}
	return m, err
}

type documentData struct {
	*masthead
	Contents, Body template.HTML
	Missing        *problem // why there is no text
	Long           bool
	// Anchors is the official page that has the sections' anchors, and with OfficialParagraphs those of the paragraphs.
	Anchors            string
	OfficialParagraphs bool
}

// longDocument is the lines from which a page is laid out piecemeal, as it comes into view.
const longDocument = 6000

func documentPage(r *request) (reply, error) {
	name := r.PathValue("doc")
	asked, err := ref.Parse(name)
	switch {
	case err != nil:
		return unknownPage(r)
	case !asked.Whole():
		to, err := r.locate(asked)
		return reply{redirect: href(to.Ref)}, err
	case ref.IsSeries(asked.Doc):
		return seriesPage(r, asked.Doc)
	}
	var d *document.Document
	if asked, err = r.view.Identify(r.ctx, asked); err == nil {
		d, err = r.view.Document(r.ctx, asked.Doc)
	}
	switch isText := strings.HasSuffix(name, ".txt"); {
	case err == nil && isText:
		text, err := r.view.Holder(r.ctx, d.ID).File(r.ctx, d.ID)
		return reply{text: text}, err
	case err != nil && ref.IsDraft(asked.Doc):
		return publishedAs(r, asked.Doc, err)
	case errors.Is(err, library.ErrNoText) && !isText:
		m, aboutErr := r.about("text")
		if aboutErr != nil {
			return reply{}, aboutErr
		}
		return reply{template: "document", title: m.title(), data: documentData{masthead: m, Missing: problemOf(err)}}, nil
	case err != nil:
		return reply{}, err
	case r.URL.EscapedPath() != documentPath(d.ID):
		return reply{redirect: strings.TrimSuffix(documentPath(d.ID)+"?"+r.URL.RawQuery, "?")}, nil
	}
	return textPage(r, d)
}

// publishedAs leads from a draft that cannot be had to the RFC that it became.
func publishedAs(r *request, draft string, missing error) (reply, error) {
	published, err := r.view.Main.Published(r.ctx, draft)
	if err == nil && published == "" {
		err = missing
	}
	return reply{redirect: documentPath(published)}, err
}

func textPage(r *request, d *document.Document) (reply, error) {
	renderer, tab := r.renderer(), "text"
	if renderer.Fixed = r.query.Get("layout") == "fixed"; renderer.Fixed {
		tab = "original"
	}
	m, err := r.masthead(d.ID, tab)
	if err != nil {
		return reply{}, err
	}
	asides, err := r.asides(d, m.citers)
	if err != nil {
		return reply{}, err
	}
	page, err := renderer.Page(r.ctx, d, asides)
	if err != nil {
		return reply{}, err
	}
	m.Header = page.Header
	anchors, _, _ := strings.Cut(ref.Ref{Doc: d.ID, Section: "1"}.URL(), "#")
	return reply{template: "document", title: m.title(), data: documentData{
		masthead: m, Contents: render.Contents(d, ""), Body: page.Body, Long: len(d.Lines) > longDocument,
		Anchors: anchors, OfficialParagraphs: d.Method == document.MethodXML,
	}}, nil
}

// An aside is what other documents say of a section.
type aside struct {
	succession.Gist
	Current   string // the page with the evidence
	CitedBy   int    // documents
	Citations string
}

// mostMarks keeps an aside to a line or two; the page that it links to has the rest.
const mostMarks = 3

func (r *request) asides(d *document.Document, citers []library.Citer) (map[int]template.HTML, error) {
	marks, err := standing.Gists(r.ctx, r.view, d.ID)
	if err != nil {
		return nil, err
	}
	citing, asides := citingDocuments(d, citers), map[int]template.HTML{}
	for i, s := range d.Sections {
		mark, marked := marks[s.Key]
		if s.Role != document.RoleBody || !marked && len(citing[i]) == 0 {
			continue
		}
		mark.Successors, mark.Amendments = mark.Successors[:min(len(mark.Successors), mostMarks)], mark.Amendments[:min(len(mark.Amendments), mostMarks)]
		var markup strings.Builder
		if err := templates().ExecuteTemplate(&markup, "aside", aside{
			Gist: mark, Current: "/current?ref=" + url.QueryEscape(d.SectionRef(i).String()),
			CitedBy: len(citing[i]), Citations: documentPath(d.ID) + "/citations?section=" + url.QueryEscape(s.Key),
		}); err != nil {
			return nil, err
		}
		asides[i] = template.HTML(markup.String())
	}
	return asides, nil
}

// citingDocuments returns, by section, the documents that cite it or a section inside it.
func citingDocuments(d *document.Document, citers []library.Citer) map[int]map[int]bool {
	citing := map[int]map[int]bool{}
	for _, c := range citers {
		if c.To.Section == "" {
			continue
		}
		for i := d.FindSection(c.To.Section); i >= 0; i = d.Parent(i) {
			if citing[i] == nil {
				citing[i] = map[int]bool{}
			}
			citing[i][c.From.Document] = true
		}
	}
	return citing
}
