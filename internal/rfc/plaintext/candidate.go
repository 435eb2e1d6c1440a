package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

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

// candidates returns each reading of a row as a numbered heading that is not hopeless.
func (t *text) candidates(c *contents) []heading {
	var found []heading
	for i := range t.rows {
		r := &t.rows[i]
		if first := r.text[0]; !ascii.IsDigit(first) && !ascii.IsUpper(first) || c.listed[i] {
			continue
		}
		l, ok := readLabel(r.text)
		if !ok || t.startsSentence(i, &l) {
			continue
		}
		h := heading{label: l, row: i, level: int(l.depth)}
		t.readTitle(&h, c)
		h.score = t.placeScore(&h, found) + t.titleScore(&h) + numberScore(&h, found) + c.score(&h)
		if h.score < hopeless || l.suffixed() && (h.runIn() || r.indent > t.margin) || h.depth == 1 && !h.word && !h.listed && t.endsAsEntry(i) {
			continue
		}
		found = append(withoutBareLabel(found, &h), h)
		if h.label, ok = l.asRoman(); ok {
			found = append(found, h)
		}
	}
	return found
}

// withoutBareLabel makes one heading of "APPENDIX A" and the "A. Title" right under it.
func withoutBareLabel(earlier []heading, h *heading) []heading {
	for n := len(earlier) - 1; n >= 0; n-- {
		bare := &earlier[n]
		if bare.end != h.row || bare.title != "" || !bare.word || bare.number != h.number || h.runIn() || h.word {
			break
		}
		h.word, h.annex, h.score, earlier = true, bare.annex, max(h.score, bare.score), earlier[:n]
		if n == 0 || earlier[n-1].row != bare.row {
			h.row = bare.row
		}
	}
	return earlier
}

// startsSentence reports whether what looks like a number is plainly a word of running text.
func (t *text) startsSentence(i int, l *label) bool {
	r := &t.rows[i]
	switch {
	case l.depth > 1 || l.mark != 0 || l.word:
	case l.series == decimal:
		if isMonth(firstWord(l.rest)) {
			return true
		}
	default: // the article, or the pronoun
		return i < 2*titlePageRows && (l.number != "I" || !dictionOf(l.rest).titleCase()) || r.running()
	}
	return !r.opens() && r.indent >= t.margin && t.margin > 0 && t.rows[i-1].running() && !startsNumbered(t.rows[i-1].text)
}

// readTitle sets the title and the rows of a heading. A title may wrap, stand
// under a label, be underlined, or run into its paragraph.
func (t *text) readTitle(h *heading, c *contents) {
	h.title, h.end = h.rest, h.row+1
	if h.rest == "" && h.end < len(t.rows) && t.rows[h.end].underlines(&t.rows[h.row]) {
		h.end++
	}
	if h.rest == "" && h.end < len(t.rows) && (h.word || h.depth > 1) && t.standsAsTitle(h.end, &h.label) {
		h.title, h.end = t.rows[h.end].text, h.end+1
	}
	for rows := 1; h.end < len(t.rows) && rows < 4 && t.wrapsTitle(h); rows++ {
		h.title, h.end = joinWrapped(h.title, t.rows[h.end].text), h.end+1
	}
	if h.end < len(t.rows) && t.rows[h.end].underlines(&t.rows[h.end-1]) {
		h.end++
	} else if t.runsOn(h) || h.end > h.row+1 && opensWithTitle(h.title) || isSentence(h.title) && c.numbered[h.number] == "" && t.rows[h.row].indent >= t.margin {
		h.title, h.end = leadingTitle(h.rest), h.row
	}
	if strings.Contains(h.title, "  ") {
		h.title = document.Squeeze(h.title)
	}
}

func (t *text) endsParagraph(end int) bool { return end == len(t.rows) || t.rows[end].opens() }

// standsAsTitle reports whether row i can be the title of a label on a row of its own.
func (t *text) standsAsTitle(i int, above *label) bool {
	r := &t.rows[i]
	if l, ok := readLabel(r.text); ok && (l.word || startsNumbered(r.text) && (l.series == decimal || l.depth == 1 || l.parts[0] == above.parts[0])) {
		return false // a heading itself, and not a name such as "X.25"
	}
	end := t.paragraphEnd(i, 4)
	return end-i < 4 && r.wordy() && !ascii.IsLower(r.text[0]) && r.gaps == 0 &&
		(!endsClause(t.rows[end-1].text) || end == i+1 && above.annex && r.last() == '.' && dictionOf(r.text).titleCase())
}

