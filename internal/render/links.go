package render

import (
	"cmp"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// A target is what a citation names. Its doc is "" for the document itself.
type target struct{ doc, section string }

// href returns the address of a target, or "" if it is not to be linked.
func (w *writer) href(to target) string {
	href, known := w.hrefs[to]
	if !known {
		var err error
		href, err = w.resolve(to)
		w.hrefs[to], w.err = href, cmp.Or(w.err, err)
	}
	return href
}

// here returns the address of an anchor of the document being written.
func (w *writer) here(id string) string {
	if w.excerpt {
		return w.Path(w.d.ID) + hash(id)
	}
	return hash(id)
}

func (w *writer) resolve(to target) (string, error) {
	if to.doc == "" {
		if i := w.d.FindSection(to.section); i >= 0 {
			return w.here(w.anchors.sections[i].own), nil
		}
		return "", nil
	}
	doc, err := w.paged(to)
	switch {
	case err != nil, doc == "" && !w.External:
		return "", err
	case doc == "":
		return ref.Ref{Doc: to.doc, Section: to.section}.URL(), nil
	case to.section == "" || ref.IsSeries(doc):
		return w.Path(doc), nil
	}
	d, err := w.View.Outline(w.ctx, doc)
	if d != nil {
		if i := d.FindSection(to.section); i >= 0 {
			return w.Path(doc) + Fragment(d.SectionRef(i)), nil
		}
	}
	return w.Path(doc), err
}

// paged returns the document or series whose page shows the target, or "" if there is none.
func (w *writer) paged(to target) (string, error) {
	doc := to.doc
	if ref.IsSeries(doc) {
		members, err := w.View.Main.Members(w.ctx, doc)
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
