package codebase

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
)

// nextQuotationMark returns the offset of the first double quotation mark from one offset up to another, or -1.
func nextQuotationMark(text string, from, to int) int {
	for i := from; i < to; i++ {
		if isOneOf(text[i], "\"`'\xe2") && prefixSize(text[i:], `"`, "“", "”", "``", "''") > 0 && !isLiteral(text, i) {
			return i
		}
	}
	return -1
}

// isLiteral tells reStructuredText's “code“ from the start of LaTeX's “quotation”, and an empty string from its end.
func isLiteral(text string, i int) bool {
	if text[i] == '\'' {
		return !strings.Contains(text[max(i-longestQuote, 0):i], "``")
	}
	if text[i] != '`' {
		return false
	}
	rest := text[i+1 : min(i+longestQuote, len(text))]
	closing := strings.Index(rest, "''")
	return closing < 0 || strings.Contains(rest[:closing], "``")
}

// opensQuotation tells an opening mark from a closing one: a straight one opens after a space or bracket, and before a word.
func opensQuotation(text string, i int) bool {
	if text[i] != '"' {
		return prefixSize(text[i:], "“", "``") > 0
	}
	followsGap := i == 0 || isOneOf(text[i-1], " \t\n([{<*_:—")
	if strings.HasPrefix(text[i+1:], `"`) && i+2 < len(text) && !isOneOf(text[i+2], " \n\"") { // ""Via" is ..."
		return followsGap
	}
	return followsGap && i+1 < len(text) && !isOneOf(text[i+1], " \t\n")
}

// quotationAt returns the words of the quotation that opens at an offset, with any inside it, and its end; -1 if it has none.
func quotationAt(text string, open int) (words string, end int) {
	markSize := func(i int) int { return prefixSize(text[i:], `"`, "“", "”", "``", "''") }
	start := open + markSize(open)
	limit := min(open+longestQuote, len(text))
	depth := 1
	for i := nextQuotationMark(text, start, limit); i >= 0; i = nextQuotationMark(text, i+markSize(i), limit) {
		switch {
		case text[i-1] == '\n': // each paragraph of a long quotation may open anew
		case i == start, opensQuotation(text, i) && !isQuotedSign(text, i):
			depth++
		default:
			depth--
		}
		if depth == 0 {
			return text[start:i], i + markSize(i)
		}
	}
	return "", -1
}

// isQuotedSign reports whether the mark at i is the second of "(" or ":", and so closes for all that it follows a bracket.
func isQuotedSign(text string, i int) bool {
	return i >= 2 && text[i-2] == '"' && !isOneOf(text[i-1], " \n") || text[i-1] == ':' && !ascii.IsLetter(text[min(i+1, len(text)-1)])
}

// isQuotation tells a sentence, a clause or a grammar rule from a term, a value or a title.
func isQuotation(text string) bool {
	const (
		fewestWords = 5
		fewestPlain = 3 // of them in lower case
	)
	words := strings.Fields(text)
	if len(words) >= 3 && (words[1] == "=" || words[1] == "=/") {
		return true
	}
	if len(words) >= fewestWords-1 && len(requirement.Keywords(text)) > 0 {
		return true
	}
	var plain, substantial, capitalised int
	for _, word := range words {
		word = strings.Trim(word, "(),.;:")
		switch {
		case word == "":
		case strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "":
			plain++
			if !isListed(word, " a an and as at by for from in of on or over the to with ") { // a title has those too
				substantial++
			}
		case ascii.IsUpper(word[0]):
			capitalised++
		}
	}
	isTitle := substantial == 0 || capitalised > 3*substantial
	return len(words) >= fewestWords && plain >= fewestPlain && !isTitle
}

var (
	linkTarget    = lazy.Regexp(`\]\([^ )]*\)`)
	unknownLeader = lazy.Regexp(` (?:REM|@?rem|dnl) `)
)

func withoutLinkTargets(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	return linkTarget().ReplaceAllString(text, "]")
}

// tidy takes out of a quote what only its file put there.
func tidy(text string) string {
	if strings.Contains(text, " REM ") || strings.Contains(text, " dnl ") || strings.Contains(text, " rem ") {
		text = unknownLeader().ReplaceAllString(text, " ")
	}
	return document.Squeeze(withoutLinkTargets(text))
}

var insertion = lazy.Regexp(`\w*\[(?:[A-Za-z][a-z'’]*|[^\]]* [^\]]*)\]\w*`)

// WithoutInsertions returns the text with an ellipsis for each word that an editor
// put in brackets, as in "[t]he client [sic] MUST". A label such as [HTTP] stays.
func (q *Quote) WithoutInsertions() string {
	if !strings.Contains(q.Text, "[") {
		return q.Text
	}
	return insertion().ReplaceAllString(q.Text, "...")
}
