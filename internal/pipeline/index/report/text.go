package report

import (
	"fmt"
	"strings"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/stage"
)

// maxItems is how many of each kind of change the text names. The JSON has all.
const maxItems = 10

// Lines returns the report for people.
func (r *Report) Lines() []string {
	var lines []string
	add := func(noun string, items []string) {
		if len(items) > 0 {
			lines = append(lines, progress.Plural(len(items), noun)+": "+progress.Some(items, maxItems))
		}
	}
	erratum := func(e Erratum) string { return fmt.Sprintf("%d on %s (%s)", e.ID, e.Doc, e.Status) }
	add("new document", each(r.NewDocuments, func(d Document) string { return d.Doc }))
	add("document removed/documents removed", r.Removed)
	add("newly obsoleted/newly obsoleted", each(r.Obsoleted, func(o Obsoletion) string { return o.Doc + " by " + strings.Join(o.By, " and ") }))
	add("change of status/changes of status", each(r.StatusChanges, func(c StatusChange) string { return c.Doc + " to " + c.To }))
	add("new erratum/new errata", each(r.NewErrata, erratum))
	add("erratum with a new status/errata with a new status", each(r.ErrataChanges, erratum))
	add("reissued text", r.Reissued)
	switch {
	case r.PreviousDigest == r.Digest:
		lines = []string{"no content changed"}
	case r.PreviousDigest == "":
		lines = []string{"this is a first library, so all is new"}
	case len(lines) == 0:
		lines = []string{"no new documents, errata or reissued texts"}
	}
	if len(r.Work) > 0 {
		lines = append(lines, "work done (and skipped): "+strings.Join(each(r.Work, func(w stage.Work) string {
			return fmt.Sprintf("%s %d (%d)", w.Stage, w.Done, w.Skipped)
		}), ", "))
	}
	for _, w := range r.Work {
		add(fmt.Sprintf("unreadable in %s/unreadable in %[1]s", w.Stage), w.Unreadable)
	}
	return lines
}

func each[T any](values []T, describe func(T) string) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = describe(value)
	}
	return texts
}
