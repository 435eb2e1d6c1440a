// Package table reads the cells of a table from its lines.
//
// It takes tables with a rule around each column, and tables whose headings are
// underlined. Where the cells cannot be told apart, it gives none.
package table

import (
	"math"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A Table is rows of equally many cells.
type Table struct {
	Rows [][]Cell
	Head int // how many of the rows are headings
}

// A Cell is a piece from each line over which it wraps.
type Cell []Piece

// A Piece is the part of a cell that is on one line.
type Piece struct {
	From document.Position
	Text string
	// Glued says that it goes on with the last word of the piece before.
	Glued bool
}

// Text returns the cell on one line.
func (c Cell) Text() string {
	var b strings.Builder
	for i, piece := range c {
		if i > 0 && !piece.Glued {
			b.WriteByte(' ')
		}
		b.WriteString(piece.Text)
	}
	return document.Squeeze(b.String())
}

// Within returns the rows that start in span.
func (t Table) Within(span document.Span) (part Table) {
	for i, row := range t.Rows {
		start := math.MaxInt
		for _, cell := range row {
			if len(cell) > 0 {
				start = min(start, cell[0].From.Line)
			}
		}
		if span.Contains(start) {
			part.Rows = append(part.Rows, row)
			if i < t.Head {
				part.Head++
			}
		}
	}
	return part
}

// Strings returns the text of each cell.
func (t Table) Strings() [][]string {
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], cell.Text())
		}
	}
	return rows
}

// Of reads the table in a span, which is one block.
func Of(d *document.Document, span document.Span) (t Table, ok bool) {
	var texts []text
	for n, line := range d.Content(span) {
		if strings.Contains(line, "\t") { // its width is anyone's guess
			return t, false
		}
		texts = append(texts, text{n, []rune(strings.TrimRight(line, " "))})
	}
	g, ok := ruledGrid(texts)
	if !ok {
		g, ok = underlinedGrid(texts)
	}
	if !ok {
		return t, false
	}
	// The RFC Editor's formatter draws a rule under each row of a table in RFCXML.
	g.bandsAreRows = g.ruled && d.Method == document.MethodXML
	return g.table()
}
