package tools

import (
	"context"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/links"
	"rfcpipe/internal/rfc/record"
)

// relations lists the links of the directions related and lineage, which join whole documents.
func (r *LinksResult) relations(ctx context.Context, v *shelf.View, p shelf.Passage) (found links.List, err error) {
	if !p.Ref.Whole() {
		r.Notes = append(r.Notes, "these links are those of the whole of "+p.Ref.Doc+"; current says where a section is now")
	}
	switch {
	case p.Record == nil:
		found, err = links.Members(ctx, v, p.Ref.Doc)
	case r.Direction == "related":
		found, err = links.Related(ctx, v, p.Record)
	default:
		found, err = r.lineage(ctx, v, p.Record)
	}
	for i, next := range found {
		found[i] = func() (links.Link, error) { return withContext(ctx, v, next) }
	}
	return found, err
}

func (r *LinksResult) lineage(ctx context.Context, v *shelf.View, rec *record.Record) (links.List, error) {
	r.Current = []string{rec.Doc}
	if len(rec.ObsoletedBy) > 0 {
		current, err := v.Main.CurrentDocs(ctx, rec.Doc)
		if err != nil {
			return nil, err
		}
		r.Current = current
	}
	return links.Lineage(ctx, v, rec)
}

// withContext makes a relation's link, and describes its far end as a list of documents would.
func withContext(ctx context.Context, v *shelf.View, next func() (links.Link, error)) (links.Link, error) {
	link, err := next()
	if err != nil || link.Title == "" {
		return link, err
	}
	entry, err := v.Main.Entry(ctx, link.To.Doc)
	link.Context = titled(entry.Doc, entry.Title, entry.Status, entry.Date)
	return link, err
}
