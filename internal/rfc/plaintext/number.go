package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
)

// A series is a way of counting at the top level.
type series uint8

const (
	decimal       series = iota // 1, 2, 3
	roman                       // I, II, III
	lettered                    // A, B, C
	appendixCount               // Appendix 1, Appendix II
)

// maxDepth is the most parts that a section number has.
const maxDepth = 9

// A path is a section number as values: "B.2" is lettered 2, 2. A final ".0" is left out.
type path struct {
	series series
	depth  uint8
	parts  [maxDepth]int16
}

func (p path) final() int16 { return p.parts[p.depth-1] }

// plus returns the number that lies the given count of siblings further on.
func (p path) plus(count int16) path {
	p.parts[p.depth-1] += count
	return p
}

func (p path) parent() path {
	p.depth--
	p.parts[p.depth] = 0
	return p
}

func (p path) before(q path) bool {
	return p.series < q.series || p.series == q.series && slices.Compare(p.parts[:p.depth], q.parts[:q.depth]) < 0
}

// A label is the start of a row, read as a section number.
type label struct {
	path
	number string // as printed, without a word before it or a final dot
	rest   string // what follows, without the punctuation between
	word   bool   // after a word such as "Appendix" or "Chapter"
	annex  bool   // that word names an appendix
	mark   byte   // the punctuation after the number, or 0
	glued  bool   // no space before the rest
}

var labelWords = []struct {
	word  string
	annex bool
}{{"Appendix", true}, {"Annex", true}, {"Attachment", true}, {"Section", false}, {"Chapter", false}, {"Part", false}}

func startsNumbered(s string) bool {
	l, ok := readLabel(s)
	return ok && (l.mark != 0 || l.depth > 1) && !l.word
}

// readLabel reads the section number that starts s, if there is one.
func readLabel(s string) (l label, ok bool) {
	if len(s) > 1 && ascii.IsLower(s[1]) || len(s) > 3 && ascii.IsUpper(s[3]) && ascii.IsUpper(s[1]) {
		s = l.cutWord(s)
	}
	end := l.readParts(s)
	if end == 0 {
		return l, false
	}
	l.number, s = s[:end], s[end:]
	if l.depth > 1 && l.final() == 0 {
		l.path = l.parent()
	}
	if s != "" && strings.IndexByte(".:)", s[0]) >= 0 {
		l.mark, s = s[0], s[1:]
	}
	if l.glued = s != "" && s[0] != ' '; l.glued {
		dashed := l.word && s[0] == '-'
		if !dashed && (len(s) < 3 || !ascii.IsLetter(s[0]) || !ascii.IsLetter(s[1]) || l.mark == 0 && (l.depth == 1 || !ascii.IsUpper(s[0]))) {
			return l, false
		}
	}
	l.rest = strings.TrimLeft(s, " ")
	if dash := span(l.rest, func(c byte) bool { return c == '-' || c == ':' }); dash > 0 && dash <= 3 && (l.word || strings.HasPrefix(l.rest[dash:], " ")) {
		l.mark, l.rest = '-', strings.TrimLeft(l.rest[dash:], " ")
	}
	if l.annex && l.series != lettered {
		l.series = appendixCount
	}
	return l, true
}

func (l *label) cutWord(s string) string {
	for _, w := range labelWords {
		if ascii.IsUpper(s[0]) && hasPrefixFold(s, w.word) && len(s) > len(w.word) && (s[len(w.word)] == ' ' || s[len(w.word)] == '-') {
			l.word, l.annex = true, w.annex
			return strings.TrimLeft(s[len(w.word):], " -")
		}
	}
	return s
}

// readParts sets the path from the number that starts s, and returns its length.
func (l *label) readParts(s string) int {
	end := span(s, ascii.IsUpper)
	switch {
	case end == 1:
		l.series, l.parts[0] = lettered, int16(s[0]-'A'+1)
	case end > 1:
		if l.series, l.parts[0] = roman, romanValue(s[:end]); l.parts[0] == 0 {
			return 0
		}
	default:
		if l.parts[0], end = readCount(s); end == 0 {
			return 0
		}
	}
	l.depth = 1
	if count, size := readCount(s[end:]); l.series == lettered && size > 0 && size <= 2 { // "A1"
		l.parts[1], l.depth, end = count, 2, end+size
	}
	if rest := s[end:]; l.series == decimal && len(rest) > 2 && ascii.IsLower(rest[0]) && rest[1] == '.' && isLetterPart(rest) { // "4a."
		l.parts[1], l.depth, end = int16(rest[0]-'a'+1), 2, end+1
	}
	for end+1 < len(s) && s[end] == '.' && l.depth < maxDepth {
		count, size := readCount(s[end+1:])
		if size == 0 && isLetterPart(s[end+1:]) && (l.series != lettered || romanValue(s[:1]) > 0) {
			count, size = int16(s[end+1]|0x20-'a'+1), 1
		}
		if size == 0 {
			break
		}
		l.parts[l.depth], l.depth, end = count, l.depth+1, end+1+size
	}
	return end
}

// isLetterPart reports whether s starts with the "B" of "IV.B". A late letter is a wildcard, as in "2.X.X".
func isLetterPart(s string) bool {
	return ascii.IsLetter(s[0]) && s[0]|0x20 < 'n' && (len(s) == 1 || s[1] == ' ' || s[1] == '.')
}

// fused reports whether the number has two parts and no dot between them, as "F1" and "4a" do.
func (l *label) fused() bool { return l.depth == 2 && !strings.Contains(l.number, ".") }

// suffixed reports whether the number is like "4a".
func (l *label) suffixed() bool { return l.series == decimal && l.fused() }

func readCount(s string) (count int16, size int) {
	if size = span(s, ascii.IsDigit); size > 3 {
		return 0, 0
	}
	for i := range size {
		count = count*10 + int16(s[i]-'0')
	}
	return count, size
}

// asRoman returns the other reading of a number that starts with I, V or X.
func (l label) asRoman() (label, bool) {
	if l.series != lettered {
		return l, false
	}
	l.series, l.parts[0] = roman, romanValue(l.number[:1])
	if l.annex {
		l.series = appendixCount
	}
	return l, l.parts[0] > 0
}

var romanUnits = []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}

// romanValue returns the value of a numeral up to XXXIX, or 0.
func romanValue(s string) int16 {
	tens := span(s, func(c byte) bool { return c == 'X' })
	units := slices.Index(romanUnits, s[tens:])
	if tens > 3 || units < 0 {
		return 0
	}
	return int16(tens*10 + units)
}
