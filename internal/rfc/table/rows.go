package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
)

// table gathers the grid's lines into rows.
func (g grid) table() (t Table, ok bool) {
	t.Head = g.head
	isHeadAndBody := len(g.bands) == 2 && !g.bandsAreRows
	if isHeadAndBody {
		t.Head = 1
	}
	for i, band := range g.bands {
		rows := [][]line{band}
		isOneRow := g.bandsAreRows || i == 0 && len(g.bands) > 1 || len(g.bands) > 2 && g.wrapsThroughout(band)
		if !isOneRow {
			rows, ok = g.rowsOf(band)
			if !ok {
				return t, false
			}
		}
		for _, lines := range rows {
			t.Rows = append(t.Rows, cellsOf(lines))
		}
	}
	if t.Head >= len(t.Rows) { // a double rule closed the table
		t.Head = 0
	}
	return t, len(t.Rows) > 1
}

// wrapsThroughout reports whether a band has text in its first column that only a wrapped cell would have.
func (g grid) wrapsThroughout(band []line) bool {
	for i, l := range band[1:] {
		if l[0].Text != "" && (l.isFull() || !g.mayContinue(band[i], l)) {
			return false
		}
	}
	return true
}

// rowsOf cuts a band that has no rules between its rows.
func (g grid) rowsOf(band []line) (rows [][]line, ok bool) {
	for len(band) > 0 && band[0].isEmpty() {
		band = band[1:]
	}
	for len(band) > 0 && band[len(band)-1].isEmpty() {
		band = band[:len(band)-1]
	}
	if g.ruled && slices.ContainsFunc(band, line.isEmpty) {
		return g.spacedRows(band)
	}
	band = slices.DeleteFunc(slices.Clone(band), line.isEmpty)
	// A first column of single words cannot wrap, so each of them starts a row.
	mayWrap := slices.ContainsFunc(band, func(l line) bool {
		return strings.Contains(l[0].Text, " ") || document.WrapsInWord(l[0].Text)
	})
	for i, l := range band {
		switch {
		case i == 0:
			rows = append(rows, []line{l})
		case l[0].Text == "" && g.mayContinue(band[i-1], l):
			rows[len(rows)-1] = append(rows[len(rows)-1], l)
		case l[0].Text == "":
			return nil, false // a new paragraph of the cell, or a row that repeats the first cell above
		case !mayWrap, l.isFull() && !g.mayContinue(band[i-1], l):
			rows = append(rows, []line{l})
		default:
			return nil, false
		}
	}
	return rows, true
}

// spacedRows cuts a band in which an empty line follows each row.
func (g grid) spacedRows(band []line) (rows [][]line, ok bool) {
	startsRow := true
	for i, l := range band {
		switch {
		case l.isEmpty():
			startsRow = true
			continue
		case startsRow:
			rows = append(rows, nil)
		case l[0].Text != "" && !g.mayContinue(band[i-1], l):
			return nil, false // the empty lines set groups of rows apart
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], l)
		startsRow = false
	}
	return rows, true
}

// mayContinue reports whether each cell of l could have wrapped from the line above:
// that has text in the column, and no room for the next word.
func (g grid) mayContinue(above, l line) bool {
	for i, piece := range l {
		if piece.Text == "" {
			continue
		}
		word, _, _ := strings.Cut(piece.Text, " ")
		hadRoom := utf8.RuneCountInString(above[i].Text+" "+word) <= g.widths[i]
		if above[i].Text == "" || hadRoom {
			return false
		}
	}
	return true
}

func cellsOf(lines []line) []Cell {
	cells := make([]Cell, len(lines[0]))
	for _, l := range lines {
		for i, piece := range l {
			if piece.Text == "" {
				continue
			}
			if n := len(cells[i]); n > 0 {
				piece.Glued = wrapsInWord(cells[i][n-1].Text)
			}
			cells[i] = append(cells[i], piece)
		}
	}
	return cells
}

// wrapsInWord knows two more things than document.WrapsInWord: narrow
// columns break names after an underscore, and "w/" is a word of its own.
func wrapsInWord(text string) bool {
	if text == "w/" || strings.HasSuffix(text, " w/") {
		return false
	}
	return document.WrapsInWord(text) || len(text) > 1 && strings.HasSuffix(text, "_")
}
