package search

import (
	"context"
	"runtime"
	"slices"

	"rfcpipe/internal/library/postings"
)

// scratch is the memory that ranking needs for each document, section and chunk of a library.
type scratch struct {
	lists, pairLists   []postings.Lists // by term and by pair of the query
	tallies            []tally          // by document
	holdings           []holding        // by document
	evidence           []evidence
	pending            []int32   // places in evidence
	bySection, byChunk []float32 // rough scores
}

// scratches holds one scratch for each processor, whatever the library. Ranking
// only computes, so more at once would gain nothing and cost megabytes each.
var scratches = func() chan *scratch {
	all := make(chan *scratch, runtime.GOMAXPROCS(0))
	for range cap(all) {
		all <- &scratch{}
	}
	return all
}()

// borrowScratch waits for a scratch, and blanks it for the shard's library.
func (sh *shard) borrowScratch(ctx context.Context) error {
	select {
	case sh.scratch = <-scratches:
	case <-ctx.Done():
		return ctx.Err()
	}
	sh.tallies, sh.bySection, sh.byChunk = blank(sh.tallies, len(sh.Documents)), blank(sh.bySection, len(sh.Depth)), blank(sh.byChunk, len(sh.Words))
	sh.holdings = blank(sh.holdings, len(sh.Documents))
	sh.evidence = append(sh.evidence[:0], evidence{})
	return nil
}

func (sh *shard) returnScratch() {
	scratches <- sh.scratch
	sh.scratch = nil
}

// blank returns n zero values, in the memory of used if that has room.
func blank[T any](used []T, n int) []T {
	if cap(used) < n {
		return make([]T, n)
	}
	clear(used[:n])
	return used[:n]
}

// readLists reads the postings of the query's terms and pairs.
func (sh *shard) readLists(ctx context.Context) (err error) {
	read := func(lists []postings.Lists, terms []*term) []postings.Lists {
		lists = slices.Grow(lists[:0], len(terms))[:len(terms)]
		for i := 0; i < len(terms) && err == nil; i++ {
			err = sh.Read(ctx, terms[i].records[sh.lib], &lists[i])
		}
		return lists
	}
	sh.lists, sh.pairLists = read(sh.lists, sh.query.terms), read(sh.pairLists, sh.query.pairs)
	return err
}
