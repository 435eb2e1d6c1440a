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

func (n *numberer) next(b *block) string {
	if n.previous == nil || b.label == "" || b.label != n.previous.label { // a figure and its caption are one paragraph
		n.number = n.place(b)
	}
	n.previous = b
	return n.number
}

func (n *numberer) place(b *block) string {
	item := !n.flat && (b.kind == document.KindList || b.kind == document.KindDefinition)
	for len(n.lists) > 0 {
		list := &n.lists[len(n.lists)-1]
		if item && b.kind == list.kind && (abs(b.indent()-list.indent) <= 1 || len(n.lists) == maxNesting && b.indent() > list.indent) {
			list.items, list.parts = list.items+1, 1
			return list.number + "." + strconv.Itoa(list.items)
		}
		if b.indent() > list.indent+1 && b.label == "" {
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
	if !item || len(n.lists) == maxNesting {
		return number
	}
	n.lists = append(n.lists, openList{number: number, kind: b.kind, indent: b.indent(), items: 1, parts: 1})
	return number + ".1"
}
