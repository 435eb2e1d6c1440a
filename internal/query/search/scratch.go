package search

import (
	"context"
	"runtime"
	"sync"

	"rfcpipe/internal/library/postings"
)

// scratch is the memory that ranking needs for each document, section and chunk of a library.
type scratch struct {
	lists              []postings.Lists // by term of the query, then by pair
	tallies            []tally          // by document
	holdings           []holding        // by document
	evidenceOf         []int32          // by document: its index in evidence; 0, which is blank, if no field has a term
	evidence           []evidence
	pending            []int32   // indexes in evidence
	bySection, byChunk []float32 // rough scores
}

// scratches lends one scratch for each processor, whatever the library. Ranking
// only computes, so more at once would gain nothing and cost megabytes each.
var scratches = struct {
	turns chan struct{}
	mu    sync.Mutex
	free  []*scratch // the last one returned is lent first, since the processor's cache still has it
}{turns: make(chan struct{}, runtime.GOMAXPROCS(0))}

// borrowScratch waits for a scratch, and sizes it for the shard. It holds what the last search left.
func (sh *shard) borrowScratch(ctx context.Context) error {
	select {
	case scratches.turns <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	sh.scratch = &scratch{}
	scratches.mu.Lock()
	if last := len(scratches.free) - 1; last >= 0 {
		sh.scratch = scratches.free[last]
		scratches.free = scratches.free[:last]
	}
	scratches.mu.Unlock()
	sh.lists = resize(sh.lists, len(sh.query.terms)+len(sh.query.pairs))
	sh.tallies = resize(sh.tallies, len(sh.Documents))
	sh.holdings = resize(sh.holdings, len(sh.Documents))
	sh.evidenceOf = resize(sh.evidenceOf, len(sh.Documents))
	sh.bySection = resize(sh.bySection, len(sh.Depth))
	sh.byChunk = resize(sh.byChunk, len(sh.Words))
	return nil
}

func (sh *shard) returnScratch() {
	scratches.mu.Lock()
	scratches.free = append(scratches.free, sh.scratch)
	scratches.mu.Unlock()
	sh.scratch = nil
	<-scratches.turns
}

// resize returns n values, in the memory of used if that has room. It keeps what they hold, such as buffers.
func resize[T any](used []T, n int) []T {
	if cap(used) >= n {
		return used[:n]
	}
	grown := make([]T, n)
	copy(grown, used[:cap(used)])
	return grown
}

// pairLists returns the lists of the query's ith pair.
func (sh *shard) pairLists(i int) *postings.Lists { return &sh.lists[len(sh.query.terms)+i] }
