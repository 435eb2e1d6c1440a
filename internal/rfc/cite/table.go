package cite

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A cell is the words of one cell of a table, which may wrap over several lines.
type cell []fragment

// A fragment is the part of a cell on one line.
type fragment struct {
	words string
	from  document.Position
}

// text joins the fragments, and returns the offset of each.
func (c cell) text() (joined string, offsets []int) {
	var b strings.Builder
	for i, f := range c {
		if i > 0 && !strings.HasSuffix(c[i-1].words, "-") {
			b.WriteByte(' ')
		}
		offsets = append(offsets, b.Len())
		b.WriteString(f.words)
	}
	return b.String(), offsets
}

// locate returns the part of a match that is on one line, since the way from one
// line of a cell to the next leads through other cells. It is the part with the
// section's number, else the first.
func (c cell) locate(m Match, offsets []int) (start, end document.Position) {
	for i, f := range slices.Backward(c) {
		from, to := max(m.Start-offsets[i], 0), min(m.End-offsets[i], len(f.words))
		if from < to && (end.Line == 0 || strings.Contains(f.words[from:to], m.Section)) {
			start = document.Position{Line: f.from.Line, Column: f.from.Column + from}
			end = document.Position{Line: f.from.Line, Column: f.from.Column + to}
		}
	}
	return start, end
}

func isRule(line string) bool {
	return strings.Trim(line, " +-=|") == "" && strings.Contains(line, "+")
}

// maxCellLines bounds a cell, and so the work of locating its citations.
const maxCellLines = 40

// tableRows returns the cells of a table that is drawn with bars, or nil for any other block.
func tableRows(d *document.Document, span document.Span) (rows [][]cell) {
	rules := 0
	for _, line := range d.Content(span) {
		trimmed := strings.TrimSpace(line)
		isBarred := strings.HasPrefix(trimmed, "|") && strings.HasSuffix(trimmed, "|")
		if isRule(line) {
			rules++
		} else if trimmed != "" && !isBarred {
			return nil
		}
	}
	lines := 0 // of the last row; 0 after a rule
	for n, line := range d.Content(span) {
		if isRule(line) || document.IsBlank(line) {
			lines = 0
			continue
		}
		next := splitCells(line, n)
		// Below its header, a table with three rules has none between its rows.
		isUnruled := rules <= 3 && len(rows) > 1
		mustOpenRow := lines == 0 || lines == maxCellLines || len(next) != len(rows[len(rows)-1])
		if mustOpenRow || isUnruled && opensRow(rows[len(rows)-1], next) {
			rows = append(rows, next)
			lines = 1
			continue
		}
		for i, c := range next {
			rows[len(rows)-1][i] = append(rows[len(rows)-1][i], c...)
		}
		lines++
	}
	return rows
}

func splitCells(line string, n int) (cells []cell) {
	for column := strings.IndexByte(line, '|') + 1; ; {
		part, _, ok := strings.Cut(line[column:], "|")
		if !ok {
			return cells
		}
		var c cell
		if words := strings.TrimSpace(part); words != "" {
			c = cell{{words, document.Position{Line: n, Column: column + strings.Index(part, words)}}}
		}
		cells = append(cells, c)
		column += len(part) + 1
	}
}

// opensRow reports whether a line has a first cell, and no citation in the row above is left unfinished.
func opensRow(above, line []cell) bool {
	for _, c := range above {
		if len(c) > 0 {
			last := text(c[len(c)-1].words)
			if word := last.wordBefore(len(last)); word == "of" || word == "RFC" || word == "Section" || word == "Appendix" {
				return false
			}
		}
	}
	return len(line) > 0 && line[0] != nil
}

// A column is what the header of a table says about the cells below it.
type column struct {
	numbers numbering
	about   []string // the document that the header cites
}

// A numbering says which numbers, alone in a cell, are those of sections.
type numbering int

const (
	noNumbers numbering = iota
	dottedNumbers
	allNumbers
)

var (
	sectionHeaders   = wordSet("section sections sec sect")
	referenceHeaders = wordSet("ref refs reference references see defined definition specification")
)

func readHeader(header string, matches []Match) (c column) {
	for word := range strings.SplitSeq(ref.Slug(header), "-") {
		if sectionHeaders[word] {
			c.numbers = allNumbers
		} else if referenceHeaders[word] {
			c.numbers = max(c.numbers, dottedNumbers)
		}
	}
	if len(matches) == 1 && matches[0].Doc != "" && matches[0].Section == "" {
		c.about = []string{matches[0].Doc}
		c.numbers = max(c.numbers, dottedNumbers)
	} else if strings.ContainsAny(header, "[0123456789") { // of some other work
		c.numbers = noNumbers
	}
	return c
}

// scanTable yields the citations of each cell. A section alone in its cell is of
// the document that heads its column, or that fills the cell to its left.
func scanTable(rows [][]cell, context Context, yield func(m Match, start, end document.Position)) {
	var columns []column
	for r, row := range rows {
		var left []string
		for i, c := range row {
			words, offsets := c.text()
			inCell := context
			if len(row) == len(columns) && r > 0 {
				inCell.numbers, inCell.cellOf = columns[i].numbers, columns[i].about
			}
			if left != nil && (inCell.numbers == allNumbers || text(words).sectionWord(0) > 0) {
				inCell.cellOf = left
			}
			matches := Scan(words, inCell)
			for _, m := range matches {
				start, end := c.locate(m, offsets)
				yield(m, start, end)
			}
			if r == 0 {
				columns = append(columns, readHeader(words, matches))
			}
			left = nil
			isOneWork := len(matches) == 1 && matches[0].Section == ""
			if isOneWork && matches[0].End-matches[0].Start == len(words) {
				left = []string{matches[0].Doc}
			}
		}
	}
}

// readNumberCell reads a cell that holds nothing but section numbers: "5.2.1, 5.2.2".
func (s *scanner) readNumberCell() bool {
	var l sectionList
	for i := 0; i < len(s.text); i = s.space(s.listGap(l.end)) {
		number, end := s.sectionNumber(i)
		if number == "" || ascii.IsLetter(s.at(end)) {
			return false
		}
		isSection := strings.Contains(number, ".") || s.numbers == allNumbers && ascii.IsDigit(number[0])
		if !isSection {
			return false
		}
		l.add(i, end, number)
		l.end = end
	}
	if l.keys != nil {
		s.lists = append(s.lists, l)
	}
	return true
}
