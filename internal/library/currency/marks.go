package currency

import (
	"context"
	"database/sql"
	"errors"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
)

// Marks returns, by key, a mark for each section of a document that is obsolete
// or has amendments of its own. It reads no text or outline.
func Marks(ctx context.Context, lib *library.Library, doc string) (map[string]Mark, error) {
	first, last, err := sectionIDs(ctx, lib, doc)
	if err != nil {
		return nil, err
	}
	return marksBetween(ctx, lib, first, last)
}

// MarkOf returns one of the Marks of a document, or else the zero Mark.
func MarkOf(ctx context.Context, lib *library.Library, section ref.Ref) (Mark, error) {
	first, last, err := sectionIDs(ctx, lib, section.Doc)
	if err != nil {
		return Mark{}, err
	}
	var id int // looked for among the marked sections, of which most documents have none
	err = lib.Row(ctx, `SELECT coalesce(min(id), 0) FROM (SELECT section FROM verdicts WHERE section BETWEEN ?1 AND ?2
		UNION ALL SELECT section FROM amendments WHERE section BETWEEN ?1 AND ?2) CROSS JOIN sections ON id = section WHERE key = ?3`, first, last, section.Section).Scan(&id)
	if err != nil || id == 0 {
		return Mark{}, err
	}
	marks, err := marksBetween(ctx, lib, id, id)
	return marks[section.Section], err
}

// sectionIDs returns the range of a document's sections, which is empty if it has none.
func sectionIDs(ctx context.Context, lib *library.Library, doc string) (first, last int, err error) {
	err = lib.Row(ctx, `SELECT first_section, coalesce((SELECT first_section - 1 FROM documents WHERE id = d.id + 1), ?)
		FROM documents d WHERE doc = ? AND lines > 0`, lib.Status.Sections, doc).Scan(&first, &last)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, -1, nil
	}
	return first, last, err
}

func marksBetween(ctx context.Context, lib *library.Library, first, last int) (map[string]Mark, error) {
	marks := map[string]Mark{}
	err := lib.Each(ctx, func(rows *sql.Rows) error {
		var (
			key     string
			verdict Verdict
			stated  bool
			to      ref.Ref
			order   int
		)
		if err := rows.Scan(&key, &verdict, &to.Doc, &to.Section, &order, &stated); err != nil {
			return err
		}
		mark := marks[key]
		if verdict == Updated {
			mark.Amendments = append(mark.Amendments, to)
		} else if to.Doc != "" {
			mark.Successors = append(mark.Successors, to)
		}
		if verdict != Updated || mark.Verdict == "" {
			mark.Verdict, mark.Stated = verdict, stated
		}
		marks[key] = mark
		return nil
	}, `SELECT own.key, verdict, coalesce(d.doc, ''), coalesce(s.key, ''), coalesce(rank, 0),
			EXISTS (SELECT 1 FROM statements WHERE section = own.id) FROM verdicts
		JOIN sections own ON own.id = verdicts.section LEFT JOIN successors USING (section)
		LEFT JOIN sections s ON s.id = successor LEFT JOIN documents d ON d.id = s.document
		WHERE verdicts.section BETWEEN ?1 AND ?2
	UNION ALL SELECT own.key, 'updated', d.doc, s.key, passage, 0 FROM amendments
		JOIN sections own ON own.id = section JOIN sections s ON s.id = passage JOIN documents d ON d.id = s.document
		WHERE section BETWEEN ?1 AND ?2 AND tie != 'citation'
	ORDER BY 5`, first, last)
	return marks, err
}
