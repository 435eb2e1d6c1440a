package links

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A relation reads "from kind to".
type relation struct{ from, kind, to string }

// Related lists a document's relations in the catalog, then the documents nearest by subject and by citation.
func Related(ctx context.Context, v *shelf.View, rec *record.Record) (List, error) {
	all, err := related(ctx, v, rec)
	return listOf(ctx, v, all), err
}

// Members lists the documents of a series.
func Members(ctx context.Context, v *shelf.View, series string) (List, error) {
	all, err := seriesRelations(ctx, v, series, "member", series)
	return listOf(ctx, v, all), err
}

// Lineage lists obsoletion forward to the current documents and back to the first, then the updates of the document and of the current ones.
func Lineage(ctx context.Context, v *shelf.View, start *record.Record) (List, error) {
	var (
		later, earlier, updates []relation
		failure                 error
	)
	recordOf := func(doc string) *record.Record {
		rec, err := v.Record(ctx, doc)
		if fault.KindOf(err) != fault.NotFound {
			failure = cmp.Or(failure, err)
		}
		if err != nil {
			return &record.Record{Doc: doc}
		}
		return rec
	}
	lists.Reach([]string{start.Doc}, func(doc string) []string {
		rec := recordOf(doc)
		later = append(later, relate(doc, "obsoleted_by", rec.ObsoletedBy)...)
		if doc == start.Doc || len(rec.ObsoletedBy) == 0 {
			updates = append(updates, relate(doc, "updated_by", rec.UpdatedBy)...)
		}
		return rec.ObsoletedBy
	})
	lists.Reach([]string{start.Doc}, func(doc string) []string {
		older := recordOf(doc).Obsoletes
		earlier = append(earlier, relate(doc, "obsoletes", older)...)
		return older
	})
	return listOf(ctx, v, slices.Concat(later, earlier, updates)), failure
}

func listOf(ctx context.Context, v *shelf.View, all []relation) (found List) {
	for _, each := range all {
		found = append(found, func() (Link, error) {
			link := Link{From: ref.Ref{Doc: each.from}, To: ref.Ref{Doc: each.to}, Kind: each.kind, Context: each.to}
			entry, err := v.Main.Entry(ctx, each.to)
			if fault.KindOf(err) == fault.NotFound {
				return link, nil
			}
			link.Title = entry.Title
			link.Obsolete = entry.Obsolete
			return link, err
		})
	}
	return found
}

func relate(from, kind string, to []string) []relation {
	all := make([]relation, len(to))
	for i := range to {
		all[i] = relation{from, kind, to[i]}
	}
	return all
}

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

// sharedSubjects scores the current documents by the subjects that they share with rec, a narrow one counting more.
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
