package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// isProse reports whether a paragraph is sentences whose line breaks mean nothing.
func isProse(rows []row) bool {
	r := &rows[0]
	switch {
	case r.text[0] == '|':
		return isBarredNote(rows)
	case isExchange(rows):
		return false
	case len(rows) == 1:
		return isProseLine(r)
	}
	isUnderTerm := rows[1].indent > r.indent && !r.running()
	return !hasColumns(r, true) && !isUnderTerm && flows(rows)
}

// isProseLine reports whether a paragraph of one row is words, and not a figure or a value.
func isProseLine(r *row) bool {
	const longestWord, longestNumber = 29, 7
	if r.drawn() || hasColumns(r, false) {
		return false
	}
	isWords := r.wordy() && r.symbols == 0 && (r.words > 1 || r.ink <= longestWord)
	isNumber := r.words == 1 && r.ink <= longestNumber && ascii.IsDigit(r.text[0])
	if isWords || isNumber {
		return true
	}
	// A sentence may be up to two thirds figures and signs.
	return r.letters*3 >= r.ink && dictionOf(r.text).english() && (r.symbols == 0 || endsClause(r.text))
}

// isExchange reports whether the rows start with what a client or a server sends, as in "C: QUIT".
func isExchange(rows []row) bool {
	s := strings.TrimLeft(strings.TrimPrefix(rows[0].text, "Example:"), " ")
	if !startsWithSpeaker(s) {
		return false
	}
	if len(rows) > 1 && startsWithSpeaker(rows[1].text) && !rows[0].running() {
		return true
	}
	// Otherwise it may be a flag named C or S, and what it means.
	said := s[len("C: "):]
	startsSentence := len(said) > 1 && ascii.IsUpper(said[0]) && ascii.IsLower(said[1])
	goesOnAsProse := len(rows) > 1 && rows[1].running() && dictionOf(rows[1].text).english()
	return !startsSentence && !goesOnAsProse && !dictionOf(s).english()
}

func startsWithSpeaker(s string) bool {
	return strings.HasPrefix(s, "C: ") || strings.HasPrefix(s, "S: ")
}

// isHeaderExample reports whether the rows are header fields as a message has them: each
// one "Name: value", with one space. The fields of a registration form have two, or end in a stop.
func isHeaderExample(rows []row) bool {
	for i := range rows {
		name, value, found := strings.Cut(rows[i].text, ": ")
		isField := found && name != "" && ascii.IsUpper(name[0]) && span(name, isName) == len(name)
		isOfForm := strings.HasPrefix(value, " ") || rows[i].last() == '.'
		if !isField || isOfForm || rows[i].indent != rows[0].indent {
			return false
		}
	}
	return len(rows) > 1
}

// hasColumns reports whether a row's gaps mean something. In a paragraph that may be padded, one narrow gap does not.
func hasColumns(r *row, mayBePadded bool) bool {
	const fewestWords = 6
	padded := mayBePadded && r.gaps == 1 && r.widest <= widestPadding && r.words >= fewestWords
	return r.gapped() && !padded
}

// isBarredNote reports whether the rows are prose behind a margin bar.
func isBarredNote(rows []row) bool {
	var d diction
	for i := range rows {
		r := &rows[i]
		isBarAlone := r.ink <= 1
		isCells := r.last() == '|' || r.gaps > 1 || r.drawn()
		if r.text[0] != '|' || isCells && !isBarAlone {
			return false
		}
		d.add(r.text)
	}
	return d.english() || len(rows) > 1 && rows[0].running()
}

// flows reports whether the rows were filled with words up to a right margin.
// It does not judge the gaps of the first row, which may follow a bullet or a term.
func flows(rows []row) bool {
	const wordsPerRow = 4
	if keepsLayout(rows) {
		return false
	}
	var ink, letters, symbols, words int32
	for i := range rows {
		r := &rows[i]
		ink += r.ink
		letters += r.letters
		symbols += r.symbols
		words += r.words
	}
	short := shortRows(rows)
	last := rows[len(rows)-1].text
	isOnlyWords := letters*10 >= ink*8 && symbols == 0 && int(words) >= wordsPerRow*len(rows)
	endsAsProse := endsClause(last) || ascii.IsLower(last[0])
	if short == 0 && isOnlyWords && endsAsProse {
		return true
	}
	mayBeWords := letters*5 >= ink*2 && symbols*inkPerSymbol <= ink
	return mayBeWords && readsAsSentences(rows, short)
}

