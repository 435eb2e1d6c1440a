package errata

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/record"
)

const (
	// A quote of fewer words than this is believed only where the section field says, or if the document has it once.
	distinctive = 5
	// The least share of a quote that a near match must have, in percent: where the section field says, and elsewhere.
	shareNamed, shareElsewhere = 55, 75
	// mostRepeats is how often a quote may be repeated and still be placed at each repeat.
	mostRepeats = 12
	// mostPieces bounds the work on a report that is a whole review.
	mostPieces = 200
)

// PlaceAll places the errata of one document, which is nil if it has no text.
func PlaceAll(d *document.Document, all []record.Erratum) []Placed {
	placed := make([]Placed, len(all))
	p := placer{d, map[document.Span]*quote.Text{}}
	for i, e := range all {
		placed[i].Erratum = e
		if d != nil && len(d.Sections) > 0 {
			placed[i].Places = p.place(e)
		}
	}
	return placed
}

// A placer prepares only the spans that it searches, since most quotes are where their reporters say.
type placer struct {
	d     *document.Document
	texts map[document.Span]*quote.Text
}

func (p placer) text(span document.Span) *quote.Text {
	if p.texts[span] == nil {
		p.texts[span] = quote.NewText(p.d, span)
	}
	return p.texts[span]
}

// place returns the places of the quoted words, then the other sections that the erratum names.
func (p placer) place(e record.Erratum) []Place {
	d, f := p.d, readField(p.d, e.Section)
	var places []Place
	for _, m := range p.find(e.Original, f) {
		places = append(places, p.quoted(m.Span))
	}
	if len(places) == 0 {
		places = p.unquoted(f)
	}
	if len(places) == 0 && len(f.sections) == 0 && !isGlobal(e.Section) {
		f.sections = citedSections(d, e.Original)
	}
	for _, i := range f.sections {
		if !slices.ContainsFunc(places, func(p Place) bool { return p.Span().Overlaps(d.Sections[i].Span) }) {
			places = append(places, Place{d.SectionRef(i), d.Own(i).Pair(), BySection})
		}
	}
	var distinct []Place
	for _, place := range places {
		if !slices.ContainsFunc(distinct, func(p Place) bool { return p.Ref == place.Ref && p.Span().Overlaps(place.Span()) }) {
			distinct = append(distinct, place)
		}
	}
	return distinct
}

// quoted returns the place of quoted lines: their first paragraph, or their section if they are only its heading.
func (p placer) quoted(span document.Span) Place {
	if first, end := p.d.BlocksIn(span); first < end {
		return Place{p.d.BlockRef(first), span.Pair(), ByQuote}
	}
	return Place{p.d.RefAt(span.First), span.Pair(), ByQuote}
}

// unquoted returns the figures and tables that a field names, or the sections on its page if it names nothing else.
func (p placer) unquoted(f filing) (places []Place) {
	for _, i := range f.captions {
		span := p.captioned(i)
		if len(f.sections) == 0 || overlapsAny(span, p.spans(f.sections)) {
			places = append(places, Place{p.d.BlockRef(i), span.Pair(), BySection})
		}
	}
	if len(places) > 0 || len(f.sections) > 0 {
		return places
	}
	for _, page := range f.pages {
		for i := p.d.SectionAt(page.First); i <= p.d.SectionAt(page.Last); i++ {
			own := p.d.Own(i)
			places = append(places, Place{p.d.SectionRef(i), [2]int{max(own.First, page.First), min(own.Last, page.Last)}, BySection})
		}
	}
	return places
}

// captioned returns the lines of the figure or table that starts with block i.
func (p placer) captioned(i int) document.Span {
	blocks, span := p.d.Blocks, p.d.Blocks[i].Span
	for j := i; j < len(blocks) && blocks[j].Label == blocks[i].Label; j++ {
		span.Last = blocks[j].Last
	}
	return span
}

func (p placer) spans(sections []int) (spans []document.Span) {
	for _, i := range sections {
		spans = append(spans, p.d.Sections[i].Span)
	}
	return spans
}

func overlapsAny(span document.Span, spans []document.Span) bool {
	return slices.ContainsFunc(spans, span.Overlaps)
}

// A search looks for one erratum's words.
type search struct {
	placer
	all   []document.Span // the whole document
	named []document.Span // where its field says they are
	hints []document.Span // the pages and figures that decide between repeats
}

