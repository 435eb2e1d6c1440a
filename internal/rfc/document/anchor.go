package document

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// namePrefix starts the official anchor of a heading or caption.
const namePrefix = "name-"

// resolveAnchor tries what the document states before what the anchor's words suggest.
func (d *Document) resolveAnchor(r ref.Ref) (Place, error) {
	if number, isPage := strings.CutPrefix(strings.ToLower(r.Anchor), "page-"); isPage && d.Method != MethodXML {
		return d.resolvePage(number)
	}
	if line, ok := d.lineNamed(r.Anchor); ok {
		block := d.BlockAt(line)
		if block < 0 {
			return d.sectionPlace(d.SectionAt(line)), nil
		}
		r.Anchor = d.Blocks[block].Label
	}
	if i := slices.IndexFunc(d.Sections, func(s Section) bool { return s.Anchor == r.Anchor }); i >= 0 {
		return d.sectionPlace(i), nil
	}
	if p, ok := d.blocksNamed(r); ok {
		return p, nil
	}
	if i := d.sectionLikeAnchor(r.Anchor); i >= 0 {
		return d.sectionPlace(i), nil
	}
	return Place{}, d.noAnchor(r.Anchor)
}

func (d *Document) sectionPlace(i int) Place { return Place{d.SectionRef(i), d.Sections[i].Span, i} }

func (d *Document) lineNamed(anchor string) (line int, ok bool) {
	i := slices.IndexFunc(d.Names, func(n Name) bool { return strings.EqualFold(n.Anchor, anchor) })
	if i < 0 {
		return 0, false
	}
	return d.Names[i].Line, true
}

// blocksNamed returns the figure, table or paragraph that has the anchor.
func (d *Document) blocksNamed(r ref.Ref) (Place, bool) {
	isNamed := func(b Block) bool {
		return strings.EqualFold(b.Label, r.Anchor) || strings.EqualFold(b.Anchor, r.Anchor)
	}
	first := slices.IndexFunc(d.Blocks, isNamed)
	if first < 0 {
		return Place{}, false
	}
	last := first
	for last+1 < len(d.Blocks) && isNamed(d.Blocks[last+1]) {
		last++
	}
	if label := d.Blocks[first].Label; strings.EqualFold(label, r.Anchor) {
		r.Anchor = label
	}
	return Place{r, Span{d.Blocks[first].First, d.Blocks[last].Last}, d.Blocks[first].Section}, true
}

// sectionLikeAnchor returns the section whose title or number an anchor gives, or -1.
func (d *Document) sectionLikeAnchor(anchor string) int {
	title, isName := strings.CutPrefix(strings.ToLower(anchor), namePrefix)
	if key, ok := ref.SectionOfAnchor(anchor); ok {
		if i := d.FindSection(key); i >= 0 {
			return i
		}
	}
	i := d.FindSection(ref.Slug(title))
	if i < 0 && isName && len(d.Names) == 0 {
		return d.sectionCutTo(title)
	}
	return i
}

// sectionCutTo returns the one section whose title starts as an official anchor
// that was cut short does, or -1. It serves a text that came without its RFCXML.
func (d *Document) sectionCutTo(start string) int {
	const cutLength = 32 - len(namePrefix)
	if len(start) < cutLength {
		return -1
	}
	letters := func(s string) string { return strings.ReplaceAll(ref.Slug(s), "-", "") }
	startsSo := func(s Section) bool { return strings.HasPrefix(letters(s.Title), letters(start)) }
	i := slices.IndexFunc(d.Sections, startsSo)
	if slices.ContainsFunc(d.Sections[i+1:], startsSo) {
		return -1
	}
	return i
}

// noAnchor offers figures and tables to one who asked for such, and sections to anyone else.
func (d *Document) noAnchor(anchor string) error {
	err := fault.New(fault.NotFound, "%s has no #%s", d.ID, anchor)
	lower := strings.ToLower(anchor)
	if strings.HasPrefix(lower, "page-") {
		return d.noPages()
	}
	if !strings.HasPrefix(lower, "figure-") && !strings.HasPrefix(lower, "table-") {
		return fault.Hint(err, "the nearest sections are %s; outline lists them all", d.Neighbours(keyOfAnchor(anchor)))
	}
	const mostLabels = 30
	var labels []string
	for _, b := range d.Blocks {
		if b.Label != "" {
			labels = append(labels, "#"+b.Label)
		}
	}
	labels = slices.Compact(labels)
	if len(labels) == 0 {
		return fault.Hint(err, "it has no captioned figures or tables; outline lists its sections")
	}
	if len(labels) > mostLabels {
		labels = append(labels[:mostLabels], "and more")
	}
	return fault.Hint(err, "it has %s", strings.Join(labels, ", "))
}

// keyOfAnchor returns the section number or slug that an anchor resembles.
func keyOfAnchor(anchor string) string {
	if key, ok := ref.SectionOfAnchor(anchor); ok {
		return key
	}
	return strings.TrimPrefix(ref.Slug(anchor), namePrefix)
}
