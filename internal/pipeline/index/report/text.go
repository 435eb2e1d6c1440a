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
	erratum := func(e Erratum) string { return fmt.Sprintf("%d on %s (%s)", e.ID, e.Doc, statusOrNone(e.Status)) }
	id := func(d Document) string { return d.Doc }
	turnover := r.turnover()
	add("new document", each(turnover.newRFCs, id))
	add("document removed/documents removed", turnover.removedRFCs)
	add("newly obsoleted/newly obsoleted", each(r.Obsoleted, func(o Obsoletion) string { return o.Doc + " by " + strings.Join(o.By, " and ") }))
	add("newly updated/newly updated", each(r.Updated, func(u Update) string { return u.Doc + " by " + strings.Join(u.By, " and ") }))
	add("new member of a series/new members of a series", each(r.NewMembers, relationText))
	add("lost relation", each(r.LostRelations, relationText))
	add("change of status/changes of status", each(r.StatusChanges, func(c StatusChange) string { return c.Doc + " to " + statusOrNone(c.To) }))
	add("new erratum/new errata", each(r.NewErrata, erratum))
	add("erratum with a new status/errata with a new status", each(r.ErrataChanges, erratum))
	add("withdrawn erratum/withdrawn errata", each(r.WithdrawnErrata, erratum))
	add("reissued text", r.Reissued)
	add("text that has arrived/texts that have arrived", r.NewTexts)
	add("lost text", r.LostTexts)
	add("new draft", each(turnover.newDrafts, id))
	add("revised draft", each(turnover.revisedDrafts, id))
	add("draft no longer active/drafts no longer active", turnover.endedDrafts)
	switch {
	case r.PreviousDigest == r.Digest:
		lines = []string{"no content changed"}
	case r.PreviousDigest == "":
		lines = []string{"this is a first library, so all is new"}
	case len(lines) == 0:
		lines = []string{"no new documents, errata or reissued texts"}
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "warning: "+warning)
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
