package requirement

import (
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/fault"
)

// ParseLevels reads a list of keywords, in any case, with commas between them.
// MUST and SHOULD take their negations along, and MUST NOT takes MAY NOT.
func ParseLevels(list string) (wanted []Level, err error) {
	for typed := range strings.SplitSeq(list, ",") {
		level, ok := levels[strings.ToUpper(strings.Join(wordsOf(typed), " "))]
		if !ok {
			return nil, fault.Unknown("level", typed, []string{"must", "must not", "should", "should not", "may"})
		}
		wanted = append(wanted, level)
		switch level {
		case Must:
			wanted = append(wanted, MustNot, MayNot)
		case MustNot:
			wanted = append(wanted, MayNot)
		case Should:
			wanted = append(wanted, ShouldNot)
		}
	}
	return wanted, nil
}

// HasLevel reports whether the requirement has any of the levels.
func (r Requirement) HasLevel(wanted []Level) bool {
	return slices.ContainsFunc(r.Levels, func(level Level) bool { return slices.Contains(wanted, level) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
