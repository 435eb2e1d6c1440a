package document

import (
	"sort"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// Own returns the span of section i without its subsections.
func (s *Structure) Own(i int) Span {
	own := s.Sections[i].Span
	if i+1 < len(s.Sections) {
		own.Last = s.Sections[i+1].First - 1
	}
	return own
}

// Parent returns the index of the section that holds section i, or -1.
func (s *Structure) Parent(i int) int {
	depth := s.Sections[i].Depth
	for i--; i >= 0 && depth > 1; i-- {
		if s.Sections[i].Depth < depth {
			return i
		}
	}
	return -1
}

// SectionAt returns the index of the section whose own text holds the line, or -1 if there are no sections.
func (s *Structure) SectionAt(line int) int {
	return sort.Search(len(s.Sections), func(i int) bool { return s.Sections[i].First > line }) - 1
}

// BlockAt returns the index of the block that holds the line, or -1.
func (s *Structure) BlockAt(line int) int {
	if i := s.blockFrom(line); i < len(s.Blocks) && s.Blocks[i].First <= line {
		return i
	}
	return -1
}

func (s *Structure) blockFrom(line int) int {
	return sort.Search(len(s.Blocks), func(i int) bool { return s.Blocks[i].Last >= line })
}

// BlocksIn returns the indexes from first up to end of the blocks that overlap span.
func (s *Structure) BlocksIn(span Span) (first, end int) {
	first = s.blockFrom(span.First)
	end = sort.Search(len(s.Blocks), func(i int) bool { return s.Blocks[i].First > span.Last })
	return first, max(first, end)
}

// FindSection returns the index of the section with the given key, or -1.
// Failing a key, it takes the slug of a title, an RFCXML anchor, or "3" for a heading numbered "3.0".
func (s *Structure) FindSection(key string) int {
	for _, matches := range []func(*Section) bool{
		func(c *Section) bool { return c.Key == key },
		func(c *Section) bool { return strings.EqualFold(c.Key, key) || c.Key == key+".0" || c.Key+".0" == key },
		func(c *Section) bool { return !ref.IsSectionNumber(key) && ref.Slug(c.Title) == key },
		func(c *Section) bool { return !ref.IsSectionNumber(key) && c.Anchor != "" && ref.Slug(c.Anchor) == key },
	} {
		for i := range s.Sections {
			if matches(&s.Sections[i]) {
				return i
			}
		}
	}
	return -1
}

// SectionRef returns the ref of section i.
func (d *Document) SectionRef(i int) ref.Ref { return ref.Ref{Doc: d.ID, Section: d.Sections[i].Key} }

// BlockRef returns the paragraph ref of block i.
func (d *Document) BlockRef(i int) ref.Ref {
	r := d.SectionRef(d.Blocks[i].Section)
	r.Paragraph = d.Blocks[i].Paragraph
	return r
}

// RefAt returns the ref of the paragraph that holds the line, else that of its section.
func (d *Document) RefAt(line int) ref.Ref {
	if i := d.BlockAt(line); i >= 0 {
		return d.BlockRef(i)
	}
	if i := d.SectionAt(line); i >= 0 {
		return d.SectionRef(i)
	}
	return ref.Ref{Doc: d.ID}
}

// Heading returns the number and title of a section as an outline shows them.
func (s Section) Heading() string { return strings.TrimSpace(s.Number + " " + s.Title) }

// FirstTextLine returns the first line of span that is neither blank nor furniture, or else its very first.
func (d *Document) FirstTextLine(span Span) int {
	for n := range d.Passage(span) {
		return n
	}
	return span.First
}
