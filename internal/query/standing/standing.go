// Package standing is the one place that judges whether a ref still holds. Every face asks it.
//
// OfRef and Of give the whole answer on one place. Gists and GistOf give a few words on each
// section. Changes gives the passages of updates, each with the paragraph that it changes.
//
// They read what the build found. What it had no texts for, they work out when asked.
package standing

import (
	"context"
	"errors"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// OfRef says how a document stands, or the section in which a place in it starts.
// It fetches the texts that it needs, where the view can.
func OfRef(ctx context.Context, v *shelf.View, r ref.Ref) (succession.Answer, error) {
	p, err := Locate(ctx, v, r)
	if err != nil {
		return succession.Answer{}, err
	}
	return Of(ctx, v, p)
}

// Locate returns the document that a ref names, or the section in which it starts. If the
// text cannot be had, it takes the ref on trust, and Document is nil, as it is for a whole document.
// Otherwise Document has the outline, and may lack the lines.
func Locate(ctx context.Context, v *shelf.View, asked ref.Ref) (p shelf.Passage, err error) {
	p.Ref, err = v.Identify(ctx, asked)
	if err != nil {
		return p, err
	}
	if !p.Ref.Whole() || ref.IsDraft(p.Ref.Doc) {
		p.Document, err = Outline(ctx, v, p.Ref.Doc)
		if err != nil {
			return p, err
		}
	}
	p.Record, err = v.Record(ctx, p.Ref.Doc)
	if err != nil {
		return p, err
	}
	if p.Ref.Whole() || p.Document == nil {
		p.Document = nil
		return p, nil
	}
	start, err := p.Document.Resolve(p.Ref)
	if err != nil {
		return p, err
	}
	p.Place, err = p.Document.Resolve(p.Document.SectionRef(start.Section))
	return p, err
}

// Outline is View.Outline, but fetches a text that is not here. It returns nil if that fails.
func Outline(ctx context.Context, v *shelf.View, doc string) (*document.Document, error) {
	d, err := v.Outline(ctx, doc)
	if d != nil || err != nil {
		return d, err
	}
	d, err = v.Document(ctx, doc)
	if errors.Is(err, library.ErrNoText) {
		return nil, nil
	}
	return d, err
}

// Of is OfRef for a passage that the caller has already.
func Of(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	switch {
	case ref.IsDraft(p.Ref.Doc):
		return ofDraft(ctx, v, p)
	case p.Ref.Whole():
		return ofDocument(ctx, v, p.Record)
	case len(p.Record.ObsoletedBy) > 0:
		return ofObsoleteSection(ctx, v, p)
	}
	a := succession.NewAnswer(succession.Current)
	u, err := addUpdates(ctx, v, &a, p)
	if err != nil {
		return a, err
	}
	u.nameUpdaters(&a)
	isInferred := func(m succession.Amendment) bool { return m.Tie == succession.ByLikeness }
	// What an obsolete update changed, its successor has restated or undone.
	isInForce := func(doc string) bool { return !u.obsolete[doc] }
	switch {
	case len(a.Amendments) > 0:
		a.Verdict = succession.Updated
	case slices.ContainsFunc(a.Mentions, isInferred), slices.ContainsFunc(a.Unread, isInForce):
		a.Verdict = succession.Unsure
	}
	return a, nil
}

func ofDocument(ctx context.Context, v *shelf.View, rec *record.Record) (succession.Answer, error) {
	a := succession.NewAnswer(succession.Current)
	for _, doc := range rec.UpdatedBy {
		entry, err := entryIfAny(ctx, v, doc)
		if err != nil {
			return a, err
		}
		a.Verdict = succession.Updated
		a.Amendments = append(a.Amendments, succession.Amendment{
			Ref: ref.Ref{Doc: doc}, Title: entry.Title, Amends: ref.Ref{Doc: rec.Doc}, Tie: succession.ByCatalog, Obsolete: entry.Obsolete,
		})
	}
	if len(rec.ObsoletedBy) == 0 {
		return a, nil
	}
	retired, err := addRetirement(ctx, v, &a, rec.Doc)
	if retired || err != nil {
		return a, err
	}
	a.Verdict = succession.Moved
	a.Successors, err = currentDocuments(ctx, v, rec.Doc)
	return a, err
}

// ofObsoleteSection follows a section to where it is today, and gathers what changed it on the way.
func ofObsoleteSection(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	a, err := trailOf(ctx, v, p)
	if err != nil {
		return a, err
	}
	own, err := addUpdates(ctx, v, &a, p)
	if err != nil {
		return a, err
	}
	own.nameUpdaters(&a)
	if a.Verdict != succession.Moved {
		return a, nil
	}
	err = addUpdatesOfSuccessors(ctx, v, &a)
	return a, err
}

// addUpdatesOfSuccessors adds the stated changes to each section on the way, and all that is known of the first successor.
func addUpdatesOfSuccessors(ctx context.Context, v *shelf.View, a *succession.Answer) error {
	var onTheWay []ref.Ref
	for _, s := range a.Successors {
		onTheWay = lists.AppendNew(onTheWay, s.Via...)
		onTheWay = lists.AppendNew(onTheWay, s.Ref)
	}
	for _, section := range onTheWay {
		p, err := Locate(ctx, v, section)
		if err != nil {
			return err
		}
		var later succession.Answer
		u, err := addUpdates(ctx, v, &later, p)
		if err != nil {
			return err
		}
		a.Amendments = lists.AppendNew(a.Amendments, later.Amendments...)
		if section == a.Successors[0].Ref {
			inferred := slices.DeleteFunc(later.Mentions, func(m succession.Amendment) bool { return m.Tie != succession.ByLikeness })
			a.Mentions = append(a.Mentions, inferred...)
			u.nameUpdaters(a)
		}
	}
	return nil
}

// entryIfAny returns the zero Entry for a document that is not in the catalog.
func entryIfAny(ctx context.Context, v *shelf.View, doc string) (library.Entry, error) {
	entry, err := v.Main.Entry(ctx, doc)
	if fault.KindOf(err) == fault.NotFound {
		err = nil
	}
	return entry, err
}

// hasText reports whether a document can be read without fetching it.
func hasText(ctx context.Context, v *shelf.View, doc string) bool {
	entry, err := v.Holder(ctx, doc).Entry(ctx, doc)
	return err == nil && entry.Lines > 0
}

// isMissing reports whether an error only says that a text cannot be had.
func isMissing(err error) bool {
	return errors.Is(err, library.ErrNoText) || fault.KindOf(err) == fault.NotFound
}
