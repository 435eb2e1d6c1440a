package requirement

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A Level is the force of a keyword. SHALL and REQUIRED are MUST, RECOMMENDED is SHOULD, and OPTIONAL and NOT REQUIRED are MAY.
type Level string

// The levels of BCP 14.
const (
	Must      Level = "MUST"
	MustNot   Level = "MUST NOT"
	Should    Level = "SHOULD"
	ShouldNot Level = "SHOULD NOT"
	May       Level = "MAY"
	// MayNot is no keyword of BCP 14. Most authors forbid with it, but some only permit to leave undone.
	MayNot Level = "MAY NOT"
)

var levels = map[string]Level{
	"MUST": Must, "SHALL": Must, "REQUIRED": Must, "MUST NOT": MustNot, "SHALL NOT": MustNot,
	"SHOULD": Should, "RECOMMENDED": Should, "SHOULD NOT": ShouldNot, "NOT RECOMMENDED": ShouldNot,
	"MAY": May, "MAY NOT": MayNot, "OPTIONAL": May,
}

// A Keyword is a requirement keyword in a text.
type Keyword struct {
	document.Range
	Level Level
}

// Keywords returns, in order, the capitalised keywords that a text uses. It
// passes over those that it only mentions, in quotation marks, and over parts of
// names and dates. A line may end within a keyword of two words.
func Keywords(text string) []Keyword { return keywords(text, false) }

func keywords(text string, anyCase bool) (found []Keyword) {
	for i := 0; i < len(text); {
		end := wordEnd(text, i)
		if end == i {
			i++
			continue
		}
		if level := levelOf(text[i:end], anyCase); level != "" {
			k := withNegation(text, Keyword{document.Range{Start: i, End: end}, level})
			end = k.End
			if isUsed(text[:k.Start], text[k.End:]) {
				found = append(found, k)
			}
		}
		i = end
	}
	return withoutMentions(text, found)
}

// levelOf returns the level of a keyword of one word, or "".
func levelOf(word string, anyCase bool) Level {
	if anyCase && slices.ContainsFunc([]string{"must", "shall", "should"}, func(w string) bool { return strings.EqualFold(w, word) }) {
		word = strings.ToUpper(word)
	}
	if len(word) < len("MAY") || !ascii.IsUpper(word[1]) {
		return ""
	}
	return levels[word]
}

func wordEnd(text string, i int) int {
	for i < len(text) && isWordByte(text[i]) {
		i++
	}
	return i
}

func isWordByte(c byte) bool { return ascii.IsAlnum(c) || c == '_' }

// withoutMentions drops keywords that are only listed, as in "the words MUST, SHOULD, or MAY".
func withoutMentions(text string, found []Keyword) (used []Keyword) {
	const shortestList = 3 // two may be used: "MAY or MAY NOT"
	for len(found) > 0 {
		n := 1
		for n < len(found) && isListGap(text[found[n-1].End:max(found[n].Start, found[n-1].End)]) {
			n++
		}
		if n < shortestList {
			used = append(used, found[:n]...)
		}
		found = found[n:]
	}
	return used
}

func isListGap(gap string) bool {
	word := strings.Trim(gap, ", \n")
	return word == "or" || word == "and" || word == "" && strings.Contains(gap, ",")
}

// isUsed judges a keyword by the text on each side.
func isUsed(before, after string) bool {
	closing := strings.TrimLeft(after, ",.")
	isWithin := func(open, close string) bool {
		return strings.HasSuffix(before, open) && strings.HasPrefix(closing, close)
	}
	isQuoted := isWithin(`"`, `"`) || isWithin("'", "'") || isWithin("“", "”")

	isNamePart := func(c byte) bool { return ascii.IsUpper(c) || ascii.IsDigit(c) }
	startsName := len(after) > 1 && after[0] == '-' && isNamePart(after[1])
	endsName := len(before) > 1 && before[len(before)-1] == '-' && isNamePart(before[len(before)-2])

	year := strings.TrimLeft(after, " ")
	isMonth := wordEnd(year, 0) == len("1999") && strings.HasPrefix(year, "19") && (before == "" || strings.HasSuffix(before, " "))

	isDenied := strings.HasSuffix(before, "not a ") // "this is not a MUST"
	return !isQuoted && !startsName && !endsName && !isMonth && !isDenied
}
