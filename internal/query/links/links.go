// Package links finds what a passage cites, and what cites it.
package links

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A Link is a citation, or a relation between two documents.
type Link struct {
	From ref.Ref `json:"from"`
	To   ref.Ref `json:"to"`
	// Kind is a document.CitationKind, or a relation that reads "From Kind To", such as "obsoleted_by".
	Kind     string `json:"kind"`
	Context  string `json:"context"`            // the citing sentence; for a relation, what To is
	Title    string `json:"title,omitempty"`    // of the far end
	Obsolete bool   `json:"obsolete,omitempty"` // the far end is
	Note     string `json:"note,omitempty"`
}

// A List makes each link on request, since that may unpack a document. It is not safe for concurrent use.
type List []func() (Link, error)

// Out lists a passage's citations in order; for a whole document, those of other documents first.
func Out(ctx context.Context, v *shelf.View, p shelf.Passage) (found List) {
	d := p.Document
	var citations []document.Citation
	if p.Ref.Whole() {
		citations = d.Links()
		slices.SortStableFunc(citations, func(a, b document.Citation) int { return cmp.Compare(min(len(b.Doc), 1), min(len(a.Doc), 1)) })
	} else {
		seen := map[document.Citation]bool{}
		for _, c := range d.Citations {
			key := document.Citation{Block: c.Block, Doc: c.Doc, Section: c.Section}
			isInside := p.Overlaps(document.Span{First: c.Start.Line, Last: c.End.Line})
			if isInside && !seen[key] {
				citations = append(citations, c)
				seen[key] = true
			}
		}
	}
	for _, c := range citations {
		found = append(found, func() (Link, error) {
			link := citationLink(d, c)
			err := link.describeTarget(ctx, v)
			return link, err
		})
	}
	return found
}

// citationLink copies the context, which would otherwise keep a whole piece of the text in memory.
func citationLink(d *document.Document, c document.Citation) Link {
	return Link{From: d.RefAt(c.Start.Line), To: ref.Ref{Doc: cmp.Or(c.Doc, d.ID), Section: c.Section}, Kind: string(c.Kind), Context: strings.Clone(d.Context(c))}
}

// describeTarget checks To against the library. A link to a section that does not exist goes to its document, and says so.
func (l *Link) describeTarget(ctx context.Context, v *shelf.View) error {
	if ref.IsSeries(l.To.Doc) && l.To.Section != "" {
		if member, err := v.Identify(ctx, l.To); err == nil {
			l.To = member
		}
	}
	if ref.IsSeries(l.To.Doc) {
		return nil
	}
	entry, err := v.Holder(ctx, l.To.Doc).Entry(ctx, l.To.Doc)
	if fault.KindOf(err) == fault.NotFound {
		if !ref.IsDraft(l.To.Doc) {
			l.Note = err.Error()
			return nil
		}
		published, err := v.Main.Published(ctx, l.To.Doc)
		if published != "" {
			l.Note = "published as: " + published
		}
		return err
	}
	l.Title, l.Obsolete = entry.Title, entry.Obsolete
	if err != nil || l.To.Section == "" {
		return err
	}
	target, err := v.Outline(ctx, l.To.Doc)
	if target == nil {
		return err
	}
	if i := target.FindSection(l.To.Section); i >= 0 {
		l.To, l.Title = target.SectionRef(i), target.Sections[i].Title
	} else {
		l.To.Section, l.Note = "", fmt.Sprintf("cites §%s, but %s has no such section", l.To.Section, l.To.Doc)
	}
	return nil
}

// In lists the sections that cite a place: those of current documents
// first, then the document's own, then those of obsolete ones, then those of drafts.
func In(ctx context.Context, v *shelf.View, p shelf.Passage) (List, error) {
	citers, err := citersOf(ctx, v, p)
	if err != nil {
		return nil, err
	}
	var current, own, obsolete, drafts List
	reader := newCiterReader(v, citers)
	for _, citer := range citers {
		if !p.Ref.Whole() && !covers(p, citer.To.Section) {
			continue
		}
		link := func() (Link, error) { return reader.link(ctx, citer) }
		switch {
		case ref.IsDraft(citer.From.Ref.Doc):
			drafts = append(drafts, link)
		case citer.Obsolete:
			obsolete = append(obsolete, link)
		default:
			current = append(current, link)
		}
	}
	if d := p.Document; !p.Ref.Whole() {
		for _, c := range d.Links() {
			isFromOutside := c.Doc == "" && !p.Contains(c.Start.Line)
			isInBody := d.Sections[d.Blocks[c.Block].Section].Role.Substantive()
			if isFromOutside && isInBody && covers(p, c.Section) {
				own = append(own, func() (Link, error) { return citationLink(d, c), nil })
			}
		}
	}
	return slices.Concat(current, own, obsolete, drafts), nil
}

// covers reports whether the cited section holds the passage's start, or lies within the passage.
func covers(p shelf.Passage, key string) bool {
	i := p.Document.FindSection(key)
	return key != "" && i >= 0 && (i == p.Section || p.Contains(p.Document.Sections[i].First))
}

// citersOf gathers the citations of a document from each library, once for each citing document.
func citersOf(ctx context.Context, v *shelf.View, p shelf.Passage) ([]library.Citer, error) {
	var all []library.Citer
	for _, lib := range v.Libraries() {
		citers, err := lib.Citers(ctx, p.Ref.Doc)
		if err != nil {
			return nil, err
		}
		if lib != v.Main {
			citers = slices.DeleteFunc(citers, func(c library.Citer) bool { return v.Holder(ctx, c.From.Ref.Doc) != lib })
		}
		all = append(all, citers...)
	}
	return all, nil
}

// A citerReader finds the sentences in which sections cite. It holds one document at a time, however many there are.
type citerReader struct {
	view  *shelf.View
	spans map[string]document.Span // of each document, from its first citing section to its last
	last  *document.Document
}

func newCiterReader(v *shelf.View, citers []library.Citer) *citerReader {
	r := &citerReader{view: v, spans: map[string]document.Span{}}
	for _, c := range citers {
		span, seen := r.spans[c.From.Ref.Doc]
		if !seen {
			span = c.From.Own
		}
		r.spans[c.From.Ref.Doc] = document.Span{First: min(span.First, c.From.Own.First), Last: max(span.Last, c.From.Own.Last)}
	}
	return r
}

func (r *citerReader) document(ctx context.Context, lib *library.Library, doc string) (*document.Document, error) {
	if r.last == nil || r.last.ID != doc {
		d, err := lib.Glance(ctx, doc, r.spans[doc])
		if err != nil {
			return nil, err
		}
		r.last = d
	}
	return r.last, nil
}

func (r *citerReader) link(ctx context.Context, citer library.Citer) (Link, error) {
	v := r.view
	link := Link{From: citer.From.Ref, To: citer.To, Kind: string(citer.Kind)}
	lib := v.Holder(ctx, link.From.Doc)
	d, err := r.document(ctx, lib, link.From.Doc)
	if err != nil {
		return link, err
	}
	if i := slices.IndexFunc(d.Citations, func(c document.Citation) bool {
		return c.Doc == link.To.Doc && c.Section == link.To.Section && citer.From.Own.Contains(d.Blocks[c.Block].First)
	}); i >= 0 {
		link = citationLink(d, d.Citations[i])
	}
	if err := link.describeTarget(ctx, v); err != nil {
		return link, err
	}
	entry, err := lib.Entry(ctx, link.From.Doc)
	link.Title, link.Obsolete = entry.Title, entry.Obsolete
	return link, err
}
