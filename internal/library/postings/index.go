package postings

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sort"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
)

// An Index reads the postings of one library. It is safe for concurrent use.
type Index struct {
	*Layout
	lib *library.Library
}

// Open returns the index of a library. Only the first call reads anything.
func Open(ctx context.Context, lib *library.Library) (*Index, error) {
	return library.Memo(lib, "postings", func() (*Index, error) {
		layout, err := readLayout(ctx, lib)
		return &Index{layout, lib}, err
	})
}

// A Record is what the index says of a term before its lists are read.
type Record struct {
	Chunks, Documents int // whose text holds the term
	Marks, Marked     int // how often it is in any field, and how many documents have it in one of theirs

	chunks, documents, sections list
}

// Known reports whether the index has the term at all.
func (r Record) Known() bool { return r.Chunks > 0 || r.Marks > 0 }

// A list is its bytes, or the ids of its pieces.
type list struct{ data, pieces []byte }

// Find returns the record of a term, which is empty if the index lacks it.
func (x *Index) Find(ctx context.Context, term string) (Record, error) {
	var d decoder
	err := x.lib.Row(ctx, `SELECT data FROM search_terms WHERE first <= ? ORDER BY first DESC LIMIT 1`, term).Scan(library.Keep(&d.data))
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return Record{}, err
	}
	for at := make([]byte, 0, 64); d.more() && string(at) < term; {
		at = d.nextTerm(at)
		r := d.record()
		if d.bad {
			return Record{}, x.lib.Damaged(errNonsense)
		}
		if string(at) == term {
			return r, nil
		}
	}
	return Record{}, nil
}

// nextTerm reads a record's term into the buffer that holds the one before.
func (d *decoder) nextTerm(previous []byte) []byte {
	shared := min(d.number(), len(previous))
	return append(previous[:shared], d.string()...)
}

func (d *decoder) record() (r Record) {
	r.Chunks = d.number()
	if r.Chunks > 0 {
		r.Documents = d.number()
		r.chunks = d.list()
	}
	r.Marks = d.number()
	if r.Marks > 0 {
		r.Marked = d.number()
		r.documents = d.list()
		r.sections = d.list()
	}
	return r
}

func (d *decoder) list() list {
	n := d.number()
	if n&1 == 0 {
		return list{data: d.take(n >> 1)}
	}
	ids := d.data
	for i := 0; i < n>>1 && !d.bad; i++ {
		d.number()
	}
	return list{pieces: ids[:len(ids)-len(d.data)]}
}

// appendBytes appends the bytes of a list.
func (x *Index) appendBytes(ctx context.Context, data []byte, l list) ([]byte, error) {
	for ids := (decoder{data: l.pieces}); ids.more(); {
		if err := x.lib.Row(ctx, `SELECT data FROM search_lists WHERE id = ?`, ids.number()).Scan(appender{&data}); err != nil {
			return nil, err
		}
	}
	return append(data, l.data...), nil
}

// An appender scans a blob onto the end of a buffer, which spares a copy.
type appender struct{ to *[]byte }

func (a appender) Scan(value any) error {
	data, _ := value.([]byte)
	*a.to = append(*a.to, data...)
	return nil
}

// A Mark says how often a term is in one field of a document or section.
type Mark struct {
	key   int32
	Count int32
}

// Place returns the document or section.
func (m Mark) Place() int32 { return m.key >> fieldBits }

// Field returns the field.
func (m Mark) Field() Field { return Field(m.key & (Fields - 1)) }

// Marks are in order of place and field.
type Marks []Mark

// Between returns the marks of the places from first up to end.
func (m Marks) Between(first, end int32) Marks {
	m = m[sort.Search(len(m), func(i int) bool { return m[i].Place() >= first }):]
	n := 0
	for n < len(m) && m[n].Place() < end {
		n++
	}
	return m[:n]
}

// Lists are all the places of one term. Reading into used Lists reuses their memory.
type Lists struct {
	Documents, Sections Marks
	Chunks              []int32 // in order
	Counts              []byte  // how often the term is in each
	offsets             []int32 // of each chunk's positions in data
	data                []byte
}

