package requirement

import (
	"slices"
	"strings"
)

// blanks may stand within a keyword of several words.
const blanks = " \n\u00a0"

// adverbs may stand between a keyword and its negation: "MUST therefore NOT", "not strictly REQUIRED".
var adverbs = []string{"also", "therefore", "thus", "then", "generally", "normally", "still", "strictly", "necessarily", "always", "longer", "absolutely"}

// withNegation takes a negation into a keyword of one word, and gives it the level that the two have together.
func withNegation(text string, k Keyword) Keyword {
	word := text[k.Start:k.End]
	isAdjective := word == "REQUIRED" || word == "RECOMMENDED" || word == "OPTIONAL"
	if start, ok := negationBefore(text, k.Start); ok && isAdjective {
		k.Start = start
		k.Level = denied(k.Level)
		return k
	}
	end, ok := negationAfter(text, k.End)
	next, _ := wordAfter(text, end)
	isInfinitive := next == "to" && word != "OPTIONAL" // "it is RECOMMENDED not to"
	if !ok || next == "only" || isAdjective && !isInfinitive {
		return k
	}
	k.End = end
	previous, _ := wordBefore(text, k.Start)
	isEither := k.Level == May && previous == "or" && strings.Contains(strings.ToLower(text[max(k.Start-len("may or "), 0):k.Start]), "may")
	if !isEither {
		k.Level += " NOT"
	}
	return k
}

// denied returns the level of an adjective with "not" before it. What is not required is optional, and the reverse.
func denied(level Level) Level {
	switch level {
	case Must:
		return May
	case May:
		return Must
	}
	return ShouldNot
}

// negationBefore returns where a negation starts that reaches the word at i.
func negationBefore(text string, i int) (start int, ok bool) {
	word, start := wordBefore(text, i)
	if slices.Contains(adverbs, word) {
		isNoLonger := word == "longer"
		word, start = wordBefore(text, start)
		if isNoLonger {
			return start, word == "no"
		}
	}
	isContraction := word == "t" && strings.HasSuffix(text[:start], "n'")
	return start, isNegation(word) || word == "nor" || isContraction
}

// negationAfter returns where a negation ends that follows the word that ends at i.
func negationAfter(text string, i int) (end int, ok bool) {
	word, end := wordAfter(text, i)
	if slices.Contains(adverbs, word) {
		word, end = wordAfter(text, end)
	}
	if next, nextEnd := wordAfter(text, end); word == "no" && next == "longer" {
		return nextEnd, true
	}
	return end, isNegation(word)
}

func isNegation(word string) bool { return word == "not" || word == "never" || word == "neither" }

// wordAfter returns, in lower case, the word that only blanks part from i, and its end.
func wordAfter(text string, i int) (word string, end int) {
	start := len(text) - len(strings.TrimLeft(text[i:], blanks))
	end = wordEnd(text, start)
	return strings.ToLower(text[start:end]), end
}

// wordBefore is wordAfter backwards, and returns the word's start.
func wordBefore(text string, i int) (word string, start int) {
	end := len(strings.TrimRight(text[:i], blanks))
	start = end
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return strings.ToLower(text[start:end]), start
}
