package fetch

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// choose returns, in order, the documents that the options ask for.
func (r *run) choose(ctx context.Context, c catalog.Catalog) ([]string, error) {
	var docs []string
	if r.everything() {
		docs = slices.Collect(maps.Keys(c.Documents))
	}
	if r.hasRange() {
		docs = between(c, r.From, r.To)
	}
	for _, name := range r.Docs {
		found, err := r.resolve(ctx, c, name)
		if err != nil {
			return nil, err
		}
		docs = append(docs, found...)
	}
	if len(docs)+len(r.Files) == 0 {
		return nil, r.notListed(c, "RFC in that range")
	}
	slices.SortFunc(docs, ref.CompareDocs)
	return slices.Compact(docs), nil
}

func between(c catalog.Catalog, from, to int) []string {
	var docs []string
	for doc := range c.Documents {
		if n := ref.Number(doc); n >= max(from, 1) && n <= cmp.Or(to, math.MaxInt) {
			docs = append(docs, doc)
		}
	}
	return docs
}

// resolve returns the documents that one name stands for.
func (r *run) resolve(ctx context.Context, c catalog.Catalog, name string) ([]string, error) {
	var docs []string
	_, listed := c.Documents[name]
	switch from, to, isSpan := span(name); {
	case listed:
		docs = []string{name}
	case isSpan:
		docs = between(c, from, to)
		name = "RFC in " + name
	case ref.IsSeries(name):
		docs = c.Members(name)
	case slices.Contains(c.NotIssued, ref.Number(name)):
		return nil, fault.Hint(fault.New(fault.NotFound, "%s was never issued", name), "check the number")
	default:
		doc, err := r.source.unlisted(ctx, name)
		if doc != "" || err != nil {
			return []string{doc}, err
		}
	}
	if len(docs) == 0 {
		return nil, r.notListed(c, name)
	}
	return docs, nil
}

func (r *run) notListed(c catalog.Catalog, what string) error {
	err := fault.New(fault.NotFound, "%s has no %s", r.source.describe().Location, what)
	rfcs := between(c, 0, 0)
	if len(rfcs) == 0 {
		return fault.Hint(err, "it holds drafts only")
	}
	return fault.Hint(err, "it lists %s to %s", slices.MinFunc(rfcs, ref.CompareDocs), slices.MaxFunc(rfcs, ref.CompareDocs))
}

// wantsBodies reports whether the document's files are to be fetched.
func (r *run) wantsBodies(doc string, m record.Metadata) bool {
	isChosen := r.Content == All || r.Content == Current && len(m.ObsoletedBy) == 0
	return isChosen || slices.Contains(r.demanded, doc)
}

// readDemanded returns the documents whose texts a server fetched on demand. A
// build keeps those whatever its Content, and so takes them over from the overlay.
func readDemanded() []string {
	records, _ := set.Read(filepath.Join(home.Sets(), "on-demand.jsonl")) // usually there is none
	var docs []string
	for _, rec := range records {
		if rec.Objects.Text != "" {
			docs = append(docs, rec.Doc)
		}
	}
	return docs
}
