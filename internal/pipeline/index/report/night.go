package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"rfcpipe/internal/library/history"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Keep adds the report to the history of the library at path, unless nothing changed or all is new.
func (r *Report) Keep(library string, now time.Time) error {
	if r.PreviousDigest == "" || r.PreviousDigest == r.Digest {
		return nil
	}
	return history.Append(library, history.Night{
		Time:           now.UTC().Truncate(time.Second),
		Digest:         r.Digest,
		PreviousDigest: r.PreviousDigest,
		Changes:        r.changes(),
	})
}

// changes returns the report as one list of sentences.
func (r *Report) changes() []history.Change {
	all := []history.Change{}
	add := func(kind, doc, predicate string, others ...string) {
		all = append(all, history.Change{Kind: kind, Doc: doc, Others: others, Text: doc + " " + predicate})
	}
	addErrata := func(kind, format string, errata []Erratum) {
		for _, e := range errata {
			text := e.Doc + " " + fmt.Sprintf(format, e.ID, statusOrNone(e.Status))
			all = append(all, history.Change{Kind: kind, Doc: e.Doc, Erratum: e.ID, Text: text})
		}
	}
	addEach := func(kind, predicate string, docs []string) {
		for _, doc := range docs {
			add(kind, doc, predicate)
		}
	}
	turnover := r.turnover()
	for _, d := range turnover.newRFCs {
		add(history.New, d.Doc, `is new: "`+d.Title+`"`)
	}
	for _, o := range r.Obsoleted {
		add(history.Obsoleted, o.Doc, "is obsoleted by "+strings.Join(o.By, " and "), o.By...)
	}
	for _, u := range r.Updated {
		add(history.Updated, u.Doc, "is updated by "+strings.Join(u.By, " and "), u.By...)
	}
	for _, m := range r.NewMembers {
		add(history.JoinedSeries, m.Doc, "now belongs to "+m.Other, m.Other)
	}
	for _, lost := range r.LostRelations {
		add(history.LostRelation, lost.Doc, "no longer "+lost.Kind+" "+lost.Other, lost.Other)
	}
	for _, c := range r.StatusChanges {
		add(history.Status, c.Doc, "went from "+statusOrNone(c.From)+" to "+statusOrNone(c.To))
	}
	addErrata(history.NewErratum, "has a new erratum, %d (%s)", r.NewErrata)
	addErrata(history.ErratumStatus, "has a new status for erratum %d: %s", r.ErrataChanges)
	addErrata(history.WithdrawnErratum, "no longer has erratum %d (%s)", r.WithdrawnErrata)
	addEach(history.Reissued, "was reissued", r.Reissued)
	addEach(history.NewText, "now has its text", r.NewTexts)
	addEach(history.LostText, "has lost its text", r.LostTexts)
	addEach(history.Removed, "was removed", turnover.removedRFCs)
	for _, d := range turnover.newDrafts {
		add(history.NewDraft, d.Doc, `is a new Internet-Draft: "`+d.Title+`"`)
	}
	for _, d := range turnover.revisedDrafts {
		add(history.RevisedDraft, d.Doc, `is a new revision: "`+d.Title+`"`)
	}
	addEach(history.EndedDraft, "is no longer among the active Internet-Drafts", turnover.endedDrafts)
	return all
}

func statusOrNone(status string) string { return cmp.Or(status, "no status") }

// A turnover sorts the documents that came and went. A draft that did both was revised.
type turnover struct {
	newRFCs, newDrafts, revisedDrafts []Document
	removedRFCs, endedDrafts          []string
}

func (r *Report) turnover() turnover {
	nameOf := func(doc string) string {
		name, _ := ref.SplitDraft(doc)
		return name
	}
	came, went := map[string]bool{}, map[string]bool{}
	for _, doc := range r.Removed {
		went[nameOf(doc)] = true
	}
	var t turnover
	for _, d := range r.NewDocuments {
		came[nameOf(d.Doc)] = true
		switch {
		case !ref.IsDraft(d.Doc):
			t.newRFCs = append(t.newRFCs, d)
		case went[nameOf(d.Doc)]:
			t.revisedDrafts = append(t.revisedDrafts, d)
		default:
			t.newDrafts = append(t.newDrafts, d)
		}
	}
	for _, doc := range r.Removed {
		switch {
		case !ref.IsDraft(doc):
			t.removedRFCs = append(t.removedRFCs, doc)
		case !came[nameOf(doc)]:
			t.endedDrafts = append(t.endedDrafts, doc)
		}
	}
	return t
}

func relationText(r record.Relation) string { return r.Doc + " " + r.Kind + " " + r.Other }
