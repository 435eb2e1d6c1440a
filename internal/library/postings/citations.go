package postings

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/terms"
)

// How many words around a citation speak of what it cites.
const (
	nameWords   = 4
	wordsBefore = 12
	wordsAfter  = 6
)

// cited returns the place of the other document that a citation leads to. What a draft cites
// does not count: anyone may post one, and the ranking of RFCs should not move as drafts come and go.
func (a *analyzer) cited(c document.Citation) (place int32, counts bool) {
	place, known := a.places[c.Doc]
	return place, known && place != a.place && !ref.IsDraft(a.d.ID)
}

// mentionsOf lists the other documents on which the analysis of d depends, whether the library
// has them or not: each as a string, then 1 if a section of it is cited and otherwise 0.
func mentionsOf(d *document.Document) (data []byte) {
	if ref.IsDraft(d.ID) {
		return nil
	}
	citesSection := map[string]bool{}
	for _, c := range d.Citations {
		if c.Doc != "" && c.Doc != d.ID {
			citesSection[c.Doc] = citesSection[c.Doc] || c.Section != ""
		}
	}
	for _, doc := range slices.Sorted(maps.Keys(citesSection)) {
		data = appendFlag(appendString(data, doc), citesSection[doc])
	}
	return data
}

// countCitations notes which documents and sections the document cites.
func (a *analyzer) countCitations() {
	for _, c := range a.d.Citations {
		role := a.d.Sections[a.d.Blocks[c.Block].Section].Role
		if !role.Substantive() && role != document.RoleReferences {
			continue
		}
		if place, counts := a.cited(c); counts {
			a.info.Cites = append(a.info.Cites, place)
			if c.Section != "" {
				a.target(c)
			}
		}
	}
	slices.Sort(a.info.Cites)
	a.info.Cites = slices.Clone(slices.Compact(a.info.Cites))
}

// ownSection returns the section that a cross-reference leads to, or -1.
func (a *analyzer) ownSection(c document.Citation) int {
	if c.Doc != "" && c.Doc != a.d.ID || c.Section == "" {
		return -1
	}
	i := a.d.FindSection(c.Section)
	if i < 0 || !a.d.Sections[i].Role.Substantive() {
		return -1
	}
	return i
}

func (a *analyzer) target(c document.Citation) int32 {
	r := ref.Ref{Doc: c.Doc, Section: c.Section}
	i := slices.Index(a.targets, r)
	if i < 0 {
		i, a.targets = len(a.targets), append(a.targets, r)
	}
	return int32(i)
}

// citations gives the words around each citation in a span of a block to what it cites.
func (a *analyzer) citations(block int, span document.Span, flow document.Flow, tokens []token) {
	all := a.d.Citations
	first := sort.Search(len(all), func(i int) bool { return all[i].Start.Line >= span.First })
	end := sort.Search(len(all), func(i int) bool { return all[i].Start.Line > span.Last })
	if first >= end {
		return
	}
	ranges := make([]document.Range, end-first)
	for i, c := range all[first:end] {
		ranges[i] = document.Range{Start: flow.Offset(c.Start), End: flow.Offset(c.End)}
	}
	a.freeTokens = append(a.freeTokens[:0], tokens...)
	free := slices.DeleteFunc(a.freeTokens, func(t token) bool { // not themselves part of a citation
		return slices.ContainsFunc(ranges, func(r document.Range) bool { return int(t.end) > r.Start && int(t.start) < r.End })
	})
	statements := a.statements(a.d.Blocks[block], span, flow)
	nameFrom := 0 // a name does not reach past an earlier citation, unless they are a list
	for i, r := range ranges {
		around := statements[max(sort.Search(len(statements), func(j int) bool { return statements[j].Start > r.Start })-1, 0)]
		if i > 0 && len(within(free, ranges[i-1].End, r.Start)) > 0 {
			nameFrom = ranges[i-1].End
		}
		a.cite(all[first+i], anchor{
			name:   lastWords(within(free, max(around.Start, nameFrom), r.Start), nameWords),
			label:  label(flow.Text, within(tokens, r.Start, r.End)),
			before: lastWords(within(free, around.Start, r.Start), wordsBefore),
			after:  firstWords(within(free, r.End, around.End), wordsAfter),
		})
	}
}

// statements returns the sentences of a block, or the lines of one that does not flow. There is one at least.
func (a *analyzer) statements(block document.Block, span document.Span, flow document.Flow) (ranges []document.Range) {
	if block.Kind.Flows() && flow.Text != "" {
		return document.Sentences(flow.Text)
	}
	for n := span.First; n <= span.Last; n++ {
		ranges = append(ranges, document.Range{Start: flow.Offset(document.Position{Line: n}), End: flow.Offset(document.Position{Line: n + 1})})
	}
	return ranges
}

// An anchor is the words that go with one citation.
type anchor struct{ name, label, before, after []token }

func (a *analyzer) cite(c document.Citation, words anchor) {
	if i := a.ownSection(c); i >= 0 {
		like := mark{place: int32(i), scope: inSection, field: Referred}
		a.marks = a.appendMarks(a.appendMarks(a.marks, words.before, like, false), words.after, like, false)
	}
	place, counts := a.cited(c)
	if !counts {
		return
	}
	add := func(like mark, pairs bool, parts ...[]token) {
		for _, part := range parts {
			a.anchors = a.appendMarks(a.anchors, part, like, pairs)
		}
	}
	add(mark{place: place, field: Name}, true, words.name, words.label)
	add(mark{place: place, field: Context}, false, words.before, words.after)
	if c.Section != "" {
		add(mark{place: a.target(c), scope: inTarget, field: Cited}, false, words.before, words.after)
	}
}

// label returns the tokens of a citation such as "[QUIC-TLS]", and none of "[RFC9001]" or "[12]".
func label(text string, tokens []token) []token {
	i := slices.IndexFunc(tokens, func(t token) bool { return t.start > 0 && text[t.start-1] == '[' })
	if i < 0 || isNumber(text[tokens[i].start:tokens[i].end]) || strings.HasPrefix(text[tokens[i].start:], "RFC") {
		return nil
	}
	start := int(tokens[i].start)
	return within(tokens, start, start+strings.IndexByte(text[start:], ']'))
}

func lastWords(tokens []token, n int) []token {
	i := len(tokens)
	for ; i > 0 && n > 0; i-- {
		if tokens[i-1].kind == terms.Word {
			n--
		}
	}
	return tokens[i:]
}

func firstWords(tokens []token, n int) []token {
	for i, t := range tokens {
		if t.kind == terms.Word {
			n--
			if n < 0 {
				return tokens[:i]
			}
		}
	}
	return tokens
}
