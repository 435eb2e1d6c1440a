package search

import (
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/library/vectors"
)

// A shard is one library during one search.
type shard struct {
	*postings.Index
	*scratch // only while its candidates are found
	lib      *library.Library
	priors   *priors
	selection

	query      *query
	weights    *signals
	space      *vectors.Space
	meaning    *vectors.Query // nil unless meaning is measured
	byMeaning  bool           // some candidates were found by meaning alone
	candidates []*candidate
	found      map[[2]int32]bool // their documents and sections
}

func openShard(ctx context.Context, lib *library.Library) (*shard, error) {
	index, err := postings.Open(ctx, lib)
	if err != nil {
		return nil, err
	}
	p, _ := library.Memo(lib, "search priors", func() (*priors, error) { return newPriors(index.Layout), nil })
	return &shard{Index: index, lib: lib, priors: p, found: map[[2]int32]bool{}}, nil
}

// firstSubstantive returns the section with which a document starts to say something, or -1.
func (sh *shard) firstSubstantive(doc int32) int32 {
	for s := sh.Documents[doc].FirstSection; s < sh.Documents[doc].EndSection; s++ {
		if sh.Traits[s]&postings.Substantive != 0 {
			return s
		}
	}
	return -1
}

// add makes a section a candidate, and returns that; nil if it is one already, or is not allowed.
func (sh *shard) add(doc, section int32) *candidate {
	if sh.found[[2]int32{doc, section}] || !sh.allowsSection(doc, section) {
		return nil
	}
	c := &candidate{shard: sh, doc: doc, section: section, chunk: -1, hidden: sh.hides(doc)}
	sh.found[[2]int32{doc, section}], sh.candidates = true, append(sh.candidates, c)
	return c
}
