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

func measure(line string) row {
	if strings.IndexByte(line, '\t') >= 0 {
		line = expandTabs(line)
	}
	indent := 0
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	r := row{text: strings.TrimRight(line[indent:], " "), indent: indent, words: 1}
	s := r.text[:min(len(r.text), maxMeasured)]
	var sum, previous uint64
	for i, from := 0, 0; i < len(s); i++ {
		class := lanes[s[i]]
		if class&previous&spaceLane != 0 {
			run := span(s[i-1:], func(c byte) bool { return c == ' ' })
			r.addGap(int32(run), endsClause(s[from:i-1]))
			sum, i, from = sum+uint64(run-2)*spaceLane, i+run-2, i+run-1
		}
		sum, previous = sum+class, class
	}
	counted := func(lane uint64) int32 { return int32(sum / lane & maxMeasured) }
	columns := int32(len(s)) - counted(trailLane)
	r.letters, r.strokes, r.symbols = counted(letterLane), counted(strokeLane), counted(symbolLane)
	r.ink, r.right, r.words = columns-counted(spaceLane), indent+int(columns), r.words+counted(spaceLane)
	return r
}

// addGap counts a run of two spaces or more.
func (r *row) addGap(run int32, afterStop bool) {
	r.words, r.widest = r.words-run+1, max(r.widest, run)
	switch {
	case run > 4, run > 2 && !afterStop:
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
func (r *row) wordy() bool { return r.letters*10 >= r.ink*6 && r.symbols*12 <= r.ink }

// drawn reports whether the row is part of a diagram or of a table's rules.
func (r *row) drawn() bool {
	first := r.text[0]
	return r.strokes >= 3 && r.strokes*5 >= r.ink*2 || r.letters == 0 && r.strokes*2 > r.ink ||
		first == '|' && r.last() == '|' || strings.HasPrefix(r.text, "+-") || strings.HasPrefix(r.text, "+=")
}

// running reports whether the row looks like a full line of prose.
func (r *row) running() bool {
	return r.words >= 7 && r.right >= 54 && r.wordy() && (r.gaps == 0 || r.justified())
}

// justified reports whether the row's gaps may only pad it to the right margin.
func (r *row) justified() bool {
	return r.right >= 56 && r.widest <= 5 && (r.doubles >= 2 || r.widest <= 4 && r.gaps+r.doubles >= 3 && ascii.IsLower(r.last()))
}

// centred reports whether the row stands in the middle of a page 60 to 80 columns wide.
func (r *row) centred() bool {
	return r.indent >= 10 && r.indent+r.right >= 60 && r.indent+r.right <= 82
}

// underlines reports whether the row is a rule under the words of the row above.
func (r *row) underlines(above *row) bool {
	return !r.opens() && r.letters == 0 && r.ink >= 3 && above.letters > 0 && above.gaps <= 1 &&
		strings.Trim(r.text, "-=_~* ") == "" && r.indent >= above.indent-1 && abs(r.right-above.right) <= 3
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
	previous, blanks, newPage := 0, 1, false
	for n, line := range d.Content(d.All()) {
		newPage, previous = newPage || n > previous+1, n
		if document.IsBlank(line) {
			blanks++
			continue
		}
		r := measure(line)
		r.line, r.blanks, r.newPage = n, blanks, newPage
		if newPage {
			r.blanks = 1
		}
		t.rows, blanks, newPage = append(t.rows, r), 0, false
	}
	t.closeDoubleSpacing()
	t.margin = t.proseMargin()
	t.hangs = t.hangingTitles() >= 2
	return t
}

func (t *text) hangingTitles() (count int) {
	for i := 1; i+1 < len(t.rows); i++ {
		r, next := &t.rows[i], &t.rows[i+1]
		if r.indent < t.margin && r.opens() && r.wordy() && next.opens() && next.indent >= t.margin {
			count++
		}
	}
	return count
}

// closeDoubleSpacing forgets the blank line after each full line of a double-spaced text.
func (t *text) closeDoubleSpacing() {
	var spaced, tight int
	for i := 1; i < len(t.rows); i++ {
		if r := &t.rows[i]; ascii.IsLower(r.text[0]) && !r.newPage && t.rows[i-1].running() && !endsClause(t.rows[i-1].text) {
			if r.opens() {
				spaced++
			} else {
				tight++
			}
		}
	}
	if spaced < 5 || spaced*4 < tight {
		return
	}
	for i := 1; i < len(t.rows); i++ {
		above, r := &t.rows[i-1], &t.rows[i]
		if r.blanks != 1 || r.newPage || !above.running() {
			continue
		}
		if continuesSentence(above, r) || spaced > tight && r.indent <= above.indent && bulletWidth(r.text) == 0 && r.wordy() && !startsNumbered(r.text) {
			r.blanks = 0
		}
	}
}

// proseMargin returns the least indent at which a fair share of the prose stands.
func (t *text) proseMargin() int {
	var counts [24]int
	total := 0
	for i := 1; i < len(t.rows); i++ {
		if r := &t.rows[i]; r.indent < len(counts) && !r.opens() && ascii.IsLower(r.text[0]) && t.rows[i-1].running() {
			counts[r.indent]++
			total++
		}
	}
	seen := 0
	for indent, count := range counts {
		if seen += count; seen*7 > total && seen >= min(2, total) {
			return indent
		}
	}
	return 0
}

// paragraphEnd returns the index of the first row after i that opens a paragraph, looking no further than limit rows.
func (t *text) paragraphEnd(i, limit int) int {
	end := i + 1
	for end < len(t.rows) && end < i+limit && !t.rows[end].opens() {
		end++
	}
	return end
}
