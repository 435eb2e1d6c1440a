package plaintext

import (
	"strconv"

	"rfcpipe/internal/rfc/document"
)

// maxNesting bounds the length of a paragraph number.
const maxNesting = 4

// A numberer gives the blocks of one section their paragraph numbers as RFCXML
// does: a list counts as one paragraph, its items are numbered under it, and so
// is what an item holds beyond its first paragraph.
type numberer struct {
	flat     bool // every block counts as a paragraph, as in a bibliography
	count    int
	lists    []openList // from the outermost
	previous *block
	number   string // of the previous block
}

type openList struct {
	number string
	kind   document.Kind
	indent int
	items  int
	parts  int // the blocks and lists in the latest item
}

// next returns the paragraph number of the next block.
func (n *numberer) next(b *block) string {
	isSameFigure := n.previous != nil && b.label != "" && b.label == n.previous.label
	if !isSameFigure { // a figure and its caption are one paragraph
		n.number = n.advance(b)
	}
	n.previous = b
	return n.number
}

// advance closes the lists that block b lies outside, and counts b in the innermost one left.
func (n *numberer) advance(b *block) string {
	isItem := !n.flat && (b.kind == document.KindList || b.kind == document.KindDefinition)
	for len(n.lists) > 0 {
		list := &n.lists[len(n.lists)-1]
		isLevel := abs(b.indent()-list.indent) <= 1 // as "9." and "10." are
		isTooDeep := len(n.lists) == maxNesting && b.indent() > list.indent
		if isItem && b.kind == list.kind && (isLevel || isTooDeep) {
			list.items++
			list.parts = 1
			return list.number + "." + strconv.Itoa(list.items)
		}
		isInsideItem := b.indent() > list.indent+1 && b.label == ""
		if isInsideItem {
			break
		}
		n.lists = n.lists[:len(n.lists)-1]
	}
	var number string
	if len(n.lists) == 0 {
		n.count++
		number = strconv.Itoa(n.count)
	} else {
		list := &n.lists[len(n.lists)-1]
		list.parts++
		number = list.number + "." + strconv.Itoa(list.items) + "." + strconv.Itoa(list.parts)
	}
	if !isItem || len(n.lists) == maxNesting {
		return number
	}
	n.lists = append(n.lists, openList{number: number, kind: b.kind, indent: b.indent(), items: 1, parts: 1})
	return number + ".1"
}