// keepsLayout reports whether the rows have a drawing, uneven indents or columns.
func keepsLayout(rows []row) bool {
	const rowsPerStray, widestStray = 5, 8 // a long paragraph may have a stray gap
	strays := 0
	for i := range rows {
		r := &rows[i]
		if r.drawn() && !isDrawnProse(rows, i) {
			return true
		}
		if i > 1 && abs(r.indent-rows[1].indent) > 1 {
			return true
		}
		if i > 0 && hasColumns(r, true) {
			strays++
			if strays*rowsPerStray > len(rows) || r.widest > widestStray || !dictionOf(r.text).english() {
				return true
			}
		}
	}
	return false
}

// isDrawnProse reports whether row i, though full of strokes, is a line of a sentence.
func isDrawnProse(rows []row, i int) bool {
	r := &rows[i]
	if r.letters == 0 {
		return false
	}
	isClosingFormula := i > 1 && i == len(rows)-1 && r.last() == '.' && rows[i-1].running()
	return isClosingFormula || r.words <= 1 || dictionOf(r.text).english()
}

// shortRows returns how many rows end though the next word would easily have fitted.
func shortRows(rows []row) (short int) {
	const narrowest, widest, slack = 58, 72, 6 // of right margins
	right := 0
	for i := range rows {
		right = max(right, rows[i].right)
	}
	margin := min(max(right, narrowest), widest)
	for i := 1; i < len(rows); i++ {
		count(&short, rows[i-1].rightWith(&rows[i]) < margin-slack)
	}
	return short
}

// readsAsSentences settles a doubtful paragraph by its words, given how many of its rows end early.
func readsAsSentences(rows []row, short int) bool {
	const wordsPerRow = 3
	if len(rows) == 1 {
		return true
	}
	var d diction
	broken := 0 // rows that end in the middle of a sentence
	for i := range rows {
		if text := rows[i].text; strings.ContainsAny(text, "aeiou") {
			d.add(text)
		} else { // in capitals only
			d.add(strings.ToLower(text))
		}
		count(&broken, i > 0 && breaksSentence(&rows[i-1], &rows[i]))
	}
	ends := endsClause(rows[len(rows)-1].text)
	hasSentence := ends || broken > 0
	if short == 0 {
		isWordy := d.words >= wordsPerRow*len(rows)
		isBound := d.joiners+d.verbs > 0
		return d.english() || ends && isWordy || isBound && hasSentence
	}
	fewAreShort := short*3 < len(rows)
	halfAreBroken := broken*2 >= len(rows)-1
	return d.english() && (fewAreShort && hasSentence || ends && halfAreBroken)
}

// breaksSentence reports whether the break between two rows falls inside a sentence.
func breaksSentence(above, r *row) bool {
	const fewestWords = 4
	return above.words >= fewestWords && (continuesSentence(above, r) || isJoiner(lastWord(above.text)))
}

// itemAt returns the length and kind of the list item or definition that starts
// the rows. The length is 0 if there is none, or if its layout matters.
func itemAt(rows []row) (int, document.Kind) {
	if width := bulletWidth(rows[0].text); width > 0 {
		return listItemLength(rows, width), document.KindList
	}
	return definitionLength(rows), document.KindDefinition
}

// listItemLength takes an item whose bullet has the given width.
func listItemLength(rows []row, width int) int {
	r := &rows[0]
	n := 1
	for n < len(rows) && !startsItem(&rows[n], &rows[n-1], r) {
		n++
	}
	words := measure(r.text[width:])
	words.right = r.right
	isDrawn := words.letters == 0 && words.strokes > 0 || words.drawn()
	hasTerm := n > 1 && rows[1].indent > r.indent+width && words.gaps == 1
	if isDrawn || hasColumns(&words, n > 1) && !hasTerm {
		return 0
	}
	if n == 1 || flows(rows[:n]) {
		return n
	}
	// The first row may be a short title, with prose under it.
	hangs := rows[1].indent >= r.indent+width
	if hangs && words.wordy() && isProse(rows[1:n]) && endsClause(rows[n-1].text) {
		return n
	}
	return 0
}

// startsItem reports whether row r starts an item after the one that row first started.
// A dash or a number may also start a line of a sentence.
func startsItem(r, above, first *row) bool {
	const fullWidth = 62
	if bulletWidth(r.text) == 0 {
		return false
	}
	isLevel := r.indent <= first.indent+1
	return isLevel || endsClause(above.text) || above.rightWith(r) <= fullWidth
}

// definitionLength takes a term that hangs to the left of its description, on its first line or above it.
func definitionLength(rows []row) int {
	r := &rows[0]
	n := 1
	for n < len(rows) && rows[n].indent > r.indent+1 {
		n++
	}
	if isTermAboveProse(rows[:n]) {
		return n
	}
	isCells := r.text[0] == '|' || r.gaps > 1 && !r.justified()
	if r.drawn() || isCells || r.symbols > 1 {
		return 0
	}
	// One of a run of short fields, as in a registration; a full line may start a paragraph instead.
	const fullWidth = 60
	mayStartParagraph := len(rows) > 1 && n == 1 && r.right >= fullWidth
	isField := isLabelled(r) && !mayStartParagraph
	if n == 1 {
		if isField || len(rows) == 1 && isTermBesideSentence(r) {
			return 1
		}
		return 0
	}
	mayBeTerm := isField || !r.running()
	if mayBeTerm && isTermAboveDescription(rows[:n]) || flows(rows[:n]) {
		return n
	}
	return 0
}

