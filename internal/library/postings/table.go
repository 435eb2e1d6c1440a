package postings

import (
	"context"

	"rfcpipe/internal/library"
)

const (
	rowSize    = 2000 // of a table of terms: four to a page
	inlineSize = 400  // a longer list gets a row of search_lists
)

// A termTable is one of the two tables of terms, as the statements that name it.
type termTable struct{ clear, insert, selectAll string }

var (
	rankedTerms = termTable{`DELETE FROM search_terms`, `INSERT INTO search_terms VALUES (?, ?)`, `SELECT data FROM search_terms ORDER BY rowid`}
	spareTerms  = termTable{`DELETE FROM search_spare_terms`, `INSERT INTO search_spare_terms VALUES (?, ?)`, `SELECT data FROM search_spare_terms ORDER BY rowid`}
)

// An insertion is a row on its way to the goroutine that writes.
type insertion struct {
	statement string
	key       any
	data      []byte
}

// A listWriter numbers the rows of search_lists.
type listWriter struct {
	emit   func(insertion)
	lastID int
}

// appendList appends a list to a record, or else the id of the row that it gives the list.
func (w *listWriter) appendList(record, list []byte) []byte {
	if len(list) <= inlineSize {
		return append(appendNumber(record, len(list)<<1), list...)
	}
	w.lastID++
	w.emit(insertion{`INSERT INTO search_lists VALUES (?, ?)`, w.lastID, append([]byte(nil), list...)})
	const onePiece = 1<<1 | 1
	return appendNumber(appendNumber(record, onePiece), w.lastID)
}

// A tableWriter packs entries, which come in order, into the rows of a table of terms.
type tableWriter struct {
	table termTable
	*listWriter

	first        string // term of the row
	row, last    []byte // and its last term
	record, list []byte // buffers
}

func (w *tableWriter) add(e *entry) {
	record := w.encode(e)
	const twoLengths = 2
	if len(w.row)+twoLengths+len(e.term)+len(record) > rowSize {
		w.flush()
	}
	if w.row == nil {
		w.first = string(e.term)
		w.row = make([]byte, 0, rowSize)
		w.last = w.last[:0]
	}
	shared := 0
	for shared < min(len(e.term), len(w.last)) && e.term[shared] == w.last[shared] {
		shared++
	}
	w.row = appendString(appendNumber(w.row, shared), e.term[shared:])
	w.row = append(w.row, record...)
	w.last = append(w.last[:0], e.term...)
}

func (w *tableWriter) flush() {
	if w.row != nil {
		w.emit(insertion{w.table.insert, w.first, w.row})
		w.row = nil
	}
}

// encode returns an entry's record, valid until the next call.
func (w *tableWriter) encode(e *entry) []byte {
	record := appendNumber(w.record[:0], e.chunks)
	if e.chunks > 0 {
		record = appendNumber(record, e.documents)
		record = w.appendList(record, e.chunkList)
	}
	total := e.ofDocuments.total() + e.ofSections.total()
	record = appendNumber(record, total)
	if total > 0 {
		record = appendNumber(record, e.ofDocuments.places())
		for _, marks := range [...]Marks{e.ofDocuments, e.ofSections} {
			w.list = marks.appendTo(w.list[:0])
			record = w.appendList(record, w.list)
		}
	}
	w.record = record
	return record
}

func (m Marks) total() (sum int) {
	for _, mark := range m {
		sum += int(mark.Count)
	}
	return sum
}

func (m Marks) places() (count int) {
	for i, mark := range m {
		if i == 0 || mark.Place() != m[i-1].Place() {
			count++
		}
	}
	return count
}

func (m Marks) appendTo(list []byte) []byte {
	var previous int32
	for _, mark := range m {
		list = appendNumber(list, int(mark.key-previous))
		list = appendNumber(list, int(mark.Count))
		previous = mark.key
	}
	return list
}

// A tableReader steps through the entries of a table of terms.
type tableReader struct {
	index *Index
	rows  [][]byte // those not yet begun
	row   decoder
	list  []byte // a buffer

	entry // the current one, unless done
	done  bool
}

func (x *Index) readTable(ctx context.Context, table termTable) (*tableReader, error) {
	rows, err := library.Column[[]byte](ctx, x.lib, table.selectAll)
	if err != nil {
		return nil, err
	}
	r := &tableReader{index: x, rows: rows}
	return r, r.next(ctx)
}

func (r *tableReader) next(ctx context.Context) (err error) {
	if !r.row.more() {
		if len(r.rows) == 0 {
			r.done = true
			return nil
		}
		r.row.data = r.rows[0]
		r.rows[0] = nil
		r.rows = r.rows[1:]
	}
	r.term = r.row.nextTerm(r.term)
	record := r.row.record()
	if r.row.bad {
		return errNonsense
	}
	r.chunks = record.Chunks
	r.documents = record.Documents
	r.chunkList, err = r.index.appendBytes(ctx, r.chunkList[:0], record.chunks)
	if err != nil {
		return err
	}
	if err := r.readMarks(ctx, &r.ofDocuments, record.documents, len(r.index.Documents)); err != nil {
		return err
	}
	return r.readMarks(ctx, &r.ofSections, record.sections, len(r.index.Depth))
}

func (r *tableReader) readMarks(ctx context.Context, marks *Marks, from list, places int) (err error) {
	r.list, err = r.index.appendBytes(ctx, r.list[:0], from)
	if err == nil && !marks.decode(r.list, places) {
		return errNonsense
	}
	return err
}
