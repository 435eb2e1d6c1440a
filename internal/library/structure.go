package library

import (
	"encoding/binary"
	"errors"

	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/rfc/document"
)

// A packed structure is one zstd frame holding the values that walk visits, in
// that order. A number is a zigzag varint; one marked "since" is stored as its
// difference from another. A list is its length, then its elements. A string is
// the number 0 and then its length and bytes, or n for the nth such new string.
// A chunk's id is 8 bytes, little-endian.
func walk(c *codec, s *document.Structure) {
	c.text((*string)(&s.Method))
	c.number(&s.Confidence, 0)
	each(c, &s.Warnings, func(w, _ *string) { c.text(w) })
	span := func(s, previous *document.Span) {
		c.number(&s.First, previous.First)
		c.number(&s.Last, s.First)
	}
	each(c, &s.Furniture, span)
	each(c, &s.Sections, func(e, previous *document.Section) {
		span(&e.Span, &previous.Span)
		c.number(&e.Body, e.First)
		c.number(&e.Depth, 0)
		c.text(&e.Key, &e.Number, &e.Title, &e.Anchor, (*string)(&e.Role))
	})
	each(c, &s.Blocks, func(e, previous *document.Block) {
		span(&e.Span, &previous.Span)
		c.number(&e.Section, previous.Section)
		c.text((*string)(&e.Kind), &e.Paragraph, &e.Language, &e.Label, &e.Anchor)
	})
	each(c, &s.Citations, func(e, previous *document.Citation) {
		c.number(&e.Block, previous.Block)
		c.number(&e.Start.Line, previous.Start.Line)
		c.number(&e.Start.Column, 0)
		c.number(&e.End.Line, e.Start.Line)
		c.number(&e.End.Column, e.Start.Column)
		c.text(&e.Doc, &e.Section, (*string)(&e.Kind))
	})
	each(c, &s.Chunks, func(e, previous *document.Chunk) {
		span(&e.Span, &previous.Span)
		c.number(&e.Section, previous.Section)
		c.hash(&e.ID)
	})
	if c.reading && len(c.data) == 0 { // segment's version 1 wrote no more
		return
	}
	each(c, &s.Names, func(e, previous *document.Name) {
		c.text(&e.Anchor)
		c.number(&e.Line, previous.Line)
	})
}

// PackStructure returns the content of structures.data.
func PackStructure(s *document.Structure) []byte {
	c := &codec{numbers: map[string]int{}}
	walk(c, s)
	return zstdcodec.CompressFast(c.data)
}

func unpackStructure(packed []byte) (s document.Structure, err error) {
	c := &codec{reading: true}
	c.data, err = zstdcodec.Decompress(packed)
	if err != nil {
		return s, err
	}
	walk(c, &s)
	if c.bad {
		return s, errors.New("a structure is cut short")
	}
	return s, nil
}

// A codec writes or reads the values that it is shown, so that one walk specifies both.
type codec struct {
	reading bool
	data    []byte
	numbers map[string]int // writing: the strings seen
	strings []string       // reading: the strings seen
	bad     bool
}

func (c *codec) number(n *int, since int) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n-since))
		return
	}
	value, size := binary.Varint(c.data)
	*n = int(value) + since
	c.data = c.data[max(size, 0):]
	c.bad = c.bad || size <= 0
}

// length is number for a count of things that take a byte or more each.
func (c *codec) length(n int) int {
	c.number(&n, 0)
	if c.reading && (n < 0 || n > len(c.data)) {
		c.bad, n = true, 0
	}
	return n
}

func (c *codec) text(all ...*string) {
	for _, s := range all {
		if c.reading {
			*s = c.readText()
			continue
		}
		seen := c.numbers[*s]
		c.number(&seen, 0)
		if seen == 0 {
			c.numbers[*s] = len(c.numbers) + 1
			c.length(len(*s))
			c.data = append(c.data, *s...)
		}
	}
}

func (c *codec) readText() string {
	var seen int
	c.number(&seen, 0)
	if seen > 0 && seen <= len(c.strings) {
		return c.strings[seen-1]
	}
	n := c.length(0)
	s := string(c.data[:n])
	c.data = c.data[n:]
	c.strings = append(c.strings, s)
	c.bad = c.bad || seen != 0
	return s
}

func (c *codec) hash(id *uint64) {
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint64(c.data, *id)
	case len(c.data) < 8:
		c.bad = true
	default:
		*id, c.data = binary.LittleEndian.Uint64(c.data), c.data[8:]
	}
}

func each[T any](c *codec, list *[]T, visit func(element, previous *T)) {
	if n := c.length(len(*list)); c.reading && n > 0 {
		*list = make([]T, n)
	}
	previous := new(T)
	for i := range *list {
		visit(&(*list)[i], previous)
		previous = &(*list)[i]
	}
}
