package index

import (
	"context"

	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/pipeline/index/part"
)

// postingsPart writes what ranked search reads of the words.
type postingsPart struct{ builder *postings.Builder }

func (p postingsPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	return p.builder.Prepare(item.ID, item.Record, item.Document), nil
}

func (p postingsPart) Finish(context.Context) (part.Write, error) { return p.builder.Finish(), nil }
