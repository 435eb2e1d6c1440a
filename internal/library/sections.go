package library

import (
	"context"
	"slices"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/ref"
)

// A Section is a row of the sections table, with its document's id.
type Section struct {
	ID       int
	Document int
	Ref      ref.Ref
	Title    string
	Role     document.Role
	Own      document.Span // without subsections
}

const sectionColumns = `s.id, s.document, d.doc, s.key, s.title, s.role, s.first_line, s.last_line`

func (s *Section) fields() []any {
	return []any{&s.ID, &s.Document, &s.Ref.Doc, &s.Ref.Section, &s.Title, &s.Role, &s.Own.First, &s.Own.Last}
}

// Section returns the section with an id found in another table.
func (l *Library) Section(ctx context.Context, id int) (s Section, err error) {
	err = l.Row(ctx, `SELECT `+sectionColumns+` FROM sections s JOIN documents d ON d.id = s.document WHERE s.id = ?`, id).Scan(s.fields()...)
	return s, err
}

// A Citer is a section that cites another document.
type Citer struct {
	From     Section
	Obsolete bool    // From's document is
	To       ref.Ref // as cited: the section may not exist
	Kind     document.CitationKind
}

// Citers returns the sections that cite doc, or a section of it, newest document first.
func (l *Library) Citers(ctx context.Context, doc string) ([]Citer, error) {
	return Collect(ctx, l, func(c *Citer) []any { return append(c.From.fields(), &c.Obsolete, &c.To.Doc, &c.To.Section, &c.Kind) },
		`SELECT `+sectionColumns+`, d.obsolete, to_doc, to_section, kind
		FROM citations JOIN sections s ON s.id = section JOIN documents d ON d.id = s.document
		WHERE to_doc = ? ORDER BY d.id DESC, s.id, to_section`, doc)
}

// Errata returns a document's errata, by id. Every read needs them, so those of the last few documents are kept.
func (l *Library) Errata(ctx context.Context, doc string) (all []errata.Placed, err error) {
	all, kept := l.errata.Get(doc)
	if !kept {
		all, err = collectJSON[errata.Placed](ctx, l, `SELECT erratum FROM errata WHERE document = (SELECT id FROM documents WHERE doc = ?) ORDER BY id`, doc)
		if err != nil {
			return nil, err
		}
		l.errata.Add(doc, all)
	}
	return slices.Clone(all), nil
}
