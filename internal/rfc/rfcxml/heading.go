package rfcxml

import (
	"fmt"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// maxHeadingRows bounds a wrapped title.
const maxHeadingRows = 5

// A placedPart is a part with the rows of its heading, from first up to body.
type placedPart struct {
	*part
	first, body int
}

// placeHeadings finds each part's heading, in order. One that is missing is an
// error, since every ref after it would be in doubt.
func placeHeadings(p *page, parts []*part) ([]placedPart, error) {
	placed := make([]placedPart, 0, len(parts))
	next := 0
	for _, part := range parts {
		probe := probeOf(part.title)
		first := next
		for first < len(p.rows) && !p.opensHeading(first, part.number, probe) {
			first++
		}
		if first == len(p.rows) {
			return nil, fmt.Errorf("the text has no heading for its section %q", strings.TrimSpace(part.number+" "+part.anchor))
		}
		next = first + 1
		for next < min(len(p.rows), first+maxHeadingRows) && !p.rows[next].apart {
			next++
		}
		placed = append(placed, placedPart{part, first, next})
	}
	return placed, nil
}

// opensHeading reports whether row i starts at the margin with the number, and goes on with the probe.
func (p *page) opensHeading(i int, number, probe string) bool {
	r := p.rows[i]
	if !r.apart || r.text[0] == ' ' {
		return false
	}
	title, ok := cutNumber(r.text, number)
	return ok && strings.HasPrefix(p.letters[r.offset+len(lettersOf(r.text[:len(r.text)-len(title)])):], probe)
}

// cutNumber returns what follows the number in a heading.
func cutNumber(heading, number string) (title string, ok bool) {
	if number == "" {
		return heading, true
	}
	title, ok = strings.CutPrefix(strings.TrimPrefix(heading, "Appendix "), number+".")
	return title, ok && (title == "" || title[0] == ' ')
}

// section returns the heading as the text prints it.
func (pp placedPart) section(d *document.Document, p *page) document.Section {
	span := document.Span{First: p.rows[pp.first].line, Last: p.rows[pp.body-1].line}
	title, _ := cutNumber(d.Flow(span).Text, pp.number)
	return document.Section{
		Span: span, Body: span.Last + 1, Number: pp.number, Title: document.Squeeze(title),
		Anchor: pp.anchor, Depth: pp.depth, Role: pp.role,
	}
}
