package codebase

import (
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

var fragmentAfter = lazy.Regexp(`^#([A-Za-z][\w.-]*\w)`)

// anchorOf returns the fragment that opens the text after a citation of a whole document, or "".
// A page, table, figure or line is no anchor here, since its number says all.
func anchorOf(c *Citation, after string) string {
	isNumbered := c.Finer.Doc != "" && !strings.HasPrefix(c.Finer.Anchor, "name-")
	m := fragmentAfter().FindStringSubmatch(after)
	if m == nil || isNumbered || !c.Ref.Whole() {
		return ""
	}
	return m[1]
}

// PlaceAnchors makes each citation with an Anchor one of the section where that is. The citations
// are those of Read, and textOf returns a document's text, or nil if it is not to be had.
func PlaceAnchors(citations []Citation, textOf func(doc string) (*document.Document, error)) error {
	byDoc := map[string][]*Citation{}
	for i, c := range citations {
		if c.Anchor != "" {
			byDoc[c.Ref.Doc] = append(byDoc[c.Ref.Doc], &citations[i])
		}
	}
	for doc, anchored := range byDoc {
		d, err := textOf(doc)
		if err != nil {
			return err
		}
		if d == nil {
			continue
		}
		for _, c := range anchored {
			c.placeAnchor(d)
		}
	}
	if len(byDoc) > 0 {
		flagRepeats(citations)
	}
	return nil
}

func (c *Citation) placeAnchor(d *document.Document) {
	place, err := d.Resolve(ref.Ref{Doc: c.Ref.Doc, Anchor: c.Anchor})
	if err != nil {
		return // a mirror may have anchors of its own; Finer has those that must exist
	}
	c.Ref = d.SectionRef(place.Section)
	c.Obscurity = max(c.Obscurity, SectionObscured)
	c.Finer = ref.Ref{}
	if place.Ref != c.Ref {
		c.Finer = place.Ref
	}
	if ref.IsSectionNumber(c.Ref.Section) {
		c.compareLabel(c.Ref)
	}
}
