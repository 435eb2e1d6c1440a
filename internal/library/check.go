package library

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
)

// Check has SQLite walk the pages of each ordinary table, and compares the
// counts with Status. It takes a second or two.
func (l *Library) Check(ctx context.Context) error {
	tables, err := Column[string](ctx, l, `SELECT name FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'`)
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, len(tables), 0, func(ctx context.Context, i int) error { // table by table, since the check of FTS5 decodes every posting
		return l.expectOK(ctx, `SELECT * FROM pragma_quick_check(?)`, tables[i])
	})
	if err != nil {
		return err
	}
	var got Status
	err = l.Row(ctx, `SELECT (SELECT count(*) FROM documents), (SELECT count(*) FROM structures), (SELECT count(*) FROM sections), (SELECT count(*) FROM errata)`).
		Scan(&got.Documents, &got.WithText, &got.Sections, &got.Errata)
	if want := l.Status; err == nil && (got.Documents != want.Documents || got.WithText != want.WithText || got.Sections != want.Sections || got.Errata != want.Errata) {
		return l.Damaged(errors.New("its tables do not have the rows that its status counts"))
	}
	return err
}

// Verify is Check, then SQLite's full check of the indexes, then each text against
// its SHA-256, which name what is wrong, and last CheckSeal, which misses nothing.
func (l *Library) Verify(ctx context.Context) error {
	if err := l.Check(ctx); err != nil {
		return err
	}
	if err := l.expectOK(ctx, `PRAGMA integrity_check`); err != nil {
		return err
	}
	records, err := l.Records(ctx)
	if err != nil {
		return err
	}
	for _, rec := range records {
		if rec.Objects.Segments == "" {
			continue
		}
		file, err := l.File(ctx, rec.Doc)
		if err == nil && objectname.Of(file) != rec.Objects.Text {
			err = l.Damaged(errors.New("the text does not match its SHA-256"))
		}
		if err == nil {
			_, err = l.Document(ctx, rec.Doc)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", rec.Doc, err)
		}
	}
	return l.CheckSeal(ctx)
}

func (l *Library) expectOK(ctx context.Context, query string, args ...any) error {
	verdicts, err := Column[string](ctx, l, query, args...)
	if err == nil && (len(verdicts) != 1 || verdicts[0] != "ok") {
		return l.Damaged(errors.New(strings.Join(verdicts[:min(len(verdicts), 3)], "; ")))
	}
	return err
}
