package report

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Compare returns the changes from the library at oldPath to that at newPath.
// An old one that is missing or cannot be read makes the new one a first library.
func Compare(ctx context.Context, oldPath, newPath string) (*Report, error) {
	after, err := library.Open(ctx, newPath)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	r, err := compareWith(ctx, oldPath, after)
	if err != nil {
		r = New(after.Status, "")
	}
	return r, r.addWarnings(ctx, after)
}

func compareWith(ctx context.Context, oldPath string, after *library.Library) (*Report, error) {
	before, err := library.Open(ctx, oldPath)
	if err != nil {
		return nil, err
	}
	defer before.Close()
	r := New(after.Status, before.Status.Digest)
	if r.Digest == r.PreviousDigest {
		return r, nil
	}
	return r, r.compare(ctx, before, after)
}

func (r *Report) compare(ctx context.Context, before, after *library.Library) error {
	oldLines, err := linesOf(ctx, before)
	if err != nil {
		return err
	}
	newLines, err := linesOf(ctx, after)
	if err != nil {
		return err
	}
	for _, doc := range slices.SortedFunc(maps.Keys(oldLines), ref.CompareDocs) {
		if newLines[doc] == "" {
			r.Removed = append(r.Removed, doc)
		}
	}
	for _, doc := range slices.SortedFunc(maps.Keys(newLines), ref.CompareDocs) {
		if oldLines[doc] == newLines[doc] {
			continue
		}
		var old, rec record.Record
		if err := json.Unmarshal([]byte(newLines[doc]), &rec); err != nil {
			return err
		}
		if oldLines[doc] == "" {
			r.NewDocuments = append(r.NewDocuments, Document{doc, rec.Title})
		} else {
			if err := json.Unmarshal([]byte(oldLines[doc]), &old); err != nil {
				return err
			}
			r.compareFiles(&old, &rec)
			r.compareMetadata(&old, &rec)
		}
		for _, series := range added(old.Series, rec.Series) {
			r.NewMembers = append(r.NewMembers, record.Relation{Doc: doc, Kind: record.BelongsTo, Other: series})
		}
		if old.Objects.Errata != rec.Objects.Errata {
			if err := r.compareErrata(ctx, before, after, doc); err != nil {
				return err
			}
		}
	}
	return nil
}

// linesOf returns each document's line of the set. Few differ, so they are not parsed here.
func linesOf(ctx context.Context, lib *library.Library) (map[string]string, error) {
	rows, err := library.Collect(ctx, lib, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
		`SELECT doc, line FROM documents JOIN set_lines ON document = id`)
	lines := make(map[string]string, len(rows))
	for _, row := range rows {
		lines[row[0]] = row[1]
	}
	return lines, err
}

// added returns the items of after that before lacks.
func added[T comparable](before, after []T) []T {
	return slices.DeleteFunc(slices.Clone(after), func(item T) bool { return slices.Contains(before, item) })
}

func (r *Report) compareMetadata(old, rec *record.Record) {
	if by := added(old.ObsoletedBy, rec.ObsoletedBy); len(by) > 0 {
		r.Obsoleted = append(r.Obsoleted, Obsoletion{rec.Doc, by})
	}
	if by := added(old.UpdatedBy, rec.UpdatedBy); len(by) > 0 {
		r.Updated = append(r.Updated, Update{rec.Doc, by})
	}
	r.LostRelations = lists.AppendNew(r.LostRelations, added(rec.Relations(), old.Relations())...) // both ends lose it
	if old.Status != rec.Status {
		r.StatusChanges = append(r.StatusChanges, StatusChange{rec.Doc, old.Status, rec.Status})
	}
}

func (r *Report) compareFiles(old, rec *record.Record) {
	differ := func(a, b objectname.Name) bool { return a != b && a != "" && b != "" }
	hadText, hasText := old.Objects.Text != "", rec.Objects.Text != ""
	switch {
	case hasText && !hadText:
		r.NewTexts = append(r.NewTexts, rec.Doc)
	case hadText && !hasText:
		r.LostTexts = append(r.LostTexts, rec.Doc)
	case differ(old.Objects.Text, rec.Objects.Text) || differ(old.Objects.XML, rec.Objects.XML):
		r.Reissued = append(r.Reissued, rec.Doc)
	}
}

func (r *Report) compareErrata(ctx context.Context, before, after *library.Library, doc string) error {
	old, err := errataOf(ctx, before, doc)
	if err != nil {
		return err
	}
	errata, err := errataOf(ctx, after, doc)
	if err != nil {
		return err
	}
	find := func(list []Erratum, id int) int {
		return slices.IndexFunc(list, func(e Erratum) bool { return e.ID == id })
	}
	for _, e := range errata {
		switch i := find(old, e.ID); {
		case i < 0:
			r.NewErrata = append(r.NewErrata, e)
		case old[i].Status != e.Status:
			r.ErrataChanges = append(r.ErrataChanges, e)
		}
	}
	for _, e := range old {
		if find(errata, e.ID) < 0 {
			r.WithdrawnErrata = append(r.WithdrawnErrata, e)
		}
	}
	return nil
}

func errataOf(ctx context.Context, lib *library.Library, doc string) ([]Erratum, error) {
	return library.Collect(ctx, lib, func(e *Erratum) []any { return []any{&e.Doc, &e.ID, &e.Status} },
		`SELECT doc, e.id, erratum ->> 'status' FROM documents d JOIN errata e ON document = d.id WHERE doc = ? ORDER BY e.id`, doc)
}

// addWarnings names the signs of a field that upstream has renamed: every real RFC and erratum has a status.
func (r *Report) addWarnings(ctx context.Context, lib *library.Library) error {
	var documents, errata int
	err := lib.Row(ctx, `SELECT (SELECT count(*) FROM documents WHERE status = ''), (SELECT count(*) FROM errata WHERE instr(erratum, '"status":""'))`).Scan(&documents, &errata)
	warn := func(count int, noun string) {
		if count > 0 {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s with no status; the source's format may have changed", progress.Plural(count, noun)))
		}
	}
	warn(documents, "document")
	warn(errata, "erratum/errata")
	return err
}