// wrapsTitle reports whether the row after the heading's rows goes on with its title.
func (t *text) wrapsTitle(h *heading) bool {
	above, r := &t.rows[h.end-1], &t.rows[h.end]
	if r.opens() || h.title == "" || r.drawn() || r.gaps > 0 || r.letters == 0 && r.words > 1 || startsNumbered(r.text) && r.indent <= above.indent+3 {
		return false
	}
	end := t.paragraphEnd(h.end, 4)
	if end-h.end > 3 {
		return false
	}
	full := above.right+1+len(firstWord(r.text)) > 60 || isJoiner(lastWord(above.text)) || above.centred() && r.centred()
	whole := h.title
	for i := h.end; i < end; i++ {
		whole += " " + t.rows[i].text
	}
	aligned := r.indent != t.margin && r.indent == above.right-len(h.rest) && above.right >= 40 && !endsClause(whole)
	return aligned || full && !isSentence(whole) && (end-h.end == 1 || !endsClause(whole) || dictionOf(whole).titleCase())
}

func joinWrapped(first, second string) string {
	if n := len(first); n > 1 && (first[n-1] == '-' || first[n-1] == '/') && ascii.IsAlnum(first[n-2]) {
		return first + second
	}
	return first + " " + second
}

// runsOn reports whether the heading's last row is a line of the paragraph under it.
func (t *text) runsOn(h *heading) bool {
	if h.end == len(t.rows) {
		return false
	}
	above, r := &t.rows[h.end-1], &t.rows[h.end]
	if r.opens() {
		return r.newPage && above.running() && continuesSentence(above, r) && (h.end > h.row+1 || dictionOf(above.text).verbs > 0)
	}
	if startsNumbered(r.text) || h.title == "" {
		return false
	}
	return above.right+1+len(firstWord(r.text)) > 60 && (!dictionOf(h.title).titleCase() || strings.Contains(h.title, ".  ")) ||
		continuesSentence(above, r) && r.wordy() && above.words > 5
}

// opensWithTitle reports whether s is a title, a gap, and the start of a sentence.
func opensWithTitle(s string) bool {
	title, rest, _ := strings.Cut(s, "  ")
	rest = strings.TrimSpace(rest)
	d := dictionOf(rest)
	return d.verbs > 0 && !ascii.IsLower(rest[0]) && !d.titleCase() && runInTitle(s) == title
}

func isSentence(s string) bool {
	d := dictionOf(s)
	return endsClause(s) && finalStop(s) != '?' && !d.titleCase() && (d.verbs > 0 && d.words >= 4 || d.words >= 9)
}

// leadingTitle returns the title at the start of a paragraph, or else its first words.
func leadingTitle(s string) string {
	const most = 8
	if title := runInTitle(s); title != "" {
		return title
	}
	words := strings.Fields(s)
	if len(words) <= most && endsClause(s) {
		return s
	}
	return strings.TrimRight(strings.Join(words[:min(len(words), most)], " "), ",;:.") + "..."
}

// runInTitle returns the words before the first stop of s, if they read as a title.
func runInTitle(s string) string {
	end := len(s)
	for _, stop := range []string{". ", ": ", " - ", " -- ", "  "} {
		if at := strings.Index(s[:end], stop); at > 0 {
			end = at
		}
	}
	if d := dictionOf(s[:end]); end == len(s) || d.verbs > 0 && d.words > 2 || d.words > 8 || d.words > 4 && !d.titleCase() {
		return ""
	}
	return s[:end]
}

// titlePageRows is how many rows a header and title usually take.
const titlePageRows = 12

// hopeless is the score below which no place in a sequence makes up for a candidate's looks.
const hopeless = -6

