package rfcxml

import (
	"cmp"
	"slices"

	"rfcpipe/internal/rfc/document"
)

// citationsOf returns the citations that the links make: of an RFC or draft, or
// of another section. Each group has one range and its documents.
func citationsOf(d *document.Document, links []locatedLink, targets map[string]target, keys map[*part]string) (groups [][]document.Citation) {
	for _, m := range links {
		c := document.Citation{Block: d.BlockAt(m.start.Line), Start: m.start, End: m.end, Kind: document.Mention}
		if c.Block < 0 || !d.Blocks[c.Block].Contains(m.end.Line) {
			continue
		}
		t := targets[m.anchor]
		var group []document.Citation
		c.Section = keys[t.part]
		// A link to a paragraph of its own section is no citation, unless it prints the section's number.
		isElsewhere := c.Section != d.Sections[d.Blocks[c.Block].Section].Key
		if c.Section != "" && (isElsewhere || m.number == t.part.number) {
			group = append(group, c)
		}
		for _, c.Doc = range t.docs {
			c.Section = m.section
			if c.Doc != d.ID {
				group = append(group, c)
			}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// merge joins the citations that the text shows with those that the XML states,
// both in order. Where they overlap and agree, the text's stay, since they have
// the fuller range and may add a section typed beside the link. Where they
// disagree, the XML is right.
func merge(found []document.Citation, stated [][]document.Citation) []document.Citation {
	kinds := map[string]document.CitationKind{}
	for _, c := range found {
		kinds[c.Doc] = c.Kind
	}
	merged := make([]document.Citation, 0, len(found))
	for _, group := range stated {
		m := group[0]
		for len(found) > 0 && found[0].End.Compare(m.Start) <= 0 {
			merged, found = append(merged, found[0]), found[1:]
		}
		overlap := 0
		for overlap < len(found) && found[overlap].Start.Compare(m.End) < 0 {
			overlap++
		}
		if slices.ContainsFunc(found[:overlap], func(c document.Citation) bool { return agrees(c, m) }) {
			continue
		}
		found = found[overlap:]
		for _, c := range group {
			c.Kind = cmp.Or(kinds[c.Doc], c.Kind)
			merged = append(merged, c)
		}
	}
	return append(merged, found...)
}

func agrees(found, stated document.Citation) bool {
	return found.Doc == stated.Doc && (stated.Section == "" || found.Section == stated.Section)
}
