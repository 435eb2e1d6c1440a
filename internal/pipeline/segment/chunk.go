package segment

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/rfc/document"
)

// chunkSize is the most characters of a chunk, indentation aside: about 300
// tokens. An average of word vectors says little about anything longer.
const chunkSize = 1500

// chunks cuts each substantive section's own text into chunks of even size. A
// chunk never joins two sections, and splits only a block that is too long by itself.
func chunks(d *document.Document) []document.Chunk {
	var all []document.Chunk
	for i, section := range d.Sections {
		if !section.Role.Substantive() {
			continue
		}
		for _, span := range pack(pieces(d, d.Own(i))) {
			all = append(all, document.Chunk{Span: span, Section: i, ID: xxhash.Sum64String(d.Text(span))})
		}
	}
	return all
}

// A piece is a block, or a part of a long one, that goes into one chunk whole.
type piece struct {
	document.Span
	size int
}

func pieces(d *document.Document, own document.Span) []piece {
	var all []piece
	first, end := d.BlocksIn(own)
	for _, block := range d.Blocks[first:end] {
		var open piece
		for n, line := range d.Content(block.Span) {
			size := len(strings.TrimSpace(line))
			if size == 0 {
				continue
			}
			if open.size > 0 && open.size+size > chunkSize {
				all, open = append(all, open), piece{}
			}
			if open.size == 0 {
				open.First = n
			}
			open.Last, open.size = n, open.size+size
		}
		if open.size > 0 {
			all = append(all, open)
		}
	}
	return all
}

// pack joins pieces, closing a chunk early where that spares a scrap at the section's end.
func pack(pieces []piece) []document.Span {
	left := 0
	for _, p := range pieces {
		left += p.size
	}
	var spans []document.Span
	for len(pieces) > 0 {
		target := left / ((left + chunkSize - 1) / chunkSize)
		open, n := pieces[0], 1
		for ; n < len(pieces) && open.size < target && open.size+pieces[n].size <= chunkSize; n++ {
			open.Last, open.size = pieces[n].Last, open.size+pieces[n].size
		}
		spans = append(spans, open.Span)
		pieces = pieces[n:]
		left -= open.size
	}
	return spans
}
