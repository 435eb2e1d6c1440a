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

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/ref"
)

// completeRelations adds the reverse of each "obsoletes" and "updates". A title
// page names only the older document, and a mirror's metadata for that one may be stale.
func completeRelations(lines []set.Line) {
	byDoc := make(map[string]*set.Line, len(lines))
	for i := range lines {
		byDoc[lines[i].Doc] = &lines[i]
	}
	add := func(list *[]string, doc string) {
		if !slices.Contains(*list, doc) {
			*list = append(*list, doc)
			slices.SortFunc(*list, ref.CompareDocs)
		}
	}
	for _, line := range lines {
		if ref.IsDraft(line.Doc) { // obsoletes nothing until it is published
			continue
		}
		for _, doc := range line.Obsoletes {
			if older := byDoc[doc]; older != nil && doc != line.Doc {
				add(&older.ObsoletedBy, line.Doc)
			}
		}
		for _, doc := range line.Updates {
			if older := byDoc[doc]; older != nil && doc != line.Doc {
				add(&older.UpdatedBy, line.Doc)
			}
		}
	}
}

// digest covers the library's content, since each object's name is the hash of its own.
func digest(lines []set.Line) string {
	h := sha256.New()
	fmt.Fprintf(h, "rfcpipe library, index version %d\n", Version)
	for _, line := range lines {
		h.Write(set.Encode([]set.Line{line.Logical()}))
	}
	return hex.EncodeToString(h.Sum(nil))
}

// catalogPart writes documents, set_lines, labels, subjects and not_issued.
type catalogPart struct{ *part.Build }

func (p catalogPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	line, lines := item.Line, 0
	if item.Document != nil {
		lines = len(item.Document.Lines)
	}
	encoded := bytes.TrimSpace(set.Encode([]set.Line{*line}))
	draft, _ := ref.SplitDraft(line.Draft)
	return func(w *part.Writer) error {
		p.Status.Documents++
		if ref.Number(line.Doc) > 0 {
			p.Status.Newest = line.Doc
		}
		return errors.Join(
			w.Exec(`INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, item.ID, line.Doc, line.Title, line.Status,
				line.Stream, line.Area, line.WorkingGroup, line.Date, draft, len(line.ObsoletedBy) > 0, lines, item.FirstSection),
			w.Exec(`INSERT INTO set_lines VALUES (?, ?)`, item.ID, string(encoded)),
			writeLabels(w, item.ID, "author", line.Authors),
			writeLabels(w, item.ID, "series", line.Series),
			writeLabels(w, item.ID, "subject", line.Subjects))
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
func distinct[T set.Corpus | set.Source](b *part.Build, field func(set.Objects) store.Name) ([]T, error) {
	values, seen := []T{}, map[store.Name]bool{"": true}
	for i := range b.Lines {
		if name := field(b.Lines[i].Objects); !seen[name] {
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
	sources, err := distinct[set.Source](p.Build, func(o set.Objects) store.Name { return o.Source })
	if err != nil {
		return nil, err
	}
	corpora, err := distinct[set.Corpus](p.Build, func(o set.Objects) store.Name { return o.Corpus })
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
