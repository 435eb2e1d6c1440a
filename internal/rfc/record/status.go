package record

import "strings"

// DraftStatus is the status of every Internet-Draft.
const DraftStatus = "INTERNET-DRAFT"

// StatusName spells a catalog status in title case; UNKNOWN says nothing, and is left out.
func StatusName(status string) string {
	switch status {
	case "UNKNOWN":
		return ""
	case DraftStatus:
		return "Internet-Draft"
	}
	words := strings.Fields(status)
	for i, word := range words {
		words[i] = word[:1] + strings.ToLower(word[1:])
	}
	return strings.Join(words, " ")
}
