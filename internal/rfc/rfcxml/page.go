package rfcxml

import (
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A page is the text as rows to match against.
type page struct {
	rows []row
	// letters is those of all rows, end to end.
	letters string
}

// A row is a line that is neither blank nor furniture.
type row struct {
	text   string
	line   int
	offset int  // of its letters
	apart  bool // a blank line precedes it
}

func readPage(d *document.Document) *page {
	p := &page{rows: make([]row, 0, len(d.Lines))}
	letters := make([]byte, 0, 32*len(d.Lines))
	apart := true
	for n, line := range d.Content(d.All()) {
		if document.IsBlank(line) {
			apart = true
			continue
		}
		p.rows = append(p.rows, row{line, n, len(letters), apart})
		letters, apart = appendLetters(letters, line), false
	}
	p.letters = string(letters)
	return p
}

// offset returns where the letters of row i start; past the last row, their end.
func (p *page) offset(i int) int {
	if i >= len(p.rows) {
		return len(p.letters)
	}
	return p.rows[i].offset
}

// rowOf returns the row that holds the letter at offset.
func (p *page) rowOf(offset int) int {
	return sort.Search(len(p.rows), func(i int) bool { return p.rows[i].offset > offset }) - 1
}

// position returns where the letter at offset stands.
func (p *page) position(offset int) document.Position {
	r := p.rows[p.rowOf(offset)]
	column := 0
	for left := offset - r.offset; left > 0 || !ascii.IsAlnum(r.text[column]); column++ {
		if ascii.IsAlnum(r.text[column]) {
			left--
		}
	}
	return document.Position{Line: r.line, Column: column}
}

// words returns a row without its indentation and the bars of a note.
func (r row) words() string { return strings.TrimLeft(r.text, " \t|") }

// endsWith reports whether a row ends with a line of artwork, whatever became of its spaces.
func (r row) endsWith(line string) bool {
	if strings.HasSuffix(strings.TrimRight(r.text, " "), line) {
		return true
	}
	i := len(r.text)
	for j := len(line) - 1; j >= 0; j-- {
		if line[j] <= ' ' || line[j] >= 0x80 {
			continue
		}
		for i--; i >= 0 && (r.text[i] <= ' ' || r.text[i] >= 0x80); {
			i--
		}
		if i < 0 || r.text[i] != line[j] {
			return false
		}
	}
	return true
}
