package fault

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const mostSuggestions = 12

// Nearest returns up to a dozen of the known values, the most like typed first.
func Nearest(typed string, known []string) []string {
	typed = strings.ToLower(typed[:min(len(typed), 100)])
	distances := make(map[string]int, len(known))
	for _, value := range known {
		lower := strings.ToLower(value)
		distances[value] = levenshtein.ComputeDistance(typed, lower)
		for word := range strings.FieldsSeq(lower) {
			distances[value] = min(distances[value], levenshtein.ComputeDistance(typed, word))
		}
		if strings.Contains(lower, typed) {
			distances[value] = 0
		}
	}
	known = slices.Clone(known)
	slices.SortStableFunc(known, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return known[:min(len(known), mostSuggestions)]
}

// Unknown returns the usage error for a value of what that is not among the known ones.
func Unknown(what, typed string, known []string) error {
	err := New(Usage, "unknown %s %.100q", what, typed)
	if len(known) > mostSuggestions {
		return Hint(err, "the nearest are: %s", strings.Join(Nearest(typed, known), ", "))
	}
	return Hint(err, "use one of: %s", strings.Join(Nearest(typed, known), ", "))
}
