package render

import (
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// A target is what a citation names. Its doc is "" for the document itself.
type target struct{ doc, section string }

// A link is where a citation leads. Without an href it leads nowhere.
type link struct {
	href    string
	outside bool // the document has no page here
}

// link writes text, as a link if that leads somewhere.
func (w *writer) link(to link, text string) {
	if to.href == "" {
		w.text(text)
		return
	}
	w.startLink(to)
	w.text(text)
	w.raw("</a>")
}

func (w *writer) startLink(to link) {
	w.raw(`<a href="`)
	w.text(to.href)
	if to.outside {
		w.raw(`" class="outside" title="Not in this collection`)
	}
	w.raw(`">`)
}

func (w *writer) linkTo(to target) link {
	found, known := w.links[to]
	if !known {
		var err error
		found, err = w.resolve(to)
		w.fail(err)
		w.links[to] = found
	}
	return found
}

// here returns the link to an anchor of the document being written.
func (w *writer) here(id string) link {
	if w.excerpt {
		return link{href: w.Path(w.d.ID) + hash(id)}
	}
	return link{href: hash(id)}
}

func (w *writer) resolve(to target) (link, error) {
	if to.doc == "" {
		if i := w.d.FindSection(to.section); i >= 0 {
			return w.here(w.anchors.sections[i].own), nil
		}
		return link{}, nil
	}
	doc, err := w.paged(to)
	switch {
	case err != nil:
		return link{}, err
	case doc == "":
		return w.outside(ref.Ref{Doc: to.doc, Section: to.section}), nil
	case to.section == "" || ref.IsSeries(doc):
		return link{href: w.Path(doc)}, nil
	}
	d, err := w.View.Outline(w.ctx, doc)
	if d != nil {
		if i := d.FindSection(to.section); i >= 0 {
			return link{href: w.Path(doc) + Fragment(d.SectionRef(i))}, nil
		}
	}
	return link{href: w.Path(doc)}, err
}

func (w *writer) outside(to ref.Ref) link {
	switch {
	case w.Outside != nil:
		return link{w.Outside(to), true}
	case w.External:
		return link{to.URL(), true}
	}
	return link{}
}

// paged returns the document or series whose page shows the target, or "" if there is none.
func (w *writer) paged(to target) (string, error) {
	doc := to.doc
	if ref.IsSeries(doc) {
		members, err := w.View.Series(w.ctx, doc)
		switch {
		case err != nil:
			return "", unlessNotFound(err)
		case len(members) > 1 && w.Path(doc) != "":
			return doc, nil
		case len(members) > 1 && to.section != "":
			return "", nil
		}
		doc = members[0].Doc
	}
	doc, err := w.View.HeldRevision(w.ctx, doc)
	if err != nil {
		return "", err
	}
	if w.Path(doc) == "" {
		return "", nil
	}
	if _, err := w.View.Holder(w.ctx, doc).Entry(w.ctx, doc); err != nil {
		return "", unlessNotFound(err)
	}
	return doc, nil
}

func unlessNotFound(err error) error {
	if fault.KindOf(err) == fault.NotFound {
		return nil
	}
	return err
}
