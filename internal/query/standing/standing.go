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

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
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
	if p.Ref, err = v.Identify(ctx, asked); err != nil {
		return p, err
	}
	if !p.Ref.Whole() || ref.IsDraft(p.Ref.Doc) {
		if p.Document, err = Outline(ctx, v, p.Ref.Doc); err != nil {
			return p, err
		}
	}
	if p.Record, err = v.Record(ctx, p.Ref.Doc); err != nil {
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
	if ref.IsDraft(p.Ref.Doc) {
		return ofDraft(ctx, v, p)
	}
	answer, err := currency.Check(ctx, catalogOf(ctx, v, p.Ref.Doc), p.Ref)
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
	old, err := v.Document(ctx, p.Ref.Doc)
	if err != nil {
		return answer, err
	}
	aligned := succession.Align(old, p.Record.Title, later...)[p.Section]
	aligned.Amendments, aligned.Mentions, aligned.Untied = answer.Amendments, answer.Mentions, answer.Untied
	return aligned, nil
}

// catalogOf returns the library that knows a document's relations.
func catalogOf(ctx context.Context, v *shelf.View, doc string) *library.Library {
	if _, err := v.Main.Entry(ctx, doc); err == nil {
		return v.Main
	}
	return v.Holder(ctx, doc)
}
