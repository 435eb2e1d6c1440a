// Package postings writes and reads the inverted index behind ranked search. It
// stores counts and no scores, so ranking can change without a new library.
//
// A place is the number, from 0, of a document or section in the order of the library. A
// mark says that a term is in one field of a place, such as a title, and not just in its text.
//
// Numbers are uvarints unless called bytes, and a string is its length and bytes.
//
// A row of search_terms is records in order of term. A record is
//
//	how many bytes the term shares with the one before it in the row; the rest, as a string
//	the chunks that hold it; if any, the documents that do, and the list of chunks
//	the sum of its counts in all fields; if any, the documents that have it in one,
//	  the list of documents, and the list of sections
//
// A list is its length<<1 and its bytes; or count<<1|1 and the ids of that many pieces
// in search_lists. The term of two words in a row is their terms with a space between;
// it is in no chunk, where positions do that job.
//
// A list of documents or sections is pairs of a step and a count. The steps add
// up to place<<3|field. A list of chunks has for each chunk step<<1|more, where the
// steps add up to the chunk; if more, a byte with the number of positions, else
// there is one; then each position as a byte. Positions count words that are not stop words.
//
// search_spare_terms is laid out as search_terms, and holds the terms that ranking passes over
// for now. An update needs them, since one more document can make any of them count.
//
// Layout specifies search_arrays. A row of search_spans is the document's chunks,
// then its furniture: each a count, and per span the step to its first line and its further lines.
package postings

import (
	"encoding/binary"

	"rfcpipe/internal/rfc/document"
)

// A Field says how a term belongs to a document or section, other than by being in its text.
type Field uint8

// The fields of a document.
const (
	Title    Field = iota
	Keywords       // also its subjects, working group, draft name and running title
	Abstract       // also its authors
	Name           // the words just before a citation of it; counts the documents that use them
	Context        // the other words of the citing sentence, counted likewise
)

// The fields of a section.
const (
	Heading  Field = iota
	Defined        // leads a paragraph, as a term leads its definition
	Listed         // leads a line of code or a table
	Cited          // is near a citation of the section; counts the documents that cite so
	Referred       // is near a cross-reference to the section; counts those
)

// Fields bounds the values of a Field.
const Fields = 1 << fieldBits

const (
	fieldBits    = 3
	maxPositions = 64 // kept of one term in one chunk
)

// Pair returns the term of two words in a row.
func Pair(first, second string) string { return first + " " + second }

func appendNumber(data []byte, n int) []byte { return binary.AppendUvarint(data, uint64(n)) }

func appendFlag(data []byte, isSet bool) []byte {
	if isSet {
		return append(data, 1)
	}
	return append(data, 0)
}

func appendString[S string | []byte](data []byte, s S) []byte {
	return append(appendNumber(data, len(s)), s...)
}

func appendSpans(data []byte, spans []document.Span) []byte {
	data = appendNumber(data, len(spans))
	previous := 0
	for _, span := range spans {
		data = appendNumber(data, span.First-previous)
		data = appendNumber(data, span.Last-span.First)
		previous = span.First
	}
	return data
}

// A decoder reads a blob. Past the end, or after nonsense, it gives zeros and is bad.
type decoder struct {
	data []byte
	bad  bool
}

func (d *decoder) more() bool { return len(d.data) > 0 }

func (d *decoder) number() int {
	if len(d.data) > 0 && d.data[0] < 0x80 {
		n := d.data[0]
		d.data = d.data[1:]
		return int(n)
	}
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n >= 1<<31 {
		return d.fail()
	}
	d.data = d.data[size:]
	return int(n)
}

// count reads the number of things that follow, each of a byte at least.
func (d *decoder) count() int {
	if n := d.number(); n <= len(d.data) {
		return n
	}
	return d.fail()
}

func (d *decoder) fail() int {
	d.data, d.bad = nil, true
	return 0
}

func (d *decoder) take(n int) []byte {
	if n > len(d.data) {
		n = d.fail()
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) string() []byte { return d.take(d.number()) }

func (d *decoder) spans() []document.Span {
	spans, first := make([]document.Span, d.count()), 0
	for i := range spans {
		first += d.number()
		spans[i] = document.Span{First: first, Last: first + d.number()}
	}
	return spans
}
