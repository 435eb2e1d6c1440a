package datatracker

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// maxAncestry bounds the requests for one document: each name takes about five.
const maxAncestry = 40

// Ancestry returns the names under which disclosures about a document may be filed,
// nearest first: its own and those of the drafts that led to it, then the RFCs that it
// obsoletes, to any depth, and their drafts. cut reports that there may be more.
// catalog says what is known here of an RFC, which the Datatracker may lack.
func (c *Client) Ancestry(ctx context.Context, doc string, catalog func(rfc string) record.Metadata) (names []string, cut bool, err error) {
	w := &ancestryWalk{client: c, catalog: catalog}
	own, _ := ref.SplitDraft(strings.ToLower(doc))
	drafts := func(name string) []string { return w.draftsBefore(ctx, name) }
	names = lists.Reach([]string{own}, drafts)
	older := lists.Reach([]string{own}, func(name string) []string { return w.rfcsBefore(ctx, name) })[1:]
	names = lists.AppendNew(names, lists.Reach(older, drafts)...)
	if w.err != nil {
		return nil, false, w.err
	}
	return names[:min(len(names), maxAncestry)], len(names) > maxAncestry, nil
}

// An ancestryWalk stops asking at its first error, or once it has met more names than are wanted.
type ancestryWalk struct {
	client  *Client
	catalog func(rfc string) record.Metadata
	met     []string
	err     error
}

func (w *ancestryWalk) ask(ctx context.Context, relationship, end, name string) []string {
	if w.err != nil || len(w.met) > maxAncestry {
		return nil
	}
	var names []string
	names, w.err = w.client.related(ctx, relationship, end, name)
	w.met = lists.AppendNew(w.met, names...)
	return names
}

// draftsBefore returns the draft that an RFC came from, or those that a draft replaced.
func (w *ancestryWalk) draftsBefore(ctx context.Context, name string) []string {
	if ref.IsDraft(name) {
		return w.ask(ctx, "replaces", "source", name)
	}
	drafts := w.ask(ctx, "became_rfc", "target", name)
	listed, _ := ref.SplitDraft(w.catalog(strings.ToUpper(name)).Draft)
	if len(drafts) == 0 && listed != "" {
		return []string{listed}
	}
	return drafts
}

// rfcsBefore returns the RFCs that the named one obsoletes.
func (w *ancestryWalk) rfcsBefore(ctx context.Context, name string) []string {
	if ref.IsDraft(name) {
		return nil
	}
	older := slices.DeleteFunc(w.ask(ctx, "obs", "source", name), ref.IsDraft)
	for _, doc := range w.catalog(strings.ToUpper(name)).Obsoletes {
		older = append(older, strings.ToLower(doc))
	}
	return older
}
