package document

import (
	"iter"
	"sort"
	"strings"
)

// All returns the span of the whole text.
func (d *Document) All() Span { return Span{1, len(d.Lines)} }

// Line returns line n.
func (d *Document) Line(n int) string { return d.Lines[n-1] }

// IsFurniture reports whether line n is page furniture.
func (s *Structure) IsFurniture(n int) bool {
	i := s.furnitureFrom(n)
	return i < len(s.Furniture) && s.Furniture[i].First <= n
}

func (s *Structure) furnitureFrom(n int) int {
	return sort.Search(len(s.Furniture), func(i int) bool { return s.Furniture[i].Last >= n })
}

// Content yields the number and text of each line in span that is not furniture.
func (d *Document) Content(span Span) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		furniture := d.Furniture[d.furnitureFrom(span.First):]
		for n := max(span.First, 1); n <= min(span.Last, len(d.Lines)); n++ {
			if len(furniture) > 0 && furniture[0].First <= n {
				n, furniture = furniture[0].Last, furniture[1:]
			} else if !yield(n, d.Lines[n-1]) {
				return
			}
		}
	}
}

// Passage yields the lines of span as a reader wants them: no furniture, no
// blank lines at either end, a page break inside a block closed up, and any
// other page break shown as one blank line, whose number is 0.
func (d *Document) Passage(span Span) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		previous := 0 // the last line yielded
		for n, line := range d.Content(span) {
			if IsBlank(line) {
				continue
			}
			if previous > 0 && n > previous+1 && !d.yieldGap(Span{previous + 1, n - 1}, yield) {
				return
			}
			previous = n
			if !yield(n, line) {
				return
			}
		}
	}
}

func (d *Document) yieldGap(gap Span, yield func(int, string) bool) bool {
	if i := d.furnitureFrom(gap.First); i < len(d.Furniture) && d.Furniture[i].Overlaps(gap) && d.BlockAt(gap.First) < 0 {
		return yield(0, "")
	}
	for n := range d.Content(gap) {
		if !yield(n, "") {
			return false
		}
	}
	return true
}

// Text returns the Passage of span, lines joined by "\n", with no final newline.
func (d *Document) Text(span Span) string {
	size := 0
	for _, line := range d.Content(span) {
		size += len(line) + 1
	}
	var b strings.Builder
	b.Grow(size)
	for _, line := range d.Passage(span) {
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(line)
	}
	return b.String()
}

// IsBlank reports whether a line holds nothing but white space.
func IsBlank(line string) bool {
	for i := len(line) - 1; i >= 0; i-- { // from the end, where a line of text has no indent to skip
		if c := line[i]; c != ' ' && c != '\t' {
			return c >= 0x80 && strings.TrimSpace(line) == ""
		}
	}
	return true
}
