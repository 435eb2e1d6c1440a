package coverage

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"text/tabwriter"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/query/codebase"
)

// Text returns each requirement with its uses, and then the counts by level.
func (r *Report) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s \"%s\"\n", r.Ref, r.Title)
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "! %s\n", note)
	}
	for _, req := range r.Requirements {
		fmt.Fprintf(&b, "\n%s: %s %s\n", req.Status, req.Level(), req.Ref)
		fmt.Fprintf(&b, "  %s\n", strings.ReplaceAll(req.Text, "\n", "\n  "))
		for _, warning := range req.Warnings() {
			fmt.Fprintf(&b, "  ! %s\n", warning)
		}
		for _, use := range req.CitedBy {
			fmt.Fprintf(&b, "  %s:%d: %s\n", use.File, use.Line, use.Claim())
		}
	}
	if len(r.Unplaced) > 0 {
		b.WriteString("\n")
	}
	for _, u := range r.Unplaced {
		fmt.Fprintf(&b, "%s:%d: unplaced: %s\n", u.File, u.Line, u.Reason)
	}
	b.WriteString("\n")
	r.writeTable(&b)
	return b.String()
}

func (r *Report) writeTable(b *strings.Builder) {
	if len(r.ByLevel) == 0 {
		b.WriteString("no requirements\n")
		return
	}
	table := tabwriter.NewWriter(b, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "level\ttotal\t")
	for _, status := range Statuses {
		fmt.Fprintf(table, "%s\t", status)
	}
	for _, t := range r.ByLevel {
		fmt.Fprintf(table, "\n%s\t%d\t", t.Level, t.Total)
		for _, status := range Statuses {
			fmt.Fprintf(table, "%d\t", t.ByStatus[status])
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush() // a Builder takes all
}

// Summary returns the counts in one line.
func (r *Report) Summary() string {
	missing := 0
	for _, t := range r.ByLevel {
		missing += t.ByStatus[Missing]
	}
	return fmt.Sprintf("%s, %d missing; %d of %s placed, from %s", progress.Plural(len(r.Requirements), "requirement"), missing,
		r.Placed, progress.Plural(r.Placed+len(r.Unplaced), "citation"), progress.Plural(r.Files, "file"))
}

// Warnings says what changes the requirement.
func (r Requirement) Warnings() (warnings []string) {
	if len(r.ChangedBy) > 0 {
		warnings = append(warnings, "changed by "+strings.Join(r.ChangedBy, ", "))
	}
	if len(r.PerhapsChangedBy) > 0 {
		warnings = append(warnings, "perhaps changed by "+strings.Join(r.PerhapsChangedBy, ", "))
	}
	return warnings
}

// Claim says in a few words what a use claims, and on what evidence.
func (u Use) Claim() string {
	claim := fmt.Sprintf("%s, by %s", u.Type, u.By)
	if u.Reason != "" {
		claim += ": " + u.Reason
	}
	return claim
}

//go:embed page.html
var page string

// WriteHTML writes the report as one page, which needs no script and no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("page").Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		*Report
		Signature string
		Statuses  []Status
	}{r, codebase.Signature, Statuses})
}
