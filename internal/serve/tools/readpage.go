package tools

import (
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/ref"
)

// A unit is what a page takes whole, unless it is too long for any page: a block
// with the headings above it, or a requirement.
type unit struct {
	document.Span
	label string // a line above the text that is not RFC text
	text  string // "" for the lines of Span, between which a page may then end
}

// textUnits tiles a passage with units.
func textUnits(p shelf.Passage) []unit {
	var units []unit
	next := p.First
	first, end := p.Document.BlocksIn(p.Span)
	for _, block := range p.Document.Blocks[first:end] {
		last := min(block.Last, p.Last)
		units = append(units, unit{Span: document.Span{First: next, Last: last}})
		next = last + 1
	}
	if rest := (document.Span{First: next, Last: p.Last}); p.Document.Text(rest) != "" { // headings with nothing under them
		units = append(units, unit{Span: rest})
	}
	return units
}

// widen sets Lines and Next to what takes most room in the header and footer, so that those can be measured.
func (r *ReadResult) widen(p shelf.Passage) {
	r.Lines = [2]int{p.Last, p.Last}
	r.Next = ref.Ref{Doc: p.Document.ID, First: p.Last, Last: p.Last + 1}
}

// fill makes r the first page of the units, and returns those on it, of which the
// last may be cut short. A page holds at least one line, so that paging always
// ends, and warnings are never cut; only these can take a reply past max_chars.
func (r *ReadResult) fill(p shelf.Passage, units []unit, all []errata.Placed, size Size) []unit {
	const notesToAPage = 8
	d := p.Document
	r.widen(p)
	page := pager{d: d, room: size.room(r.header(), "", r.footer(), ""), errata: verifiedIn(all, p.Span), changes: changesToShow(r.changes)}
	page.noteSize = page.room / notesToAPage
	if r.View != "text" { // the paragraph at which a change would stand may not be shown
		for i, c := range page.changes {
			page.changes[i].Paragraph = c.Lines
		}
	}
	r.Lines = p.Pair()
	r.Next = ref.Ref{}
	for _, u := range units {
		taken := page.add(u)
		if taken < u.Last {
			rest := document.Span{First: max(taken+1, u.First), Last: p.Last}
			r.Lines[1] = page.units[len(page.units)-1].Last
			r.Next = ref.Ref{Doc: d.ID, First: d.FirstTextLine(rest), Last: p.Last}
			break
		}
	}
	r.Content = page.content.String()
	r.body = page.body.String()
	r.Errata = page.shown.errata
	r.Changes = page.shown.changes
	r.Notes = page.shown.notes
	return page.units
}

// A pager gathers the units of one page, each followed by the errata and updates that change it.
type pager struct {
	d              *document.Document
	room, noteSize int
	// What is not shown yet, in order of line.
	errata  []placedErratum
	changes []standing.Change

	units         []unit
	shown         asides
	content, body strings.Builder
}

// Asides are what stands beside RFC text, with a note for each.
type asides struct {
	errata  []Erratum
	changes []ReadChange
	notes   []string
}

// add puts u on the page, or on an empty page as many of its lines as fit. It returns the last line taken, 0 for none.
func (p *pager) add(u unit) int {
	text := u.text
	if text == "" {
		text = p.d.Text(u.Span)
	}
	separator := p.separatorBefore(u)
	beside := p.asidesOf(u.Span)
	cost := len(separator) + chars(u.label, text, noteLines(beside.notes), "")
	if cost > p.room {
		if len(p.units) > 0 {
			return 0
		}
		if u.text == "" {
			u.Last = p.lastFitting(u.Span, p.room-cost+chars(text))
			text = p.d.Text(u.Span)
			beside = p.asidesOf(u.Span)
		}
	}
	p.room -= cost
	p.units = append(p.units, u)
	p.shown.errata = append(p.shown.errata, beside.errata...)
	p.shown.changes = append(p.shown.changes, beside.changes...)
	p.shown.notes = append(p.shown.notes, beside.notes...)
	p.errata = slices.DeleteFunc(p.errata, func(e placedErratum) bool { return e.place.Span().Overlaps(u.Span) })
	p.changes = slices.DeleteFunc(p.changes, func(c standing.Change) bool { return c.Paragraph.Overlaps(u.Span) })
	p.content.WriteString(separator + text)
	p.body.WriteString(separator + joinLines(u.label, text, noteLines(beside.notes)))
	return u.Last
}

// separatorBefore keeps the gap that the document has between units that follow each other there.
func (p *pager) separatorBefore(u unit) string {
	if len(p.units) == 0 {
		return ""
	}
	above := p.units[len(p.units)-1].Last
	if u.label == "" && u.text == "" && u.First == above+1 {
		return p.gap(above, p.d.FirstTextLine(u.Span))
	}
	return "\n\n"
}

// gap returns the newlines between two lines of text.
func (p *pager) gap(above, below int) string {
	count := -1
	for range p.d.Passage(document.Span{First: above, Last: below}) {
		count++
	}
	return strings.Repeat("\n", max(count, 1))
}

// lastFitting returns the last line of span up to which its text fits in room, and at least the first.
func (p *pager) lastFitting(span document.Span, room int) (last int) {
	for n, line := range p.d.Passage(span) {
		room -= chars(line)
		if room < 0 && last > 0 {
			return last
		}
		if line != "" {
			last = n
		}
	}
	return span.Last
}

// asidesOf returns the waiting errata and changes that touch span. Their notes together keep to about twice noteSize.
func (p *pager) asidesOf(span document.Span) (a asides) {
	for _, e := range p.errata {
		if e.place.Span().Overlaps(span) {
			a.errata = append(a.errata, erratumAt(p.d.ID, e.Placed, e.place))
		}
	}
	for _, c := range p.changes {
		isBeside := slices.ContainsFunc(a.changes, func(o ReadChange) bool { return o.Ref == c.TextRef })
		if c.Paragraph.Overlaps(span) && !isBeside {
			a.changes = append(a.changes, readChange(p.d, c))
		}
	}
	size := p.noteSize / max(len(a.errata)+len(a.changes)-1, 1)
	for _, e := range a.errata {
		a.notes = append(a.notes, e.note(size))
	}
	for _, c := range a.changes {
		if slices.ContainsFunc(p.shown.changes, func(o ReadChange) bool { return o.Ref == c.Ref }) {
			a.notes = append(a.notes, c.note(0)) // its text stands above
		} else {
			a.notes = append(a.notes, c.note(size))
		}
	}
	return a
}
