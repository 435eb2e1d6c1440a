package plaintext

import (
	"slices"
	"strings"
)

// plainScore returns the score of a candidate that looks like a heading without help from its neighbours.
func (t *text) plainScore() int {
	if t.margin == 0 { // it cannot stand out to the left
		return 4
	}
	return 6
}

// numberedHeadings chooses the main sequence of numbers, learns its layout,
// chooses it again with that in mind, and then looks inside each of its sections.
func (t *text) numberedHeadings(c *contents) []heading {
	candidates := t.candidates(c)
	t.weighLayout(candidates, outerSequence(candidates))
	headings := outerSequence(candidates)
	if t.isList(headings) { // a long list may have outscored a few plain headings
		headings = outerSequence(keep(candidates, func(h *heading) bool { return h.score >= t.plainScore() }))
	}
	if t.isList(headings) {
		return nil
	}
	for range 2 {
		headings = t.withInnerSequences(headings, candidates)
	}
	var previous path
	appendices := map[int16]bool{}
	for i := range headings {
		h := &headings[i]
		h.inStep, previous = h.follows(previous), h.path
		if h.series == lettered && h.depth == 1 {
			appendices[h.parts[0]] = true
		} else if h.series == lettered && !appendices[h.parts[0]] {
			h.level-- // "A.1" without an "A" is no part of the section above it
		}
	}
	return headings
}

func total(headings []heading) (score int) {
	for i := range headings {
		score += headings[i].score
	}
	return score
}

// isList reports whether the best sequence is too weak to be the document's own
// outline. The less of the text it spans, the more its headings must look the part.
func (t *text) isList(headings []heading) bool {
	if len(headings) == 0 {
		return false
	}
	sentences := 0
	for _, h := range headings {
		count(&sentences, h.depth == 1 && (strings.HasSuffix(h.title, "...") || isSentence(h.title)))
	}
	spanned := headings[len(headings)-1].row - headings[0].row
	switch mean := total(headings) / len(headings); {
	case headings[len(headings)-1].annex:
		return false
	case sentences*2 >= len(headings):
		return true
	case len(headings) == 1:
		return mean < 8
	case spanned < 3*len(headings), spanned*4 < len(t.rows):
		r := &t.rows[headings[0].row]
		return mean < t.plainScore() || r.indent >= max(t.margin, 1) && !r.centred() && !headings[0].listed
	default:
		return mean < 1 && headings[len(headings)-1].depth == 1 || total(headings) < 4
	}
}

// outerSequence is bestSequence, unless that is a numbering which starts anew
// inside the sections of a sequence of numerals or letters.
func outerSequence(candidates []heading) []heading {
	best := bestSequence(candidates)
	for _, outerSeries := range []series{roman, lettered} {
		if len(best) == 0 || best[0].series == outerSeries || best[0].series == roman {
			break
		}
		outer := bestSequence(keep(candidates, func(h *heading) bool { return h.series == outerSeries || h.annex }))
		if len(outer) < 2 || outer[1].series != outerSeries || outer[0].row > best[0].row || total(outer) < 4*len(outer) {
			continue
		}
		inner := keep(best, func(h *heading) bool { return h.series == best[0].series })
		first, last := inner[0].row, inner[len(inner)-1].row
		// Numbers that run on from one part to the next are the sections themselves.
		runsOn := best[0].series == decimal && len(inner) > 8 && slices.ContainsFunc(outer, func(h heading) bool { return h.row > first && h.row < last })
		if !runsOn && (outerSeries == roman || outer[len(outer)-1].row > last && !outer[len(outer)-1].annex) {
			return outer
		}
	}
	return best
}

func keep(headings []heading, wanted func(*heading) bool) (kept []heading) {
	for i := range headings {
		if wanted(&headings[i]) {
			kept = append(kept, headings[i])
		}
	}
	return kept
}

