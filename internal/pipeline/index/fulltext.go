package index

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// FTS5 gathers 16 MB of postings between writes, and merges none by itself: the
// corpus makes about ten segments, and merging them would take as long as a night.
const fullTextSettings = `
INSERT INTO section_text (section_text, rank) VALUES ('hashsize', 16777216), ('automerge', 0), ('crisismerge', 1000), ('usermerge', 16), ('pgsz', 8100);`

// putBehindView lets FTS5's rows keep their numbers while the sections get others. Rows before the first that has moved need no look-up.
const putBehindView = `
ALTER TABLE main.section_text RENAME TO section_words;
CREATE VIEW main.section_text AS SELECT
  CASE WHEN w.rowid >= (SELECT min(first_row) FROM word_rows WHERE first_row != first_section)
    THEN w.rowid + (SELECT first_section - first_row FROM word_rows WHERE first_row <= w.rowid ORDER BY first_row DESC LIMIT 1)
    ELSE w.rowid END AS rowid,
  w.rank AS rank,
  w.section_words AS section_text
FROM section_words w;`

// readyFullText puts the copy's FTS5 table behind its view, unless an earlier update has.
func readyFullText(tx *sql.Tx) error {
	var isDone bool
	err := tx.QueryRow(`SELECT type = 'view' FROM main.sqlite_schema WHERE name = 'section_text'`).Scan(&isDone)
	if err == nil && !isDone {
		_, err = tx.Exec(putBehindView)
	}
	return err
}

// mostSegments is how many segments updates may leave before they are merged. A query looks into each.
const mostSegments = 32

// fullTextPart writes FTS5's table and word_rows.
type fullTextPart struct {
	*part.Build
	table   string
	nextRow int
}

func newFullTextPart(ctx context.Context, b *part.Build) (*fullTextPart, error) {
	p := &fullTextPart{Build: b, table: "section_text", nextRow: 1}
	if b.Old == nil {
		return p, nil
	}
	p.table = "section_words"
	return p, b.Old.Row(ctx, `SELECT coalesce(max(end_row), 1) FROM word_rows`).Scan(&p.nextRow)
}

// A sectionWords is a row of FTS5's table.
type sectionWords struct {
	index          int // of the section in its document
	title, content string
}

func wordsOf(d *document.Document) (rows []sectionWords) {
	for i, s := range d.Sections {
		if s.Role.Substantive() {
			rows = append(rows, sectionWords{i, s.Title, words(d, document.Span{First: s.Body, Last: d.Own(i).Last})})
		}
	}
	return rows
}

func (p *fullTextPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	if item.Document == nil {
		return nil, nil
	}
	rows := wordsOf(item.Document)
	sections := len(item.Document.Sections)
	insert := fmt.Sprintf(`INSERT INTO %s (rowid, title, content) VALUES (?, ?, ?)`, p.table)
	return func(w *part.Writer) error {
		first := p.nextRow
		p.nextRow += sections
		for _, row := range rows {
			if err := w.Exec(insert, first+row.index, row.title, row.content); err != nil {
				return err
			}
		}
		return w.Exec(`INSERT INTO word_rows VALUES (?, ?, ?)`, first, p.nextRow, item.FirstSection)
	}, nil
}

// Finish writes the last segment now, while other parts compute, and not at the commit.
func (p *fullTextPart) Finish(ctx context.Context) (part.Write, error) {
	return func(w *part.Writer) error {
		if err := p.deleteReplaced(ctx, w); err != nil {
			return err
		}
		if err := w.Exec(fmt.Sprintf(`INSERT INTO %s (%[1]s) VALUES ('flush')`, p.table)); err != nil {
			return err
		}
		if p.Old == nil {
			return nil
		}
		return mergeSegments(w)
	}, nil
}

// deleteReplaced takes out the words of the texts that are no longer there. The table keeps no content, so it must be told them again.
func (p *fullTextPart) deleteReplaced(ctx context.Context, w *part.Writer) error {
	type replaced struct {
		doc      string
		firstRow int
	}
	var all []replaced
	for _, doc := range p.Replaced() {
		r := replaced{doc: doc}
		err := p.Old.Row(ctx, `SELECT first_row FROM documents JOIN word_rows USING (first_section) WHERE doc = ?`, doc).Scan(&r.firstRow)
		if err != nil {
			return err
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b replaced) int { return cmp.Compare(a.firstRow, b.firstRow) }) // each step back would start a segment
	for _, r := range all {
		d, err := p.Old.Uncached(ctx, r.doc)
		if err != nil {
			return err
		}
		for _, row := range wordsOf(d) {
			err := w.Exec(`INSERT INTO section_words (section_words, rowid, title, content) VALUES ('delete', ?, ?, ?)`, r.firstRow+row.index, row.title, row.content)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// mergeSegments merges in steps, each of which frees the pages that the next one fills.
// Only the first time does that include the large segments of the cold build.
func mergeSegments(w *part.Writer) error {
	var segments int
	err := w.Scan(`SELECT count(DISTINCT segid) FROM section_words_idx`, &segments)
	if err != nil || segments <= mostSegments {
		return err
	}
	for {
		var before, after int
		if err := w.Scan(`SELECT total_changes()`, &before); err != nil {
			return err
		}
		if err := w.Exec(`INSERT INTO section_words (section_words, rank) VALUES ('merge', 256)`); err != nil {
			return err
		}
		const leastWork = 2 // FTS5's sign that it found something to merge
		if err := w.Scan(`SELECT total_changes()`, &after); err != nil || after-before < leastWork {
			return err
		}
	}
}

// words returns a span without its indentation, which FTS5 would only have to skip.
func words(d *document.Document, span document.Span) string {
	size := 0
	for _, line := range d.Content(span) {
		size += len(line) + 1
	}
	var b strings.Builder
	b.Grow(size)
	for _, line := range d.Content(span) {
		b.WriteString(line[ascii.SkipSpaces(line, 0):])
		b.WriteByte(' ')
	}
	return b.String()
}
