// Package near finds the known values that a mistyped one was meant to be.
package near

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"rfcpipe/internal/base/fault"
)

const most = 12

// Values returns up to a dozen of the known values, the most like typed first.
func Values(typed string, known []string) []string {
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
	return known[:min(len(known), most)]
}

// Unknown returns the usage error for a value of what that is not among the known ones.
func Unknown(what, typed string, known []string) error {
	err := fault.New(fault.Usage, "unknown %s %.100q", what, typed)
	if len(known) > most {
		return fault.Hint(err, "the nearest are: %s", strings.Join(Values(typed, known), ", "))
	}
	return fault.Hint(err, "use one of: %s", strings.Join(Values(typed, known), ", "))
}
