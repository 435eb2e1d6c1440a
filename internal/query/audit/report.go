package audit

import (
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/ref"
)

// A Kind is what is the matter with a citation.
type Kind string

// The kinds of finding.
const (
	NoSuchRFC     Kind = "no-such-rfc"
	NoSuchSection Kind = "no-such-section"
	Obsoleted     Kind = "obsoleted"
	Updated       Kind = "updated"
	Erratum       Kind = "erratum"
	Unknown       Kind = "unknown"
)

// DefaultFailOn is the kinds that correcting the citation cures.
const DefaultFailOn = "no-such-rfc,no-such-section,obsoleted"

// Kinds is every kind, the gravest first.
var Kinds = []Kind{NoSuchRFC, NoSuchSection, Obsoleted, Updated, Erratum, Unknown}

var meanings = map[Kind]string{
	NoSuchRFC:     "The cited RFC was never issued.",
	NoSuchSection: "The cited RFC has no such section.",
	Obsoleted:     "The cited RFC is obsolete, or the cited draft became an RFC.",
	Updated:       "A later RFC changes the cited section.",
	Erratum:       "The cited section has a verified technical erratum.",
	Unknown:       "The library cannot check the citation.",
}

// ParseKinds reads a list of kinds separated by commas, or "all" or "none".
// "all" leaves out Unknown, which says nothing against a citation.
func ParseKinds(list string) (kinds []Kind, err error) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch kind := Kind(strings.TrimSpace(name)); {
		case kind == "all":
			kinds = append(kinds, Kinds[:len(Kinds)-1]...)
		case slices.Contains(Kinds, kind):
			kinds = append(kinds, kind)
		case kind != "none":
			return nil, fault.Hint(fault.New(fault.Usage, "%q is not a kind of finding", name), "list some of %s, or say all or none", joined(Kinds))
		}
	}
	return kinds, nil
}

// A Finding is one thing that is the matter with one citation.
type Finding struct {
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Column  int     `json:"column"` // in characters, from 1
	Ref     ref.Ref `json:"ref"`    // as cited
	Kind    Kind    `json:"kind"`
	Message string  `json:"message"`
	// See is what to read: the successors, the amendments, or the place of the erratum.
	See     []ref.Ref `json:"see,omitempty"`
	Erratum int       `json:"erratum,omitempty"` // its id
	Fails   bool      `json:"fails"`             // its kind fails the run
}

// A Report is the result of an audit.
type Report struct {
	Findings  []Finding          `json:"findings"`  // in the order of the files
	Files     int                `json:"files"`     // of text, that were read
	Citations int                `json:"citations"` // that were checked
	Skipped   []codebase.Skipped `json:"skipped"`
}

// Text returns a line for each finding, in the form that editors jump to.
func (r *Report) Text() string {
	var b strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&b, "%s:%d: %s: %s\n", f.File, f.Line, f.Kind, f.Message)
	}
	return b.String()
}

// Summary returns the counts in one line.
func (r *Report) Summary() string {
	var counts []string
	for _, kind := range Kinds {
		if n := r.count(func(f Finding) bool { return f.Kind == kind }); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, kind))
		}
	}
	if counts == nil {
		counts = []string{"nothing found"}
	}
	return fmt.Sprintf("%s in %s: %s", progress.Plural(r.Citations, "citation"), progress.Plural(r.Files, "file"), joined(counts))
}

// Err returns why the run fails, if it does: it is incomplete, or found a kind that fails it.
func (r *Report) Err() error {
	if len(r.Skipped) > 0 {
		return fault.Hint(fault.New(fault.Failed, "%s could not be audited", progress.Plural(len(r.Skipped), "path")), "make each readable, or list it in a .gitignore")
	}
	if n := r.count(func(f Finding) bool { return f.Fails }); n > 0 {
		return fault.Hint(fault.New(fault.CheckFailed, "the audit failed on %s", progress.Plural(n, "finding")),
			"correct the citation, put %s on its line, or choose other kinds with --fail-on", codebase.OptOut)
	}
	return nil
}

func (r *Report) count(matches func(Finding) bool) (n int) {
	for _, f := range r.Findings {
		if matches(f) {
			n++
		}
	}
	return n
}

func joined[T any](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = fmt.Sprint(item)
	}
	return strings.Join(names, ", ")
}
