package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

const (
	maxTitleRows  = 4
	maxTitleWords = 8  // of a title that is taken from the start of a paragraph
	fullTitle     = 60 // a heading's row is full if the next word would have ended beyond this column
)

// readTitle sets the title and the rows of a heading. A title may wrap, stand
// under a label, be underlined, or run into its paragraph.
func (t *text) readTitle(h *heading, c *contents) {
	h.title = h.rest
	h.end = h.row + 1
	if h.rest == "" {
		t.readTitleBelow(h)
	}
	for rows := 1; rows < maxTitleRows && h.end < len(t.rows) && t.wrapsTitle(h); rows++ {
		t.extendTitle(h)
	}
	if t.isUnderline(h.end) {
		h.end++
	} else if t.isRunIn(h, c) {
		h.title = leadingTitle(h.rest)
		h.end = h.row
	}
	if strings.Contains(h.title, "  ") {
		h.title = document.Squeeze(h.title)
	}
}

// readTitleBelow finds the title of a label that has a row to itself.
func (t *text) readTitleBelow(h *heading) {
	if t.isUnderline(h.end) {
		h.end++
	}
	isPlainlyLabel := h.word || h.depth > 1 // a lone "3" may be any number
	if isPlainlyLabel && h.end < len(t.rows) && t.standsAsTitle(h.end, &h.label) {
		h.title = t.rows[h.end].text
		h.end++
	}
}

// extendTitle adds the next row to the heading.
func (t *text) extendTitle(h *heading) {
	h.title = joinWrapped(h.title, t.rows[h.end].text)
	h.end++
}

// isUnderline reports whether there is a row i, and it underlines the row above.
func (t *text) isUnderline(i int) bool {
	return i < len(t.rows) && t.rows[i].underlines(&t.rows[i-1])
}

// isRunIn reports whether what was read as a title is the start of a paragraph.
func (t *text) isRunIn(h *heading, c *contents) bool {
	wraps := h.end > h.row+1
	if t.runsOn(h) || wraps && opensWithTitle(h.title) {
		return true
	}
	// A sentence is a title only if the contents list has its number, or it stands left of the prose.
	return isSentence(h.title) && c.numbered[h.number] == "" && t.rows[h.row].indent >= t.margin
}

// standsAsTitle reports whether row i can be the title of a label on a row of its own.
func (t *text) standsAsTitle(i int, above *label) bool {
	r := &t.rows[i]
	if l, ok := readLabel(r.text); ok {
		isName := l.series != decimal && l.depth != 1 && l.parts[0] != above.parts[0] // such as "X.25"
		if l.word || startsNumbered(r.text) && !isName {
			return false // a heading itself
		}
	}
	end := t.paragraphEnd(i, maxTitleRows)
	isShort := end-i < maxTitleRows
	if !isShort || !r.wordy() || ascii.IsLower(r.text[0]) || r.gaps > 0 {
		return false
	}
	if !endsClause(t.rows[end-1].text) {
		return true
	}
	// The title of an appendix may end in a stop, if it is one line in capitals.
	return above.annex && end == i+1 && r.last() == '.' && dictionOf(r.text).titleCase()
}

// wrapsTitle reports whether the row after the heading's rows goes on with its title.
func (t *text) wrapsTitle(h *heading) bool {
	const shortestWrapped = 40 // the column that a title reaches before it wraps under itself
	above, r := &t.rows[h.end-1], &t.rows[h.end]
	if r.opens() || h.title == "" {
		return false
	}
	isFigure := r.drawn() || r.gaps > 0 || r.letters == 0 && r.words > 1
	isNextHeading := r.indent <= above.indent+3 && startsNumbered(r.text)
	if isFigure || isNextHeading {
		return false
	}
	end := t.paragraphEnd(h.end, maxTitleRows)
	rowsLeft := end - h.end
	if rowsLeft >= maxTitleRows {
		return false
	}
	whole := h.title
	for i := h.end; i < end; i++ {
		whole += " " + t.rows[i].text
	}
	isUnderTitle := r.indent != t.margin && r.indent == above.right-len(h.rest)
	if isUnderTitle && above.right >= shortestWrapped && !endsClause(whole) {
		return true
	}
	areCentred := above.centred() && r.centred()
	hadToWrap := above.rightWith(r) > fullTitle || isJoiner(lastWord(above.text)) || areCentred
	if !hadToWrap || isSentence(whole) {
		return false
	}
	return rowsLeft == 1 || !endsClause(whole) || dictionOf(whole).titleCase()
}

// joinWrapped joins two lines with a space, unless the first was broken after a word's hyphen or slash.
func joinWrapped(first, second string) string {
	n := len(first)
	breaksWord := n > 1 && (first[n-1] == '-' || first[n-1] == '/') && ascii.IsAlnum(first[n-2])
	if breaksWord {
		return first + second
	}
	return first + " " + second
}

// runsOn reports whether the heading's last row is a line of the paragraph under it.
func (t *text) runsOn(h *heading) bool {
	const fewestWords = 6 // of a line that is broken in the middle of a sentence
	if h.end == len(t.rows) {
		return false
	}
	above, r := &t.rows[h.end-1], &t.rows[h.end]
	if r.opens() {
		crossesPage := r.newPage && above.running() && continuesSentence(above, r)
		wraps := h.end > h.row+1
		return crossesPage && (wraps || dictionOf(above.text).verbs > 0)
	}
	if startsNumbered(r.text) || h.title == "" {
		return false
	}
	if above.rightWith(r) > fullTitle {
		holdsProse := !dictionOf(h.title).titleCase() || strings.Contains(h.title, ".  ")
		if holdsProse {
			return true
		}
	}
	return continuesSentence(above, r) && r.wordy() && above.words >= fewestWords
}

// opensWithTitle reports whether s is a title, a gap, and the start of a sentence.
func opensWithTitle(s string) bool {
	title, rest, _ := strings.Cut(s, "  ")
	rest = strings.TrimSpace(rest)
	d := dictionOf(rest)
	startsSentence := d.verbs > 0 && !ascii.IsLower(rest[0]) && !d.titleCase()
	return startsSentence && runInTitle(s) == title
}

// isSentence reports whether s reads as a statement. A question may well be a title.
func isSentence(s string) bool {
	const fewestWithVerb = 4
	if !endsClause(s) || finalStop(s) == '?' {
		return false
	}
	d := dictionOf(s)
	isLongEnough := d.words > maxTitleWords || d.verbs > 0 && d.words >= fewestWithVerb
	return isLongEnough && !d.titleCase()
}

// leadingTitle returns the title at the start of a paragraph, or else its first words.
func leadingTitle(s string) string {
	if title := runInTitle(s); title != "" {
		return title
	}
	words := strings.Fields(s)
	if len(words) <= maxTitleWords && endsClause(s) {
		return s
	}
	start := strings.Join(words[:min(len(words), maxTitleWords)], " ")
	return strings.TrimRight(start, ",;:.") + "..."
}

// runInTitle returns the words before the first stop of s, if they read as a title.
func runInTitle(s string) string {
	const mostWithVerb, mostInLowerCase = 2, 4
	end := len(s)
	for _, stop := range []string{". ", ": ", " - ", " -- ", "  "} {
		if at := strings.Index(s[:end], stop); at > 0 {
			end = at
		}
	}
	if end == len(s) {
		return ""
	}
	switch d := dictionOf(s[:end]); {
	case d.words > maxTitleWords,
		d.words > mostWithVerb && d.verbs > 0,
		d.words > mostInLowerCase && !d.titleCase():
		return ""
	}
	return s[:end]
}
