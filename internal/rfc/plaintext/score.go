package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
)

// A candidate's score is a sum of small weights, each beside the sign that it weighs.
// They count against those of the steps between numbers, in sequence.go.

// positionScore weighs where a heading stands on the page.
func (t *text) positionScore(h *heading, earlier []heading) (score int) {
	r := &t.rows[h.row]
	switch {
	case r.indent < t.margin:
		score += 4
	case r.centred() && h.row < titlePageRows && h.final() > 1: // "Part II" in the document's title
		score -= 6
	case r.indent >= rightColumn: // a running header
		score -= 9
	case t.hangs && h.depth == 1 && !h.annex && !r.centred(): // other titles stand left of the prose
		score -= 5
	}
	if t.isInsideParagraph(h, earlier) {
		score -= 6
	}
	switch {
	case h.runIn():
		score -= 4
	case t.rows[h.end-1].letters == 0 && h.end-1 > h.row: // underlined
		score += 4
	case t.endsParagraph(h.end):
		score += 2
	}
	isClause := h.depth > 1 && h.runIn() // numbered clauses do follow one another
	switch {
	case isClause, !t.besideSibling(h):
	case h.depth > 1:
		score -= 2
	default:
		score -= 4
	}
	return score
}

// isInsideParagraph reports whether the heading's row goes on from the text above it.
func (t *text) isInsideParagraph(h *heading, earlier []heading) bool {
	r := &t.rows[h.row]
	if !r.opens() {
		last := len(earlier) - 1
		isUnderParent := last >= 0 && earlier[last].end == h.row && earlier[last].depth < h.depth
		return !isUnderParent
	}
	if !r.newPage || h.row == 0 || !h.runIn() {
		return false
	}
	above := &t.rows[h.row-1]
	return above.running() && !endsClause(above.text)
}

// besideSibling reports whether the paragraph before or after the heading has the next number, as in a list.
func (t *text) besideSibling(h *heading) bool {
	isSibling := func(i int, step int16) bool {
		l, ok := readLabel(t.rows[i].text)
		return ok && l.path == h.plus(step) && l.word == h.word
	}
	if next := h.after(); next < len(t.rows) && isSibling(next, 1) {
		return true
	}
	return h.row > 0 && h.depth == 1 && isSibling(h.row-1, -1)
}

// titleScore weighs how much the words after the number are like a title.
func (t *text) titleScore(h *heading) int {
	switch {
	case h.title != "":
		return t.shapeScore(h) + wordingScore(h)
	case h.word: // "Appendix A" needs no title
		return 0
	}
	dots := int(h.depth) - 1 // the more of them, the less a bare number can be anything else
	return -9 + 3*min(dots, 2)
}

// shapeScore weighs the signs that the rest of the heading's first row is something other than words.
func (t *text) shapeScore(h *heading) int {
	if h.rest == "" {
		return 0
	}
	whole := &t.rows[h.row]
	rest := measure(h.rest)
	isDrawn := rest.letters == 0 || rest.drawn() && rest.letters < 4
	gapEndsTitle := rest.gaps == 1 && rest.widest <= widestPadding && h.runIn() && whole.indent < t.margin
	switch {
	case isDrawn, strings.Contains(h.rest, ". . . ."):
		return -8
	case h.depth == 1 && isEntry(h.rest):
		return -6
	case h.depth == 1 && containsAny(h.rest, " -> ", " <- "): // a step of an exchange
		return -4
	case rest.gaps > 0 && !whole.justified() && !gapEndsTitle: // columns
		return -4 - int(min(rest.gaps, 3))
	case rest.letters*2 < rest.ink, rest.symbols > 1: // code or figures
		return -2
	}
	return 0
}

// wordingScore weighs how a title begins and ends.
func wordingScore(h *heading) (score int) {
	words := h.title
	if h.runIn() {
		words = h.rest
	}
	d := dictionOf(h.title)
	switch {
	case words == "":
	case ascii.IsLower(words[0]) && readsOnFrom(&h.label, firstWord(words)):
		score -= 6
	case ascii.IsLower(words[0]):
		score--
	case h.runIn() && runInTitle(h.rest) == "":
		if h.depth == 1 { // "3.2" before a sentence is a clause that others cite; "3" is an item of a list
			score -= 2
		}
	case h.depth == 1 && d.words <= mostCustomaryWords && isCustomary(h.title):
		score += 4
	case d.titleCase():
		score += 2
	}
	if h.runIn() {
		return score
	}
	last := h.title[len(h.title)-1]
	endsAsItem := last == ',' || last == ';' || last == '.' && !d.titleCase()
	if endsAsItem || isSentence(h.title) {
		score -= 2
	}
	return score
}

// readsOnFrom reports whether a label and the word in lower case after it read as part of a sentence.
func readsOnFrom(l *label, word string) bool {
	isMention := l.word && l.punctuation != '-'      // "Section 3.3.5 presents"
	isQuantity := l.punctuation == 0 && l.depth == 1 // "8 octets"
	return isMention || isQuantity || isJoiner(word) || isVerb(word)
}

// isEntry reports whether s starts as an entry of a bibliography does: with an author, or a title in quotes.
func isEntry(s string) bool {
	startsWithInitial := len(s) > 3 && ascii.IsUpper(s[0]) && s[1:3] == ". "
	return startsWithInitial && strings.Contains(s, ",") || containsAny(s, `, "`, "., ")
}

// numberScore weighs the form of the number.
func numberScore(h *heading, earlier []heading) (score int) {
	mayBeMention := h.runIn() || h.depth > 1 && !h.annex || strings.HasPrefix(h.rest, `("`)
	switch {
	case h.word && mayBeMention: // a sentence that starts "Section 3.2"
		score -= 3
	case h.suffixed():
	case !h.word && h.fused(): // more often the name of a message
		score -= 3
	case h.word:
		score += 3
	case h.punctuation == ')': // an item of a list
		score -= 4
	case h.depth > 1 || strings.HasSuffix(h.number, ".0"):
		score += 2
	case h.punctuation == 0 && h.series != decimal: // the word "A" or "I"
		score -= 6
	case h.punctuation != '.':
		score -= 2
	}
	if h.glued {
		score--
	}
	if isCodeOrAddress(h, earlier) {
		score -= 6
	}
	return score
}

// isCodeOrAddress reports whether a number has a leading zero, or is greater than the sections have counted to.
func isCodeOrAddress(h *heading, earlier []heading) bool {
	const leastCode, lookback = 100, 8
	if len(h.number) > 1 && h.number[0] == '0' && ascii.IsDigit(h.number[1]) {
		return true
	}
	if h.parts[0] < leastCode {
		return false
	}
	isNeighbour := func(e heading) bool { return e.score > 0 && abs(int(h.parts[0]-e.parts[0])) <= 1 }
	return !slices.ContainsFunc(earlier[max(len(earlier)-lookback, 0):], isNeighbour)
}

// score weighs what the contents list says of a heading, and notes in h whether it is listed.
func (c *contents) score(h *heading) int {
	if !c.isNumbered() {
		return 0
	}
	name := gist(h.title)
	title, numbered := c.numbered[strings.TrimSuffix(h.number, ".0")]
	switch {
	case numbered && sameTitle(title, name):
		h.listed = true
		return 7
	case c.titles[name] && !h.runIn(): // under another number
		return 2
	case h.depth == 1 && !h.annex: // a list may stop above the deepest level, but has the top one
		return -3
	case numbered && !h.annex: // the number has another title
		return -1
	}
	return 0
}
