package codebase

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// reportingWords give what follows as the document's own words.
	reportingWords = " says say said saying states stated reads quote quotes quoting requires specifies notes explains recommends" +
		" mandates warns adds continues clarifies advises verbatim "
	// hedgingWords show that what follows is an example, a name or a paraphrase.
	hedgingWords = " e.g eg example examples like such called named titled entitled basically essentially roughly effectively" +
		" instead not doesn never means i.e "
	// valueWords do so where they stand last.
	valueWords = " return returns error message string value log print prints expect expects want "
)

// claimAfter weighs the words that lead from a citation to a quotation.
func claimAfter(lead string) Claim {
	const mostWordsBeforeColon = 6 // a section's title, or "on caching"
	lead = withoutLinkTargets(lead)
	trimmed := strings.Trim(lead, " \n.*_")
	_, nextParagraph, _ := strings.Cut(lead, "\n")
	if anotherSentence := strings.Contains(trimmed, ". ") || strings.ContainsFunc(nextParagraph, unicode.IsLetter); anotherSentence {
		return noClaim
	}
	words := strings.FieldsFunc(strings.ToLower(trimmed), func(r rune) bool { return !unicode.IsLetter(r) && r != '.' })
	for i, word := range words {
		words[i] = strings.Trim(word, ".")
	}
	words = slices.DeleteFunc(words, func(word string) bool { return isListed(word, " that the paragraph para step item ") || word == "" })
	endsInColon := strings.HasSuffix(trimmed, ":")
	if len(words) == 0 && strings.Contains(lead, "\n") && !endsInColon {
		return Loose
	} else if len(words) == 0 {
		return Firm
	}
	last := words[len(words)-1]
	namesSection := strings.Contains(lead, "§") || slices.Contains(words, "section") || slices.Contains(words, "appendix")
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return isListed(word, hedgingWords) }):
		return noClaim
	case isListed(last, valueWords) && !endsInColon:
		return noClaim
	case namesSection:
		return Loose
	case isListed(last, reportingWords), endsInColon && len(words) <= mostWordsBeforeColon:
		return Firm
	case strings.Contains(lead, "\n") && !endsInColon:
		return noClaim
	}
	return Loose
}
