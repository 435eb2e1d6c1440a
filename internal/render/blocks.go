package render

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// maxLevels bounds the nesting, so that a staircase of indents leaves room for text.
const maxLevels = 6

// A level is an open list item, definition or indented passage.
type level struct {
	indent int
	list   literal // the list's element; "" for an indented passage
}

// A nester arranges the blocks of a section by their indentation, which is how
// the text shows what belongs to what. A column more or less is no difference,
// since numbers are often aligned on the right.
type nester struct {
	*writer
	margin int
	open   []level
}

// blocks writes the blocks from first up to end.
func (w *writer) blocks(first, end int) {
	n := nester{writer: w, margin: math.MaxInt - 1}
	for _, b := range w.d.Blocks[first:end] {
		if b.Kind.Flows() && b.Kind != document.KindCaption {
			n.margin = min(n.margin, w.indent(b))
		}
	}
	for i := first; i < end; i++ {
		if i > first && w.d.Method == document.MethodXML && !sameParagraph(w.d.Blocks[i-1], w.d.Blocks[i]) {
			n.closeLists()
		}
		switch b := w.d.Blocks[i]; {
		case b.Label != "":
			i = n.figure(i, end) - 1
		case b.Kind == document.KindList:
			n.listItem(i)
		case b.Kind == document.KindDefinition:
			n.definition(i)
		case b.Kind.Flows():
			n.paragraph(i, end)
		default:
			n.closeFor(b)
			n.verbatim(i, w.anchors.blocks[i])
		}
		w.notesAt(w.d.Blocks[i].Last)
	}
	n.closeTo(0)
}

// sameParagraph reports whether two blocks are parts of one paragraph, as the items of a list are.
func sameParagraph(a, b document.Block) bool {
	topA, _, _ := strings.Cut(a.Paragraph, ".")
	topB, _, _ := strings.Cut(b.Paragraph, ".")
	return topA == topB
}

func (n *nester) closeLists() {
	if i := slices.IndexFunc(n.open, func(l level) bool { return l.list != "" }); i >= 0 {
		n.closeTo(i)
	}
}

// indent returns the column where a block starts. The first line of a paragraph may be set further in.
func (w *writer) indent(b document.Block) int {
	indent := math.MaxInt
	for _, line := range w.d.Content(b.Span) {
		if !document.IsBlank(line) {
			indent = min(indent, indentOf(line))
			if b.Kind == document.KindList || b.Kind == document.KindDefinition {
				break
			}
		}
	}
	return indent
}

const tabWidth = 8

func indentOf(line string) (column int) {
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		if line[i] == '\t' {
			column += tabWidth - column%tabWidth
		} else {
			column++
		}
	}
	return column
}

// holders returns how many of the open levels hold a block that starts at the column.
func (n *nester) holders(indent int) int {
	for i, l := range n.open {
		leavesPassage := l.list == "" && indent < l.indent-1
		leavesItem := l.list != "" && indent <= l.indent+1
		if leavesPassage || leavesItem {
			return i
		}
	}
	return min(len(n.open), maxLevels)
}

func (n *nester) closeTo(depth int) {
	for ; len(n.open) > depth; n.open = n.open[:len(n.open)-1] {
		if list := n.open[len(n.open)-1].list; list == "" {
			n.raw("</div>\n")
		} else {
			n.raw(itemEnd(list) + "</" + list + ">\n")
		}
	}
}

// closeFor makes room for a verbatim block or a figure, which may be set to the
// left of the item that holds it. Only its paragraph number tells.
func (n *nester) closeFor(b document.Block) {
	switch {
	case strings.Count(b.Paragraph, ".") > 1 && len(n.open) > 0:
		n.closeTo(max(n.holders(n.indent(b)), 1))
	case b.Label != "":
		n.closeTo(0)
	default:
		n.closeTo(n.holders(n.indent(b)))
	}
}

func itemEnd(list literal) literal {
	if list == "dl" {
		return "</dd></div>"
	}
	return "</li>"
}

