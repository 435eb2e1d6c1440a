package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// isProse reports whether a paragraph is sentences whose line breaks mean nothing.
func isProse(rows []row) bool {
	r := &rows[0]
	if r.text[0] == '|' {
		return isBarredNote(rows)
	}
	if isExchange(rows) {
		return false
	}
	if len(rows) > 1 {
		return !hasColumns(r, true) && (rows[1].indent <= r.indent || r.running()) && flows(rows)
	}
	if r.drawn() || hasColumns(r, false) {
		return false
	}
	return r.wordy() && r.symbols == 0 && (r.words > 1 || r.ink < 30) || r.words == 1 && r.ink < 8 && ascii.IsDigit(r.text[0]) ||
		r.letters*3 >= r.ink && dictionOf(r.text).english() && (r.symbols == 0 || endsClause(r.text))
}

// isExchange reports whether the rows start with what a client or a server sends, as in "C: QUIT".
func isExchange(rows []row) bool {
	s := strings.TrimLeft(strings.TrimPrefix(rows[0].text, "Example:"), " ")
	if !strings.HasPrefix(s, "C: ") && !strings.HasPrefix(s, "S: ") {
		return false
	}
	if len(rows) > 1 && (strings.HasPrefix(rows[1].text, "C: ") || strings.HasPrefix(rows[1].text, "S: ")) && !rows[0].running() {
		return true
	}
	described := ascii.IsUpper(s[3]) && len(s) > 4 && ascii.IsLower(s[4]) || len(rows) > 1 && rows[1].running() && dictionOf(rows[1].text).english() // a flag named C or S, and what it means
	return !described && !dictionOf(s).english()
}

// isHeaderExample reports whether the rows are header fields as a message has them: each
// one "Name: value", with one space. The fields of a registration form have two, or end in a stop.
func isHeaderExample(rows []row) bool {
	for i := range rows {
		name, value, found := strings.Cut(rows[i].text, ": ")
		isField := found && name != "" && ascii.IsUpper(name[0]) && span(name, isName) == len(name)
		if !isField || strings.HasPrefix(value, " ") || rows[i].last() == '.' || rows[i].indent != rows[0].indent {
			return false
		}
	}
	return len(rows) > 1
}

// hasColumns reports whether a row's gaps mean something.
func hasColumns(r *row, mayBePadded bool) bool {
	padded := mayBePadded && r.widest <= 4 && r.gaps == 1 && r.words >= 6
	return r.gaps > 0 && !r.justified() && !padded
}

// isBarredNote reports whether the rows are prose behind a margin bar.
func isBarredNote(rows []row) bool {
	var d diction
	for i := range rows {
		r := &rows[i]
		if r.text[0] != '|' || r.ink > 1 && (r.last() == '|' || r.gaps > 1 || r.drawn()) {
			return false
		}
		d.add(r.text)
	}
	return d.english() || len(rows) > 1 && rows[0].running()
}

// flows reports whether the rows were filled with words up to a right margin.
// It does not judge the gaps of the first row, which may follow a bullet or a term.
func flows(rows []row) bool {
	var (
		right, short, stray   int
		ink, letters, symbols int32
		words                 int32
	)
	for i := range rows {
		r := &rows[i]
		closes := i > 1 && i == len(rows)-1 && r.letters > 0 && r.last() == '.' && rows[i-1].running() // a formula ends the sentence
		if r.drawn() && !closes && (r.letters == 0 || r.words > 1 && !dictionOf(r.text).english()) || i > 1 && abs(r.indent-rows[1].indent) > 1 {
			return false
		}
		if i > 0 && hasColumns(r, true) { // a long paragraph may have a stray gap
			if stray++; stray*5 > len(rows) || r.widest > 8 || !dictionOf(r.text).english() {
				return false
			}
		}
		right, ink, letters, symbols, words = max(right, r.right), ink+r.ink, letters+r.letters, symbols+r.symbols, words+r.words
	}
	for i := 1; i < len(rows); i++ {
		if rows[i-1].right+1+len(firstWord(rows[i].text)) < min(max(right, 58), 72)-6 {
			short++
		}
	}
	if short == 0 && letters*10 >= ink*8 && symbols == 0 && int(words) >= 4*len(rows) && (endsClause(rows[len(rows)-1].text) || ascii.IsLower(rows[len(rows)-1].text[0])) {
		return true
	}
	return readsAsSentences(rows, short) && letters*5 >= ink*2 && symbols*12 <= ink
}

// readsAsSentences settles a doubtful paragraph by its words, given how many of its rows end early.
func readsAsSentences(rows []row, short int) bool {
	var d diction
	broken := 0 // rows that end in the middle of a sentence
	for i := range rows {
		if text := rows[i].text; strings.ContainsAny(text, "aeiou") {
			d.add(text)
		} else { // in capitals only
			d.add(strings.ToLower(text))
		}
		if i > 0 && (continuesSentence(&rows[i-1], &rows[i]) || isJoiner(lastWord(rows[i-1].text))) && rows[i-1].words >= 4 {
			broken++
		}
	}
	ends := endsClause(rows[len(rows)-1].text)
	switch {
	case len(rows) == 1:
		return true
	case short == 0:
		return d.english() || ends && d.words >= 3*len(rows) || d.joiners+d.verbs > 0 && (ends || broken > 0)
	}
	return d.english() && (short*3 < len(rows) && (ends || broken > 0) || ends && broken*2 >= len(rows)-1)
}

