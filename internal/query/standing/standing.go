// Package standing is the one place that judges whether a ref still holds. Every face asks it.
package standing

import (
	"context"
	"errors"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// Of says how a passage stands. It aligns now what the build had no texts to align.
func Of(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	if ref.IsDraft(p.Ref.Doc) {
		return draftStanding(ctx, v, p)
	}
	answer, err := currency.Check(ctx, CatalogOf(ctx, v, p.Ref.Doc), p.Ref)
	if err != nil || answer.Verdict != succession.Unsure || len(p.Record.ObsoletedBy) == 0 || p.Document == nil {
		return answer, err
	}
	current, err := v.Main.CurrentDocs(ctx, p.Ref.Doc)
	if err != nil || WereCompared(ctx, v, append(current, p.Ref.Doc)) {
		return answer, err
	}
	return alignedOr(ctx, v, p, answer)
}

// alignedOr aligns a section with the documents that follow its own, or keeps the answer if their texts cannot be had.
func alignedOr(ctx context.Context, v *shelf.View, p shelf.Passage, answer succession.Answer) (succession.Answer, error) {
	later, err := LaterDocuments(ctx, v, p, ref.Ref{})
	if errors.Is(err, library.ErrNoText) || fault.KindOf(err) == fault.NotFound {
		return answer, nil
	} else if err != nil {
		return answer, err
	}
	aligned := succession.Align(p.Document, p.Record.Title, later...)[p.Section]
	aligned.Amendments, aligned.Mentions, aligned.Untied = answer.Amendments, answer.Mentions, answer.Untied
	return aligned, nil
}

// draftStanding follows a draft into the RFC that it became. Any other may have been revised or abandoned.
func draftStanding(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	answer := succession.NewAnswer(succession.Unsure)
	published, err := v.Main.Published(ctx, p.Ref.Doc)
	switch {
	case err != nil || published == "":
		return answer, err
	case p.Ref.Whole():
		answer.Verdict = succession.Moved
		answer.Successors, err = currency.CurrentDocuments(ctx, v.Main, published)
		return answer, err
	case p.Document == nil:
		return answer, nil
	}
	if answer, err = alignedOr(ctx, v, p, answer); err != nil || answer.Verdict != succession.Moved {
		return answer, err
	}
	first := answer.Successors[0].Ref
	onward, err := currency.Check(ctx, v.Main, first)
	if onward.Verdict == succession.Current || onward.Verdict == succession.Updated {
		onward.Verdict, onward.Successors = succession.Moved, answer.Successors
		return onward, err
	}
	for i := range onward.Successors {
		onward.Successors[i].Via = slices.Insert(onward.Successors[i].Via, 0, first)
	}
	return onward, err
}

// CatalogOf returns the library that knows a document's relations.
func CatalogOf(ctx context.Context, v *shelf.View, doc string) *library.Library {
	if _, err := v.Main.Entry(ctx, doc); err == nil {
		return v.Main
	}
	return v.Holder(ctx, doc)
}

// WereCompared reports whether the build had the texts of all the documents.
func WereCompared(ctx context.Context, v *shelf.View, docs []string) bool {
	return !slices.ContainsFunc(docs, func(doc string) bool {
		entry, err := v.Main.Entry(ctx, doc)
		return err != nil || entry.Lines == 0
	})
}

// LaterDocuments returns the document named by to, or else those that stand for old today.
func LaterDocuments(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) (later []*document.Document, err error) {
	docs, err := laterIDs(ctx, v, old, to)
	if err != nil {
		return nil, err
	}
	for _, doc := range docs {
		d, err := v.Document(ctx, doc)
		if err != nil {
			return nil, err
		}
		later = append(later, d)
	}
	return later, nil
}

func laterIDs(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) ([]string, error) {
	doc := old.Record.Doc
	switch {
	case to.Doc != "":
		to, err := v.Identify(ctx, to)
		if err == nil && to.Doc == doc {
			err = fault.Hint(fault.New(fault.Usage, "both refs are of %s", doc), "name another document, or a section in each ref")
		}
		return []string{to.Doc}, err
	case len(old.Record.ObsoletedBy) > 0:
		if current, err := v.Main.CurrentDocs(ctx, doc); len(current) > 0 || err != nil {
			return current, err
		}
		return slices.DeleteFunc(slices.Clone(old.Record.ObsoletedBy), func(later string) bool { return later == doc }), nil // the catalog has a cycle
	case ref.IsDraft(doc):
		if published, err := v.Main.Published(ctx, doc); published != "" || err != nil {
			return []string{published}, err
		}
	}
	hint := "give a second ref to compare it with"
	if len(old.Record.UpdatedBy) > 0 {
		hint += "; current lists what its updates change"
	}
	return nil, fault.Hint(fault.New(fault.Usage, "%s has no successor, as nothing obsoletes %s", old.Ref, doc), "%s", hint)
}

// Gists returns, by section key, the gist of each section of a document that is obsolete or amended.
func Gists(ctx context.Context, v *shelf.View, doc string) (map[string]succession.Gist, error) {
	return currency.Gists(ctx, v.Main, doc)
}

// GistOf returns one of the Gists of a document, or else the zero Gist.
func GistOf(ctx context.Context, v *shelf.View, section ref.Ref) (succession.Gist, error) {
	return currency.GistOf(ctx, v.Main, section)
}
