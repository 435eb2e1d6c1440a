package collection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// ErrEmpty is wrapped by the error for a collection of which the library has nothing.
var ErrEmpty = errors.New("the library has none of its documents")

// docs is a set of document ids.
type docs map[string]bool

type resolver struct {
	*Collection
	lib     *library.Library
	records []record.Record
	byDoc   map[string]*record.Record
}

// Resolve returns the library's records of the collection's documents, in order.
func (c *Collection) Resolve(ctx context.Context, lib *library.Library) ([]record.Record, error) {
	all, err := library.Memo(lib, "collection records", func() ([]record.Record, error) { return lib.Records(ctx) })
	if err != nil {
		return nil, err
	}
	r := resolver{c, lib, all, make(map[string]*record.Record, len(all))}
	for i := range all {
		r.byDoc[all[i].Doc] = &all[i]
	}
	chosen, err := r.choose(ctx)
	records := slices.DeleteFunc(slices.Clone(all), func(rec record.Record) bool { return !chosen[rec.Doc] })
	if err == nil && len(records) == 0 {
		err = fault.Hint(ErrEmpty, `a selector takes obsoleted documents only with "include_obsolete"; rfc-serve status says what the library holds`)
	}
	if err != nil {
		return nil, fault.New(fault.Failed, "collection %s: %w", c.Name, err)
	}
	return records, nil
}

func (r resolver) choose(ctx context.Context) (docs, error) {
	chosen, err := r.named(ctx, r.IDs, r.Optional)
	if err != nil {
		return nil, err
	}
	if r.Current {
		successors := func(rec *record.Record) []string { return rec.ObsoletedBy }
		r.follow(chosen, successors)
		maps.DeleteFunc(chosen, func(doc string, _ bool) bool { return slices.ContainsFunc(r.byDoc[doc].ObsoletedBy, r.has) })
	}
	for _, s := range r.Selectors {
		passed, err := r.pass(ctx, s)
		if err != nil {
			return nil, err
		}
		maps.Copy(chosen, passed)
	}
	if r.History {
		r.follow(chosen, r.predecessors())
	}
	excluded, err := r.named(ctx, r.Exclude, true)
	maps.DeleteFunc(chosen, func(doc string, _ bool) bool { return excluded[doc] })
	return chosen, err
}

func (r resolver) has(doc string) bool { return r.byDoc[doc] != nil }

// predecessors goes by "obsoleted by", which the library has completed from both directions.
func (r resolver) predecessors() func(*record.Record) []string {
	older := map[string][]string{}
	for _, rec := range r.records {
		for _, successor := range rec.ObsoletedBy {
			older[successor] = append(older[successor], rec.Doc)
		}
	}
	return func(rec *record.Record) []string { return older[rec.Doc] }
}

// follow adds the library's documents that a relation leads to, to any depth.
func (r resolver) follow(chosen docs, related func(*record.Record) []string) {
	next := func(doc string) []string {
		return slices.DeleteFunc(slices.Clone(related(r.byDoc[doc])), func(other string) bool { return !r.has(other) })
	}
	for _, doc := range lists.Reach(slices.Collect(maps.Keys(chosen)), next) {
		chosen[doc] = true
	}
}

func (r resolver) where(passes func(*record.Record) bool) docs {
	found := docs{}
	for i := range r.records {
		if passes(&r.records[i]) {
			found[r.records[i].Doc] = true
		}
	}
	return found
}

// named returns the documents that ids stand for.
func (r resolver) named(ctx context.Context, ids Values, optional bool) (docs, error) {
	all := docs{}
	for _, id := range ids {
		found, err := r.identify(ctx, id)
		passedOver := optional && fault.KindOf(err) == fault.NotFound
		if err != nil && !passedOver {
			return nil, err
		}
		maps.Copy(all, found)
	}
	return all, nil
}

func (r resolver) identify(ctx context.Context, id string) (docs, error) {
	doc, isDoc := ref.ParseDoc(id)
	switch first, last, isRange := parseRange(id); {
	case isRange:
		found := r.where(func(rec *record.Record) bool { return first <= rec.Number && rec.Number <= last })
		if len(found) == 0 {
			return nil, fault.Hint(fault.New(fault.NotFound, "the library has no RFC in %s", id), "check the numbers")
		}
		return found, nil
	case !isDoc:
		return nil, fault.Hint(fmt.Errorf("%.100q is not a document's id", id), `write "RFC9110", 9110, "BCP14", "9110-9114" or "draft-name-00", one to a string`)
	case ref.IsSeries(doc):
		members, err := r.lib.Members(ctx, doc)
		return docsOf(members), err
	case ref.IsDraft(doc):
		latest, err := r.lib.LatestRevision(ctx, doc)
		if err != nil {
			return nil, err
		}
		doc = cmp.Or(latest, doc)
	}
	if _, err := r.lib.Entry(ctx, doc); err != nil {
		return nil, err
	}
	return docs{doc: true}, nil
}

func docsOf(entries []library.Entry) docs {
	found := make(docs, len(entries))
	for _, e := range entries {
		found[e.Doc] = true
	}
	return found
}

var rangeForm = lazy.Regexp(`^(.*\d) ?(?:-|–|\.\.) ?(.+)$`)

// parseRange reads "9110-9114" or "RFC9110-RFC9114".
func parseRange(id string) (first, last int, ok bool) {
	m := rangeForm().FindStringSubmatch(strings.TrimSpace(id))
	if m == nil {
		return 0, 0, false
	}
	from, _ := ref.ParseDoc(m[1])
	to, _ := ref.ParseDoc(m[2])
	first, last = ref.Number(from), ref.Number(to)
	return first, last, 0 < first && first <= last
}

func isID(id string) bool {
	_, isDoc := ref.ParseDoc(id)
	_, _, isRange := parseRange(id)
	return isDoc || isRange
}
