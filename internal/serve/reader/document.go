package reader

import (
	"errors"
	"html/template"
	"net/url"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

type documentData struct {
	*masthead
	Contents, Body template.HTML
	Warning        template.HTML // stays in sight
	Draft          string        // the draft that was asked for, which became this RFC
	Missing        *problem      // why there is no text
	Long           bool
}

// longDocument is the lines from which a page is laid out piecemeal, as it comes into view.
const longDocument = 6000

func documentPage(r *request) (reply, error) {
	name := r.PathValue("doc")
	asked, err := ref.Parse(name)
	switch {
	case err != nil:
		return unknownPage(r)
	case !asked.Whole(), ref.ErratumNumber(asked.Doc) > 0:
		to, err := r.locate(asked)
		return reply{redirect: to.Href()}, err
	case ref.IsSeries(asked.Doc):
		return seriesPage(r, asked.Doc)
	}
	p, err := r.view.Passage(r.ctx, asked)
	wantsFile := strings.HasSuffix(name, ".txt")
	switch {
	case err != nil && ref.IsDraft(asked.Doc):
		return publishedAs(r, asked.Doc, err)
	case errors.Is(err, library.ErrNoText) && !wantsFile:
		return pageWithoutText(r, err)
	case err != nil:
		return reply{}, err
	case wantsFile:
		text, err := r.view.Holder(r.ctx, p.Document.ID).File(r.ctx, p.Document.ID)
		return reply{text: text}, err
	case r.URL.EscapedPath() != documentPath(p.Document.ID):
		return reply{redirect: strings.TrimSuffix(documentPath(p.Document.ID)+"?"+r.URL.RawQuery, "?")}, nil
	}
	return textPage(r, p.Document)
}

// publishedAs leads from a draft that cannot be had to the RFC that it became, whose page then says so.
func publishedAs(r *request, draft string, missing error) (reply, error) {
	published, err := r.published(draft)
	switch {
	case err != nil:
		return reply{}, err
	case published != "":
		// The empty fragment keeps a browser from carrying over the draft's, since the sections may have other numbers now.
		return reply{redirect: documentPath(published) + "?draft=" + url.QueryEscape(draft) + "#"}, nil
	}
	return reply{}, fault.New(fault.NotFound, "%w", missing)
}

// draftOf returns the request's draft parameter, if that draft did become doc.
func (r *request) draftOf(doc string) (string, error) {
	draft, _ := ref.ParseDoc(r.query.Get("draft"))
	if !ref.IsDraft(draft) {
		return "", nil
	}
	published, err := r.published(draft)
	if published != doc {
		return "", err
	}
	return draft, nil
}

func pageWithoutText(r *request, missing error) (reply, error) {
	m, err := r.about("text")
	if err != nil {
		return reply{}, err
	}
	draft, err := r.draftOf(m.Record.Doc)
	why := &problem{Cause: missing.Error(), Ways: []way{officialWay(ref.Ref{Doc: m.Record.Doc})}}
	return reply{template: "document", title: m.title(), data: documentData{masthead: m, Draft: draft, Missing: why}}, err
}

func textPage(r *request, d *document.Document) (reply, error) {
	renderer := r.renderer()
	renderer.Fixed = r.query.Get("layout") == "fixed"
	tab := "text"
	if renderer.Fixed {
		tab = "original"
	}
	m, err := r.masthead(d.ID, tab)
	if err != nil {
		return reply{}, err
	}
	draft, err := r.draftOf(d.ID)
	if err != nil {
		return reply{}, err
	}
	page, err := renderer.Page(r.ctx, d, citedByLinks(d, m.citers))
	if err != nil {
		return reply{}, err
	}
	m.Header = page.Header
	return reply{template: "document", title: m.title(), data: documentData{
		masthead: m, Contents: render.Contents(d, ""), Body: page.Body, Warning: page.Warning, Draft: draft, Long: len(d.Lines) > longDocument,
	}}, nil
}

// citedByLinks returns, by section, the link to the passages that cite it.
func citedByLinks(d *document.Document, citers []library.Citer) map[int]template.HTML {
	links := map[int]template.HTML{}
	for i, citing := range citingDocuments(d, citers) {
		if s := d.Sections[i]; s.Role == document.RoleBody {
			address := documentPath(d.ID) + "/citations?section=" + url.QueryEscape(s.Key)
			links[i] = template.HTML(`<p class="aside"><a href="` + render.Escape(address) + `">Cited by ` + progress.Plural(len(citing), "document") + "</a></p>")
		}
	}
	return links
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
