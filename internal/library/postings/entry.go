package postings

import (
	"encoding/binary"
	"errors"
	"math"
)

// An entry is all that the index, or a batch, holds of one term.
type entry struct {
	term []byte
	chunkPart
	ofDocuments, ofSections Marks
}

// A chunkPart says where a term is in the text.
type chunkPart struct {
	chunks, documents int
	chunkList         []byte
}

func (e *entry) isEmpty() bool { return e.chunks == 0 && len(e.ofDocuments)+len(e.ofSections) == 0 }

// A renumbering gives the new number of each old document, section and chunk, or gone.
// The chunks of a document that is analyzed again are gone, since the new analysis has them.
type renumbering struct{ documents, sections, chunks []int32 }

const gone = -1

var errNotHeld = errors.New("its search index does not hold what its documents say")

// A combiner works out the entries of an updated index, and keeps its buffers between them.
type combiner struct {
	renumbering
	result entry
}

// combine returns old, less what removed says, renumbered, plus what added says.
// The first two are in the old numbers. The result is valid until the next call.
func (c *combiner) combine(old, removed, added *entry) (_ *entry, err error) {
	e := &c.result
	e.term = old.term
	e.documents = old.documents - removed.documents + added.documents
	e.chunkList, e.chunks = mergeChunks(e.chunkList[:0], old.chunkList, c.chunks, added.chunkList)
	if e.chunks != old.chunks-removed.chunks+added.chunks {
		return nil, errNotHeld
	}
	e.ofDocuments, err = combineMarks(e.ofDocuments[:0], old.ofDocuments, removed.ofDocuments, added.ofDocuments, c.documents)
	if err != nil {
		return nil, err
	}
	e.ofSections, err = combineMarks(e.ofSections[:0], old.ofSections, removed.ofSections, added.ofSections, c.sections)
	return e, err
}

func combineMarks(result, old, removed, added Marks, renumbered []int32) (Marks, error) {
	for _, m := range old {
		if len(removed) > 0 && removed[0].key == m.key {
			m.Count -= removed[0].Count
			removed = removed[1:]
		}
		if m.Count == 0 {
			continue
		}
		place := renumbered[m.Place()]
		if m.Count < 0 || place == gone {
			return nil, errNotHeld
		}
		m.key = place<<fieldBits | int32(m.Field())
		for len(added) > 0 && added[0].key < m.key {
			result = append(result, added[0])
			added = added[1:]
		}
		if len(added) > 0 && added[0].key == m.key {
			m.Count += added[0].Count
			added = added[1:]
		}
		result = append(result, m)
	}
	if len(removed) > 0 {
		return nil, errNotHeld
	}
	return append(result, added...), nil
}

// A chunkCursor steps through a list of chunks that is known to be well formed.
type chunkCursor struct {
	list []byte
	// The current chunk's bytes are from start up to end, and its positions from afterStep.
	start, afterStep, end int
	chunk, step           int32
}

func (c *chunkCursor) next() bool {
	c.start = c.end
	if c.start == len(c.list) {
		return false
	}
	step, size := uint64(c.list[c.start]), 1
	if step >= 0x80 {
		step, size = binary.Uvarint(c.list[c.start:])
	}
	c.afterStep = c.start + size
	more := int(step & 1)
	c.end = c.afterStep + 1 + more*int(c.list[c.afterStep])
	c.step = int32(step >> 1)
	c.chunk += c.step
	return true
}

// appendAt appends the current chunk to a list, with another step.
func (c *chunkCursor) appendAt(list []byte, step int32) []byte {
	more := c.list[c.start]&1 == 1
	return append(appendStep(list, step, more), c.list[c.afterStep:c.end]...)
}

// mergeChunks appends to list the chunks of old that are not gone, renumbered, and those of added.
// An update passes every list of the index through it, so it copies whole the stretches whose steps stay.
func mergeChunks(list, old []byte, renumbered []int32, added []byte) (_ []byte, count int) {
	var last int32 // chunk of the result
	copied := 0    // the bytes of old that are dealt with
	fromOld := chunkCursor{list: old}
	fromAdded := chunkCursor{list: added}
	hasAdded := fromAdded.next()
	addBefore := func(end int32) {
		for hasAdded && fromAdded.chunk < end {
			list = fromAdded.appendAt(list, fromAdded.chunk-last)
			last = fromAdded.chunk
			count++
			hasAdded = fromAdded.next()
		}
	}
	for fromOld.next() {
		chunk := renumbered[fromOld.chunk]
		followsAdded := hasAdded && fromAdded.chunk < chunk
		if chunk == gone || followsAdded || chunk-last != fromOld.step {
			list = append(list, old[copied:fromOld.start]...)
			copied = fromOld.end
			if chunk == gone {
				continue
			}
			addBefore(chunk)
			list = fromOld.appendAt(list, chunk-last)
		}
		last = chunk
		count++
	}
	list = append(list, old[copied:]...)
	addBefore(math.MaxInt32)
	return list, count
}
