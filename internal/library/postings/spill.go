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

// spillIfFull moves what has been gathered to the scratch file, if that is much.
func (b *batch) spillIfFull() error {
	if b.gathered < spillSize {
		return nil
	}
	var s spill
	if n := len(b.spills); n > 0 {
		s.start = b.spills[n-1].start + b.spills[n-1].size
	}
	w := bufio.NewWriterSize(b.scratch, 1<<16)
	var record []byte
	for _, term := range b.dictionary.sorted(func(id termID) bool { return !b.state(id).isEmpty() }).terms {
		t := b.state(term.id)
		record = appendNumber(record[:0], int(term.id))
		record = appendString(record, t.chunkList)
		record = appendString(record, t.marks)
		_, _ = w.Write(record) // Flush reports it
		s.size += int64(len(record))
		t.chunkList = nil
		t.marks = nil
	}
	b.spills = append(b.spills, s)
	b.gathered = 0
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
func (r *spillReader) appendTo(t *termState) error {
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

// join fills whole with all that was gathered of a term, and lets go of it. The terms must come in order.
func (b *batch) join(whole *termState, id termID, spills []*spillReader) error {
	whole.chunkList = whole.chunkList[:0]
	whole.marks = whole.marks[:0]
	for _, r := range spills {
		if r.next != id {
			continue
		}
		if err := r.appendTo(whole); err != nil {
			return err
		}
	}
	t := b.state(id)
	whole.chunkList = append(whole.chunkList, t.chunkList...)
	whole.marks = append(whole.marks, t.marks...)
	whole.chunks = t.chunks
	whole.documents = t.documents
	t.chunkList = nil
	t.marks = nil
	return nil
}
