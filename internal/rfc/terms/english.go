package terms

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Stem returns the term of a token's text. What is not all ASCII letters is its own term.
func Stem(word string) string {
	if len(word) <= 3 || !IsAlphabetic(word) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// IsAlphabetic reports whether a token's text is all ASCII letters.
func IsAlphabetic(word string) bool {
	for i := range len(word) {
		if word[i]-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}

// IsCapitals reports whether a term is a word in capitals.
func IsCapitals(term string) bool { return term[0]-'A' <= 'Z'-'A' }

// isStop leaves out "must", "not" and their kin, which say much in a standard.
func isStop(word []byte) bool {
	if len(word) > 5 {
		return false
	}
	switch string(word) {
	case "a", "an", "the", "this", "that", "these", "those", "such", "its", "their", "it", "they", "them", "there",
		"is", "are", "was", "were", "be", "been", "being", "has", "have", "had", "do", "does", "did", "will", "would", "can", "could",
		"of", "to", "in", "on", "at", "by", "for", "from", "with", "into", "as", "than",
		"and", "or", "but", "if", "then", "so", "also", "which", "when", "where":
		return true
	}
	return false
}

// IsStop reports whether a word in lower case is a stop word, which is not indexed.
func IsStop(word string) bool { return isStop([]byte(word)) }

// IsFiller reports whether a word is common in queries and rare in RFCs, so that its rarity would mislead.
// Unlike a stop word it is indexed, and a query of nothing else finds it.
func IsFiller(word string) bool {
	switch strings.ToLower(word) {
	case "how", "what", "why", "who", "whose", "whether", "i", "me", "my", "we", "us", "our", "you", "your", "rfc", "rfcs", "spec", "specs", "please":
		return true
	}
	return false
}
