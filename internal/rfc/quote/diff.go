package quote

import (
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/worddiff"
)

// Diff returns what turns the typed quote into the real words. Punctuation is no
// change, and case is one only in a keyword, unless nothing else sets the two apart.
func Diff(typed, real string) []worddiff.Run {
	old, new := fields(typed), fields(real)
	if runs := worddiff.Words(old, new, fieldKey); worddiff.Changed(runs) {
		return runs
	}
	if runs := worddiff.Words(old, new, nil); worddiff.Changed(runs) {
		return runs
	}
	return worddiff.Diff(typed, real)
}

// fields splits text at white space, and drops margin bars, bullets and other punctuation that stands alone.
func fields(text string) []string {
	return slices.DeleteFunc(strings.Fields(text), func(field string) bool {
		return field == "o" || fieldKey(field) == ""
	})
}

func fieldKey(field string) string {
	if spelledOperator(field) != "" || ellipsis().FindString(field) == field {
		return field
	}
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	word := strings.TrimFunc(field, isSign)
	if isKeyword(word) || word == "NOT" || word != "" && ascii.IsDigit(word[0]) {
		return word
	}
	return strings.ToLower(strings.Join(strings.FieldsFunc(word, isSign), ""))
}
