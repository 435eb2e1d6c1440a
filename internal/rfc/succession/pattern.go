package succession

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A pattern is a regular expression that is compiled on first use: most runs of rfc-serve need none of them.
type pattern func() *regexp.Regexp

func newPattern(alternatives ...string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

func (p pattern) matches(text string) bool { return p().MatchString(text) }

func (p pattern) removeFrom(text string) string { return p().ReplaceAllString(text, "") }

// containsAny is far quicker than a pattern, and so often stands before one.
func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
