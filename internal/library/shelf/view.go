package shelf

import (
	"context"
	"errors"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A View is what one call reads. Its methods take a document from whichever library has the text.
type View struct {
	Main *library.Library
	// Overlay holds the documents fetched on demand that Main has no text for.
	Overlay []*library.Library
	// Beside holds the further packs of the offline app. They may repeat each other's documents, and Main's.
	Beside []*library.Library

	shelf  *Shelf
	turn   *turn
	leases []lease // of all that Overlay has held, since a call may still read an earlier one
}

// Libraries returns Main, then those of Overlay and those Beside.
func (v *View) Libraries() []*library.Library {
	return slices.Concat([]*library.Library{v.Main}, v.Overlay, v.Beside)
}

// Holder returns the library that has doc's text, or else Main.
func (v *View) Holder(ctx context.Context, doc string) *library.Library {
	if libraries := v.Libraries(); len(libraries) > 1 {
		for _, lib := range libraries {
			if entry, err := lib.Entry(ctx, doc); err == nil && entry.Lines > 0 {
				return lib
			}
		}
	}
	return v.Main
}

// Record returns a document's metadata.
func (v *View) Record(ctx context.Context, doc string) (*record.Record, error) {
	rec, err := v.Main.Record(ctx, doc)
	if holder := v.Holder(ctx, doc); holder != v.Main && fault.KindOf(err) == fault.NotFound {
		return holder.Record(ctx, doc)
	}
	return rec, err
}

// Errata returns a document's errata, placed in its text if that is here.
func (v *View) Errata(ctx context.Context, doc string) ([]errata.Placed, error) {
	all, err := v.Main.Errata(ctx, doc)
	if err != nil || len(all) == 0 || v.Holder(ctx, doc) == v.Main {
		return all, err
	}
	d, err := v.Holder(ctx, doc).Document(ctx, doc) // Main has the newest errata, but had no text to place them in
	if err != nil {
		return nil, err
	}
	reports := make([]record.Erratum, len(all))
	for i := range all {
		reports[i] = all[i].Erratum
	}
	return errata.PlaceAll(d, reports), nil
}

// Document returns a document that the caller was asked for, fetching its text
// if need be. Without one the error wraps library.ErrNoText, and says how to get it.
func (v *View) Document(ctx context.Context, doc string) (*document.Document, error) {
	d, err := v.Holder(ctx, doc).Document(ctx, doc)
	isAbsentDraft := ref.IsDraft(doc) && fault.KindOf(err) == fault.NotFound
	if !isAbsentDraft && !errors.Is(err, library.ErrNoText) {
		return d, err
	}
	if err := v.supply(ctx, doc, err); err != nil {
		return nil, err
	}
	return v.Holder(ctx, doc).Document(ctx, doc)
}

// Outline returns the structure of a document that the caller only refers to,
// with no line filled in. It returns nil if the text is not here.
func (v *View) Outline(ctx context.Context, doc string) (*document.Document, error) {
	d, err := v.Holder(ctx, doc).Excerpt(ctx, doc, document.Span{})
	if errors.Is(err, library.ErrNoText) || fault.KindOf(err) == fault.NotFound {
		return nil, nil
	}
	return d, err
}

// Identify makes r name one document: a series with one RFC becomes that RFC, a
// draft without a revision its latest, and an erratum the place where it applies.
func (v *View) Identify(ctx context.Context, r ref.Ref) (ref.Ref, error) {
	switch {
	case ref.IsSeries(r.Doc):
		members, err := v.Series(ctx, r.Doc)
		if err != nil {
			return r, err
		}
		if len(members) > 1 {
			return r, severalMembers(r, members)
		}
		r.Doc = members[0].Doc
	case ref.ErratumNumber(r.Doc) > 0:
		return v.Main.ErratumRef(ctx, ref.ErratumNumber(r.Doc))
	case ref.IsDraft(r.Doc):
		var err error
		r.Doc, err = v.latestRevision(ctx, r.Doc)
		return r, err
	}
	return r, nil
}

func severalMembers(r ref.Ref, members []record.Member) error {
	series := r.Doc
	choices := make([]string, len(members))
	for i, member := range members {
		r.Doc = member.Doc
		choices[i] = r.String() + " (" + member.Title + ")"
	}
	return fault.Hint(fault.New(fault.Usage, "%s is %d RFCs", series, len(members)), "name one: %s", strings.Join(choices, "; "))
}

// A Passage is a place in a document, with all that is known of the document.
type Passage struct {
	document.Place
	Document *document.Document
	Record   *record.Record
}

// Passage returns what r covers.
func (v *View) Passage(ctx context.Context, r ref.Ref) (p Passage, err error) {
	r, err = v.Identify(ctx, r)
	if err != nil {
		return p, err
	}
	p.Document, err = v.Document(ctx, r.Doc)
	if err != nil {
		return p, err
	}
	p.Record, err = v.Record(ctx, r.Doc)
	if err != nil {
		return p, err
	}
	p.Place, err = p.Document.Resolve(r)
	return p, err
}
