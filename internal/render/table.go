package render

import (
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/table"
)

// cellClipping returns the words of a cell on one line.
func cellClipping(cell table.Cell) *clipping {
	c := &clipping{}
	for i, piece := range cell {
		if i > 0 && !piece.Glued {
			c.WriteByte(' ')
		}
		c.add(piece.From, piece.Text)
	}
	return c
}

// linesOf returns the lines that a cell has text on.
func linesOf(cell table.Cell) document.Span {
	if len(cell) == 0 {
		return document.Span{}
	}
	return document.Span{First: cell[0].From.Line, Last: cell[len(cell)-1].From.Line}
}

// table writes a block as a table whose cells wrap, if its cells can be told apart.
func (w *writer) table(b document.Block, names ids) bool {
	t, ok := table.Of(w.d, b.Span)
	if !ok {
		return false
	}
	w.start("div", names.own, "")
	w.points(names.outer, names.aliases)
	w.raw(`<div class="table" tabindex="0"><table>`)
	for i, row := range t.Rows {
		w.raw("<tr>")
		for _, cell := range row {
			c, element := cellClipping(cell), literal("td")
			if i < t.Head && c.Len() > 0 {
				element = "th"
			}
			w.start(element, "", "")
			w.inline(w.style(c.String(), b, w.citations(linesOf(cell), c.offset)))
			w.raw("</" + element + ">")
		}
		w.raw("</tr>\n")
	}
	w.raw("</table></div></div>\n")
	return true
}
