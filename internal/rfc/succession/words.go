package succession

import (
	"strings"

	"rfcpipe/internal/base/ascii"
)

// A term is a word's stem, packed: up to seven bytes, in lower case. Cutting a
// word short is all the stemming that two editions of one text need, and costs nothing.
//
// Search has its own terms (package terms), which must match a user's words: it stems with Snowball and keeps
// identifiers whole. These are integers, so that millions can be sorted, and identifiers fall into their words.
type term uint64

const stemLength = 7

// termsPerLine is enough room for most documents.
const termsPerLine = 4

// appendTerms appends the terms of text that carry meaning. An identifier is split
// at its hyphens and humps, so that "HelloRequest" is "hello request".
func appendTerms(terms []term, text string) []term {
	for i := ascii.SkipSpaces(text, 0); i < len(text); {
		if !ascii.IsAlnum(text[i]) {
			i++
			continue
		}
		start := i
		i = wordEnd(text, start)
		if t := stem(text[start:i]); t != 0 && !stopTerms.has(t) {
			terms = append(terms, t)
		}
	}
	return terms
}

// wordEnd returns the end of the word whose first letter or digit is at start.
func wordEnd(text string, start int) int {
	i := ascii.SkipLower(text, start+1) // most often that is all
	for i < len(text) && ascii.IsAlnum(text[i]) && !isHump(text, i) {
		i++
	}
	return i
}

func isHump(text string, i int) bool { return ascii.IsUpper(text[i]) && text[i-1]-'a' < 26 }

// stem returns 0 for a letter or a small number, which are mostly the numbers of sections and items.
func stem(word string) (t term) {
	if len(word) < 2 || len(word) < 3 && ascii.IsDigit(word[0]) {
		return 0
	}
	n := len(word)
	back := func(k int) byte { return word[n-k] | 0x20 }
	endsInS := n > 3 && back(1) == 's' && back(2) != 's'
	if endsInS && (n > 5 || strings.ContainsAny(word, "aeiouyAEIOUY")) { // not HTTPS
		n--
	}
	endsInIng := n > 5 && back(3) == 'i' && back(2) == 'n' && back(1) == 'g'
	endsInIon := n > 6 && back(3) == 'i' && back(2) == 'o' && back(1) == 'n'
	switch {
	case endsInIng, endsInIon:
		n -= 3
	case n > 4 && back(2) == 'e' && back(1) == 'd':
		n -= 2
	case n > 3 && back(1) == 'e':
		n--
	}
	if n > 3 && (back(1) == 'y' || back(1) == 'i') {
		n--
	}
	for i := range min(n, stemLength) {
		t = t<<8 | term(word[i]|0x20)
	}
	return t
}

// A termSet is a small fixed set, quicker to ask than a map.
type termSet [256]term

func newTermSet(words string) *termSet {
	s := new(termSet)
	for word := range strings.FieldsSeq(words) {
		s[s.slot(stem(word))] = stem(word)
	}
	return s
}

func (s *termSet) slot(t term) int {
	i := int(t.hash() >> 56)
	for s[i] != 0 && s[i] != t {
		i = (i + 1) % len(s)
	}
	return i
}

func (s *termSet) has(t term) bool { return s[s.slot(t)] != 0 }

func (t term) hash() uint64 { return uint64(t) * 0x9E3779B97F4A7C15 }

// stopTerms differs from the stop list of search on purpose: it has the words of
// cross-references, which two editions share whatever their sections are about.
var stopTerms = newTermSet(`the of to and in is be that for as or by it an this with on are if which from at can will
	has have was were been its there these those such than then so also but their they when into each other
	section see rfc appendix`)
