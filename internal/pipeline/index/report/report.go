// Package report says what a build changed, by comparing the new library with
// the one that it replaces. schemas/report.json describes the JSON.
package report

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/record"
)

// Format is the version of the JSON.
const Format = 1

// A Report describes one build. Its lists are in order of document, and are empty for a first library.
type Report struct {
	Format         int            `json:"format"`
	Digest         string         `json:"digest"`
	PreviousDigest string         `json:"previous_digest"` // "" for a first library
	Documents      int            `json:"documents"`
	NewDocuments   []Document     `json:"new_documents"`
	Removed        []string       `json:"removed"`
	Obsoleted      []Obsoletion   `json:"obsoleted"`
	StatusChanges  []StatusChange `json:"status_changes"`
	NewErrata      []Erratum      `json:"new_errata"`
	ErrataChanges  []Erratum      `json:"errata_changes"` // those with a new status
	Reissued       []string       `json:"reissued"`
	Work           []stage.Work   `json:"work"` // of the stages that were not up to date
}

// A Document is new to the library.
type Document struct {
	Doc   string `json:"doc"`
	Title string `json:"title"`
}

// An Obsoletion names the documents that have newly obsoleted one.
type Obsoletion struct {
	Doc string   `json:"doc"`
	By  []string `json:"by"`
}

// A StatusChange is a document's move to another status.
type StatusChange struct {
	Doc  string `json:"doc"`
	From string `json:"from"`
	To   string `json:"to"`
}

// An Erratum is given with its present status.
type Erratum struct {
	Doc    string `json:"doc"`
	ID     int    `json:"id"`
	Status string `json:"status"`
}

// New returns a report with no changes, for a library that replaced the one with the previous digest.
func New(status library.Status, previous string) *Report {
	return &Report{Format, status.Digest, previous, status.Documents,
		[]Document{}, []string{}, []Obsoletion{}, []StatusChange{}, []Erratum{}, []Erratum{}, []string{}, []stage.Work{}}
}

// Compare returns the changes from the library at oldPath to that at newPath.
// An old one that is missing or cannot be read makes the new one a first library.
func Compare(ctx context.Context, oldPath, newPath string) (*Report, error) {
	after, err := library.Open(ctx, newPath)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	if before, err := library.Open(ctx, oldPath); err == nil {
		defer before.Close()
		if r := New(after.Status, before.Status.Digest); r.Digest == r.PreviousDigest || r.compare(ctx, before, after) == nil {
			return r, nil
		}
	}
	return New(after.Status, ""), ctx.Err()
}

func (r *Report) compare(ctx context.Context, before, after *library.Library) error {
	oldLines, err := before.Records(ctx)
	if err != nil {
		return err
	}
	records, err := after.Records(ctx)
	if err != nil {
		return err
	}
	gone := make(map[string]record.Record, len(oldLines))
	for _, rec := range oldLines {
		gone[rec.Doc] = rec
	}
	for _, rec := range records {
		old, known := gone[rec.Doc]
		if delete(gone, rec.Doc); known {
			r.compareLines(old, rec)
		} else {
			r.NewDocuments = append(r.NewDocuments, Document{rec.Doc, rec.Title})
		}
		if old.Objects.Errata != rec.Objects.Errata {
			if err := r.compareErrata(ctx, before, after, rec.Doc); err != nil {
				return err
			}
		}
	}
	for _, rec := range oldLines {
		if _, ok := gone[rec.Doc]; ok {
			r.Removed = append(r.Removed, rec.Doc)
		}
	}
	return nil
}

func (r *Report) compareLines(old, rec record.Record) {
	if by := slices.DeleteFunc(rec.ObsoletedBy, func(doc string) bool { return slices.Contains(old.ObsoletedBy, doc) }); len(by) > 0 {
		r.Obsoleted = append(r.Obsoleted, Obsoletion{rec.Doc, by})
	}
	if old.Status != rec.Status {
		r.StatusChanges = append(r.StatusChanges, StatusChange{rec.Doc, old.Status, rec.Status})
	}
	differ := func(a, b objectname.Name) bool { return a != b && a != "" && b != "" }
	if differ(old.Objects.Text, rec.Objects.Text) || differ(old.Objects.XML, rec.Objects.XML) {
		r.Reissued = append(r.Reissued, rec.Doc)
	}
}

func (r *Report) compareErrata(ctx context.Context, before, after *library.Library, doc string) error {
	old, err := errataOf(ctx, before, doc)
	if err != nil {
		return err
	}
	errata, err := errataOf(ctx, after, doc)
	for _, e := range errata {
		switch i := slices.IndexFunc(old, func(other Erratum) bool { return other.ID == e.ID }); {
		case i < 0:
			r.NewErrata = append(r.NewErrata, e)
		case old[i].Status != e.Status:
			r.ErrataChanges = append(r.ErrataChanges, e)
		}
	}
	return err
}

func errataOf(ctx context.Context, lib *library.Library, doc string) ([]Erratum, error) {
	return library.Collect(ctx, lib, func(e *Erratum) []any { return []any{&e.Doc, &e.ID, &e.Status} },
		`SELECT doc, e.id, erratum ->> 'status' FROM documents d JOIN errata e ON document = d.id WHERE doc = ? ORDER BY e.id`, doc)
}

// Write prints the JSON if path is "-", and otherwise replaces that file.
func (r *Report) Write(path string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return set.Write(path, append(data, '\n'))
}

// Describes reports whether the file at path is a report on the library with this digest.
func Describes(path, digest string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // reading a terminal or a pipe would wait
		return false
	}
	var r Report
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, &r) == nil && r.Digest == digest
}
