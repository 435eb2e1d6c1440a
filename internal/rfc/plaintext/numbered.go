package plaintext

import (
	"slices"
	"strings"
)

// fairScore is the score of a candidate that is likelier a heading than not.
const fairScore = 4

// plainScore returns the score of a candidate that looks like a heading without help from its neighbours.
func (t *text) plainScore() int {
	if t.margin == 0 { // it cannot stand out to the left
		return fairScore
	}
	return fairScore + 2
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
	const innerLevels = 2 // an inner sequence may hold another
	for range innerLevels {
		headings = t.withInnerSequences(headings, candidates)
	}
	var previous path
	appendices := map[int16]bool{}
	for i := range headings {
		h := &headings[i]
		h.inStep = h.follows(previous)
		previous = h.path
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
	const (
		loneScore      = 8 // what a heading needs that is the only one
		rowsPerSection = 3 // fewer are the items of a list
	)
	if len(headings) == 0 {
		return false
	}
	sentences := 0
	for _, h := range headings {
		count(&sentences, h.depth == 1 && (strings.HasSuffix(h.title, "...") || isSentence(h.title)))
	}
	first, last := &headings[0], &headings[len(headings)-1]
	spanned := last.row - first.row
	isDense := spanned < rowsPerSection*len(headings)
	spansQuarter := spanned*4 >= len(t.rows)
	mean := total(headings) / len(headings)
	switch {
	case last.annex: // no list ends in an appendix
		return false
	case sentences*2 >= len(headings):
		return true
	case len(headings) == 1:
		return mean < loneScore
	case isDense, !spansQuarter:
		r := &t.rows[first.row]
		isSetIn := r.indent >= max(t.margin, 1) && !r.centred()
		return mean < t.plainScore() || isSetIn && !first.listed
	}
	isWeakAndFlat := mean < 1 && last.depth == 1
	return isWeakAndFlat || total(headings) < fairScore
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
		isSound := len(outer) >= 2 && outer[1].series == outerSeries && total(outer) >= fairScore*len(outer)
		if isSound && encloses(outer, best) {
			return outer
		}
	}
	return best
}

// encloses reports whether the sections of outer, which has two headings or more, hold the numbering that best starts with.
func encloses(outer, best []heading) bool {
	const longestList = 8
	if outer[0].row > best[0].row {
		return false
	}
	inner := keep(best, func(h *heading) bool { return h.series == best[0].series })
	first, last := inner[0].row, inner[len(inner)-1].row
	// Numbers that run on from one part to the next are the sections themselves.
	interrupts := func(h heading) bool { return h.row > first && h.row < last }
	if best[0].series == decimal && len(inner) > longestList && slices.ContainsFunc(outer, interrupts) {
		return false
	}
	// Letters must go on after the inner numbers, and not as appendices.
	end := &outer[len(outer)-1]
	return outer[1].series == roman || end.row > last && !end.annex
}

func keep(headings []heading, wanted func(*heading) bool) (kept []heading) {
	for i := range headings {
		if wanted(&headings[i]) {
			kept = append(kept, headings[i])
		}
	}
	return kept
}

// A layout is how a heading of some depth is set.
type layout struct {
	depth  int
	indent int  // -1 if centred
	word   bool // as in "Chapter 2"
}

func (t *text) layoutOf(h *heading) layout {
	r := &t.rows[h.row]
	l := layout{depth: int(h.depth), indent: r.indent, word: h.word && !h.annex}
	if h.depth == 1 && r.centred() {
		l.indent = -1
	}
	return l
}

// weighLayout lowers the score of each candidate that is not indented as the chosen headings of its depth are.
func (t *text) weighLayout(candidates, chosen []heading) {
	const fewest = 3 // headings that show a habit
	var byDepth [maxDepth + 1]int
	byLayout := map[layout]int{}
	outdented := 0
	for i := range chosen {
		byDepth[chosen[i].depth]++
		byLayout[t.layoutOf(&chosen[i])]++
		count(&outdented, t.rows[chosen[i].row].indent < t.margin)
	}
	mostAreOutdented := outdented >= fewest && outdented*4 >= len(chosen)*3
	for i := range candidates {
		h := &candidates[i]
		r := &t.rows[h.row]
		isSetIn := r.indent >= t.margin
		isCentredAppendix := h.annex && r.centred()
		if mostAreOutdented && isSetIn && !isCentredAppendix {
			h.score -= 3
		}
		peers := byDepth[h.depth]
		alike := byLayout[t.layoutOf(h)]
		switch {
		case peers < fewest || h.annex:
		case alike*2 > peers:
			h.score++
		case alike*5 <= peers && isSetIn:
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
	takeUntil := func(row int) []heading {
		n := 0
		for n < len(candidates) && candidates[n].row < row {
			n++
		}
		taken := candidates[:n]
		candidates = candidates[n:]
		return taken
	}
	all := t.innerSequence(takeUntil(chosen[0].row), nil, false)
	all = slices.Grow(all, len(chosen))
	for i := range chosen {
		outer := &chosen[i]
		end := len(t.rows)
		amidDecimals := false
		if i+1 < len(chosen) {
			next := &chosen[i+1]
			end = next.row
			amidDecimals = outer.series == decimal && next.series == decimal && !hasPrefixFold(outer.title, "appendix")
		}
		takeUntil(outer.after())
		all = append(all, *outer)
		all = append(all, t.innerSequence(takeUntil(end), outer, amidDecimals)...)
	}
	return all
}

// innerSequence returns the headings among the candidates in the own text of section outer, which may be nil.
// Decimal sections are divided by further decimals, so amid them another "1." is a list or a quotation.
func (t *text) innerSequence(candidates []heading, outer *heading, amidDecimals bool) []heading {
	candidates = keep(candidates, func(h *heading) bool {
		isSetIn := t.hangs && t.rows[h.row].indent >= t.margin
		isForeignNumber := amidDecimals && h.series == decimal && h.parts[0] != outer.parts[0]
		isQuoted := isSetIn && (h.annex || isForeignNumber)
		isItem := h.punctuation == ')'
		isName := h.fused() && !h.suffixed() // such as "F1"
		return h.score >= fairScore && !isItem && !isName && !isQuoted
	})
	inner := outerSequence(candidates)
	if total(inner) < 2*fairScore {
		strays := keep(candidates, func(h *heading) bool { return t.isStray(h, outer) })
		return slices.CompactFunc(strays, func(a, b heading) bool { return a.row == b.row })
	}
	first := &inner[0]
	startsAnew := outer != nil && first.depth == 1 && first.final() == 1 && !first.annex
	if !startsAnew {
		return inner
	}
	mayBeList := amidDecimals && first.series == decimal && t.hangs
	if mayBeList && !first.listed && !isCustomary(first.title) {
		return nil
	}
	for i := range inner {
		inner[i].level += outer.level
	}
	return inner
}

// isStray reports whether a heading that is out of order needs no others like it: it is
// an appendix, or is laid out just as the heading before it and has a number of that kind.
func (t *text) isStray(h, before *heading) bool {
	r := &t.rows[h.row]
	isSetApart := !h.runIn() && r.opens() && t.endsParagraph(h.end)
	if before == nil || !isSetApart {
		return false
	}
	if h.series != before.series || r.indent != t.rows[before.row].indent {
		return (h.annex || isCustomary(h.title)) && r.indent == 0
	}
	if h.depth > 1 {
		return h.parts[0] == before.parts[0]
	}
	return r.indent < t.margin && h.score > t.plainScore()
}
