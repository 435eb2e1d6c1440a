package postings

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// spillSize is how many bytes of lists and marks a batch gathers before it moves them out of memory.
var spillSize = 12 << 20

// A Scratch is an empty file for what a Builder cannot keep in memory.
type Scratch interface {
	io.Writer
	io.ReaderAt
}

// A spill is a part of the scratch file. For each term that had gathered anything, in order
// of text, it holds the term's id, then its list of chunks and its marks as strings. Both go on
// from where they stopped in the spill before, so a term's pieces only need joining.
type spill struct{ start, size int64 }

// gathered is what a batch has been given since its last spill.
type gathered struct{ chunkLists, marks termLists }

func (b *batch) takeGathered() gathered {
	termCount := len(b.pages) * pageSize
	return gathered{b.chunkLists.take(termCount), b.marks.take(termCount)}
}

func (g gathered) has(term termID) bool { return len(g.chunkLists.of(term))+len(g.marks.of(term)) > 0 }

// termData is what the spills and the batch hold of one term.
type termData struct{ chunkList, marks []byte }

// spillIfFull moves what has been gathered to the scratch file, if that is much.
func (b *batch) spillIfFull() error {
	if len(b.chunkLists.data)+len(b.marks.data) < spillSize {
		return nil
	}
	var s spill
	if n := len(b.spills); n > 0 {
		s.start = b.spills[n-1].start + b.spills[n-1].size
	}
	w := bufio.NewWriterSize(b.scratch, 1<<16)
	var record []byte
	g := b.takeGathered()
	for _, term := range b.dictionary.sorted(g.has).terms {
		record = appendNumber(record[:0], int(term.id))
		record = appendString(record, g.chunkLists.of(term.id))
		record = appendString(record, g.marks.of(term.id))
		_, _ = w.Write(record) // Flush reports it
		s.size += int64(len(record))
	}
	b.spills = append(b.spills, s)
	return w.Flush()
}

// A spillReader steps through the terms of a spill.
type spillReader struct {
	*bufio.Reader
	next termID // 0 at the end
}

func (b *batch) readSpills() (readers []*spillReader, err error) {
	for _, s := range b.spills {
		r := &spillReader{Reader: bufio.NewReaderSize(io.NewSectionReader(b.scratch, s.start, s.size), 1<<16)}
		readers = append(readers, r)
		err = errors.Join(err, r.advance())
	}
	return readers, err
}

func (r *spillReader) advance() error {
	id, err := binary.ReadUvarint(r)
	r.next = termID(id)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// appendTo adds the next term's pieces to t, and goes on to the term after.
func (r *spillReader) appendTo(t *termData) error {
	for _, to := range [...]*[]byte{&t.chunkList, &t.marks} {
		size, err := binary.ReadUvarint(r)
		if err != nil {
			return err
		}
		start := len(*to)
		*to = slices.Grow(*to, int(size))[:start+int(size)]
		if _, err := io.ReadFull(r, (*to)[start:]); err != nil {
			return err
		}
	}
	return r.advance()
}

// join fills t with all that was gathered of a term. The terms must come in order.
func (t *termData) join(id termID, spills []*spillReader, latest gathered) error {
	t.chunkList = t.chunkList[:0]
	t.marks = t.marks[:0]
	for _, r := range spills {
		if r.next != id {
			continue
		}
		if err := r.appendTo(t); err != nil {
			return err
		}
	}
	t.chunkList = append(t.chunkList, latest.chunkLists.of(id)...)
	t.marks = append(t.marks, latest.marks.of(id)...)
	return nil
}