// placeScore weighs where a heading stands on the page.
func (t *text) placeScore(h *heading, earlier []heading) (score int) {
	r := &t.rows[h.row]
	underHeading := len(earlier) > 0 && earlier[len(earlier)-1].end == h.row && earlier[len(earlier)-1].depth < h.depth
	switch {
	case r.indent < t.margin:
		score += 4
	case r.centred() && h.row < titlePageRows && h.final() > 1: // "Part II" in the document's title
		score -= 6
	case r.indent >= rightColumn:
		score -= 9
	case t.hangs && h.depth == 1 && !h.annex && !r.centred():
		score -= 5
	}
	if !r.opens() && !underHeading || r.newPage && h.row > 0 && h.runIn() && t.rows[h.row-1].running() && !endsClause(t.rows[h.row-1].text) {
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
	switch {
	case h.depth > 1 && h.runIn(), !t.besideSibling(h):
	case h.depth > 1:
		score -= 2
	default:
		score -= 4
	}
	return score
}

// besideSibling reports whether the paragraph before or after the heading has the next number, as in a list.
func (t *text) besideSibling(h *heading) bool {
	isSibling := func(i int, step int16) bool {
		l, ok := readLabel(t.rows[i].text)
		return ok && l.path == h.plus(step) && l.word == h.word
	}
	if next := max(h.end, h.row+1); next < len(t.rows) && isSibling(next, 1) {
		return true
	}
	return h.row > 0 && h.depth == 1 && isSibling(h.row-1, -1)
}

// titleScore weighs how much the words after the number are like a title.
func (t *text) titleScore(h *heading) (score int) {
	if h.title == "" {
		if h.word {
			return 0
		}
		return -9 + 3*min(int(h.depth)-1, 2)
	}
	words := h.title
	if h.runIn() {
		words = h.rest
	}
	r, d := measure(h.rest), dictionOf(h.title)
	gapEndsTitle := r.gaps == 1 && r.widest <= 4 && h.runIn() && t.rows[h.row].indent < t.margin
	switch {
	case h.rest == "":
	case r.letters == 0, r.drawn() && r.letters < 4, strings.Contains(h.rest, ". . . ."):
		score -= 8
	case h.depth == 1 && isEntry(h.rest):
		score -= 6
	case h.depth == 1 && (strings.Contains(h.rest, " -> ") || strings.Contains(h.rest, " <- ")): // a step of an exchange
		score -= 4
	case r.gaps > 0 && !t.rows[h.row].justified() && !gapEndsTitle:
		score -= 4 + int(min(r.gaps, 3))
	case r.letters*2 < r.ink || r.symbols > 1:
		score -= 2
	}
	switch {
	case words == "":
	case ascii.IsLower(words[0]) && (h.word && h.mark != '-' || h.mark == 0 && h.depth == 1 || isJoiner(firstWord(words)) || isVerb(firstWord(words))):
		score -= 6
	case ascii.IsLower(words[0]):
		score--
	case h.runIn() && runInTitle(h.rest) == "":
		if h.depth == 1 { // "3.2" before a sentence is a clause that others cite; "3" is an item of a list
			score -= 2
		}
	case h.depth == 1 && d.words <= 4 && isCustomary(h.title):
		score += 4
	case d.titleCase():
		score += 2
	}
	if c := h.title[len(h.title)-1]; !h.runIn() && (c == ',' || c == ';' || c == '.' && !d.titleCase() || isSentence(h.title)) {
		score -= 2
	}
	return score
}

// isEntry reports whether s starts as an entry of a bibliography does: with an author, or a title in quotes.
func isEntry(s string) bool {
	initial := len(s) > 3 && ascii.IsUpper(s[0]) && s[1] == '.' && s[2] == ' ' && strings.Contains(s, ",")
	return initial || strings.Contains(s, `, "`) || strings.Contains(s, "., ")
}

// endsAsEntry reports whether the paragraph at row i is a few lines that end in a date, as an entry of a bibliography is.
func (t *text) endsAsEntry(i int) bool {
	end := t.paragraphEnd(i, 6)
	text, stopped := strings.CutSuffix(t.rows[end-1].text, ".")
	return end > i+1 && t.endsParagraph(end) && stopped && endsWithYear(strings.TrimSuffix(text, ")"))
}

// numberScore weighs the form of the number.
func numberScore(h *heading, earlier []heading) (score int) {
	switch {
	case h.word && (h.runIn() || h.depth > 1 && !h.annex || strings.HasPrefix(h.rest, `("`)):
		score -= 3
	case h.suffixed():
	case !h.word && h.fused(): // more often the name of a message
		score -= 3
	case h.word:
		score += 3
	case h.mark == ')':
		score -= 4
	case h.depth > 1 || strings.HasSuffix(h.number, ".0"):
		score += 2
	case h.mark == 0 && h.series != decimal:
		score -= 6
	case h.mark != '.':
		score -= 2
	}
	if h.glued {
		score--
	}
	counted := slices.ContainsFunc(earlier[max(len(earlier)-8, 0):], func(e heading) bool { // the sections themselves have got this far
		return e.score > 0 && e.parts[0] >= 99 && abs(int(h.parts[0]-e.parts[0])) <= 1
	})
	if len(h.number) > 1 && h.number[0] == '0' && ascii.IsDigit(h.number[1]) || h.parts[0] >= 100 && !counted { // a code, or an address
		score -= 6
	}
	return score
}

// score weighs what the contents list says of a heading.
func (c *contents) score(h *heading) int {
	if len(c.numbered) < 3 {
		return 0
	}
	name := gist(h.title)
	title, numbered := c.numbered[strings.TrimSuffix(h.number, ".0")]
	switch {
	case numbered && sameTitle(title, name):
		h.listed = true
		return 7
	case c.titles[name] && !h.runIn():
		return 2
	case h.depth == 1 && !h.annex:
		return -3
	case numbered && !h.annex:
		return -1
	}
	return 0
}
