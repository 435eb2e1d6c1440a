package document

import (
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
)

// A Flow is a span's words on one line, with the way back to their positions.
// Indentation, margin bars and furniture are gone. Lines are joined by one
// space, or by none after a hyphen or slash that ends a word at the line's end.
// Spacing inside a line is kept.
type Flow struct {
	Text   string
	pieces []piece
}

// A piece is the part of one line that a Flow holds from offset on.
type piece struct {
	offset int
	from   Position
}

// Flow returns the flow of a span, usually one block.
func (d *Document) Flow(span Span) Flow {
	var (
		b      strings.Builder
		pieces = make([]piece, 0, max(span.Last-span.First+1, 0))
		barred = d.hasMarginBar(span)
	)
	b.Grow(cap(pieces) * 70)
	for n, line := range d.Content(span) {
		for line != "" && isSpace(line[len(line)-1]) {
			line = line[:len(line)-1]
		}
		words := unindent(line)
		if barred && words != "" {
			words = unindent(words[1:])
		}
		if words == "" {
			continue
		}
		if b.Len() > 0 && !WrapsInWord(b.String()) {
			b.WriteByte(' ')
		}
		pieces = append(pieces, piece{b.Len(), Position{n, len(line) - len(words)}})
		b.WriteString(words)
	}
	return Flow{b.String(), pieces}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// unindent is strings.TrimLeft for spaces and tabs, without the cost of building their set for each line.
func unindent(line string) string {
	line = line[ascii.SkipSpaces(line, 0):]
	for line != "" && isSpace(line[0]) {
		line = line[1:]
	}
	return line
}

// hasMarginBar reports whether every line starts with the bar of a note or quotation, and none is a table row.
func (d *Document) hasMarginBar(span Span) bool {
	for _, line := range d.Content(span) {
		line = strings.TrimSpace(line)
		isRow := len(line) > 1 && line[len(line)-1] == '|'
		if line != "" && (line[0] != '|' || isRow) {
			return false
		}
	}
	return true
}

// WrapsInWord reports whether the line after text goes on with its last word, which ends in a hyphen or slash.
func WrapsInWord(text string) bool {
	n := len(text)
	if n < 2 || text[n-1] != '-' && text[n-1] != '/' {
		return false
	}
	return ascii.IsAlnum(text[n-2])
}

// Position returns where in the document the byte at offset of Text stands.
// For the exclusive end of a range, use EndPosition.
func (f Flow) Position(offset int) Position {
	i := sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].offset > offset }) - 1
	if i < 0 {
		return Position{}
	}
	return Position{f.pieces[i].from.Line, f.pieces[i].from.Column + offset - f.pieces[i].offset}
}

// EndPosition returns the position just after the byte before offset.
func (f Flow) EndPosition(offset int) Position {
	p := f.Position(offset - 1)
	p.Column++
	return p
}

// Offset returns the offset in Text that is nearest to a position.
func (f Flow) Offset(p Position) int {
	i := sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].from.Line >= p.Line })
	if i == len(f.pieces) {
		return len(f.Text)
	}
	at, limit := f.pieces[i], len(f.Text)
	if at.from.Line > p.Line {
		return at.offset
	}
	if i+1 < len(f.pieces) {
		limit = f.pieces[i+1].offset
	}
	return min(at.offset+max(p.Column-at.from.Column, 0), limit)
}

// Squeeze returns s with each run of white space as one space, and none at the ends.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }
