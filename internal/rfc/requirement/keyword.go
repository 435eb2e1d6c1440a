package requirement

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A Level is the force of a keyword. SHALL and REQUIRED are MUST, RECOMMENDED is SHOULD, and OPTIONAL is MAY.
type Level string

// The levels of BCP 14.
const (
	Must      Level = "MUST"
	MustNot   Level = "MUST NOT"
	Should    Level = "SHOULD"
	ShouldNot Level = "SHOULD NOT"
	May       Level = "MAY"
)

var levels = map[string]Level{
	"MUST": Must, "SHALL": Must, "REQUIRED": Must, "MUST NOT": MustNot, "SHALL NOT": MustNot,
	"SHOULD": Should, "RECOMMENDED": Should, "SHOULD NOT": ShouldNot, "NOT RECOMMENDED": ShouldNot,
	"MAY": May, "OPTIONAL": May,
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
		if k, ok := keywordAt(text, i, end, anyCase); ok {
			if end = k.End; isUsed(text[:k.Start], text[k.End:]) {
				found = append(found, k)
			}
		}
		i = end
	}
	return found
}

func wordEnd(text string, i int) int {
	for i < len(text) && isWordByte(text[i]) {
		i++
	}
	return i
}

func isWordByte(c byte) bool {
	return ascii.IsUpper(c) || ascii.IsLower(c) || ascii.IsDigit(c) || c == '_'
}

// keywordAt returns the keyword that starts with the word from start up to end.
func keywordAt(text string, start, end int, anyCase bool) (Keyword, bool) {
	word := text[start:end]
	if anyCase && slices.ContainsFunc([]string{"must", "shall", "should"}, func(w string) bool { return strings.EqualFold(w, word) }) {
		word = strings.ToUpper(word)
	}
	if len(word) < 3 || !ascii.IsUpper(word[1]) || levels[word] == "" && word != "NOT" {
		return Keyword{}, false
	}
	next := len(text) - len(strings.TrimLeft(text[end:], " \n\u00a0"))
	second := text[next:wordEnd(text, next)]
	if second == "not" { // "MUST not" forbids all the same
		second = "NOT"
	}
	if level, ok := levels[word+" "+second]; ok {
		return Keyword{document.Range{Start: start, End: next + len(second)}, level}, true
	}
	return Keyword{document.Range{Start: start, End: end}, levels[word]}, word != "NOT"
}

// isUsed judges a keyword by the text on each side.
func isUsed(before, after string) bool {
	switch closing := strings.TrimLeft(after, ",."); {
	case strings.HasSuffix(before, `"`) && strings.HasPrefix(closing, `"`),
		strings.HasSuffix(before, "'") && strings.HasPrefix(closing, "'"),
		strings.HasSuffix(before, "“") && strings.HasPrefix(closing, "”"):
		return false
	case len(after) > 1 && after[0] == '-' && (ascii.IsUpper(after[1]) || ascii.IsDigit(after[1])),
		len(before) > 1 && before[len(before)-1] == '-' && (ascii.IsUpper(before[len(before)-2]) || ascii.IsDigit(before[len(before)-2])):
		return false
	}
	year := strings.TrimLeft(after, " ")
	return wordEnd(year, 0) != 4 || !strings.HasPrefix(year, "19") || !strings.HasSuffix(before+"x", " x") && before != ""
}
