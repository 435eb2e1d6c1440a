package audit

import (
	"cmp"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/ref"
)

// A Finding is one thing that is the matter with one citation.
type Finding struct {
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Column  int     `json:"column"` // in characters, from 1
	Ref     ref.Ref `json:"ref"`    // as cited
	Kind    Kind    `json:"kind"`
	Message string  `json:"message"`
	// See is what to read: the successors, the amendments, or where the erratum or the quoted words are.
	See       []ref.Ref `json:"see,omitempty"`
	Erratum   int       `json:"erratum,omitempty"`   // its id
	Quote     string    `json:"quote,omitempty"`     // as the file has it
	Doubt     string    `json:"doubt,omitempty"`     // why the RFC may be another project's
	Baselined bool      `json:"baselined,omitempty"` // the baseline lists it
	Fails     bool      `json:"fails"`

	end codebase.Position
}

func (f *Finding) locate(c *codebase.Citation) {
	f.File = c.File
	f.Line = c.Start.Line
	f.Column = c.Start.Column
	f.Ref = cmp.Or(f.Ref, c.Ref)
	f.end = c.End
}

// sentence returns the message with its doubt.
func (f *Finding) sentence() string {
	if f.Doubt == "" {
		return f.Message
	}
	return f.Message + " (if the IETF's RFC is meant: " + f.Doubt + ")"
}

// A Report is the result of an audit.
type Report struct {
	Findings []Finding `json:"findings"` // in the order of the files
	codebase.Survey
	Citations int `json:"citations"`        // that were found
	Quotes    int `json:"quotes,omitempty"` // of them, with a quotation
	// Stale is the lines of the baseline that list more than was found.
	Stale []string `json:"stale,omitempty"`
	Fixes []Fix    `json:"fixes,omitempty"`

	paths     []string
	citations []codebase.Citation
}

// Text returns a line for each fix, and for each finding that is not in the baseline, in the form that editors jump to.
func (r *Report) Text() string {
	var b strings.Builder
	for _, f := range r.Fixes {
		fmt.Fprintln(&b, f)
	}
	for _, f := range r.Findings {
		if !f.Baselined {
			fmt.Fprintf(&b, "%s:%d: %s: %s\n", f.File, f.Line, f.Kind, f.sentence())
		}
	}
	return b.String()
}

// Tell writes all that is not a finding: what was not read, the stale lines of the baseline, and the summary.
func (r *Report) Tell(log *progress.Log) {
	r.Survey.Tell(log)
	for _, line := range r.Stale {
		log.Printf("stale in the baseline: %s", line)
	}
	log.Printf("%s", r.Summary())
}

// Summary returns the counts in one line.
func (r *Report) Summary() string {
	var counts []string
	for _, kind := range Kinds {
		if n := r.count(func(f Finding) bool { return f.Kind == kind && !f.Baselined }); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, kind))
		}
	}
	if n := r.count(func(f Finding) bool { return f.Baselined }); n > 0 {
		counts = append(counts, fmt.Sprintf("%d in the baseline", n))
	}
	if counts == nil {
		counts = []string{"nothing found"}
	}
	checked := progress.Plural(r.Citations, "citation")
	if r.Quotes > 0 {
		checked += " with " + progress.Plural(r.Quotes, "quote")
	}
	return fmt.Sprintf("%s in %s: %s", checked, progress.Plural(r.Files, "file"), joined(counts))
}

// Err returns why the run fails, if it does: it is incomplete, or has a finding that fails.
func (r *Report) Err() error {
	if err := r.Incomplete(); err != nil {
		return err
	}
	if n := r.count(func(f Finding) bool { return f.Fails }); n > 0 {
		return fault.Hint(fault.New(fault.CheckFailed, "the audit failed on %s", progress.Plural(n, "finding")),
			"correct the citation, put \"%s KIND\" on its line, or accept today's findings with --write-baseline FILE", codebase.Accept)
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
