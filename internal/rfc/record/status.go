package record

import "strings"

// StatusName spells a catalog status in title case; UNKNOWN says nothing, and is left out.
func StatusName(status string) string {
	if status == "UNKNOWN" {
		return ""
	}
	words := strings.Fields(status)
	for i, word := range words {
		words[i] = word[:1] + strings.ToLower(word[1:])
	}
	return strings.Join(words, " ")
}
