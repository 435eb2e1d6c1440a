package terms

import (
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
