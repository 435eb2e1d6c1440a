package index

import (
	"context"

	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/pipeline/index/part"
)

// parts returns the writers of all the tables in schemas/sql.
func parts(ctx context.Context, b *part.Build) ([]part.Part, error) {
	vectorPart, err := newVectorPart(b)
	if err != nil {
		return nil, err
	}
	return []part.Part{
		catalogPart{b},
		&textPart{Build: b},
		fullTextPart{},
		vectorPart,
		&citationPart{Build: b},
		errataPart{b},
		newTrailPart(ctx, b),
		newTiePart(b),
		registryPart{b},
		postingsPart{postings.NewBuilder(b.Records)}, // last: its Finish takes longest, and the others can write meanwhile
	}, nil
}
