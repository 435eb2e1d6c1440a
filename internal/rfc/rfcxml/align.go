package rfcxml

import (
	"cmp"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

const (
	// maxProbe is the number of letters by which the start of a unit is known.
	maxProbe = 32
	// maxSlack is the number of letters that a formatter may put between two runs.
	maxSlack = 400
	// maxSkip is the number of rows that may lie between two units, as when the
	// first is known by its opening alone. It keeps the search linear.
	maxSkip = 150
)

// An aligner walks the rows of one section and its units together. It never
// moves past where the next unit starts, so one miss does not cause another.
type aligner struct {
	*page
	row, end int // the rows that are left
	cursor   int // the offset after the last letter that was matched
	starts   []start
	links    []locatedLink
	missed   []unit
}

// A start is a block whose first row is known.
type start struct {
	unit
	row int
}

// A locatedLink is a link with its position in the text.
type locatedLink struct {
	*link
	start, end document.Position
}

// probeOf returns the first letters of runs, as far as they are certain.
func probeOf(runs []run) (probe string) {
	for i, r := range runs {
		startsGuess := r.generated && i > 0 && !runs[i-1].generated
		if len(probe) >= maxProbe || startsGuess {
			break
		}
		probe += r.letters[:min(len(r.letters), maxProbe)]
	}
	return probe[:min(len(probe), maxProbe)]
}

func (a *aligner) align(u unit) {
	var first int
	switch u.form {
	case formWords:
		first = a.alignWords(u)
	case formVerbatim:
		first = a.alignVerbatim(u)
	case formTable:
		first = a.alignTable(u)
	case formEntry:
		first = a.seek(func(i int) bool { return strings.HasPrefix(a.rows[i].words(), u.lines[0]) })
		if first >= 0 {
			a.passRow(first)
		}
	}
	if first < 0 {
		a.missed = append(a.missed, u)
		return
	}
	n := len(a.starts)
	sharesRow := n > 0 && first == a.starts[n-1].row
	sharesTerm := n > 0 && first < a.row && a.joinsTerm(u, first)
	if sharesRow || sharesTerm {
		last := &a.starts[n-1]
		last.Paragraph = u.Paragraph
		last.Anchor = cmp.Or(last.Anchor, u.Anchor)
		last.term = u.term
		return
	}
	a.starts = append(a.starts, start{u, first})
}

// joinsTerm reports whether u is the description that follows the last block's term without a blank line.
func (a *aligner) joinsTerm(u unit, first int) bool {
	return a.starts[len(a.starts)-1].term && u.describes && u.Kind == document.KindDefinition && !u.term && !a.rows[first].apart
}

// seek returns the first row that is left and matches, or -1.
func (a *aligner) seek(matches func(row int) bool) int {
	for i := a.row; i < min(a.end, a.row+maxSkip); i++ {
		if matches(i) {
			return i
		}
	}
	return -1
}

func (a *aligner) passRow(i int) { a.row, a.cursor = i+1, a.offset(i+1) }

// alignWords returns the first row of a unit that flows, or -1.
func (a *aligner) alignWords(u unit) int {
	at := a.findWords(u, probeOf(u.runs))
	if at < 0 { // something unforeseen is printed after the first run
		at = a.findWords(u, probeOf(u.runs[:1]))
	}
	nextHasLetters := a.row < a.end && a.offset(a.row) < a.offset(a.row+1)
	if at < 0 && u.runs[0].generated && nextHasLetters { // the guess was wrong
		at = a.offset(a.row)
	}
	if at < 0 {
		return -1
	}
	a.cursor = at
	a.follow(u.runs)
	a.row = a.rowOf(max(a.cursor-1, at)) + 1
	return a.rowOf(at)
}

// findWords returns the offset of a probe that follows its term or opens a row, after a bullet "o" if need be.
func (a *aligner) findWords(u unit, probe string) (at int) {
	letters := a.letters[:a.offset(a.end)]
	stands := func(offset int) bool {
		at = offset
		return strings.HasPrefix(letters[offset:], probe)
	}
	if u.describes && stands(a.cursor) {
		return at
	}
	if a.seek(func(i int) bool {
		offset := a.offset(i)
		if offset == a.offset(i+1) { // the row has no letters
			return false
		}
		hasBullet := strings.HasPrefix(a.rows[i].words(), "o ")
		return stands(offset) || hasBullet && stands(offset+1)
	}) < 0 {
		return -1
	}
	return at
}

// follow moves the cursor over runs, and locates their links. A generated run must
// stand at the cursor; any other is certain to come, so it is looked for.
func (a *aligner) follow(runs []run) {
	letters := a.letters[:a.offset(a.end)]
	for _, r := range runs {
		slack := maxSlack
		if r.generated {
			slack = 0
		}
		skipped := strings.Index(letters[a.cursor:min(len(letters), a.cursor+len(r.letters)+slack)], r.letters)
		if skipped < 0 {
			continue
		}
		first := a.cursor + skipped
		a.cursor = first + len(r.letters)
		if r.link != nil {
			end := a.position(a.cursor - 1)
			end.Column++
			a.links = append(a.links, locatedLink{r.link, a.position(first), end})
		}
	}
}

// alignVerbatim returns the first row of code or artwork, or -1. Its lines are
// passed as long as they match.
func (a *aligner) alignVerbatim(u unit) int {
	opens := func(i int) bool {
		return a.rows[i].endsWith(u.lines[0]) || u.lines[0] == codeBegins && strings.Contains(a.rows[i].text, codeBegins)
	}
	first := a.row - 1 // on the row of its term
	followsTerm := u.describes && len(a.starts) > 0 && a.starts[len(a.starts)-1].term
	opensBelow := first+1 < a.end && opens(first+1)
	if !followsTerm || !opens(first) || opensBelow {
		first = a.seek(opens)
	}
	if first < 0 {
		return -1
	}
	a.passRow(first)
	for _, line := range u.lines[1:] {
		if i := a.seek(func(i int) bool { return i > a.row+2 || a.rows[i].endsWith(line) }); i >= 0 && i <= a.row+2 {
			a.passRow(i)
		}
	}
	return first
}

// alignTable returns the first row of a table, or -1.
func (a *aligner) alignTable(u unit) int {
	first := a.seek(func(i int) bool {
		rule := strings.TrimRight(a.rows[i].text, " ")
		return strings.HasSuffix(rule, "-+") || strings.HasSuffix(rule, "=+")
	})
	if first < 0 {
		return -1
	}
	last := first
	for last+1 < a.end && !a.rows[last+1].apart && strings.Count(a.rows[last+1].text, "|")+strings.Count(a.rows[last+1].text, "+") > 1 {
		last++
	}
	a.locateCells(u.runs, a.rows[first:last+1])
	a.passRow(last)
	return first
}

// locateCells locates the links of a table that print a section's number. Cells wrap,
// so a link is known by that number alone, and only if nothing else prints it.
func (a *aligner) locateCells(runs []run, rows []row) {
	links := map[string][]*link{}
	for _, r := range runs {
		if r.link.number != "" {
			links[r.link.number] = append(links[r.link.number], r.link)
		}
	}
	if len(links) == 0 {
		return
	}
	var found []locatedLink
	var numbers []string
	counts := map[string]int{}
	for _, r := range rows {
		for start := 0; start < len(r.text); {
			end := start
			for end < len(r.text) && (ascii.IsAlnum(r.text[end]) || r.text[end] == '.') {
				end++
			}
			if number := strings.TrimSuffix(r.text[start:end], "."); links[number] != nil {
				l := links[number][min(counts[number], len(links[number])-1)]
				found = append(found, locatedLink{l, document.Position{Line: r.line, Column: start}, document.Position{Line: r.line, Column: start + len(number)}})
				numbers = append(numbers, number)
				counts[number]++
			}
			start = end + 1
		}
	}
	for i, m := range found {
		if counts[numbers[i]] == len(links[numbers[i]]) {
			a.links = append(a.links, m)
		}
	}
}
