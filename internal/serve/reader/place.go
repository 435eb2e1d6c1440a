package reader

import (
	"html/template"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/render"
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
	page    string // the address, if it is not that of Ref
}

// Href returns the address of the destination.
func (to destination) Href() string {
	if to.page != "" {
		return to.page
	}
	return href(to.Ref)
}

// locate finds where a ref leads. It asks no other server, since it runs on each key typed: without a text it takes the place on trust.
func (r *request) locate(asked ref.Ref) (to destination, err error) {
	switch {
	case ref.ErratumNumber(asked.Doc) > 0:
		return r.locateErratum(ref.ErratumNumber(asked.Doc))
	case ref.IsSeries(asked.Doc):
		return r.locateInSeries(asked)
	}
	to.Ref = asked
	to.Ref.Doc, err = r.view.HeldRevision(r.ctx, asked.Doc)
	if err != nil {
		return to, err
	}
	rec, err := r.view.Record(r.ctx, to.Ref.Doc)
	if fault.KindOf(err) == fault.NotFound && ref.IsDraft(asked.Doc) {
		return r.locateDraft(asked), nil
	} else if err != nil {
		return to, err
	}
	to.Title = rec.Title
	d, err := r.view.Outline(r.ctx, to.Ref.Doc)
	if d == nil || to.Ref.Whole() {
		return to, err
	}
	if to.Ref.Anchor != "" { // that of a page is found in the lines, which an outline lacks
		d, err = r.view.Document(r.ctx, d.ID)
		if err != nil {
			return to, err
		}
	}
	place, err := resolve(d, to.Ref)
	if err != nil {
		return to, missingPlace{err, d, to.Ref}
	}
	to.Ref = anchored(d, place)
	to.Heading = d.Sections[place.Section].Title
	to.span = place.Span
	return to, nil
}

// resolve is Resolve, which also takes the anchors that only our pages have: those of the paragraphs
// of a section without a number, such as "name-abstract-2". An official anchor of that form comes first.
func resolve(d *document.Document, asked ref.Ref) (document.Place, error) {
	place, err := d.Resolve(asked)
	name, isName := strings.CutPrefix(asked.Anchor, "name-")
	hyphen := strings.LastIndexByte(name, '-')
	if err == nil || !isName || hyphen < 0 {
		return place, err
	}
	paragraph, notOurs := d.Resolve(ref.Ref{Doc: d.ID, Section: name[:hyphen], Paragraph: name[hyphen+1:]})
	if notOurs != nil || paragraph.Ref.Fragment() != asked.Anchor {
		return place, err
	}
	return paragraph, nil
}

// anchored returns the ref of the nearest anchor that the page of d has for a place.
func anchored(d *document.Document, place document.Place) ref.Ref {
	if place.Ref.Section != "" && place.Ref.Paragraph == "" {
		return place.Ref
	}
	if i := d.BlockAt(place.First); i >= 0 {
		isFigure := place.Ref.Anchor != "" && d.Blocks[i].Label == place.Ref.Anchor
		isList := strings.HasPrefix(d.Blocks[i].Paragraph, place.Ref.Paragraph+".")
		if isFigure || isList {
			return place.Ref
		}
	}
	return d.RefAt(place.First)
}

// locateDraft leads to the page of a draft that the library lacks, since that page may fetch it.
func (r *request) locateDraft(asked ref.Ref) destination {
	to := destination{Ref: asked}
	if published, _ := r.published(asked.Doc); published != "" { // the page reports any failure
		to.Title = "published as " + render.Name(published)
	}
	return to
}

// published returns the RFC that a draft became; "" if none.
func (r *request) published(draft string) (string, error) {
	for _, lib := range r.catalogs() {
		if doc, err := lib.Published(r.ctx, draft); doc != "" || err != nil {
			return doc, err
		}
	}
	return "", nil
}

func (r *request) locateInSeries(asked ref.Ref) (destination, error) {
	members, err := r.view.Series(r.ctx, asked.Doc)
	switch {
	case err != nil:
		return destination{}, err
	case asked.Whole():
		return destination{Ref: asked, Title: members[0].Title}, nil
	case len(members) > 1:
		return destination{}, fault.New(fault.Usage, "%s is %d RFCs, so a place in it needs the RFC's number", render.Name(asked.Doc), len(members))
	}
	asked.Doc = members[0].Doc
	return r.locate(asked)
}

// locateErratum leads to an erratum beside the text, or to the list of errata if the text does not show it.
func (r *request) locateErratum(id int) (to destination, err error) {
	var corrected ref.Ref
	for _, lib := range r.catalogs() {
		corrected, err = lib.ErratumRef(r.ctx, id)
		if fault.KindOf(err) != fault.NotFound {
			break
		}
	}
	if err != nil {
		return to, err
	}
	to, err = r.locate(corrected)
	if err != nil {
		return to, err
	}
	all, err := r.view.Errata(r.ctx, corrected.Doc)
	for _, e := range all {
		besideText := e.Status != record.Rejected && to.span.First > 0
		if e.ID == id && !besideText {
			to.page = documentPath(corrected.Doc) + "/errata#erratum-" + strconv.Itoa(id)
		}
	}
	return to, err
}

// locateText is locate for a ref as typed, or for a document and an anchor of its page.
func (r *request) locateText(text string) (destination, error) {
	asked, err := ref.Parse(text)
	if err != nil {
		return destination{}, err
	}
	return r.locate(asked)
}

// goTo redirects to the place that a ref names.
func goTo(r *request) (reply, error) {
	to, err := r.locateText(r.query.Get("ref"))
	return reply{redirect: to.Href()}, err
}

// unknownPage takes a path that ends in a ref, such as /9000 or those of the official sites.
func unknownPage(r *request) (reply, error) {
	path := strings.Trim(r.URL.Path, "/")
	asked, err := ref.Parse(path[strings.LastIndexByte(path, '/')+1:])
	if err != nil {
		return reply{}, fault.New(fault.NotFound, "there is no page at %.200s", r.URL.Path)
	}
	r.asked = asked
	to, err := r.locate(asked)
	return reply{redirect: to.Href()}, err
}

// previewLines is about as much as a card shows.
const previewLines = 24

type previewData struct {
	destination
	Record  *record.Record
	Numbers []seriesNumber // of a series
	Excerpt template.HTML
}

// preview answers with the start of a place, for a card beside a link.
func preview(r *request) (reply, error) {
	to, err := r.locateText(r.query.Get("ref"))
	if err != nil {
		return reply{}, err
	}
	data := &previewData{destination: to}
	answer := reply{template: "preview", data: data}
	if ref.IsSeries(to.Ref.Doc) {
		members, err := r.view.Series(r.ctx, to.Ref.Doc)
		if err != nil {
			return reply{}, err
		}
		data.Numbers, err = r.numbersOf(members)
		return answer, err
	}
	data.Record, err = r.view.Record(r.ctx, to.Ref.Doc)
	if err != nil || to.span.First == 0 {
		return answer, err
	}
	d, err := r.view.Document(r.ctx, to.Ref.Doc)
	if err != nil {
		return reply{}, err
	}
	to.span.Last = min(to.span.Last, to.span.First+previewLines)
	data.Excerpt, err = r.renderer().Excerpt(r.ctx, d, to.span)
	return answer, err
}
