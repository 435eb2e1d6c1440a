// Package coverage lists the requirements of an RFC, each with the code and tests that cite or quote it.
package coverage

import (
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// Options says whose requirements to look for, and where.
type Options struct {
	codebase.Options
	Ref    ref.Ref
	Levels []requirement.Level // none for all
}

// A Report is the coverage of an RFC or of a part of it.
type Report struct {
	Ref          ref.Ref       `json:"ref"`
	Title        string        `json:"title"`
	Notes        []string      `json:"notes"`
	Requirements []Requirement `json:"requirements"` // in the RFC's order
	ByLevel      []Tally       `json:"by_level"`
	// Placed counts the citations that were found in the text, on a requirement or not, and Unplaced lists the others.
	Placed   int        `json:"placed"`
	Unplaced []Unplaced `json:"unplaced"`
	codebase.Survey
}

// A Requirement is one of the RFC's, with what the code says of it.
type Requirement struct {
	requirement.Requirement
	Status  Status `json:"status"`
	CitedBy []Use  `json:"cited_by"`
	// ChangedBy holds the sections of updates that change it, and "erratum N" for a verified one. It is as in read's view normative.
	ChangedBy        []string `json:"changed_by"`
	PerhapsChangedBy []string `json:"perhaps_changed_by,omitempty"`

	letters stretch
}

// A Use is a citation of a requirement.
type Use struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Type   Type     `json:"type"`
	By     Evidence `json:"by"`
	Reason string   `json:"reason,omitempty"` // that an annotation gives
}

// An Unplaced is a citation of the RFC that names nothing in its text.
type Unplaced struct {
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Ref    ref.Ref `json:"ref"`
	Reason string  `json:"reason"`
}

// Run measures the coverage.
func Run(ctx context.Context, s *shelf.Shelf, o Options) (report *Report, err error) {
	err = s.Use(ctx, func(v *shelf.View) error { // a wrong ref is told before the walk
		_, err := v.Passage(ctx, o.Ref)
		return err
	})
	if err != nil {
		return nil, err
	}
	citations, survey, err := codebase.Read(ctx, o.Options)
	if err != nil {
		return nil, err
	}
	err = s.Use(ctx, func(v *shelf.View) error {
		report, err = measure(ctx, v, o, citations)
		return err
	})
	if err != nil {
		return nil, err
	}
	report.Survey = survey
	return report, nil
}

func measure(ctx context.Context, v *shelf.View, o Options, citations []codebase.Citation) (*Report, error) {
	p, err := v.Passage(ctx, o.Ref)
	if err != nil {
		return nil, err
	}
	err = codebase.PlaceAnchors(citations, func(doc string) (*document.Document, error) {
		if doc != p.Ref.Doc {
			return nil, nil
		}
		return p.Document, nil
	})
	if err != nil {
		return nil, err
	}
	r := &Report{Ref: p.Ref, Title: p.Record.Title, Notes: []string{}, Requirements: []Requirement{}, Unplaced: []Unplaced{}}
	r.findRequirements(p)
	if err := r.place(ctx, v, p, citations); err != nil {
		return nil, err
	}
	if len(o.Levels) > 0 {
		r.Requirements = slices.DeleteFunc(r.Requirements, func(req Requirement) bool { return !req.HasLevel(o.Levels) })
	}
	for i := range r.Requirements {
		slices.SortStableFunc(r.Requirements[i].CitedBy, quotesFirst)
		r.Requirements[i].Status = statusOf(r.Requirements[i].CitedBy)
	}
	r.ByLevel = tally(r.Requirements)
	r.noteRelatives(p.Record, citations)
	return r, r.noteChanges(ctx, v, p)
}

// quotesFirst puts the uses that give a requirement its status before those that only cite its section.
func quotesFirst(a, b Use) int {
	switch {
	case (a.By == BySection) == (b.By == BySection):
		return 0
	case a.By == BySection:
		return 1
	}
	return -1
}

func (r *Report) findRequirements(p shelf.Passage) {
	found := requirement.Find(p.Document, p.Span)
	if len(found) == 0 && len(requirement.Find(p.Document, p.Document.All())) == 0 {
		found = requirement.FindInAnyCase(p.Document, p.Span)
		r.Notes = append(r.Notes, p.Ref.Doc+` has no keywords in capitals, so "must" and "should" are taken for them`)
	}
	for _, req := range found {
		r.Requirements = append(r.Requirements, Requirement{Requirement: req, CitedBy: []Use{}, ChangedBy: []string{}})
	}
}

// noteRelatives says that the RFC is obsolete, and that the code cites one which it obsoletes: those citations do not count.
func (r *Report) noteRelatives(rec *record.Record, citations []codebase.Citation) {
	for _, later := range rec.ObsoletedBy {
		r.Notes = append(r.Notes, fmt.Sprintf("%s is obsoleted by %s", rec.Doc, later))
	}
	for _, earlier := range rec.Obsoletes {
		if slices.ContainsFunc(citations, func(c codebase.Citation) bool { return c.Ref.Doc == earlier }) {
			r.Notes = append(r.Notes, fmt.Sprintf("citations of %s, which it obsoletes, do not count; audit --fix moves those that it can", earlier))
		}
	}
}

// noteChanges gives each requirement the updates and verified errata that change it.
func (r *Report) noteChanges(ctx context.Context, v *shelf.View, p shelf.Passage) error {
	changes, err := standing.Changes(ctx, v, p.Ref.Doc, p.Document.All())
	if err != nil {
		return err
	}
	errata, err := v.Errata(ctx, p.Ref.Doc)
	if err != nil {
		return err
	}
	for i := range r.Requirements {
		req := &r.Requirements[i]
		stated, perhaps := standing.ChangedBy(changes, p.Document, req.Own)
		for _, update := range stated {
			req.ChangedBy = append(req.ChangedBy, update.String())
		}
		for _, update := range perhaps {
			req.PerhapsChangedBy = append(req.PerhapsChangedBy, update.String())
		}
		for _, e := range errata {
			if _, isHere := e.In(req.Own); isHere && e.Status == record.Verified {
				req.ChangedBy = lists.AppendNew(req.ChangedBy, fmt.Sprint("erratum ", e.ID))
			}
		}
	}
	return nil
}
