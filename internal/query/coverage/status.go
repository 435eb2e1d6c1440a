package coverage

import (
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/requirement"
)

// A Type is what a citation claims. All but Document are duvet's.
type Type string

// The types.
const (
	Implementation Type = "implementation"
	Test           Type = "test"
	Implication    Type = "implication" // true by construction: both implemented and tested
	Exception      Type = "exception"
	Todo           Type = "todo"
	Spec           Type = "spec"     // makes a requirement of the quoted words
	Document       Type = "document" // in prose, which covers nothing
)

// Evidence is what ties a citation to a requirement.
type Evidence string

// The kinds of evidence.
const (
	ByQuote        Evidence = "quote"
	ByAlteredQuote Evidence = "altered quote"
	BySection      Evidence = "section" // or a paragraph, or lines: anything without words
)

// A Status says how far a requirement is covered.
type Status string

// The statuses. All but Cited and Missing need a quote, or an annotation's type.
const (
	Tested      Status = "tested" // and implemented
	Implemented Status = "implemented"
	TestOnly    Status = "test-only"
	Excepted    Status = "exception"
	Planned     Status = "todo"
	Cited       Status = "cited" // code cites its section, and does not say which requirement it means
	Missing     Status = "missing"
)

// Statuses is every status, the best first.
var Statuses = []Status{Tested, Implemented, TestOnly, Excepted, Planned, Cited, Missing}

// typeOf returns the type that an annotation gives, or else the one that the file's name does.
func typeOf(c *codebase.Citation) Type {
	if c.Annotation != nil {
		switch t := Type(c.Annotation.Type); t {
		case Implementation, Test, Implication, Exception, Todo, Spec:
			return t
		case "citation":
			return Implementation
		}
	} else if c.Setting == codebase.InProse && filepath.Ext(c.File) != "" { // a file without an extension may be a script
		return Document
	}
	if isTest(c.File) {
		return Test
	}
	return Implementation
}

// isTest knows a test by the names that the common languages give its file or folder.
func isTest(file string) bool {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, ".spec") || strings.HasSuffix(name, "_spec") {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' || r == '.' || r == '-' })
	if root, err := codebase.Root(); err == nil && filepath.IsAbs(file) { // the folders above the project say nothing
		if inside, err := filepath.Rel(root, file); err == nil {
			file = inside
		}
	}
	words = append(words, strings.Split(filepath.ToSlash(filepath.Dir(file)), "/")...)
	return slices.ContainsFunc(words, func(word string) bool { return word == "test" || word == "tests" || word == "__tests__" })
}

// statusOf puts a todo first: while any of a requirement is left to do, it is not done.
func statusOf(uses []Use) Status {
	quoted := map[Type]bool{}
	cited := false
	for _, u := range uses {
		isDeclared := u.Type == Exception || u.Type == Todo || u.Type == Implication
		if u.By != BySection || isDeclared {
			quoted[u.Type] = true
		}
		cited = cited || u.Type != Document
	}
	switch {
	case quoted[Todo]:
		return Planned
	case quoted[Implication], quoted[Implementation] && quoted[Test]:
		return Tested
	case quoted[Implementation]:
		return Implemented
	case quoted[Exception]:
		return Excepted
	case quoted[Test]:
		return TestOnly
	case cited:
		return Cited
	}
	return Missing
}

// A Tally counts the requirements of one level.
type Tally struct {
	Level    requirement.Level `json:"level"` // MUST, SHOULD or MAY, each with its negation
	Total    int               `json:"total"`
	ByStatus map[Status]int    `json:"by_status"`
}

// Level returns the strongest of a requirement's levels, as MUST, SHOULD or MAY.
func (r Requirement) Level() requirement.Level {
	switch {
	case r.HasLevel([]requirement.Level{requirement.Must, requirement.MustNot, requirement.MayNot}):
		return requirement.Must
	case r.HasLevel([]requirement.Level{requirement.Should, requirement.ShouldNot}):
		return requirement.Should
	}
	return requirement.May
}

func tally(requirements []Requirement) []Tally {
	tallies := []Tally{}
	for _, level := range []requirement.Level{requirement.Must, requirement.Should, requirement.May} {
		t := Tally{Level: level, ByStatus: map[Status]int{}}
		for _, r := range requirements {
			if r.Level() == level {
				t.Total++
				t.ByStatus[r.Status]++
			}
		}
		if t.Total > 0 {
			tallies = append(tallies, t)
		}
	}
	return tallies
}
