package reader

import (
	"html/template"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A destination is where a ref leads.
type destination struct {
	Ref     ref.Ref // one that has an anchor: lines have become their paragraph
	Title   string  // of the document
	Heading string
	span    document.Span
}

// locate finds where a ref leads. It asks no other server, since it runs on each key typed: without a text it takes the place on trust.
func (r *request) locate(asked ref.Ref) (to destination, err error) {
	if ref.IsSeries(asked.Doc) && asked.Whole() {
		members, err := r.view.Main.Members(r.ctx, asked.Doc)
		if err != nil {
			return to, err
		}
		return destination{Ref: asked, Title: members[0].Title}, nil
	}
	if to.Ref = asked; ref.IsSeries(asked.Doc) {
		to.Ref, err = r.view.Identify(r.ctx, asked)
	} else {
		to.Ref.Doc, err = r.view.HeldRevision(r.ctx, asked.Doc)
	}
	if err != nil {
		return to, err
	}
	rec, err := r.view.Record(r.ctx, to.Ref.Doc)
	if err != nil {
		return to, err
	}
	to.Title = rec.Title
	d, err := r.view.Outline(r.ctx, to.Ref.Doc)
	if d == nil || to.Ref.Whole() {
		return to, err
	}
	place, err := d.Resolve(to.Ref)
	if err != nil {
		return to, err
	}
	to.Ref, to.Heading, to.span = anchored(d, place), d.Sections[place.Section].Title, place.Span
	return to, nil
}

// anchored returns the ref of the nearest anchor that the page of d has for a place.
func anchored(d *document.Document, place document.Place) ref.Ref {
	block := d.BlockAt(place.First)
	switch {
	case place.Ref.Section != "" && place.Ref.Paragraph == "",
		block >= 0 && place.Ref.Anchor != "" && d.Blocks[block].Label == place.Ref.Anchor,
		block >= 0 && strings.HasPrefix(d.Blocks[block].Paragraph, place.Ref.Paragraph+"."):
		return place.Ref
	}
	return d.RefAt(place.First)
}

// locateText is locate for a ref as typed, or for a document and an anchor of its page.
func (r *request) locateText(text string) (destination, error) {
	asked, err := ref.Parse(text)
	if err != nil {
		return destination{}, err
	}
	to, err := r.locate(asked)
	if dash := strings.LastIndexByte(text, '-'); fault.KindOf(err) == fault.NotFound && dash > 0 && strings.Contains(text, "#name-") {
		// "#name-references-3" may be a paragraph of a section that has no number.
		if section, parseErr := ref.Parse(text[:dash]); parseErr == nil {
			section.Paragraph = text[dash+1:]
			return r.locate(section)
		}
	}
	return to, err
}

// goTo redirects to the place that a ref names.
func goTo(r *request) (reply, error) {
	to, err := r.locateText(r.query.Get("ref"))
	return reply{redirect: href(to.Ref)}, err
}

// unknownPage takes a path that ends in a ref, such as /9000 or those of the official sites.
func unknownPage(r *request) (reply, error) {
	path := strings.Trim(r.URL.Path, "/")
	if asked, err := ref.Parse(path[strings.LastIndexByte(path, '/')+1:]); err == nil {
		to, err := r.locate(asked)
		return reply{redirect: href(to.Ref)}, err
	}
	return reply{}, fault.Hint(fault.New(fault.NotFound, "there is no page at %.200s", r.URL.Path), "search for it, or type a ref such as RFC 9000 §9.6")
}

// previewLines is about as much as a card shows.
const previewLines = 24

type previewData struct {
	destination
	Record  *record.Record
	Members []library.Entry // of a series
	Excerpt template.HTML
}

// preview answers with the start of a place, for a card beside a link.
func preview(r *request) (reply, error) {
	to, err := r.locateText(r.query.Get("ref"))
	if err != nil {
		return reply{}, err
	}
	data := &previewData{destination: to}
	answer, doc := reply{template: "preview", data: data}, to.Ref.Doc
	if ref.IsSeries(doc) {
		data.Members, err = r.view.Main.Members(r.ctx, doc)
		return answer, err
	}
	if data.Record, err = r.view.Record(r.ctx, doc); err != nil || to.span.First == 0 {
		return answer, err
	}
	d, err := r.view.Document(r.ctx, doc)
	if err == nil {
		to.span.Last = min(to.span.Last, to.span.First+previewLines)
		data.Excerpt, err = r.renderer().Excerpt(r.ctx, d, to.span)
	}
	return answer, err
}
