package index

import (
	"context"

	"rfcpipe/internal/pipeline/index/part"
)

// wholes write the tables that need no text.
var wholes = []part.Whole{prepareCorpus, prepareCatalogText, prepareRegistries}

// parts returns the writers of all the other tables in schemas/sql.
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
		&textPart{Build: b},
		fullTextPart,
		vectorPart,
		newCitationPart(b),
		errataPart{b},
		newTrailPart(ctx, b),
		newTiePart(b),
		postingsPart, // last: its Finish takes longest, and the others can write meanwhile
	}, nil
}
