package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// An Entry is a row of the documents table: enough to list a document.
type Entry struct {
	ID           int
	Doc          string
	Title        string
	Status       string
	Stream       string
	Area         string
	WorkingGroup string
	Date         string
	Obsolete     bool
	Lines        int // 0 without a text
	FirstSection int // the id of its section 0; the others follow
}

const selectEntry = `SELECT id, doc, title, status, stream, area, working_group, date, obsolete, lines, first_section FROM documents `

func (e *Entry) fields() []any {
	return []any{&e.ID, &e.Doc, &e.Title, &e.Status, &e.Stream, &e.Area, &e.WorkingGroup, &e.Date, &e.Obsolete, &e.Lines, &e.FirstSection}
}

// Entry returns a document's entry. For one that the library lacks, the error
// has the kind fault.NotFound and says why.
func (l *Library) Entry(ctx context.Context, doc string) (e Entry, err error) {
	err = l.Row(ctx, selectEntry+`WHERE doc = ?`, doc).Scan(e.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = l.absent(ctx, doc)
	}
	return e, err
}

// EntryByID is Entry for an id found in another table.
func (l *Library) EntryByID(ctx context.Context, id int) (e Entry, err error) {
	err = l.Row(ctx, selectEntry+`WHERE id = ?`, id).Scan(e.fields()...)
	return e, err
}

// Entries returns all entries, in order of id. Callers share the slice and must not change it.
func (l *Library) Entries(ctx context.Context) ([]Entry, error) {
	return Memo(l, "entries", func() ([]Entry, error) { return Collect(ctx, l, (*Entry).fields, selectEntry+`ORDER BY id`) })
}

// NotIssued reports whether the RFC Editor skipped this RFC's number.
func (l *Library) NotIssued(ctx context.Context, doc string) (skipped bool, err error) {
	err = l.Row(ctx, `SELECT EXISTS (SELECT 1 FROM not_issued WHERE number = ?)`, ref.Number(doc)).Scan(&skipped)
	return skipped, err
}

func (l *Library) absent(ctx context.Context, doc string) error {
	switch skipped, err := l.NotIssued(ctx, doc); {
	case err != nil:
		return err
	case skipped:
		return fault.Hint(fault.New(fault.NotFound, "%s was never issued", doc), "check the number, or search for the title")
	case ref.Number(doc) > ref.Number(l.Status.Newest) && l.Status.Newest != "":
		return fault.Hint(fault.New(fault.NotFound, "%s is not in the library, whose newest RFC is %s", doc, l.Status.Newest),
			"check the number; if it is right, bring the library up to date with `make` or `rfc-pack pull`")
	}
	return fault.Hint(fault.New(fault.NotFound, "%s is not in the library", doc), "check the name, or search for the title; status says what the library holds")
}

// Record returns all that the set said of a document, with Entry's errors.
func (l *Library) Record(ctx context.Context, doc string) (*record.Record, error) {
	var data []byte
	err := l.Row(ctx, `SELECT line FROM documents JOIN set_lines ON document = id WHERE doc = ?`, doc).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, l.absent(ctx, doc)
	} else if err != nil {
		return nil, err
	}
	rec := new(record.Record)
	return rec, l.unmarshal(data, rec)
}

// Records returns the set that the library was built from, with relations completed.
func (l *Library) Records(ctx context.Context) ([]record.Record, error) {
	return collectJSON[record.Record](ctx, l, `SELECT line FROM set_lines ORDER BY document`)
}

func (l *Library) unmarshal(data []byte, value any) error {
	if err := json.Unmarshal(data, value); err != nil {
		return l.Damaged(err)
	}
	return nil
}

func collectJSON[T any](ctx context.Context, l *Library, query string, args ...any) (all []T, err error) {
	err = l.Each(ctx, func(rows *sql.Rows) error {
		var data sql.RawBytes
		if err := rows.Scan(&data); err != nil {
			return err
		}
		all = append(all, *new(T))
		return l.unmarshal(data, &all[len(all)-1])
	}, query, args...)
	return all, err
}

// Members returns the RFCs of a BCP, STD or FYI that the library holds, in order; a fault.NotFound if it has none.
func (l *Library) Members(ctx context.Context, series string) ([]Entry, error) {
	members, err := Collect(ctx, l, (*Entry).fields, selectEntry+`JOIN labels ON document = id WHERE field = 'series' AND value = ? ORDER BY id`, series)
	if err == nil && len(members) == 0 {
		err = l.NoMembers(ctx, series)
	}
	return members, err
}

// Published returns the RFC that a draft, named with or without revision, became; "" if none.
func (l *Library) Published(ctx context.Context, draft string) (string, error) {
	name, _ := ref.SplitDraft(draft)
	docs, err := Column[string](ctx, l, `SELECT doc FROM documents WHERE draft IN (?, ?) ORDER BY id DESC LIMIT 1`, name, draft)
	return append(docs, "")[0], err
}

// LatestRevision returns the newest revision of a draft that the library holds; "" if none.
func (l *Library) LatestRevision(ctx context.Context, name string) (string, error) {
	docs, err := Column[string](ctx, l, `SELECT doc FROM documents WHERE doc BETWEEN ?1 || '-00' AND ?1 || '-99' AND length(doc) = length(?1) + 3 ORDER BY doc DESC LIMIT 1`, name)
	return append(docs, "")[0], err
}

// Subjects returns the subject tree, by slug. Callers share the slice and must not change it.
func (l *Library) Subjects(ctx context.Context) ([]record.Subject, error) {
	return Memo(l, "subjects", func() ([]record.Subject, error) {
		return Collect(ctx, l, func(s *record.Subject) []any { return []any{&s.Slug, &s.Name, &s.Parent, &s.Kind, &s.Description} },
			`SELECT slug, name, parent, kind, description FROM subjects ORDER BY slug`)
	})
}