// isTermAboveProse reports whether a short row stands above full lines of prose. Such a term may be any sign or formula.
func isTermAboveProse(rows []row) bool {
	const longestSign, overhang = 3, 8
	term := &rows[0]
	if len(rows) < 3 || term.gaps > 0 || term.ink > longestSign && term.drawn() {
		return false
	}
	return rows[1].running() && rows[1].right >= term.right+overhang && isProse(rows[1:])
}

// isTermAboveDescription reports whether a row of words stands above prose, which may be one short line.
func isTermAboveDescription(rows []row) bool {
	term, below := &rows[0], &rows[1]
	if term.gaps > 0 {
		return false
	}
	isTerm := term.symbols == 0 || term.words == 1 && isSentence(below.text)
	if !isTerm || !isProse(rows[1:]) {
		return false
	}
	isAnnounced := term.last() == ':' && below.wordy()
	return len(rows) > 2 || endsSentence(below.text) || isAnnounced || dictionOf(below.text).english()
}

// isLabelled reports whether a row starts with a few words, a colon and two spaces.
func isLabelled(r *row) bool {
	const mostWords = 5
	if r.widest != 2 || r.symbols > 0 {
		return false
	}
	label, _, parted := strings.Cut(r.text, "  ")
	return parted && strings.HasSuffix(label, ":") && strings.Count(label, " ") < mostWords
}

// isTermBesideSentence reports whether a row is a term, one gap, and a sentence.
func isTermBesideSentence(r *row) bool {
	if r.gaps != 1 || r.doubles > 0 {
		return false
	}
	term, description, parted := strings.Cut(r.text, "  ")
	return parted && isSentence(description) && !endsSentence(term)
}

// leadLength returns how many rows of sentences start a paragraph that goes on
// in another layout: a list, code, a diagram or more prose. It is 0 if none do.
func leadLength(rows []row) int {
	const fewestWords = 8 // of a lead of one row without a colon
	d := dictionOf(rows[0].text)
	for n := 1; n < len(rows); n++ {
		above, r := &rows[n-1], &rows[n]
		if above.drawn() || n > 1 && hasColumns(above, true) {
			return 0
		}
		if endsClause(above.text) && changesLayout(above, r, n == 1) {
			isLead := n > 1 || above.last() == ':' || above.words >= fewestWords
			if isLead && d.english() {
				return n
			}
			return 0
		}
		d.add(r.text)
	}
	return 0
}

// changesLayout reports whether row r is not simply the next line of prose after a stop.
func changesLayout(above, r *row, aboveIsFirst bool) bool {
	const fullWidth = 58
	shifts := r.indent != above.indent
	if aboveIsFirst { // a first line may hang, or be set in
		shifts = r.indent < above.indent && !r.running()
	}
	endsEarly := above.rightWith(r) < fullWidth
	return endsEarly || shifts || above.last() == ':' || r.drawn() || bulletWidth(r.text) > 0
}

// isTable reports whether artwork is rows of cells: ruled ones, or columns that line up.
func isTable(rows []row) bool {
	const mostRules, fewestInColumns = 3, 3 // in a table without bars
	var rules, barred, inColumns int
	first := &rows[0]
	for i := range rows {
		r := &rows[i]
		isRule := r.letters == 0 && r.strokes == r.ink && r.text[0] != '|' && r.ink > 3
		spansTable := r.indent == first.indent && r.right == first.right
		switch {
		case containsAny(r.text, "+-+-+", "->", "<-"):
			return false // the bits of a packet, or arrows
		case isRule:
			rules++
		case spansTable && r.isBarred() && strings.Count(r.text, "|") > 2:
			barred++
		case r.gaps > 0 && !r.drawn() && r.symbols == 0:
			inColumns++
		}
	}
	if barred > 0 {
		return barred >= 2 && rules >= 2 && barred+rules == len(rows)
	}
	if rules == 0 || rules > mostRules {
		return false
	}
	if inColumns >= fewestInColumns && inColumns*3 >= len(rows)*2 {
		return true
	}
	// Half the rows will do if each column's name is underlined.
	hasNames := len(rows) > 2 && first.gaps > 0 && first.wordy()
	areUnderlined := hasNames && rows[1].letters == 0 && rows[1].words > 1
	return areUnderlined && inColumns*2 >= len(rows)
}
