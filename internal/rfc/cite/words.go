package cite

import (
	"strings"

	"rfcpipe/internal/base/ascii"
)

const noBreakSpace = "\u00a0"

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func isNameByte(c byte) bool { return ascii.IsAlnum(c) || c == '-' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func isNumeric(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// A text is flowed words, read by offset. Offsets outside it are allowed, and match nothing.
type text string

// at returns the byte at i, or 0.
func (t text) at(i int) byte {
	if i < 0 || i >= len(t) {
		return 0
	}
	return t[i]
}

func (t text) slice(start, end int) string { return string(t[start:end]) }

// has reports whether the lower-case prefix stands at i, in any case.
func (t text) has(i int, prefix string) bool {
	if i < 0 || i+len(prefix) > len(t) {
		return false
	}
	const caseBit = 0x20 // the first byte settles nearly every call, and is far cheaper than EqualFold
	return t[i]|caseBit == prefix[0]|caseBit && strings.EqualFold(t.slice(i, i+len(prefix)), prefix)
}

// phrase returns the end of the first of the phrases that stands whole at i, or i.
func (t text) phrase(i int, phrases ...string) int {
	for _, p := range phrases {
		if !t.has(i, p) {
			continue
		}
		end := i + len(p)
		endsInWord := ascii.IsLetter(p[len(p)-1]) && ascii.IsLetter(t.at(end))
		if !endsInWord {
			return end
		}
	}
	return i
}

// opens reports whether one of the phrases stands whole at i.
func (t text) opens(i int, phrases ...string) bool { return t.phrase(i, phrases...) > i }

// skip returns the end of the bytes from i on that are of a class.
func (t text) skip(i int, class func(byte) bool) int {
	for i < len(t) && class(t[i]) {
		i++
	}
	return i
}

// space returns the end of the white space at i.
func (t text) space(i int) int {
	i = t.skip(i, isSpace)
	for t.has(i, noBreakSpace) {
		i = t.skip(i+len(noBreakSpace), isSpace)
	}
	return i
}

// comma returns the end of the white space at i, with one comma in it.
func (t text) comma(i int) int {
	i = t.space(i)
	if t.at(i) == ',' {
		return t.space(i + 1)
	}
	return i
}

// find returns the offset of the first c among the limit bytes from i on, or -1.
func (t text) find(i int, c byte, limit int) int {
	if i < len(t) {
		if n := strings.IndexByte(string(t[i:min(i+limit, len(t))]), c); n >= 0 {
			return i + n
		}
	}
	return -1
}

// wordBefore returns the letters and digits that end at i, of a long word only the last.
func (t text) wordBefore(i int) string {
	const longestWord = 24
	start := i
	for start > i-longestWord && ascii.IsAlnum(t.at(start-1)) {
		start--
	}
	return string(t[max(start, 0):max(i, 0)])
}

// conjunction returns the end of what joins two items of a list at i, or i.
func (t text) conjunction(i int) int {
	afterComma := t.comma(i)
	if end := t.phrase(afterComma, "and/or", "and", "or", "&", "through", "thru", "to", "as well as"); end > afterComma {
		return t.space(end)
	}
	if afterComma > t.space(i) {
		return afterComma
	}
	return i
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
