package reader

import (
	"html/template"

	"rfcpipe/internal/library"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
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
func (r *request) masthead(doc, tab string) (*masthead, error) {
	rec, err := r.view.Record(r.ctx, doc)
	if err != nil {
		return nil, err
	}
	errata, err := r.view.Errata(r.ctx, doc)
	if err != nil {
		return nil, err
	}
	citers, err := r.view.Main.Citers(r.ctx, doc)
	if err != nil {
		return nil, err
	}
	citing := map[int]bool{}
	for _, c := range citers {
		citing[c.From.Document] = true
	}
	return &masthead{Record: rec, Tab: tab, Errata: len(errata), CitedBy: len(citing), Official: ref.Ref{Doc: doc}.URL(), citers: citers}, nil
}

// about returns the masthead of a page about the document in the request's path.
func (r *request) about(tab string) (*masthead, error) {
	asked, err := ref.Parse(r.PathValue("doc"))
	if err != nil {
		return nil, err
	}
	asked, err = r.view.Identify(r.ctx, asked)
	if err != nil {
		return nil, err
	}
	m, err := r.masthead(asked.Doc, tab)
	if err != nil {
		return nil, err
	}
	m.Header, err = r.renderer().Header(r.ctx, m.Record)
	return m, err
}
