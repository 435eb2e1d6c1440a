package reader

import (
	"html/template"
	"slices"

	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

type errataData struct {
	*masthead
	Groups []errataGroup
}

type errataGroup struct {
	Status string
	Errata []listedErratum
}

type listedErratum struct {
	tools.Erratum
	Markup template.HTML
}

// errataPage lists a document's errata by status, the rejected ones too.
func errataPage(r *request) (reply, error) {
	m, err := r.about("errata")
	if err != nil {
		return reply{}, err
	}
	found, err := call[*tools.ErrataResult](r, "errata", map[string]any{"ref": m.Record.Doc})
	if err != nil {
		return reply{}, err
	}
	d, err := r.view.Outline(r.ctx, m.Record.Doc)
	data := errataData{masthead: m}
	for _, status := range []string{record.Verified, record.Held, record.Reported, record.Rejected} {
		group := errataGroup{Status: status}
		for _, e := range found.Errata {
			if e.Status == status {
				group.Errata = append(group.Errata, listedErratum{e, render.Erratum(d, errata.Placed{Erratum: e.Erratum, Places: e.Places})})
			}
		}
		if group.Errata != nil {
			data.Groups = append(data.Groups, group)
		}
	}
	return reply{template: "errata", title: "Errata of " + m.title(), data: data}, err
}

type citationsData struct {
	*masthead
	Section destination // or the whole document
	Total   int
	Citers  []citer
	Next    string
}

// A citer is a document, with the passages in which it cites.
type citer struct {
	Doc, Title string
	Obsolete   bool
	Links      []tools.Link
}

// citationsSize is the characters of a page of citations: about forty.
const citationsSize = 12000

// citationsPage lists what cites a document, or one of its sections.
func citationsPage(r *request) (reply, error) {
	m, err := r.about("citations")
	if err != nil {
		return reply{}, err
	}
	data := citationsData{masthead: m}
	data.Section, err = r.locate(ref.Ref{Doc: m.Record.Doc, Section: r.query.Get("section")})
	if err != nil {
		return reply{}, err
	}
	found, err := call[*tools.LinksResult](r, "links", map[string]any{
		"ref": data.Section.Ref, "direction": "in", "offset": r.query.Get("offset"), "max_chars": citationsSize,
	})
	if err != nil {
		return reply{}, err
	}
	data.Total = found.Total
	data.Next = r.next(found.Page)
	for _, link := range found.Links {
		i := slices.IndexFunc(data.Citers, func(c citer) bool { return c.Doc == link.From.Doc })
		if i < 0 {
			i = len(data.Citers)
			data.Citers = append(data.Citers, citer{Doc: link.From.Doc, Title: link.Title, Obsolete: link.Obsolete})
		}
		data.Citers[i].Links = append(data.Citers[i].Links, link)
	}
	return reply{template: "citations", title: "Citations of " + render.Label(data.Section.Ref), data: data}, nil
}
