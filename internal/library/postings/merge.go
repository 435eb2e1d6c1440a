package postings

import (
	"bytes"
	"context"
	"iter"
	"strings"

	"rfcpipe/internal/rfc/terms"
)

// A merger writes the tables of terms: the entries of the old index, if any, less
// those of one batch and plus those of another.
type merger struct {
	old            *Index // nil in a cold build
	removed, added *batch
	combiner
	ranked, spare tableWriter
}

func newMerger(old *Index, removed, added *batch, numbers renumbering, emit func(insertion)) *merger {
	lists := &listWriter{emit: emit}
	return &merger{
		old: old, removed: removed, added: added, combiner: combiner{renumbering: numbers},
		ranked: tableWriter{table: rankedTerms, listWriter: lists},
		spare:  tableWriter{table: spareTerms, listWriter: lists},
	}
}

// A batchReader steps through the entries of a batch.
type batchReader struct {
	pull    func() (*entry, bool)
	current *entry // nil at the end
}

// at returns the current entry if it is that of term, and otherwise an empty one.
func (r *batchReader) at(term []byte) (e *entry, found bool) {
	if r.current != nil && bytes.Equal(r.current.term, term) {
		return r.current, true
	}
	return &noEntry, false
}

func (r *batchReader) next() { r.current, _ = r.pull() }

var noEntry entry

// run takes the entries of the two batches.
func (m *merger) run(ctx context.Context, removed, added iter.Seq[*entry]) error {
	if m.old != nil {
		if err := m.update(ctx, removed, added); err != nil {
			return err
		}
	} else {
		for e := range added {
			if err := m.write(ctx, e, nil); err != nil {
				return err
			}
		}
	}
	m.ranked.flush()
	m.spare.flush()
	return ctx.Err()
}

func (m *merger) update(ctx context.Context, removedEntries, addedEntries iter.Seq[*entry]) error {
	ranked, err := m.old.readTable(ctx, rankedTerms)
	if err != nil {
		return err
	}
	spare, err := m.old.readTable(ctx, spareTerms)
	if err != nil {
		return err
	}
	pullRemoved, stopRemoved := iter.Pull(removedEntries)
	defer stopRemoved()
	pullAdded, stopAdded := iter.Pull(addedEntries)
	defer stopAdded()
	removed := &batchReader{pull: pullRemoved}
	added := &batchReader{pull: pullAdded}
	removed.next()
	added.next()

	for !ranked.done || !spare.done {
		old, wasIn := ranked, &m.ranked
		if ranked.done || !spare.done && bytes.Compare(spare.term, ranked.term) < 0 {
			old, wasIn = spare, &m.spare
		}
		for added.current != nil && bytes.Compare(added.current.term, old.term) < 0 {
			if err := m.write(ctx, added.current, nil); err != nil {
				return err
			}
			added.next()
		}
		if err := m.updateEntry(ctx, &old.entry, wasIn, removed, added); err != nil {
			return err
		}
		if err := old.next(ctx); err != nil {
			return err
		}
	}
	for ; added.current != nil; added.next() {
		if err := m.write(ctx, added.current, nil); err != nil {
			return err
		}
	}
	if removed.current != nil {
		return errNotHeld
	}
	return nil
}

// updateEntry writes what becomes of an old entry, and takes the batches past its term.
func (m *merger) updateEntry(ctx context.Context, old *entry, wasIn *tableWriter, removed, added *batchReader) error {
	less, hasLess := removed.at(old.term)
	more, hasMore := added.at(old.term)
	e, err := m.combine(old, less, more)
	if err != nil {
		return err
	}
	if hasLess {
		removed.next()
	}
	if hasMore {
		added.next()
	}
	return m.write(ctx, e, wasIn)
}

// write adds an entry to the table in which it belongs now. wasIn is nil for a new term.
func (m *merger) write(ctx context.Context, e *entry, wasIn *tableWriter) (err error) {
	if e.isEmpty() {
		return nil
	}
	table := &m.ranked
	switch {
	case isChancePair(e):
		table = &m.spare
	case terms.IsCapitals(string(e.term[:1])):
		table, err = m.tableOfCapitals(ctx, e, wasIn)
		if err != nil {
			return err
		}
	}
	table.add(e)
	return nil
}

// isChancePair reports whether an entry is of two words that were seen only once, before
// a citation, as most pairs are. They name nothing until another document uses them too.
func isChancePair(e *entry) bool {
	seenOnce := len(e.ofDocuments) == 1 && e.ofDocuments[0].Count == 1 && len(e.ofSections) == 0
	return seenOnce && e.ofDocuments[0].Field() == Name && bytes.IndexByte(e.term, ' ') >= 0
}

// tableOfCapitals ranks by a word in capitals only if the word is mostly written
// otherwise, so that the capitals say something: "TURN", but not "TCP".
func (m *merger) tableOfCapitals(ctx context.Context, e *entry, wasIn *tableWriter) (*tableWriter, error) {
	stem := terms.Stem(strings.ToLower(string(e.term)))
	removed := m.removed.chunksWith(stem)
	added := m.added.chunksWith(stem)
	if wasIn != nil && removed == 0 && added == 0 { // then neither count has changed
		return wasIn, nil
	}
	all := added - removed
	if m.old != nil {
		record, err := m.old.Find(ctx, stem)
		if err != nil {
			return nil, err
		}
		all += record.Chunks
	}
	if 2*e.chunks < all {
		return &m.ranked, nil
	}
	return &m.spare, nil
}
