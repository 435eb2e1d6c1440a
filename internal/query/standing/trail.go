package standing

import (
	"context"
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// trailOf says where a section of an obsolete document went.
func trailOf(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	a := succession.NewAnswer(succession.Unsure)
	retired, err := addRetirement(ctx, v, &a, p.Record.Doc)
	if retired || err != nil || p.Document == nil {
		return a, err
	}
	sections, err := currency.Sections(ctx, v.Main, p.Record.Doc)
	if err != nil {
		return a, err
	}
	a, err = currency.Trail(ctx, v.Main, sections.Section(p.Section))
	if err != nil || a.Verdict != succession.Unsure {
		return a, err
	}
	current, err := catalogOf(ctx, v, p.Record.Doc).CurrentDocs(ctx, p.Record.Doc)
	if err != nil || WereCompared(ctx, v, append(current, p.Record.Doc)) {
		return a, err
	}
	return alignedOr(ctx, v, p, a)
}

// alignedOr aligns a section with the documents that follow its own, or keeps the answer if their texts cannot be had.
func alignedOr(ctx context.Context, v *shelf.View, p shelf.Passage, answer succession.Answer) (succession.Answer, error) {
	aligned, err := align(ctx, v, p.Record)
	if isMissing(err) {
		return answer, nil
	} else if err != nil {
		return answer, err
	}
	return aligned[p.Section].Clone(), nil
}

// align traces, once for each library, a document that its build had no texts to trace. Callers share the answers.
func align(ctx context.Context, v *shelf.View, rec *record.Record) ([]succession.Answer, error) {
	return library.Memo(v.Main, "aligned "+rec.Doc, func() ([]succession.Answer, error) {
		old, err := v.Document(ctx, rec.Doc)
		if err != nil {
			return nil, err
		}
		later, err := LaterDocuments(ctx, v, shelf.Passage{Record: rec}, ref.Ref{})
		if err != nil {
			return nil, err
		}
		return succession.Align(old, rec.Title, later...), nil
	})
}

// catalogOf returns the library that knows a document's relations.
func catalogOf(ctx context.Context, v *shelf.View, doc string) *library.Library {
	if _, err := v.Main.Entry(ctx, doc); err == nil {
		return v.Main
	}
	return v.Holder(ctx, doc)
}

// addRetirement makes the verdict Dropped if a document was ended without a successor, and reports whether it was.
func addRetirement(ctx context.Context, v *shelf.View, a *succession.Answer, doc string) (bool, error) {
	retirers, err := catalogOf(ctx, v, doc).RetiredBy(ctx, doc)
	if err != nil || len(retirers) == 0 {
		return false, err
	}
	a.Verdict = succession.Dropped
	a.RetiredBy = retirers
	a.LostIn = slices.Clone(retirers)
	for _, retirer := range retirers {
		rec, err := v.Record(ctx, retirer)
		if err != nil {
			return true, err
		}
		a.Statements = append(a.Statements, succession.Retirement(rec))
	}
	return true, nil
}

// currentDocuments is Library.CurrentDocs, with those first to which most of the sections moved.
func currentDocuments(ctx context.Context, v *shelf.View, doc string) ([]succession.Successor, error) {
	current, err := catalogOf(ctx, v, doc).CurrentDocs(ctx, doc)
	if err != nil {
		return nil, err
	}
	successors := make([]succession.Successor, len(current))
	for i, doc := range current {
		entry, err := entryIfAny(ctx, v, doc)
		if err != nil {
			return nil, err
		}
		successors[i] = succession.Successor{Ref: ref.Ref{Doc: doc}, Title: entry.Title, Via: []ref.Ref{}}
	}
	if len(successors) < 2 {
		return successors, nil
	}
	gists, err := storedTrailGists(ctx, v, doc)
	moved := map[string]int{}
	for _, gist := range gists {
		if gist.Verdict == succession.Moved {
			moved[gist.Successors[0].Doc]++
		}
	}
	slices.SortStableFunc(successors, func(x, y succession.Successor) int { return moved[y.Ref.Doc] - moved[x.Ref.Doc] })
	return successors, err
}

func storedTrailGists(ctx context.Context, v *shelf.View, doc string) (map[string]succession.Gist, error) {
	sections, err := currency.Sections(ctx, v.Main, doc)
	if err != nil {
		return nil, err
	}
	return currency.TrailGists(ctx, v.Main, sections)
}
