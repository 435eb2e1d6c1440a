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
	if p.series != q.series {
		return p.series < q.series
	}
	return slices.Compare(p.parts[:p.depth], q.parts[:q.depth]) < 0
}

// A label is the start of a row, read as a section number.
type label struct {
	path
	number      string // as printed, without a word before it or a final dot
	rest        string // what follows, without the punctuation between
	word        bool   // after a word such as "Appendix" or "Chapter"
	annex       bool   // that word names an appendix
	punctuation byte   // after the number, or 0
	glued       bool   // no space before the rest
}

var labelWords = []struct {
	word  string
	annex bool
}{
	{"Appendix", true},
	{"Annex", true},
	{"Attachment", true},
	{"Section", false},
	{"Chapter", false},
	{"Part", false},
}

// startsNumbered reports whether s starts with a number that has a dot or other punctuation, as "3." and "A.2" do.
func startsNumbered(s string) bool {
	l, ok := readLabel(s)
	return ok && (l.punctuation != 0 || l.depth > 1) && !l.word
}

// readLabel reads the section number that starts s, if there is one.
func readLabel(s string) (l label, ok bool) {
	startsWord := len(s) > 1 && ascii.IsLower(s[1])
	startsWordInCapitals := len(s) > 3 && ascii.IsUpper(s[1]) && ascii.IsUpper(s[3])
	if startsWord || startsWordInCapitals {
		s = l.cutWord(s)
	}
	end := l.readParts(s)
	if end == 0 {
		return l, false
	}
	l.number = s[:end]
	s = s[end:]
	if l.depth > 1 && l.final() == 0 {
		l.path = l.parent()
	}
	if s != "" && strings.IndexByte(".:)", s[0]) >= 0 {
		l.punctuation = s[0]
		s = s[1:]
	}
	l.glued = s != "" && s[0] != ' '
	if l.glued && !l.mayTouch(s) {
		return l, false
	}
	l.rest = strings.TrimLeft(s, " ")
	l.cutDash()
	if l.annex && l.series != lettered {
		l.series = appendixCount
	}
	return l, true
}

// mayTouch reports whether rest can be a title though no space is before it, as in "15.Normative References".
func (l *label) mayTouch(rest string) bool {
	if l.word && rest[0] == '-' {
		return true
	}
	startsWord := len(rest) >= 3 && ascii.IsLetter(rest[0]) && ascii.IsLetter(rest[1])
	if !startsWord {
		return false
	}
	return l.punctuation != 0 || l.depth > 1 && ascii.IsUpper(rest[0])
}

// cutDash takes the dash or colon of "Appendix A - Title" off the rest.
func (l *label) cutDash() {
	const longest = 3
	dash := span(l.rest, func(c byte) bool { return c == '-' || c == ':' })
	if dash == 0 || dash > longest {
		return
	}
	if l.word || strings.HasPrefix(l.rest[dash:], " ") {
		l.punctuation = '-'
		l.rest = strings.TrimLeft(l.rest[dash:], " ")
	}
}

// cutWord returns s without the word, such as "Appendix", that may start it.
func (l *label) cutWord(s string) string {
	if !ascii.IsUpper(s[0]) {
		return s
	}
	for _, w := range labelWords {
		if len(s) <= len(w.word) || !hasPrefixFold(s, w.word) {
			continue
		}
		if rest := s[len(w.word):]; rest[0] == ' ' || rest[0] == '-' {
			l.word = true
			l.annex = w.annex
			return strings.TrimLeft(rest, " -")
		}
	}
	return s
}

// readParts sets the path from the number that starts s, and returns its length.
func (l *label) readParts(s string) int {
	end := l.readFirstPart(s)
	if end == 0 {
		return 0
	}
	l.depth = 1
	end += l.readFusedPart(s[end:])
	for end+1 < len(s) && s[end] == '.' && l.depth < maxDepth {
		rest := s[end+1:]
		count, size := readCount(rest)
		// After a letter, another one makes an abbreviation, unless the first is a numeral.
		if size == 0 && isLetterPart(rest) && (l.series != lettered || romanValue(s[:1]) > 0) {
			count = letterValue(rest[0])
			size = 1
		}
		if size == 0 {
			break
		}
		l.addPart(count)
		end += len(".") + size
	}
	return end
}

// readFirstPart sets the series and the top-level count from the start of s, and returns their length.
func (l *label) readFirstPart(s string) (size int) {
	size = span(s, ascii.IsUpper)
	switch size {
	case 0:
		l.parts[0], size = readCount(s)
	case 1:
		l.series = lettered
		l.parts[0] = letterValue(s[0])
	default:
		l.series = roman
		l.parts[0] = romanValue(s[:size])
		if l.parts[0] == 0 {
			return 0
		}
	}
	return size
}

// readFusedPart reads the second part of "A1" or "4a." from the start of s, and returns its length.
func (l *label) readFusedPart(s string) int {
	switch l.series {
	case lettered:
		if count, size := readCount(s); size == 1 || size == 2 {
			l.addPart(count)
			return size
		}
	case decimal:
		if len(s) > 2 && ascii.IsLower(s[0]) && s[1] == '.' && isLetterPart(s) {
			l.addPart(letterValue(s[0]))
			return 1
		}
	}
	return 0
}

func (p *path) addPart(count int16) {
	p.parts[p.depth] = count
	p.depth++
}

// letterValue returns 1 for A or a, 2 for B or b, and so on.
func letterValue(letter byte) int16 { return int16((letter|caseBit)-'a') + 1 }

// isLetterPart reports whether s starts with the "B" of "IV.B". A late letter is a wildcard, as in "2.X.X".
func isLetterPart(s string) bool {
	isEarlyLetter := ascii.IsLetter(s[0]) && s[0]|caseBit < 'n'
	return isEarlyLetter && (len(s) == 1 || s[1] == ' ' || s[1] == '.')
}

// fused reports whether the number has two parts and no dot between them, as "F1" and "4a" do.
func (l *label) fused() bool { return l.depth == 2 && !strings.Contains(l.number, ".") }

// suffixed reports whether the number is like "4a".
func (l *label) suffixed() bool { return l.series == decimal && l.fused() }

// readCount reads the digits that start s. The size is 0 if there are none, or as many as a year has.
func readCount(s string) (count int16, size int) {
	const mostDigits = 3
	size = span(s, ascii.IsDigit)
	if size > mostDigits {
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
	l.series = roman
	l.parts[0] = romanValue(l.number[:1])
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
