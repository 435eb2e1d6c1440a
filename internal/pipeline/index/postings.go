package index

import (
	"context"

	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/pipeline/index/part"
)

// postingsPart writes what ranked search reads of the words.
type postingsPart struct {
	builder *postings.Builder
	stale   map[string]bool
}

func newPostingsPart(ctx context.Context, b *part.Build) (p postingsPart, err error) {
	if b.Old == nil {
		return postingsPart{builder: postings.NewBuilder(b.Records, b.Scratch)}, nil
	}
	p.builder, p.stale, err = postings.NewUpdate(ctx, b.Old, b.OldRecords, b.Records, b.Reread, b.Scratch)
	return p, err
}

func (p postingsPart) Stale(context.Context) (part.Stale, error) {
	return part.Stale{Tables: []string{"search_spans"}, Docs: p.stale}, nil
}

func (p postingsPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	return p.builder.Prepare(item.Record, item.Document), nil
}

func (p postingsPart) Finish(ctx context.Context) (part.Write, error) { return p.builder.Finish(ctx) }
