package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
)

// titlePageRows is how many rows a header and title usually take.
const titlePageRows = 12

// A heading is rows that may open a section, with the evidence that they do.
type heading struct {
	label
	row, end int // its rows; end is row when the heading runs into its paragraph
	title    string
	key      string // the number that only the contents list gives it
	level    int    // the depth of its section
	score    int
	listed   bool // the contents list has it
	inStep   bool // its number is the one due
}

func (h *heading) runIn() bool { return h.end == h.row }

// after returns the first row that may be another heading.
func (h *heading) after() int { return max(h.end, h.row+1) }

// candidates returns each reading of a row as a numbered heading that is not hopeless.
func (t *text) candidates(c *contents) []heading {
	var found []heading
	for i := range t.rows {
		first := t.rows[i].text[0]
		mayBeNumbered := ascii.IsDigit(first) || ascii.IsUpper(first)
		if !mayBeNumbered || c.listed[i] {
			continue
		}
		l, ok := readLabel(t.rows[i].text)
		if !ok || t.isInSentence(i, &l) {
			continue
		}
		h := heading{label: l, row: i, level: int(l.depth)}
		t.readTitle(&h, c)
		h.score = t.positionScore(&h, found) + t.titleScore(&h) + numberScore(&h, found) + c.score(&h)
		if t.isHopeless(&h) {
			continue
		}
		found = withoutBareLabel(found, &h)
		found = append(found, h)
		if numeral, ok := l.asRoman(); ok {
			h.label = numeral
			found = append(found, h)
		}
	}
	return found
}

// isHopeless reports whether no support from a sequence could make a heading of a candidate.
func (t *text) isHopeless(h *heading) bool {
	const lowestScore = -6
	if h.score < lowestScore {
		return true
	}
	isLaidOutAsItem := h.runIn() || t.rows[h.row].indent > t.margin
	if h.suffixed() && isLaidOutAsItem {
		return true
	}
	mayNumberEntry := h.depth == 1 && !h.word && !h.listed
	return mayNumberEntry && t.endsAsEntry(h.row)
}

// withoutBareLabel makes one heading of "APPENDIX A" and the "A. Title" right under it.
// The label may have two candidates, as a letter and as a numeral.
func withoutBareLabel(earlier []heading, h *heading) []heading {
	for n := len(earlier) - 1; n >= 0; n-- {
		bare := &earlier[n]
		isBareAbove := bare.end == h.row && bare.title == "" && bare.word
		repeatsNumber := bare.number == h.number && !h.runIn() && !h.word
		if !isBareAbove || !repeatsNumber {
			break
		}
		h.word = true
		h.annex = bare.annex
		h.score = max(h.score, bare.score)
		earlier = earlier[:n]
		if n == 0 || earlier[n-1].row != bare.row {
			h.row = bare.row
		}
	}
	return earlier
}

// isInSentence reports whether what looks like a number at the start of row i is plainly a word of running text.
func (t *text) isInSentence(i int, l *label) bool {
	r := &t.rows[i]
	switch {
	case l.depth > 1 || l.punctuation != 0 || l.word:
	case l.series == decimal:
		if isMonth(firstWord(l.rest)) { // a date
			return true
		}
	default: // the article "A", or the pronoun "I"
		if r.running() {
			return true
		}
		mayBeInTitle := i < 2*titlePageRows
		return mayBeInTitle && (l.number != "I" || !dictionOf(l.rest).titleCase())
	}
	if r.opens() || t.margin == 0 || r.indent < t.margin {
		return false
	}
	above := &t.rows[i-1]
	return above.running() && !startsNumbered(above.text)
}

// endsAsEntry reports whether the paragraph at row i is a few lines that end in a date, as an entry of a bibliography is.
func (t *text) endsAsEntry(i int) bool {
	const mostRows = 6
	end := t.paragraphEnd(i, mostRows)
	if end == i+1 || !t.endsParagraph(end) {
		return false
	}
	text, stopped := strings.CutSuffix(t.rows[end-1].text, ".")
	return stopped && endsWithYear(strings.TrimSuffix(text, ")"))
}
