package plaintext

import (
	"strings"
	"time"

	"rfcpipe/internal/base/ascii"
)

// caseBit is the bit that makes a letter lower case.
const caseBit = 0x20

func isName(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '_' }

func abs(n int) int { return max(n, -n) }

// span returns the length of the longest prefix of s whose bytes all pass the test.
func span(s string, test func(byte) bool) int {
	n := 0
	for n < len(s) && test(s[n]) {
		n++
	}
	return n
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

func hasPrefixFold(s, prefix string) bool {
	mayMatch := len(s) >= len(prefix) && s[0]|caseBit == prefix[0]|caseBit // most rows fail this quick test
	return mayMatch && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return word
}

func lastWord(s string) string { return s[strings.LastIndexByte(s, ' ')+1:] }

// finalStop returns the last byte of s that is not a closing quote or bracket.
func finalStop(s string) byte {
	for i := len(s) - 1; i >= 0; i-- {
		if c := s[i]; c != ')' && c != '"' && c != '\'' && c != ']' {
			return c
		}
	}
	return 0
}

func endsSentence(s string) bool {
	c := finalStop(s)
	return c == '.' || c == '?' || c == '!'
}

func endsClause(s string) bool { return endsSentence(s) || finalStop(s) == ':' }

// continuesSentence reports whether a row goes on with a sentence that the row above left open.
func continuesSentence(above, r *row) bool {
	return ascii.IsLower(r.text[0]) && !endsClause(above.text) && bulletWidth(r.text) == 0
}

// isJoiner reports whether a word in lower case is one that titles leave so.
func isJoiner(word string) bool {
	switch word {
	case "a", "an", "the", "of", "to", "in", "on", "for", "and", "or", "with", "by", "from", "as", "at", "this", "over", "between", "vs.":
		return true
	}
	return false
}

// isVerb reports whether a word is one of those that sentences have and titles seldom do.
func isVerb(word string) bool {
	switch word {
	case "is", "are", "was", "were", "be", "has", "have", "will", "would", "shall", "should", "must", "may", "can", "that", "it", "we",
		"MUST", "SHOULD", "MAY":
		return true
	}
	return false
}

// isMonth reports whether a word names a month, in full or by three letters.
func isMonth(word string) bool {
	word = strings.TrimRight(word, ".,")
	for month := time.January; month <= time.December; month++ {
		if name := month.String(); strings.EqualFold(word, name) || strings.EqualFold(word, name[:3]) {
			return true
		}
	}
	return false
}

// A diction counts the words of a text by what they say of it.
type diction struct{ words, capital, lower, joiners, verbs int }

func (d *diction) add(s string) {
	for start := 0; start < len(s); start++ {
		if c := s[start]; c == ' ' || c == '(' || c == '"' || c == '\'' {
			continue
		}
		end := start + 1
		for end < len(s) && s[end] != ' ' {
			end++
		}
		word := s[start:end]
		d.words++
		start = end
		switch {
		case isVerb(word):
			d.verbs++
		case isJoiner(word):
			d.joiners++
		case ascii.IsLower(word[0]):
			d.lower++
		case ascii.IsUpper(word[0]):
			d.capital++
		}
	}
}

func dictionOf(s string) (d diction) {
	d.add(s)
	return d
}

// titleCase reports whether the words are capitalised as in a title: three in four, joiners aside.
func (d diction) titleCase() bool { return d.capital > 0 && (d.lower+d.verbs)*3 <= d.capital }

// english reports whether the words are bound together as in a sentence: one in nine is a joiner or a verb.
func (d diction) english() bool { return (d.joiners+d.verbs)*9 >= d.words && d.words >= 3 }

// bulletWidth returns the length of the bullet or item number that starts s, with the spaces after it, or 0.
func bulletWidth(s string) int {
	const longestBullet = 7
	at := strings.IndexByte(s[:min(len(s), longestBullet+1)], ' ')
	if at < 1 || !isBullet(s[:at]) {
		return 0
	}
	return at + span(s[at:], func(c byte) bool { return c == ' ' })
}

// isBullet reports whether a word is a bullet, or an item's number such as "3.", "(b)" or "iv)".
func isBullet(word string) bool {
	const longestNumber = 5
	switch word {
	case "o", "*", "-", "+", "•", "--", "·", "=>", "->":
		return true
	}
	end := len(word) - 1
	if end < 1 || word[end] != '.' && word[end] != ')' {
		return false
	}
	name := strings.TrimSuffix(strings.TrimPrefix(word[:end], "("), ".")
	switch {
	case name == "":
		return false
	case ascii.IsDigit(name[0]):
		mostDigits := 2 // "822." is likelier the end of a sentence
		if word[end] == ')' {
			mostDigits = 3
		}
		isShort := len(name) <= longestNumber && span(name, ascii.IsDigit) <= mostDigits
		return isShort && strings.Trim(name, "0123456789.abcdef") == ""
	}
	isLetter := len(name) == 1 && ascii.IsLetter(name[0])
	return isLetter || romanValue(strings.ToUpper(name)) > 0
}
