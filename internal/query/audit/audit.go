// Package audit checks the RFC citations in a tree of source and text files against the library.
//
// It finds citations with package cite's grammar, after joining the lines of
// each comment or paragraph. It only reads.
package audit

import (
	"context"
	"slices"
	"unicode/utf8"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/ref"
)

// Run audits the files under paths. Findings of the kinds in failOn fail the run; see Report.Err.
func Run(ctx context.Context, s *shelf.Shelf, paths []string, failOn []Kind) (*Report, error) {
	report := &Report{}
	err := s.Use(ctx, func(*shelf.View) error { return nil }) // a missing library is told before the walk
	if err != nil {
		return nil, err
	}
	var citations []codebase.Citation
	report.Skipped, err = codebase.Walk(ctx, paths, func(file string, data []byte) {
		report.Files++
		if !utf8.Valid(data) {
			progress.From(ctx).Printf("%s is not UTF-8: only its ASCII citations are checked", file)
		}
		citations = append(citations, codebase.FindCitations(file, data)...)
	})
	if err != nil {
		return nil, err
	}
	report.Citations = len(citations)
	return report, s.Use(ctx, func(v *shelf.View) (err error) {
		report.Findings, err = checkAll(ctx, v, citations, failOn)
		return err
	})
}

// checkAll asks the library about each ref once.
func checkAll(ctx context.Context, v *shelf.View, citations []codebase.Citation, failOn []Kind) ([]Finding, error) {
	findings := []Finding{}
	known := map[ref.Ref][]Finding{}
	for _, c := range citations {
		matters, checked := known[c.Ref]
		if !checked {
			var err error
			if matters, err = check(ctx, v, c.Ref); err != nil {
				return nil, err
			}
			known[c.Ref] = matters
		}
		for _, f := range matters {
			f.File, f.Line, f.Column, f.Ref, f.Fails = c.File, c.Line, c.Column, c.Ref, slices.Contains(failOn, f.Kind)
			findings = append(findings, f)
		}
	}
	return findings, nil
}