// find returns where the document has the original text: by the surest way that finds it.
func (p placer) find(original string, f filing) []quote.Match {
	s := search{p, []document.Span{p.d.All()}, p.spans(f.sections), slices.Clone(f.pages)}
	for _, i := range f.captions {
		s.hints = append(s.hints, p.captioned(i))
	}
	if len(s.named) == 0 {
		s.named = s.hints
	}
	original = withoutMarks(original)
	q := quote.Parse(original)
	if q.Len() == 0 {
		return nil
	}
	for _, try := range []func() []quote.Match{
		func() []quote.Match { return s.exact(s.named, q, original) },
		func() []quote.Match { return s.exactElsewhere(q, original) },
		func() []quote.Match { return s.near(s.named, q, shareElsewhere) },
		func() []quote.Match { return s.pieces(original) },
		func() []quote.Match { return s.nearElsewhere(q) },
		func() []quote.Match { return s.near(s.named, q, shareNamed) },
	} {
		if matches := try(); len(matches) > 0 {
			return matches
		}
	}
	return s.longestLine(original)
}

var (
	pieceBreak = lazy.Regexp(`\n[\s|]*\n|\.{3,}|…`)
	// nothing is what reporters write when they have no text to quote.
	nothing = lazy.Regexp(`(?i)^\W*(?:n/?a|none|nothing|missing|empty|see (?:below|notes?|above)|no text)\W*$`)
)

// withoutMarks drops the lines that only point at a word with "^^^" or "vvv".
func withoutMarks(original string) string {
	if len(original) < 40 && nothing().MatchString(original) {
		return ""
	}
	return strings.Join(slices.DeleteFunc(strings.Split(original, "\n"), func(line string) bool {
		return strings.ContainsAny(line, "^v") && strings.Trim(line, "^v |!\t") == ""
	}), "\n")
}

// exact returns where the spans have the quote.
func (s search) exact(spans []document.Span, q *quote.Quote, typed string) (matches []quote.Match) {
	for _, span := range spans {
		matches = append(matches, s.choose(s.text(span).SameWords(q), typed)...)
	}
	return matches
}

// near returns the words of each span that are nearest to the quote, if they have the given share of it.
func (s search) near(spans []document.Span, q *quote.Quote, share int) (matches []quote.Match) {
	for _, span := range spans {
		if q.Len() > 2 {
			matches = append(matches, s.choose(s.text(span).Near(q, share), "")...)
		}
	}
	return matches
}

// exactElsewhere returns where the document has a quote that the named sections lack, unless that may be chance.
func (s search) exactElsewhere(q *quote.Quote, typed string) []quote.Match {
	matches := s.exact(s.all, q, typed)
	const shortest = 8 // bytes, for a short quote to be more than chance even where it is unique
	mayBeChance := q.Len() < distinctive && (len(matches) > 1 || len(typed) < shortest)
	if mayBeChance && len(s.named) > 0 {
		return nil
	}
	return matches
}

func (s search) nearElsewhere(q *quote.Quote) []quote.Match {
	if q.Len() < distinctive {
		return nil
	}
	return s.near(s.all, q, shareElsewhere)
}

// pieces finds the passages of a report that quotes several, or mixes them with its own words.
// Those where the field says come first.
func (s search) pieces(original string) []quote.Match {
	var named, others []quote.Match
	pieces := pieceBreak().Split(original, mostPieces)
	for _, piece := range pieces {
		q := quote.Parse(piece)
		if q.Len() < distinctive || len(pieces) == 1 {
			continue
		}
		found := s.exact(s.named, q, piece)
		if len(found) == 0 {
			found = s.near(s.named, q, shareElsewhere)
		}
		if len(found) > 0 {
			named = append(named, found[0])
		} else if anywhere := s.exact(s.all, q, piece); len(anywhere) == 1 {
			others = append(others, anywhere[0])
		}
	}
	return append(named, others...)
}

// longestLine finds the longest line or quoted phrase of the report that the named sections have just once.
func (s search) longestLine(original string) (matches []quote.Match) {
	longest := 2
	for line := range strings.FieldsFuncSeq(original, func(r rune) bool { return r == '\n' || r == '"' }) {
		q := quote.Parse(line)
		for _, span := range s.named {
			if q.Len() <= longest {
				break
			}
			if found := s.text(span).SameWords(q); len(found) == 1 {
				matches, longest = found, q.Len()
			}
		}
	}
	return matches
}

// choose narrows repeats to those on the page or in the figure named, outside
// the contents list, and with the very punctuation and case typed.
func (s search) choose(matches []quote.Match, typed string) []quote.Match {
	bare := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, better := range []func(quote.Match) bool{
		func(m quote.Match) bool { return overlapsAny(m.Span, s.hints) },
		func(m quote.Match) bool { return strings.Contains(bare(s.d.Text(m.Span)), bare(typed)) },
		func(m quote.Match) bool { return s.d.Sections[s.d.SectionAt(m.First)].Role != document.RoleContents },
	} {
		if len(matches) > 1 && slices.ContainsFunc(matches, better) {
			matches = slices.DeleteFunc(matches, func(m quote.Match) bool { return !better(m) })
		}
	}
	if len(matches) > mostRepeats {
		return nil
	}
	return matches
}
