package document

import (
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// A Place is what a ref covers.
type Place struct {
	Ref ref.Ref // canonical: a section named by its title has its key here
	Span
	Section int // index of the section named, or else of the one where Span starts
}

// Resolve returns what r covers in d. The error for a place that does not
// exist has the kind fault.NotFound, and its hint lists the near ones.
func (d *Document) Resolve(r ref.Ref) (Place, error) {
	r.Doc = d.ID
	switch {
	case r.First > 0:
		return d.resolveLines(r)
	case r.Anchor != "":
		return d.resolveAnchor(r)
	case r.Whole():
		return Place{r, d.All(), 0}, nil
	}
	i := d.FindSection(r.Section)
	if i < 0 {
		i = slices.IndexFunc(d.Sections, func(s Section) bool { return s.printedAs(r.Section) })
	}
	if r.Section == "" {
		i = d.onlyBody()
		if i < 0 {
			return Place{}, fault.Hint(fault.New(fault.NotFound, "%s counts its paragraphs by section", d.ID),
				"name the section too, as in %s¶%s; outline lists them", d.SectionRef(max(slices.IndexFunc(d.Sections, isBody), 0)), r.Paragraph)
		}
	}
	if i < 0 {
		return Place{}, fault.Hint(fault.New(fault.NotFound, "%s has no section %s", d.ID, r.Section),
			"the nearest are %s; outline lists them all", d.Neighbours(r.Section))
	}
	r.Section = d.Sections[i].Key
	if r.Paragraph == "" {
		return Place{r, d.Sections[i].Span, i}, nil
	}
	return d.resolveParagraph(r, i)
}

// printedAs reports whether slug is that of a numbered heading as people copy it: "9-6-title", "appendix-a".
func (s Section) printedAs(slug string) bool {
	rest, isAppendix := strings.CutPrefix(slug, "appendix-")
	isHeading := s.Number != "" && s.Title != "" && rest == ref.Slug(s.Heading())
	isLetter := isAppendix && s.Number >= "A" && rest == ref.Slug(s.Number)
	return isHeading || isLetter
}

func isBody(s Section) bool { return s.Role == RoleBody }

// onlyBody returns the index of the one section that holds the body, or -1 if there are several.
func (d *Document) onlyBody() int {
	i := slices.IndexFunc(d.Sections, isBody)
	if slices.ContainsFunc(d.Sections[i+1:], isBody) {
		return -1
	}
	return i
}

func (d *Document) resolveLines(r ref.Ref) (Place, error) {
	if r.Last == 0 {
		r.Last = max(len(d.Lines), r.First)
	}
	if r.Last > len(d.Lines) {
		return Place{}, fault.Hint(fault.New(fault.NotFound, "%s has %d lines, so no line %d", d.ID, len(d.Lines), r.Last),
			"%s:%d- reads to the end", d.ID, min(r.First, len(d.Lines)))
	}
	return Place{r, Span{r.First, r.Last}, d.SectionAt(r.First)}, nil
}

func (d *Document) resolveParagraph(r ref.Ref, section int) (Place, error) {
	first, end := d.BlocksIn(d.Own(section))
	blocks := d.Blocks[first:end]
	span, ok := cover(blocks, func(b Block) bool {
		return b.Paragraph == r.Paragraph || strings.HasPrefix(b.Paragraph, r.Paragraph+".")
	})
	if !ok { // a part of a block, such as the description after its term
		span, ok = cover(blocks, func(b Block) bool {
			return strings.Contains(b.Paragraph, ".") && strings.HasPrefix(r.Paragraph, b.Paragraph+".")
		})
	}
	if !ok { // a term, which shares the block of its description
		span, ok = termOf(blocks, r.Paragraph)
	}
	if ok {
		return Place{r, span, section}, nil
	}
	err := fault.New(fault.NotFound, "%s has no paragraph %s", d.SectionRef(section), r.Paragraph)
	if len(blocks) == 0 {
		return Place{}, fault.Hint(err, "its text is all in subsections: read %s", d.SectionRef(section))
	}
	return Place{}, fault.Hint(err, "its paragraphs run from ¶%s to ¶%s", blocks[0].Paragraph, blocks[len(blocks)-1].Paragraph)
}

// termOf returns the definition that opens with the given paragraph. RFCXML numbers
// a term 3.1 and its description 3.2, and their block has the description's number.
func termOf(blocks []Block, paragraph string) (Span, bool) {
	dot := strings.LastIndexByte(paragraph, '.')
	n, err := strconv.Atoi(paragraph[dot+1:])
	description := paragraph[:dot+1] + strconv.Itoa(n+1) + "."
	i := slices.IndexFunc(blocks, func(b Block) bool { return strings.HasPrefix(b.Paragraph+".", description) })
	isNested := err == nil && dot >= 0 && n >= 1
	if !isNested || i < 0 || blocks[i].Kind != KindDefinition {
		return Span{}, false
	}
	return blocks[i].Span, true
}

// cover returns the span from the first to the last block that matches.
func cover(blocks []Block, matches func(Block) bool) (span Span, ok bool) {
	for _, b := range blocks {
		if matches(b) {
			if !ok {
				span.First, ok = b.First, true
			}
			span.Last = b.Last
		}
	}
	return span, ok
}
