package render

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A grid is a ruled table whose cells are beyond doubt.
type grid struct {
	bars []int // the column of each vertical rule
	rows []document.Span
	head int // the rows above a double rule
}

// gridOf reads a table that has a rule around every cell. In a text without
// RFCXML, lines between two rules may be several rows, so only the first row may wrap.
func gridOf(d *document.Document, b document.Block) (g grid, ok bool) {
	for at, c := range []byte(d.Line(b.First)) {
		if c == '+' {
			g.bars = append(g.bars, at)
		}
	}
	above := b.First - 1 // the latest rule
	for n := b.First; n <= b.Last; n++ {
		switch line := strings.TrimRight(d.Line(n), " "); {
		case g.has(line, '+') && strings.Trim(line, " +-=") == "":
			if n > above+1 {
				g.rows = append(g.rows, document.Span{First: above + 1, Last: n - 1})
			}
			if strings.Contains(line, "=") && g.head == 0 {
				g.head = len(g.rows)
			}
			above = n
		case !g.has(line, '|'), d.Method != document.MethodXML && len(g.rows) > 0 && n > above+1:
			return g, false
		}
	}
	return g, above == b.Last && len(g.rows) > max(g.head, 1)
}

// has reports whether the line has the character at every bar, and nothing outside them.
func (g grid) has(line string, c byte) bool {
	if len(g.bars) < 3 || len(line) != g.bars[len(g.bars)-1]+1 || indentOf(line) != g.bars[0] {
		return false
	}
	for _, at := range g.bars {
		if line[at] != c {
			return false
		}
	}
	return true
}

// cell returns the words of a cell on one line.
func (g grid) cell(d *document.Document, row document.Span, column int) *clipping {
	c := &clipping{}
	for n := row.First; n <= row.Last; n++ {
		padded := d.Line(n)[g.bars[column]+1 : g.bars[column+1]]
		words := strings.Trim(padded, " ")
		if words == "" {
			continue
		}
		if c.Len() > 0 && !document.WrapsInWord(c.String()) {
			c.WriteByte(' ')
		}
		c.add(document.Position{Line: n, Column: g.bars[column] + 1 + strings.Index(padded, words)}, words)
	}
	return c
}

// table writes a block as a table whose cells wrap, if it is a grid.
func (w *writer) table(b document.Block, names ids) bool {
	g, ok := gridOf(w.d, b)
	if !ok {
		return false
	}
	w.start("div", names.own, "")
	w.points(names.outer, names.aliases)
	w.raw(`<div class="table" tabindex="0"><table>`)
	for i, row := range g.rows {
		w.raw("<tr>")
		for column := range len(g.bars) - 1 {
			c, element := g.cell(w.d, row, column), literal("td")
			if i < g.head && c.Len() > 0 {
				element = "th"
			}
			w.start(element, "", "")
			w.inline(w.style(c.String(), b, w.citations(row, c.offset)))
			w.raw("</" + element + ">")
		}
		w.raw("</tr>\n")
	}
	w.raw("</table></div></div>\n")
	return true
}
