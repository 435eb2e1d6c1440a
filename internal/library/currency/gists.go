package currency

import (
	"context"
	"database/sql"
	"errors"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// Gists returns, by key, a gist for each section of a document that is obsolete
// or has amendments of its own. It reads no text or outline.
func Gists(ctx context.Context, lib *library.Library, doc string) (map[string]succession.Gist, error) {
	first, last, err := sectionIDs(ctx, lib, doc)
	if err != nil {
		return nil, err
	}
	return gistsBetween(ctx, lib, first, last)
}

// GistOf returns one of the Gists of a document, or else the zero Gist.
func GistOf(ctx context.Context, lib *library.Library, section ref.Ref) (succession.Gist, error) {
	first, last, err := sectionIDs(ctx, lib, section.Doc)
	if err != nil {
		return succession.Gist{}, err
	}
	var id int // looked for among the marked sections, of which most documents have none
	err = lib.Row(ctx, `SELECT coalesce(min(id), 0) FROM (SELECT section FROM verdicts WHERE section BETWEEN ?1 AND ?2
		UNION ALL SELECT section FROM amendments WHERE section BETWEEN ?1 AND ?2) CROSS JOIN sections ON id = section WHERE key = ?3`, first, last, section.Section).Scan(&id)
	if err != nil || id == 0 {
		return succession.Gist{}, err
	}
	gists, err := gistsBetween(ctx, lib, id, id)
	return gists[section.Section], err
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

func gistsBetween(ctx context.Context, lib *library.Library, first, last int) (map[string]succession.Gist, error) {
	gists := map[string]succession.Gist{}
	err := lib.Each(ctx, func(rows *sql.Rows) error {
		var (
			key     string
			verdict succession.Verdict
			stated  bool
			to      ref.Ref
			order   int
		)
		if err := rows.Scan(&key, &verdict, &to.Doc, &to.Section, &order, &stated); err != nil {
			return err
		}
		gist := gists[key]
		if verdict == succession.Updated {
			gist.Amendments = append(gist.Amendments, to)
		} else if to.Doc != "" {
			gist.Successors = append(gist.Successors, to)
		}
		if verdict != succession.Updated || gist.Verdict == "" {
			gist.Verdict, gist.Stated = verdict, stated
		}
		gists[key] = gist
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
	return gists, err
}
