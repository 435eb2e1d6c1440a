package index

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// completeRelations adds the reverse of each "obsoletes" and "updates". A title
// page names only the older document, and a mirror's metadata for that one may be stale.
func completeRelations(records []record.Record) {
	byDoc := make(map[string]*record.Record, len(records))
	for i := range records {
		byDoc[records[i].Doc] = &records[i]
	}
	add := func(list *[]string, doc string) {
		if !slices.Contains(*list, doc) {
			*list = append(*list, doc)
			slices.SortFunc(*list, ref.CompareDocs)
		}
	}
	for _, rec := range records {
		if ref.IsDraft(rec.Doc) { // obsoletes nothing until it is published
			continue
		}
		for _, doc := range rec.Obsoletes {
			if older := byDoc[doc]; older != nil && doc != rec.Doc {
				add(&older.ObsoletedBy, rec.Doc)
			}
		}
		for _, doc := range rec.Updates {
			if older := byDoc[doc]; older != nil && doc != rec.Doc {
				add(&older.UpdatedBy, rec.Doc)
			}
		}
	}
}

// digest covers the library's content, since each object's name is the hash of its own.
func digest(records []record.Record) string {
	h := sha256.New()
	fmt.Fprintf(h, "rfcpipe library, index version %d\n", Version)
	for _, rec := range records {
		h.Write(set.Encode([]record.Record{rec.Logical()}))
	}
	return hex.EncodeToString(h.Sum(nil))
}

// catalogPart writes documents, set_lines, labels, subjects and not_issued.
type catalogPart struct{ *part.Build }

func (p catalogPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	rec, lines := item.Record, 0
	if item.Document != nil {
		lines = len(item.Document.Lines)
	}
	encoded := bytes.TrimSpace(set.Encode([]record.Record{*rec}))
	draft, _ := ref.SplitDraft(rec.Draft)
	return func(w *part.Writer) error {
		p.Status.Documents++
		if ref.Number(rec.Doc) > 0 {
			p.Status.Newest = rec.Doc
		}
		return errors.Join(
			w.Exec(`INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, item.ID, rec.Doc, rec.Title, rec.Status,
				rec.Stream, rec.Area, rec.WorkingGroup, rec.Date, draft, len(rec.ObsoletedBy) > 0, lines, item.FirstSection),
			w.Exec(`INSERT INTO set_lines VALUES (?, ?)`, item.ID, string(encoded)),
			writeLabels(w, item.ID, "author", rec.Authors),
			writeLabels(w, item.ID, "series", rec.Series),
			writeLabels(w, item.ID, "subject", rec.Subjects))
	}, nil
}

func writeLabels(w *part.Writer, id int, field string, values []string) error {
	for _, value := range values {
		if err := w.Exec(`INSERT OR IGNORE INTO labels VALUES (?, ?, ?)`, field, strings.TrimSuffix(value, ", Ed."), id); err != nil {
			return err
		}
	}
	return nil
}

// distinct reads the objects that the lines name in one field: several, where sets of different fetches were merged.
func distinct[T record.Corpus | record.Source](b *part.Build, field func(record.Objects) objectname.Name) ([]T, error) {
	values, seen := []T{}, map[objectname.Name]bool{"": true}
	for i := range b.Records {
		if name := field(b.Records[i].Objects); !seen[name] {
			value, err := set.GetJSON[T](b.Store, name)
			if err != nil {
				return nil, err
			}
			values, seen[name] = append(values, value), true
		}
	}
	return values, nil
}

func (p catalogPart) Finish(context.Context) (part.Write, error) {
	sources, err := distinct[record.Source](p.Build, func(o record.Objects) objectname.Name { return o.Source })
	if err != nil {
		return nil, err
	}
	corpora, err := distinct[record.Corpus](p.Build, func(o record.Objects) objectname.Name { return o.Corpus })
	return func(w *part.Writer) error {
		slugs := map[string]bool{}
		for _, corpus := range corpora {
			for _, number := range corpus.NotIssued {
				if err := w.Exec(`INSERT OR IGNORE INTO not_issued VALUES (?)`, number); err != nil {
					return err
				}
			}
			for _, s := range corpus.Subjects {
				slugs[s.Slug] = true
				if err := w.Exec(`INSERT OR REPLACE INTO subjects VALUES (?, ?, ?, ?, ?)`, s.Slug, s.Name, s.Parent, s.Kind, s.Description); err != nil {
					return err
				}
			}
		}
		p.Status.Sources, p.Status.Subjects = sources, len(slugs)
		return nil
	}, err
}
