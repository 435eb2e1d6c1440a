package index

import (
	"context"

	"rfcpipe/internal/pipeline/index/part"
)

// parts returns the writers of all the tables in schemas/sql.
func parts(ctx context.Context, b *part.Build) ([]part.Part, error) {
	vectorPart, err := newVectorPart(ctx, b)
	if err != nil {
		return nil, err
	}
	fullTextPart, err := newFullTextPart(ctx, b)
	if err != nil {
		return nil, err
	}
	postingsPart, err := newPostingsPart(ctx, b)
	if err != nil {
		return nil, err
	}
	return []part.Part{
		&catalogPart{Build: b, lines: map[int]int{}},
		corpusPart{b},
		&textPart{Build: b},
		fullTextPart,
		catalogTextPart{b},
		vectorPart,
		newCitationPart(b),
		errataPart{b},
		newTrailPart(ctx, b),
		newTiePart(b),
		registryPart{b},
		postingsPart, // last: its Finish takes longest, and the others can write meanwhile
	}, nil
}
