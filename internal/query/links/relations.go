package tools

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/links"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A relation reads "from kind to".
type relation struct{ from, kind, to string }

// relations lists the links of the directions related and lineage, which join whole documents.
func (r *LinksResult) relations(ctx context.Context, v *shelf.View, p shelf.Passage) (found links.List, err error) {
	if !p.Ref.Whole() {
		r.Notes = append(r.Notes, "these links are those of the whole of "+p.Ref.Doc+"; current says where a section is now")
	}
	var all []relation
	switch {
	case p.Record == nil:
		all, err = seriesRelations(ctx, v, p.Ref.Doc, "member", p.Ref.Doc)
	case r.Direction == "related":
		all, err = related(ctx, v, p.Record)
	default:
		if r.Current = []string{p.Record.Doc}; len(p.Record.ObsoletedBy) > 0 {
			r.Current, err = v.Main.CurrentDocs(ctx, p.Record.Doc)
		}
		if err == nil {
			all, err = lineage(ctx, v, p.Record)
		}
	}
	for _, each := range all {
		found = append(found, func() (links.Link, error) {
			link := links.Link{From: ref.Ref{Doc: each.from}, To: ref.Ref{Doc: each.to}, Kind: each.kind, Context: each.to}
			entry, err := v.Main.Entry(ctx, each.to)
			if fault.KindOf(err) == fault.NotFound {
				return link, nil
			}
			link.Title, link.Obsolete, link.Context = entry.Title, entry.Obsolete, titled(entry.Doc, entry.Title, entry.Status, entry.Date)
			return link, err
		})
	}
	return found, err
}

func relate(from, kind string, to []string) []relation {
	all := make([]relation, len(to))
	for i := range to {
		all[i] = relation{from, kind, to[i]}
	}
	return all
}

// lineage follows obsoletion forward to the current documents, with their
// updates, and back to the first.
func lineage(ctx context.Context, v *shelf.View, start *record.Record) ([]relation, error) {
	var all []relation
	for _, kind := range []string{"obsoleted_by", "obsoletes"} {
		seen := map[string]bool{start.Doc: true}
		for queue := []*record.Record{start}; len(queue) > 0; queue = queue[1:] {
			rec, next := queue[0], queue[0].Obsoletes
			if kind == "obsoleted_by" {
				if next = rec.ObsoletedBy; len(next) == 0 || rec == start {
					all = append(all, relate(rec.Doc, "updated_by", rec.UpdatedBy)...)
				}
			}
			all = append(all, relate(rec.Doc, kind, next)...)
			for _, doc := range next {
				switch other, err := v.Record(ctx, doc); {
				case err == nil && !seen[doc]:
					queue, seen[doc] = append(queue, other), true
				case err != nil && fault.KindOf(err) != fault.NotFound:
					return nil, err
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b relation) int { return cmp.Compare(a.kind, b.kind) }) // successors, predecessors, updates
	return all, nil
}

// related lists the catalog's relations, then the documents nearest by subject and by citation.
func related(ctx context.Context, v *shelf.View, rec *record.Record) ([]relation, error) {
	doc := rec.Doc
	all := slices.Concat(relate(doc, "obsoleted_by", rec.ObsoletedBy), relate(doc, "updated_by", rec.UpdatedBy),
		relate(doc, "obsoletes", rec.Obsoletes), relate(doc, "updates", rec.Updates))
	for _, series := range rec.Series {
		more, err := seriesRelations(ctx, v, doc, "same_series", series)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	for _, near := range []struct {
		kind  string
		count func(context.Context, *shelf.View, *record.Record) (map[string]int, error)
	}{{"same_subject", sharedSubjects}, {"builds_on", normativeCitations}, {"cited_by", currentCiters}} {
		counts, err := near.count(ctx, v, rec)
		if err != nil {
			return nil, err
		}
		delete(counts, doc)
		for _, known := range all {
			delete(counts, known.to)
		}
		docs := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], ref.CompareDocs(b, a)) })
		all = append(all, relate(doc, near.kind, docs[:min(len(docs), 10)])...)
	}
	return all, nil
}

func seriesRelations(ctx context.Context, v *shelf.View, from, kind, series string) (all []relation, err error) {
	members, err := v.Main.Members(ctx, series)
	for _, member := range members {
		if member.Doc != from {
			all = append(all, relation{from, kind, member.Doc})
		}
	}
	return all, err
}

// sharedSubjects scores the current documents by the subjects that they share with line, a narrow one counting more.
func sharedSubjects(ctx context.Context, v *shelf.View, rec *record.Record) (map[string]int, error) {
	entries, err := v.Main.Entries(ctx)
	counts := map[string]int{}
	for i := 0; i < len(rec.Subjects) && err == nil; i++ {
		var ids []int
		ids, err = v.Main.UnderSubject(ctx, rec.Subjects[i])
		for _, id := range ids {
			if e := entries[id-1]; !e.Obsolete {
				counts[e.Doc] += len(entries) / len(ids)
			}
		}
	}
	return counts, err
}

func normativeCitations(ctx context.Context, v *shelf.View, rec *record.Record) (map[string]int, error) {
	counts := map[string]int{}
	d, err := v.Outline(ctx, rec.Doc)
	if d != nil {
		for _, c := range d.Links() {
			if c.Kind == document.Normative && ref.Number(c.Doc) > 0 {
				counts[c.Doc]++
			}
		}
	}
	return counts, err
}

func currentCiters(ctx context.Context, v *shelf.View, rec *record.Record) (map[string]int, error) {
	counts := map[string]int{}
	citers, err := v.Main.Citers(ctx, rec.Doc)
	for _, c := range citers {
		if !c.Obsolete && c.From.Role.Substantive() {
			counts[c.From.Ref.Doc]++
		}
	}
	return counts, err
}
