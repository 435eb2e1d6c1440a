package document

import (
	"cmp"
	"fmt"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// Check returns the first breach of the promises that Structure makes, or nil.
// Citations and chunks are checked if there are any.
func (d *Document) Check() error {
	if d.Confidence < 0 || d.Confidence > 100 || d.Method == "" {
		return fmt.Errorf("method %q with confidence %d", d.Method, d.Confidence)
	}
	for _, check := range []func() error{d.checkFurniture, d.checkSections, d.checkKeys, d.checkBlocks, d.checkCover, d.checkCitations, d.checkChunks, d.checkNames} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// follows reports whether s is a span of the text that starts after line previous.
func (d *Document) follows(s Span, previous int) bool {
	return previous < s.First && s.First <= s.Last && s.Last <= len(d.Lines)
}

func (d *Document) checkFurniture() error {
	previous := 0
	for _, span := range d.Furniture {
		if !d.follows(span, previous) {
			return fmt.Errorf("furniture %v is out of order", span)
		}
		previous = span.Last
	}
	return nil
}

func (d *Document) checkSections() error {
	if len(d.Lines) > 0 && (len(d.Sections) == 0 || d.Sections[0].First != 1) {
		return fmt.Errorf("no section starts at line 1")
	}
	var open []Section
	previous := 0
	for i, s := range d.Sections {
		if !d.follows(s.Span, previous) || s.Body < s.First || s.Body > d.Own(i).Last+1 {
			return fmt.Errorf("section %s at %v, with its body at %d, is out of order", s.Key, s.Span, s.Body)
		}
		if s.Role == "" || s.Depth < 1 || s.Depth > len(open)+1 {
			return fmt.Errorf("section %s has role %q and depth %d", s.Key, s.Role, s.Depth)
		}
		if err := endAt(open[s.Depth-1:], s.First-1); err != nil {
			return err
		}
		open, previous = append(open[:s.Depth-1], s), s.First
	}
	return endAt(open, len(d.Lines))
}

func endAt(sections []Section, last int) error {
	for _, s := range sections {
		if s.Last != last {
			return fmt.Errorf("section %s ends at line %d, want %d", s.Key, s.Last, last)
		}
	}
	return nil
}

func (d *Document) checkKeys() error {
	seen := make(map[string]bool, len(d.Sections))
	for _, s := range d.Sections {
		want := ref.Ref{Doc: "RFC1", Section: s.Key}
		if got, err := ref.Parse(want.String()); err != nil || got != want || s.Key == "" || seen[s.Key] {
			return fmt.Errorf("the key %q of the section at line %d is used twice or does not read back", s.Key, s.First)
		}
		seen[s.Key] = true
	}
	return nil
}

func (d *Document) isText(n int) bool { return !IsBlank(d.Line(n)) && !d.IsFurniture(n) }

func (d *Document) checkBlocks() error {
	previous := 0
	for _, b := range d.Blocks {
		switch {
		case !d.follows(b.Span, previous):
			return fmt.Errorf("block %v is out of order", b.Span)
		case !d.isText(b.First) || !d.isText(b.Last):
			return fmt.Errorf("block %v does not start and end on text", b.Span)
		case b.Section != d.SectionAt(b.Last) || b.First < d.Sections[b.Section].Body:
			return fmt.Errorf("block %v is not in the body of section %d", b.Span, b.Section)
		case b.Kind == "" || b.Paragraph == "" || strings.Trim(b.Paragraph, "0123456789.") != "":
			return fmt.Errorf("block %v has kind %q and paragraph %q", b.Span, b.Kind, b.Paragraph)
		}
		previous = b.Last
	}
	return nil
}

func (d *Document) checkCover() error {
	blocks := d.Blocks
	for i, s := range d.Sections {
		for n, line := range d.Content(Span{s.Body, d.Own(i).Last}) {
			for len(blocks) > 0 && blocks[0].Last < n {
				blocks = blocks[1:]
			}
			if (len(blocks) == 0 || blocks[0].First > n) && !IsBlank(line) {
				return fmt.Errorf("line %d is in no block", n)
			}
		}
	}
	return nil
}

// Compare orders positions as the text does.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

func (d *Document) checkCitations() error {
	var previous Position
	for _, c := range d.Citations {
		if c.Block < 0 || c.Block >= len(d.Blocks) || c.Start.Compare(previous) < 0 || c.Start.Compare(c.End) >= 0 {
			return fmt.Errorf("citation %+v is out of order", c)
		}
		for _, p := range []Position{c.Start, c.End} {
			if !d.mayCite(c.Block, p.Line) || p.Column < 0 || p.Column > len(d.Line(p.Line)) {
				return fmt.Errorf("citation %+v is outside its block", c)
			}
		}
		previous = c.Start
	}
	return nil
}

// mayCite reports whether a line is in the block, or in a heading between it and the block before.
func (d *Document) mayCite(block, line int) bool {
	return line >= 1 && d.blockFrom(line) == block && (d.Blocks[block].Contains(line) || line < d.Sections[d.SectionAt(line)].Body)
}

func (d *Document) checkChunks() error {
	previous := 0
	for _, c := range d.Chunks {
		if !d.follows(c.Span, max(previous-1, 0)) || c.Section != d.SectionAt(c.First) || c.Section != d.SectionAt(c.Last) {
			return fmt.Errorf("chunk %v is out of order or not in section %d", c.Span, c.Section)
		}
		previous = c.First
	}
	return nil
}

func (d *Document) checkNames() error {
	for _, name := range d.Names {
		block := d.BlockAt(name.Line)
		section := d.SectionAt(name.Line)
		isCaption := block >= 0 && d.Blocks[block].Label != ""
		isHeading := section >= 0 && name.Line < d.Sections[section].Body
		if !isCaption && !isHeading {
			return fmt.Errorf("the name %q at line %d is on no heading or caption", name.Anchor, name.Line)
		}
	}
	return nil
}