// Between returns the lists with only the chunks from first up to end.
func (l *Lists) Between(first, end int32) Lists {
	from, _ := slices.BinarySearch(l.Chunks, first)
	n, _ := slices.BinarySearch(l.Chunks[from:min(len(l.Chunks), from+int(end-first))], end)
	return Lists{l.Documents, l.Sections, l.Chunks[from:][:n], l.Counts[from:][:n], l.offsets[from:][:n], l.data}
}

// Positions returns where the term stands in Chunks[i], in order.
func (l *Lists) Positions(i int) []byte { return l.data[l.offsets[i]:][:l.Counts[i]] }

// Read fills l with the lists of a record.
func (x *Index) Read(ctx context.Context, r Record, l *Lists) (err error) {
	read := func(from list, decode func() bool) {
		if err != nil {
			return
		}
		l.data, err = x.appendBytes(ctx, l.data[:0], from)
		if err == nil && !decode() {
			err = x.lib.Damaged(errNonsense)
		}
	}
	read(r.documents, func() bool { return l.Documents.decode(l.data, len(x.Documents)) })
	read(r.sections, func() bool { return l.Sections.decode(l.data, len(x.Depth)) })
	read(r.chunks, func() bool { return r.Chunks <= len(l.data) && l.decodeChunks(r.Chunks, len(x.Words)) })
	return err
}

func (m *Marks) decode(data []byte, places int) bool {
	marks := slices.Grow((*m)[:0], len(data)/2)
	d := decoder{data: data}
	key := 0
	for d.more() {
		if b := d.data; len(b) > 2 && b[0]&b[1] < 0x80 && b[1+b[0]>>7] < 0x80 { // nearly all: a step of one or two bytes, and a count of one
			long := int(b[0] >> 7)
			key += int(b[0]&0x7F) | int(b[1])<<7*long
			marks, d.data = append(marks, Mark{int32(key), int32(b[1+long])}), b[2+long:]
			continue
		}
		key += d.number()
		marks = append(marks, Mark{int32(key), int32(d.number())})
	}
	*m = marks
	return !d.bad && (len(marks) == 0 || key>>fieldBits < places)
}

// decodeChunks is the innermost loop of a search, so it does without a decoder.
func (l *Lists) decodeChunks(count, places int) bool {
	size := len(l.data)
	l.data = append(l.data, make([]byte, 8)...) // so that one check a chunk keeps every read inside
	data := l.data
	chunks := slices.Grow(l.Chunks[:0], count)[:count]
	counts := slices.Grow(l.Counts[:0], count)[:count]
	offsets := slices.Grow(l.offsets[:0], count)[:count]
	l.Chunks = chunks
	l.Counts = counts
	l.offsets = offsets
	at, chunk := 0, 0
	for i := range chunks {
		if at >= size {
			return false
		}
		step := int(data[at])
		at++
		if step >= 0x80 {
			step &= 0x7F
			for shift := 7; data[at-1] >= 0x80 && shift < 35; shift += 7 {
				step |= int(data[at]&0x7F) << shift
				at++
			}
		}
		more := step & 1
		n := 1 + more*(int(data[at])-1)
		chunk += step >> 1
		chunks[i] = int32(chunk)
		counts[i] = byte(n)
		offsets[i] = int32(at + more)
		at += more + n
	}
	return at == size && (count == 0 || chunk < places)
}

// Spans returns the lines of a document's chunks and of its furniture.
func (x *Index) Spans(ctx context.Context, doc int32) (chunks, furniture []document.Span, err error) {
	var d decoder
	if err := x.lib.Row(ctx, `SELECT data FROM search_spans WHERE document = ?`, doc+1).Scan(&d.data); err != nil {
		return nil, nil, err
	}
	chunks, furniture = d.spans(), d.spans()
	if info := x.Documents[doc]; d.bad || len(chunks) != int(x.FirstChunk[info.EndSection]-x.FirstChunk[info.FirstSection]) {
		return nil, nil, x.lib.Damaged(errNonsense)
	}
	return chunks, furniture, nil
}
