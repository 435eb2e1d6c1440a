// Package audit checks the RFC citations and quotations in a tree of source and
// text files against the library, and can bring the citations up to date.
//
// It is meant to stay switched on in CI, so doubt never fails a run.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// Options says what to audit, and what fails the run.
type Options struct {
	codebase.Options
	FailOn FailOn
}

// Run audits the files. It changes none; see Report.Err for whether the run fails.
func Run(ctx context.Context, s *shelf.Shelf, o Options) (*Report, error) {
	err := s.Use(ctx, func(*shelf.View) error { return nil }) // a missing library is told before the walk
	if err != nil {
		return nil, err
	}
	citations, survey, err := codebase.Read(ctx, o.Options)
	if err != nil {
		return nil, err
	}
	report := &Report{Survey: survey, paths: o.Paths, citations: citations}
	report.Warnings = append(report.Warnings, misspeltAcceptances(citations)...)
	err = s.Use(ctx, func(v *shelf.View) error {
		err := codebase.PlaceAnchors(citations, func(doc string) (*document.Document, error) { return heldText(ctx, v, doc) })
		if err != nil {
			return err
		}
		report.Findings, err = checkAll(ctx, v, citations, o.FailOn)
		return err
	})
	report.countCitations(citations)
	return report, err
}

func (r *Report) countCitations(citations []codebase.Citation) {
	for _, c := range citations {
		if c.Ignored {
			continue
		}
		if !c.Repeat {
			r.Citations++
		}
		if c.Quote != nil && c.Quote.Claim > codebase.Unmarked {
			r.Quotes++
		}
	}
}

func checkAll(ctx context.Context, v *shelf.View, citations []codebase.Citation, failOn FailOn) ([]Finding, error) {
	misquotes, err := checkQuotes(ctx, v, citations)
	if err != nil {
		return nil, err
	}
	findings := []Finding{}
	checker := newChecker(v)
	for i := range citations {
		c := &citations[i]
		if c.Ignored {
			continue
		}
		found, err := checker.checkCitation(ctx, c)
		if err != nil {
			return nil, err
		}
		if misquote, ok := misquotes[c]; ok {
			found = append(found, misquote)
		}
		found = slices.DeleteFunc(found, func(f Finding) bool { return isAccepted(c, f.Kind, cmp.Or(f.Ref, c.Ref)) })
		if len(found) == 0 {
			continue
		}
		doubt, err := checker.doubt(ctx, c)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			f.locate(c)
			f.Doubt = doubt
			f.Fails = doubt == "" && failOn.covers(f.Kind, c.Obscurity)
			findings = append(findings, f)
		}
	}
	return findings, nil
}

func isAccepted(c *codebase.Citation, kind Kind, r ref.Ref) bool {
	return slices.ContainsFunc(c.Accepted, func(a codebase.Acceptance) bool { return a.Covers(string(kind), r) })
}

// misspeltAcceptances warns of each directive that accepts no kind there is, and so accepts nothing.
func misspeltAcceptances(citations []codebase.Citation) (warnings []string) {
	for _, c := range citations {
		for _, a := range c.Accepted {
			if !slices.Contains(Kinds, Kind(a.Kind)) {
				warnings = append(warnings, fmt.Sprintf("%s:%d: %s needs a kind of finding, not %q: one of %s",
					c.File, c.Start.Line, codebase.Accept, a.Kind, joined(Kinds)))
			}
		}
	}
	return slices.Compact(warnings)
}

func joined[T any](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = fmt.Sprint(item)
	}
	return strings.Join(names, ", ")
}
