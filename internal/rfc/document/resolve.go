package document

import (
	"cmp"
	"fmt"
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
		if i = d.onlyBody(); i < 0 {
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
	return s.Number != "" && s.Title != "" && rest == ref.Slug(s.Heading()) || isAppendix && s.Number >= "A" && rest == ref.Slug(s.Number)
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
	if err != nil || dot < 0 || n < 1 || i < 0 || blocks[i].Kind != KindDefinition {
		return Span{}, false
	}
	return blocks[i].Span, true
}

func (d *Document) resolveAnchor(r ref.Ref) (Place, error) {
	named := func(b Block) bool {
		return strings.EqualFold(b.Label, r.Anchor) || strings.EqualFold(b.Anchor, r.Anchor)
	}
	if i := slices.IndexFunc(d.Blocks, named); i >= 0 {
		end := i + 1
		for end < len(d.Blocks) && named(d.Blocks[end]) {
			end++
		}
		if strings.EqualFold(d.Blocks[i].Label, r.Anchor) {
			r.Anchor = d.Blocks[i].Label
		}
		return Place{r, Span{d.Blocks[i].First, d.Blocks[end-1].Last}, d.Blocks[i].Section}, nil
	}
	if i := d.FindSection(ref.Slug(r.Anchor)); i >= 0 {
		return Place{d.SectionRef(i), d.Sections[i].Span, i}, nil
	}
	if span, ok := d.page(r.Anchor); ok {
		return d.resolveLines(ref.Ref{Doc: d.ID, First: d.FirstTextLine(span), Last: span.Last})
	}
	var labels []string
	for _, b := range d.Blocks {
		if b.Label != "" {
			labels = append(labels, "#"+b.Label)
		}
	}
	err := fault.New(fault.NotFound, "%s has no #%s", d.ID, r.Anchor)
	if labels = slices.Compact(labels); len(labels) == 0 {
		return Place{}, fault.Hint(err, "it has no captioned figures or tables; outline lists its sections")
	}
	if len(labels) > 30 {
		labels = append(labels[:30], "and more")
	}
	return Place{}, fault.Hint(err, "it has %s", strings.Join(labels, ", "))
}

// page returns the lines that an anchor such as "page-12" has in the RFC Editor's HTML of a paginated RFC.
func (d *Document) page(anchor string) (Span, bool) {
	number, ok := strings.CutPrefix(anchor, "page-")
	span := Span{First: 1}
	for i := 0; ok && i < len(d.Lines); i++ {
		if _, footer, found := strings.Cut(d.Lines[i], "[Page "); found {
			if span.Last = i + 1; strings.HasPrefix(strings.TrimSpace(footer), number+"]") {
				return span, true
			}
			span.First = span.Last + 1
		}
	}
	return Span{}, false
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

// Neighbours lists, for a message, the sections nearest to a key that does not exist.
func (s *Structure) Neighbours(key string) string {
	const most = 8
	near := s.titledLike(key)
	if ref.IsSectionNumber(key) {
		near = s.numberedLike(key)
		next := slices.IndexFunc(near, func(c Section) bool { return compareNumbers(c.Number, key) > 0 })
		if next < 0 {
			next = len(near)
		}
		near = near[max(min(next-most/2, len(near)-most), 0):]
	}
	if len(near) == 0 {
		near = slices.DeleteFunc(slices.Clone(s.Sections), func(c Section) bool { return c.Depth > 1 || !c.Role.Substantive() })
	}
	if len(near) == 0 {
		near = s.Sections
	}
	near = near[:min(len(near), most)]
	names := make([]string, len(near))
	for i, section := range near {
		names[i] = strings.TrimSpace(fmt.Sprintf("§%s %s", section.Key, section.Title))
	}
	return strings.Join(names, "; ")
}

// compareNumbers orders section numbers part by part: "9.2", "9.10", "10", "A".
func compareNumbers(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		m, errX := strconv.Atoi(x)
		n, errY := strconv.Atoi(y)
		if errX != nil || errY != nil {
			return strings.Compare(x, y)
		}
		return cmp.Compare(m, n)
	})
}

// numberedLike returns the closest ancestor of key that exists, with its children; else the top level.
func (s *Structure) numberedLike(key string) (near []Section) {
	for dot := strings.LastIndexAny(key, ".~"); dot > 0; dot = strings.LastIndexByte(key, '.') {
		key = key[:dot]
		if i := s.FindSection(key); i >= 0 {
			parent := s.Sections[i]
			return slices.DeleteFunc(slices.Clone(s.Sections[i:]), func(c Section) bool {
				return c.First > parent.Last || c.Depth > parent.Depth+1
			})
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Sections), func(c Section) bool { return c.Depth > 1 || c.Number == "" })
}

// titledLike returns the sections whose title shares the start of a word with the slug, those that share most first.
func (s *Structure) titledLike(slug string) (near []Section) {
	shared := map[string]int{}
	for _, section := range s.Sections {
		title := "-" + ref.Slug(section.Title)
		for word := range strings.SplitSeq(slug, "-") {
			if len(word) > 2 && strings.Contains(title, "-"+word[:min(len(word), 5)]) {
				shared[section.Key]++
			}
		}
		if shared[section.Key] > 0 {
			near = append(near, section)
		}
	}
	slices.SortStableFunc(near, func(a, b Section) int { return shared[b.Key] - shared[a.Key] })
	return near
}
