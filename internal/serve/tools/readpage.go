package tools

import (
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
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
		units, next = append(units, unit{Span: document.Span{First: next, Last: last}}), last+1
	}
	if rest := (document.Span{First: next, Last: p.Last}); p.Document.Text(rest) != "" { // headings with nothing under them
		units = append(units, unit{Span: rest})
	}
	return units
}

// fill makes r the first page of the units, and returns those on it, of which the
// last may be cut short. A page holds at least one line, so that paging always
// ends, and warnings are never cut; only these can take a reply past max_chars.
func (r *ReadResult) fill(p shelf.Passage, units []unit, all []errata.Placed, size Size) []unit {
	d := p.Document
	r.Lines, r.Next = [2]int{p.Last, p.Last}, ref.Ref{Doc: d.ID, First: p.Last, Last: p.Last + 1} // as wide as they can get
	page := pager{d: d, waiting: verifiedIn(all, p.Span), room: size.room(r.header(), "", r.footer(), "")}
	page.noteSize = page.room / 8
	r.Lines, r.Next = p.Pair(), ref.Ref{}
	for _, u := range units {
		taken := page.add(u)
		if taken < u.Last {
			r.Lines[1], r.Next = page.units[len(page.units)-1].Last, ref.Ref{Doc: d.ID, First: d.FirstTextLine(document.Span{First: max(taken+1, u.First), Last: p.Last}), Last: p.Last}
			break
		}
	}
	r.Content, r.body, r.Errata, r.Notes = page.content.String(), page.body.String(), page.errata, page.notes
	return page.units
}

// A pager gathers the units of one page, each followed by the errata that correct it.
type pager struct {
	d              *document.Document
	waiting        []placedErratum // not shown yet, in order of line
	room, noteSize int

	units         []unit
	errata        []Erratum
	notes         []string
	content, body strings.Builder
}

// add puts u on the page, or on an empty page as many of its lines as fit. It returns the last line taken, 0 for none.
func (p *pager) add(u unit) int {
	text, separator := u.text, "\n\n"
	if text == "" {
		text = p.d.Text(u.Span)
	}
	if n := len(p.units); n == 0 {
		separator = ""
	} else if u.label == "" && u.text == "" && u.First == p.units[n-1].Last+1 { // the gap as it is in the document
		separator = p.gap(p.units[n-1].Last, p.d.FirstTextLine(u.Span))
	}
	shown, notes := p.errataOf(u.Span)
	cost := len(separator) + chars(u.label, text, noteLines(notes), "")
	if cost > p.room {
		if len(p.units) > 0 {
			return 0
		}
		if u.text == "" {
			u.Last = p.lastFitting(u.Span, p.room-cost+chars(text))
			text = p.d.Text(u.Span)
			shown, notes = p.errataOf(u.Span)
		}
	}
	p.room -= cost
	p.units, p.errata, p.notes = append(p.units, u), append(p.errata, shown...), append(p.notes, notes...)
	p.waiting = slices.DeleteFunc(p.waiting, func(e placedErratum) bool { return e.place.Span().Overlaps(u.Span) })
	p.content.WriteString(separator + text)
	p.body.WriteString(separator + joinLines(u.label, text, noteLines(notes)))
	return u.Last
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
		if room -= chars(line); room < 0 && last > 0 {
			return last
		}
		if line != "" {
			last = n
		}
	}
	return span.Last
}

// errataOf returns the waiting errata that touch span, with their notes, which together keep to twice noteSize.
func (p *pager) errataOf(span document.Span) (shown []Erratum, notes []string) {
	for _, e := range p.waiting {
		if e.place.Span().Overlaps(span) {
			shown = append(shown, erratumAt(p.d.ID, e.Placed, e.place))
		}
	}
	for _, e := range shown {
		notes = append(notes, e.note(p.noteSize/max(len(shown)-1, 1)))
	}
	return shown, notes
}