// weighLayout marks down each candidate that is not indented as the chosen headings of its depth are.
func (t *text) weighLayout(candidates, chosen []heading) {
	type place struct {
		depth, indent int
		word          bool
	}
	var totals [maxDepth + 1]int
	outdented := 0
	counts := map[place]int{}
	placeOf := func(h *heading) place {
		if r := &t.rows[h.row]; !r.centred() || h.depth > 1 {
			return place{int(h.depth), r.indent, h.word && !h.annex}
		}
		return place{1, -1, h.word && !h.annex}
	}
	for i := range chosen {
		totals[chosen[i].depth]++
		counts[placeOf(&chosen[i])]++
		count(&outdented, t.rows[chosen[i].row].indent < t.margin)
	}
	for i := range candidates {
		h := &candidates[i]
		total, alike := totals[h.depth], counts[placeOf(h)]
		if r := &t.rows[h.row]; outdented*4 >= len(chosen)*3 && outdented >= 3 && r.indent >= t.margin && (!h.annex || !r.centred()) {
			h.score -= 3
		}
		switch {
		case total < 3 || h.annex:
		case alike*2 > total:
			h.score++
		case alike*5 <= total && t.rows[h.row].indent >= t.margin:
			h.score -= 4
		}
	}
}

// withInnerSequences adds the headings that lie between those chosen: a numbering
// that starts again inside a section, and numbers that are out of order. They lack
// the support of the main sequence, so they must look the part by themselves.
func (t *text) withInnerSequences(chosen, candidates []heading) []heading {
	if len(chosen) == 0 {
		return nil
	}
	until := func(row int) (taken []heading) {
		n := 0
		for n < len(candidates) && candidates[n].row < row {
			n++
		}
		taken, candidates = candidates[:n], candidates[n:]
		return taken
	}
	all := slices.Grow(t.innerSequence(until(chosen[0].row), nil, false), len(chosen))
	for i := range chosen {
		outer, end := &chosen[i], len(t.rows)
		if i+1 < len(chosen) {
			end = chosen[i+1].row
		}
		until(max(outer.end, outer.row+1))
		// Decimal sections are divided by further decimals: another "1." between two of them is a list or a quotation.
		divided := outer.series == decimal && i+1 < len(chosen) && chosen[i+1].series == decimal && !hasPrefixFold(outer.title, "appendix")
		all = append(append(all, *outer), t.innerSequence(until(end), outer, divided)...)
	}
	return all
}

// innerSequence returns the headings among the candidates in the own text of section outer, which may be nil.
func (t *text) innerSequence(candidates []heading, outer *heading, divided bool) []heading {
	const convincing, convincingTogether = 4, 8
	candidates = keep(candidates, func(h *heading) bool {
		indented := t.hangs && t.rows[h.row].indent >= t.margin
		quoted := indented && (h.annex || divided && h.series == decimal && h.parts[0] != outer.parts[0])
		return h.score >= convincing && h.mark != ')' && (!h.fused() || h.suffixed()) && !quoted
	})
	inner := outerSequence(candidates)
	if total(inner) < convincingTogether {
		return slices.CompactFunc(keep(candidates, func(h *heading) bool { return t.isStray(h, outer) }), func(a, b heading) bool { return a.row == b.row })
	}
	if first := &inner[0]; outer != nil && first.depth == 1 && first.final() == 1 && !first.annex {
		if divided && first.series == decimal && t.hangs && !first.listed && !isCustomary(first.title) {
			return nil
		}
		for i := range inner {
			inner[i].level += outer.level
		}
	}
	return inner
}

// isStray reports whether a heading that is out of order needs no others like it: it is
// an appendix, or is laid out just as the heading before it and has a number of that kind.
func (t *text) isStray(h, before *heading) bool {
	if before == nil || h.runIn() || !t.rows[h.row].opens() || !t.endsParagraph(h.end) {
		return false
	}
	r := &t.rows[h.row]
	if h.series != before.series || r.indent != t.rows[before.row].indent {
		return (h.annex || isCustomary(h.title)) && r.indent == 0
	}
	return h.depth > 1 && h.parts[0] == before.parts[0] || h.depth == 1 && r.indent < t.margin && h.score > t.plainScore()
}