// itemAt returns the length and kind of the list item or definition that starts
// the rows. The length is 0 if there is none, or if its layout matters.
func itemAt(rows []row) (int, document.Kind) {
	if width := bulletWidth(rows[0].text); width > 0 {
		return listItemLength(rows, width), document.KindList
	}
	return definitionLength(rows), document.KindDefinition
}

func listItemLength(rows []row, width int) int {
	r := &rows[0]
	n := 1
	for n < len(rows) && !startsItem(&rows[n], &rows[n-1], r) {
		n++
	}
	words := measure(r.text[width:])
	words.right = r.right
	hasTerm := n > 1 && rows[1].indent > r.indent+width && words.gaps == 1
	if words.letters == 0 && words.strokes > 0 || words.drawn() || hasColumns(&words, n > 1) && !hasTerm {
		return 0
	}
	if n == 1 || flows(rows[:n]) || rows[1].indent >= r.indent+width && words.wordy() && isProse(rows[1:n]) && endsClause(rows[n-1].text) {
		return n
	}
	return 0
}

// startsItem reports whether row r starts an item after the one that row first started.
// A dash or a number may also start a line of a sentence.
func startsItem(r, above, first *row) bool {
	return bulletWidth(r.text) > 0 && (r.indent <= first.indent+1 || endsClause(above.text) || above.right+len(firstWord(r.text)) < 62)
}

// definitionLength takes a term that hangs to the left of its description, on its first line or above it.
func definitionLength(rows []row) int {
	r := &rows[0]
	n := 1
	for n < len(rows) && rows[n].indent > r.indent+1 {
		n++
	}
	term, description, parted := strings.Cut(r.text, "  ")
	// One of a run of short fields, as in a registration; a full line may start a paragraph instead.
	labelled := parted && r.widest == 2 && term[len(term)-1] == ':' && strings.Count(term, " ") < 5 && r.symbols == 0 &&
		(len(rows) == 1 || n > 1 || r.right < 60)
	if n > 2 && r.gaps == 0 && (r.ink <= 3 || !r.drawn()) && rows[1].running() && rows[1].right >= r.right+8 && isProse(rows[1:n]) {
		return n // the term may be any sign or formula
	}
	if r.drawn() || r.text[0] == '|' || r.gaps > 1 && !r.justified() || r.symbols > 1 {
		return 0
	}
	if n == 1 {
		if labelled || parted && len(rows) == 1 && isSentence(description) && !endsSentence(term) && r.gaps == 1 && r.doubles == 0 {
			return 1
		}
		return 0
	}
	termAbove := r.gaps == 0 && (r.symbols == 0 || r.words == 1 && isSentence(rows[1].text)) && isProse(rows[1:n]) && (n > 2 || endsSentence(rows[1].text) || r.last() == ':' && rows[1].wordy() || dictionOf(rows[1].text).english())
	if termAbove && (!r.running() || labelled) || flows(rows[:n]) {
		return n
	}
	return 0
}

// leadLength returns how many rows of sentences start a paragraph that goes on
// in another layout: a list, code, a diagram or more prose. It is 0 if none do.
func leadLength(rows []row) int {
	d := dictionOf(rows[0].text)
	for n := 1; n < len(rows); n++ {
		above, r := &rows[n-1], &rows[n]
		if above.drawn() || n > 1 && hasColumns(above, true) {
			return 0
		}
		short := above.right+1+len(firstWord(r.text)) < 58
		if endsClause(above.text) && (short || r.indent != above.indent && (n > 1 || r.indent < above.indent && !r.running()) || above.last() == ':' || r.drawn() || bulletWidth(r.text) > 0) {
			if d.english() && (n > 1 || above.last() == ':' || above.words >= 8) {
				return n
			}
			return 0
		}
		d.add(r.text)
	}
	return 0
}

// isTable reports whether artwork is rows of cells: ruled ones, or columns that line up.
func isTable(rows []row) bool {
	var rules, cells, columns int
	for i := range rows {
		switch r := &rows[i]; {
		case strings.Contains(r.text, "+-+-+"), strings.Contains(r.text, "->"), strings.Contains(r.text, "<-"):
			return false // the bits of a packet, or arrows
		case r.letters == 0 && r.strokes == r.ink && r.text[0] != '|' && r.ink > 3:
			rules++
		case r.text[0] == '|' && r.last() == '|' && r.indent == rows[0].indent && r.right == rows[0].right && strings.Count(r.text, "|") > 2:
			cells++
		case r.gaps > 0 && !r.drawn() && r.symbols == 0:
			columns++
		}
	}
	if cells > 0 {
		return cells >= 2 && rules >= 2 && cells+rules == len(rows)
	}
	headed := len(rows) > 2 && rows[0].gaps > 0 && rows[0].wordy() && rows[1].letters == 0 && rows[1].words > 1 // each column's name is underlined
	return rules > 0 && rules <= 3 && (columns >= 3 && columns*3 >= len(rows)*2 || headed && columns*2 >= len(rows))
}
