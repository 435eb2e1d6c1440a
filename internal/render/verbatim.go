package render

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
)

// A clipping is parts of lines put together, with the way from a position to its offset.
type clipping struct {
	strings.Builder
	parts []part
}

type part struct {
	from         document.Position
	offset, size int
}

func (c *clipping) add(from document.Position, text string) {
	c.parts = append(c.parts, part{from, c.Len(), len(text)})
	c.WriteString(text)
}

// offset returns where a position is in the clipping, or -1.
func (c *clipping) offset(p document.Position) int {
	i := sort.Search(len(c.parts), func(i int) bool { return c.parts[i].from.Line >= p.Line })
	if i == len(c.parts) || c.parts[i].from.Line != p.Line {
		return -1
	}
	into := p.Column - c.parts[i].from.Column
	if into < 0 || into > c.parts[i].size {
		return -1
	}
	return c.parts[i].offset + into
}

// clip joins lines, each without its first bytes, and returns the width of the widest.
func clip(lines iter.Seq2[int, string], without int) (c *clipping, width int) {
	c = &clipping{}
	started := false
	for n, line := range lines {
		if started {
			c.WriteByte('\n')
		}
		started = true
		line = strings.TrimRight(line, " \t")
		if len(line) > without {
			c.add(document.Position{Line: n, Column: without}, line[without:])
			width = max(width, utf8.RuneCountInString(line[without:]))
		}
	}
	return c, width
}

// dedented returns a block's lines moved to the left margin, and their width.
func (w *writer) dedented(b document.Block) (*clipping, int) {
	indent := w.indent(b)
	for _, line := range w.d.Content(b.Span) {
		if strings.Contains(line, "\t") { // its stops count from the true margin
			indent = 0
		}
	}
	return clip(w.d.Passage(b.Span), indent)
}

// verbatim writes artwork, a table or code as it is laid out.
func (w *writer) verbatim(i int, names ids) {
	b := w.d.Blocks[i]
	if b.Kind == document.KindTable && w.table(b, names) {
		return
	}
	c, width := w.dedented(b)
	class := literal("artwork ")
	if b.Kind == document.KindCode {
		class = "code "
	}
	w.startPre(names.own, class, width)
	w.points(names.outer, names.aliases)
	w.inline(w.style(c.String(), b, w.citations(b.Span, c.offset)))
	w.raw("</pre>\n")
}

// startPre tells the stylesheet how wide the lines are, so that it can fit them
// to a narrow screen. Where they may scroll all the same, a keyboard can reach them.
func (w *writer) startPre(id string, class literal, width int) {
	w.raw("<pre")
	if id != "" && !w.excerpt {
		w.printf(` id="%s"`, id)
	}
	// The stylesheet knows the widths from narrowest to widest, in steps.
	const narrowest, widest, step = 40, 80, 8
	rounded := (width + step - 1) / step * step
	w.printf(` class="%sw%d"`, class, min(max(rounded, narrowest), widest))
	const fitsAnyScreen = 20 // in the largest type, and inside a list
	if width > fitsAnyScreen {
		w.raw(` tabindex="0"`)
	}
	w.raw(">")
}
