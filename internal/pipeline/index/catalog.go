package index

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rfcpipe/internal/library"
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

// catalogPart writes documents, set_lines and labels.
type catalogPart struct {
	*part.Build
	lines map[int]int // of the text of each prepared document, by position
}

// A label is a value of one of the fields of which a document has several.
type label struct{ field, value string }

func labelsOf(rec *record.Record) (labels []label) {
	for _, author := range rec.Authors {
		labels = append(labels, label{"author", strings.TrimSuffix(author, ", Ed.")})
	}
	for _, series := range rec.Series {
		labels = append(labels, label{"series", series})
	}
	for _, subject := range rec.Subjects {
		labels = append(labels, label{"subject", subject})
	}
	return labels
}

func (p *catalogPart) Stale(context.Context) (part.Stale, error) {
	key := func(rec *record.Record) string { return fmt.Sprintf("%q", labelsOf(rec)) }
	return part.Stale{Tables: []string{"labels"}, Docs: p.Differ(key)}, nil
}

func (p *catalogPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	return func(w *part.Writer) error {
		p.lines[item.ID-1] = 0
		if item.Document != nil {
			p.lines[item.ID-1] = len(item.Document.Lines)
		}
		for _, l := range labelsOf(item.Record) {
			if err := w.Exec(`INSERT OR IGNORE INTO labels VALUES (?, ?, ?)`, l.field, l.value, item.ID); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// Finish writes the documents whole, since nearly any change moves the first section of those that follow.
func (p *catalogPart) Finish(ctx context.Context) (part.Write, error) {
	var oldEntries []library.Entry
	if p.Old != nil {
		var err error
		oldEntries, err = p.Old.Entries(ctx)
		if err != nil {
			return nil, err
		}
	}
	return func(w *part.Writer) error {
		if err := w.Exec(`DELETE FROM documents`); err != nil {
			return err
		}
		p.Status.Documents = len(p.Records)
		p.Status.Newest = ""
		for position := range p.Records {
			if err := p.writeDocument(w, position, oldEntries); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (p *catalogPart) writeDocument(w *part.Writer, position int, oldEntries []library.Entry) error {
	rec := &p.Records[position]
	if ref.Number(rec.Doc) > 0 {
		p.Status.Newest = rec.Doc
	}
	old, _ := p.OldPosition(rec.Doc)
	lines, prepared := p.lines[position]
	if !prepared {
		lines = oldEntries[old].Lines
	}
	draft, _ := ref.SplitDraft(rec.Draft)
	err := w.Exec(`INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, position+1, rec.Doc, rec.Title, rec.Status,
		rec.Stream, rec.Area, rec.WorkingGroup, rec.Date, draft, len(rec.ObsoletedBy) > 0, lines, p.FirstSections[position])
	isLineKept := !p.Reread[rec.Doc] && reflect.DeepEqual(rec, &p.OldRecords[old])
	if err != nil || isLineKept {
		return err
	}
	line := bytes.TrimSpace(set.Encode(p.Records[position : position+1]))
	return w.Exec(`INSERT OR REPLACE INTO set_lines VALUES (?, ?)`, position+1, string(line))
}
