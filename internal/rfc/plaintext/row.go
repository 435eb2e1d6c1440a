package plaintext

import (
	"slices"
	"strings"
	"sync"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A row is a line that is neither blank nor furniture, with its measurements.
type row struct {
	text   string // without the space around it
	line   int
	indent int
	right  int // the column after its last character
	blanks int // blank lines above; 1 across a page break

	ink     int32 // characters other than space
	letters int32
	strokes int32 // characters that diagrams are drawn with
	symbols int32 // characters that are common in code and rare in prose
	words   int32
	gaps    int32 // runs of three spaces or more, as between columns
	widest  int32 // the longest run of spaces
	doubles int32 // runs of two spaces inside a sentence, as in justified text

	newPage bool
}

const (
	// widestPadding is the longest run of spaces that is usual after a stop, or in a justified line.
	widestPadding = 4
	// inkPerSymbol is how many characters prose has, at least, for each symbol.
	inkPerSymbol = 12
)

const laneBits = 12

// The classes of bytes. Each is a lane of one number, so that one sum counts them all.
const (
	letterLane = 1 << (laneBits * iota)
	strokeLane
	symbolLane
	trailLane // the later bytes of a character, which take no column
	spaceLane
)

var lanes = func() (table [256]uint64) {
	for c := range table {
		switch {
		case ascii.IsLetter(byte(c)), c >= 0xC3 && c != 0xE2: // 0xE2 leads punctuation, arrows and box drawing
			table[c] = letterLane
		case strings.IndexByte(`-+|_\/*=^~#<>`, byte(c)) >= 0:
			table[c] = strokeLane
		case c >= 0x80 && c < 0xC0:
			table[c] = trailLane
		case c == ' ':
			table[c] = spaceLane
		}
		if strings.IndexByte(`{}=|\$&^~`, byte(c)) >= 0 {
			table[c] += symbolLane
		}
	}
	return table
}()

// maxMeasured is how much of a line is measured. It keeps each count within its lane.
const maxMeasured = 1<<laneBits - 1

// measure is the parser's inner loop: it reads each byte of the text once. BenchmarkParse times it.
func measure(line string) row {
	if strings.IndexByte(line, '\t') >= 0 {
		line = expandTabs(line)
	}
	indent := ascii.SkipSpaces(line, 0)
	r := row{text: strings.TrimRight(line[indent:], " "), indent: indent, words: 1}
	s := r.text[:min(len(r.text), maxMeasured)]
	var sum, previous uint64
	from := 0 // where the text after the latest gap starts
	for i := 0; i < len(s); i++ {
		class := lanes[s[i]]
		isSecondSpace := class&previous&spaceLane != 0
		if isSecondSpace {
			run := ascii.SkipSpaces(s, i) - (i - 1)
			r.addGap(int32(run), endsClause(s[from:i-1]))
			skipped := run - 2
			sum += uint64(skipped) * spaceLane
			i += skipped
			from = i + 1
		}
		sum += class
		previous = class
	}
	counted := func(lane uint64) int32 { return int32(sum / lane & maxMeasured) }
	columns := int32(len(s)) - counted(trailLane)
	r.letters = counted(letterLane)
	r.strokes = counted(strokeLane)
	r.symbols = counted(symbolLane)
	r.ink = columns - counted(spaceLane)
	r.right = indent + int(columns)
	r.words += counted(spaceLane)
	return r
}

// addGap counts a run of two spaces or more.
func (r *row) addGap(run int32, afterStop bool) {
	r.words -= run - 1 // measure adds a word for every space
	r.widest = max(r.widest, run)
	switch {
	case run > widestPadding, run > 2 && !afterStop:
		r.gaps++
	case !afterStop:
		r.doubles++
	}
}

func expandTabs(line string) string {
	var b strings.Builder
	for i := range len(line) {
		if line[i] == '\t' {
			b.WriteString("        "[b.Len()%8:])
		} else {
			b.WriteByte(line[i])
		}
	}
	return b.String()
}

func (r *row) last() byte { return r.text[len(r.text)-1] }

// opens reports whether the row may start a paragraph.
func (r *row) opens() bool { return r.blanks > 0 }

// wordy reports whether the row is mostly letters.
func (r *row) wordy() bool { return r.letters*10 >= r.ink*6 && r.symbols*inkPerSymbol <= r.ink }

// rightWith returns the column where the row would end with the first word of the next.
func (r *row) rightWith(next *row) int { return r.right + 1 + len(firstWord(next.text)) }

// isBarred reports whether the row starts and ends with a bar, as a table's cells do.
func (r *row) isBarred() bool { return r.text[0] == '|' && r.last() == '|' }

// gapped reports whether the row has gaps that justifying does not explain.
func (r *row) gapped() bool { return r.gaps > 0 && !r.justified() }

// drawn reports whether the row is part of a diagram or of a table's rules.
func (r *row) drawn() bool {
	const fewestStrokes = 3
	hasManyStrokes := r.strokes >= fewestStrokes && r.strokes*5 >= r.ink*2
	isOnlySigns := r.letters == 0 && r.strokes*2 > r.ink
	startsAtCorner := strings.HasPrefix(r.text, "+-") || strings.HasPrefix(r.text, "+=")
	return hasManyStrokes || isOnlySigns || startsAtCorner || r.isBarred()
}

// running reports whether the row looks like a full line of prose.
func (r *row) running() bool {
	const fewestWords, leastRight = 7, 54
	return r.words >= fewestWords && r.right >= leastRight && r.wordy() && !r.gapped()
}

// justified reports whether the row's gaps may only pad it to the right margin.
func (r *row) justified() bool {
	const leastRight = 56
	if r.right < leastRight || r.widest > widestPadding+1 {
		return false
	}
	if r.doubles >= 2 { // columns are seldom two spaces apart
		return true
	}
	isEvenlyPadded := r.widest <= widestPadding && r.gaps+r.doubles >= 3
	return isEvenlyPadded && ascii.IsLower(r.last())
}

// centred reports whether the row stands in the middle of a page of a usual width.
func (r *row) centred() bool {
	const leastIndent, narrowestPage, widestPage = 10, 60, 82
	page := r.indent + r.right
	return r.indent >= leastIndent && page >= narrowestPage && page <= widestPage
}

// underlines reports whether the row is a rule under the words of the row above.
func (r *row) underlines(above *row) bool {
	const shortest, slack = 3, 3
	if r.opens() || r.letters > 0 || r.ink < shortest {
		return false
	}
	isUnderWords := above.letters > 0 && above.gaps <= 1 // more gaps are the headings of a table
	isAsWide := r.indent >= above.indent-1 && abs(r.right-above.right) <= slack
	return isUnderWords && isAsWide && strings.Trim(r.text, "-=_~* ") == ""
}

func anyRowContains(rows []row, parts ...string) bool {
	for i := range rows {
		if containsAny(rows[i].text, parts...) {
			return true
		}
	}
	return false
}

// A text is the rows of a document, with what they say of its layout as a whole.
type text struct {
	rows []row
	// margin is the indent of the outermost prose. Headings hang to the left of it, unless it is 0.
	margin int
	hangs  bool // some titles do stand to the left of the margin
}

// spareTexts keeps the rows of finished texts, which are most of what parsing would allocate.
var spareTexts = sync.Pool{New: func() any { return new(text) }}

// release gives up t and its rows for another text to use.
func (t *text) release() { spareTexts.Put(t) }

func newText(lines []string, furniture []document.Span) *text {
	t := spareTexts.Get().(*text)
	*t = text{rows: slices.Grow(t.rows[:0], len(lines))}
	d := document.Document{Lines: lines, Structure: document.Structure{Furniture: furniture}}
	previous := 0
	blanks := 1 // the first row opens a paragraph
	newPage := false
	for n, line := range d.Content(d.All()) {
		if n > previous+1 { // furniture was left out
			newPage = true
		}
		previous = n
		if document.IsBlank(line) {
			blanks++
			continue
		}
		r := measure(line)
		r.line = n
		r.blanks = blanks
		r.newPage = newPage
		if newPage {
			r.blanks = 1
		}
		t.rows = append(t.rows, r)
		blanks = 0
		newPage = false
	}
	t.closeDoubleSpacing()
	t.margin = t.proseMargin()
	t.hangs = t.hangingTitles() >= 2
	return t
}

// hangingTitles returns how many lines of words stand alone, left of the margin and of the text under them.
func (t *text) hangingTitles() (titles int) {
	for i := 1; i+1 < len(t.rows); i++ {
		r, next := &t.rows[i], &t.rows[i+1]
		hangs := r.indent < t.margin && next.indent >= t.margin
		count(&titles, hangs && r.opens() && next.opens() && r.wordy())
	}
	return titles
}

// closeDoubleSpacing forgets the blank line after each full line of a double-spaced text.
func (t *text) closeDoubleSpacing() {
	const fewestSpaced, tightPerSpaced = 5, 4
	var spaced, tight int // breaks inside a sentence, with a blank line and without
	for i := 1; i < len(t.rows); i++ {
		above, r := &t.rows[i-1], &t.rows[i]
		isInSentence := ascii.IsLower(r.text[0]) && above.running() && !endsClause(above.text)
		switch {
		case !isInSentence || r.newPage:
		case r.opens():
			spaced++
		default:
			tight++
		}
	}
	if spaced < fewestSpaced || spaced*tightPerSpaced < tight {
		return
	}
	mostlySpaced := spaced > tight // then one blank line parts no paragraphs, even after a stop
	for i := 1; i < len(t.rows); i++ {
		above, r := &t.rows[i-1], &t.rows[i]
		if r.blanks != 1 || r.newPage || !above.running() {
			continue
		}
		mayGoOn := r.indent <= above.indent && r.wordy() && bulletWidth(r.text) == 0 && !startsNumbered(r.text)
		if continuesSentence(above, r) || mostlySpaced && mayGoOn {
			r.blanks = 0
		}
	}
}

// proseMargin returns the least indent that over a seventh of the prose has, or is left of.
// It counts the later lines of paragraphs only, as a first line may be set in.
func (t *text) proseMargin() int {
	var byIndent [24]int
	total := 0
	for i := 1; i < len(t.rows); i++ {
		r := &t.rows[i]
		isLaterLine := !r.opens() && ascii.IsLower(r.text[0]) && t.rows[i-1].running()
		if isLaterLine && r.indent < len(byIndent) {
			byIndent[r.indent]++
			total++
		}
	}
	seen := 0
	for indent, lines := range byIndent {
		seen += lines
		if seen*7 > total && seen >= min(2, total) {
			return indent
		}
	}
	return 0
}

// endsParagraph reports whether a paragraph ends before row end.
func (t *text) endsParagraph(end int) bool { return end == len(t.rows) || t.rows[end].opens() }

// paragraphEnd returns the index of the first row after i that opens a paragraph, looking no further than limit rows.
func (t *text) paragraphEnd(i, limit int) int {
	end := i + 1
	for end < len(t.rows) && end < i+limit && !t.rows[end].opens() {
		end++
	}
	return end
}