// item starts an element of a list: of the open one at its column, or else of a new one.
func (n *nester) item(i int, list, element, class literal) ids {
	indent, names := n.indent(n.d.Blocks[i]), n.anchors.blocks[i]
	depth := n.holders(indent)
	if depth < len(n.open) && n.open[depth].list == list {
		n.closeTo(depth + 1)
		n.raw(itemEnd(list) + "\n")
		n.open[depth].indent = indent
	} else {
		n.closeTo(depth)
		n.start(list, names.takeOuter(), "")
		n.open = append(n.open, level{indent, list})
	}
	n.start(element, names.own, class)
	return names
}

// takeOuter returns the id for an element that holds the place and what follows it; "" if there is none.
func (names *ids) takeOuter() (id string) {
	if len(names.outer) > 0 {
		id = names.outer[0]
		names.outer = names.outer[1:]
	}
	return id
}

func (n *nester) listItem(i int) {
	text := n.flow(n.d.Blocks[i])
	marker := markerOf(text.text)
	if isBullet(marker) {
		names := n.item(i, "ul", "li", "")
		n.raw("<p>")
		n.points(names.outer, names.aliases)
	} else {
		names := n.item(i, "ol", "li", "")
		n.raw(`<p><span class="marker">`)
		n.points(names.outer, names.aliases)
		n.inline(text.slice(0, len(marker)))
		n.raw("</span> ")
	}
	n.inline(text.slice(len(marker), len(text.text)))
	n.raw("</p>")
}

func (n *nester) definition(i int) {
	b := n.d.Blocks[i]
	text := n.flow(b)
	end, above := termEnd(n.d, b, text.text)
	class := literal("")
	if above {
		class = "above"
	}
	names := n.item(i, "dl", "div", class)
	n.raw("<dt>")
	n.points(names.outer, names.aliases)
	n.inline(text.slice(0, end))
	n.raw("</dt> <dd>")
	if end < len(text.text) {
		n.raw("<p>")
		n.inline(text.slice(end, len(text.text)))
		n.raw("</p>")
	}
}

func (n *nester) paragraph(i, end int) {
	b, names := n.d.Blocks[i], n.anchors.blocks[i]
	indent, text := n.indent(b), n.flow(b)
	n.closeTo(n.holders(indent))
	class := literal("")
	switch {
	case isBarred(n.d, b, text.text):
		class = "note"
	case b.Kind == document.KindCaption, isCentred(n.d, b, indent-n.margin):
		class = "caption"
	case n.startsPassage(indent):
		n.raw(`<div class="indent">`)
		n.open = append(n.open, level{indent: indent})
	}
	headsIndented := i+1 < end && n.d.Blocks[i+1].Kind == document.KindProse && n.indent(n.d.Blocks[i+1]) > indent+1
	if class == "" && headsIndented && isLead(b, text.text) {
		class = "lead"
	}
	n.start("p", names.own, class)
	n.points(names.outer, names.aliases)
	n.inline(text)
	n.raw("</p>\n")
}

// startsPassage reports whether a paragraph at the column is set further in than what holds it, and not by a list.
func (n *nester) startsPassage(indent int) bool {
	if len(n.open) == 0 {
		return indent > n.margin+1
	}
	holder := n.open[len(n.open)-1]
	return len(n.open) < maxLevels && holder.list == "" && indent > holder.indent+1
}

// figure writes the blocks from i on that share its label, and returns the index after them.
func (n *nester) figure(i, end int) int {
	first, names := n.d.Blocks[i], n.anchors.blocks[i]
	n.closeFor(first)
	n.start("figure", names.takeOuter(), "")
	for {
		b := n.d.Blocks[i]
		if b.Kind.Flows() {
			n.start("p", names.own, "caption")
			n.points(names.outer, names.aliases)
			n.inline(n.flow(b))
			n.raw("</p>")
		} else {
			n.verbatim(i, names)
		}
		i++
		if i == end || n.d.Blocks[i].Label != first.Label {
			n.raw("</figure>\n")
			return i
		}
		n.notesAt(b.Last)
		names = n.anchors.blocks[i]
	}
}
