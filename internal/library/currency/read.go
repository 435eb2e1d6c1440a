// Package currency reads the tables of schemas/sql/currency.sql: what package succession found
// in the build. It judges nothing: ask package standing.
package currency

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A Range is the ids of sections of one document. The zero Range holds none.
type Range struct {
	origin      int // the id of the document's first section
	first, last int
}

// Sections returns all the sections of a document. There are none without a text.
func Sections(ctx context.Context, lib *library.Library, doc string) (r Range, err error) {
	err = lib.Row(ctx, `SELECT first_section, coalesce((SELECT first_section - 1 FROM documents WHERE id = d.id + 1), ?)
		FROM documents d WHERE doc = ? AND lines > 0`, lib.Status.Sections, doc).Scan(&r.first, &r.last)
	if errors.Is(err, sql.ErrNoRows) {
		return Range{}, nil
	}
	r.origin = r.first
	return r, err
}

// IsEmpty reports whether the range holds no section.
func (r Range) IsEmpty() bool { return r.first == 0 }

// Section returns the section with an index in the document's outline.
func (r Range) Section(index int) Range {
	if r.IsEmpty() {
		return r
	}
	return Range{r.origin, r.origin + index, r.origin + index}
}

// Keyed returns the section with a key, if the tables say anything of it. It reads no outline.
func (r Range) Keyed(ctx context.Context, lib *library.Library, key string) (Range, error) {
	table, err := tableOfTies(ctx, lib)
	if err != nil {
		return Range{}, err
	}
	var id int
	err = lib.Row(ctx, `SELECT coalesce(min(id), 0) FROM (SELECT section FROM verdicts WHERE section BETWEEN ?1 AND ?2
		UNION ALL SELECT section FROM `+table+` WHERE section BETWEEN ?1 AND ?2) CROSS JOIN sections ON id = section WHERE key = ?3`, r.first, r.last, key).Scan(&id)
	return Range{r.origin, id, id}, err
}

// Trail returns where one section of an obsolete document went. It is Unsure if the build did not trace it.
func Trail(ctx context.Context, lib *library.Library, section Range) (succession.Answer, error) {
	a := succession.NewAnswer(succession.Unsure)
	var lostIn string
	err := lib.Row(ctx, `SELECT verdict, lost_in FROM verdicts WHERE section = ?`, section.first).Scan(&a.Verdict, &lostIn)
	if errors.Is(err, sql.ErrNoRows) {
		return a, nil
	} else if err != nil {
		return a, err
	}
	a.LostIn = append(a.LostIn, strings.Fields(lostIn)...)
	err = lib.Each(ctx, func(rows *sql.Rows) error {
		s := succession.Successor{Via: []ref.Ref{}}
		var via string
		err := rows.Scan(&s.Ref.Doc, &s.Ref.Section, &s.Title, &s.Kept, &s.Similarity, &via)
		for text := range strings.FieldsSeq(via) {
			s.Via = append(s.Via, storedRef(text))
		}
		a.Successors = append(a.Successors, s)
		return err
	}, `SELECT d.doc, s.key, s.title, kept, similarity, via FROM successors
		JOIN sections s ON s.id = successor JOIN documents d ON d.id = s.document WHERE section = ? ORDER BY rank`, section.first)
	if err != nil {
		return a, err
	}
	err = lib.Each(ctx, func(rows *sql.Rows) error {
		var at, sentence string
		err := rows.Scan(&at, &sentence)
		a.Statements = append(a.Statements, succession.Statement{Ref: storedRef(at), Sentence: sentence})
		return err
	}, `SELECT ref, sentence FROM statements WHERE section = ? ORDER BY rank`, section.first)
	return a, err
}

// storedRef reads the ref of a section or paragraph, with its key exactly as written.
func storedRef(text string) (r ref.Ref) {
	text, r.Paragraph, _ = strings.Cut(text, "¶")
	r.Doc, r.Section, _ = strings.Cut(text, "§")
	return r
}

// TrailGists returns, by key, the gist of the Trail of each section that has one.
func TrailGists(ctx context.Context, lib *library.Library, r Range) (map[string]succession.Gist, error) {
	gists := map[string]succession.Gist{}
	err := lib.Each(ctx, func(rows *sql.Rows) error {
		var (
			key       string
			gist      succession.Gist
			successor ref.Ref
		)
		err := rows.Scan(&key, &gist.Verdict, &gist.Stated, &successor.Doc, &successor.Section)
		if successor.Doc != "" {
			gist.Successors = append(gists[key].Successors, successor)
		}
		gists[key] = gist
		return err
	}, `SELECT own.key, verdict, EXISTS (SELECT 1 FROM statements WHERE section = own.id), coalesce(d.doc, ''), coalesce(s.key, '')
		FROM verdicts JOIN sections own ON own.id = verdicts.section LEFT JOIN successors USING (section)
		LEFT JOIN sections s ON s.id = successor LEFT JOIN documents d ON d.id = s.document
		WHERE verdicts.section BETWEEN ? AND ? ORDER BY verdicts.section, rank`, r.first, r.last)
	return gists, err
}

// HasTies reports whether the build compared updates by what they say. Libraries from before that have only the ties by citation.
func HasTies(ctx context.Context, lib *library.Library) (bool, error) {
	return library.Memo(lib, "has ties", func() (has bool, err error) {
		err = lib.Row(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'ties')`).Scan(&has)
		return has, err
	})
}

// tableOfTies returns what stands for the table of ties in a query.
func tableOfTies(ctx context.Context, lib *library.Library) (string, error) {
	has, err := HasTies(ctx, lib)
	if has || err != nil {
		return "ties", err
	}
	return `(SELECT *, 1 AS rank, 0 AS score, 0 AS first_line, 0 AS last_line, 0 AS text_first_line, 0 AS text_last_line FROM amendments)`, nil
}

// Links returns the ties to the sections. Unless HasTies, they have no lines and no scores.
func Links(ctx context.Context, lib *library.Library, r Range) ([]succession.Link, error) {
	table, err := tableOfTies(ctx, lib)
	if err != nil {
		return nil, err
	}
	fields := func(l *succession.Link) []any {
		return []any{&l.Section, &l.Lines.First, &l.Lines.Last, &l.Passage.Doc, &l.Passage.Section, &l.PassageIndex, &l.PassageTitle,
			&l.Text.First, &l.Text.Last, &l.Tie, &l.Sentence, &l.Score}
	}
	return library.Collect(ctx, lib, fields, `SELECT section - ?1, t.first_line, t.last_line, d.doc, s.key, passage - d.first_section, s.title,
		text_first_line, text_last_line, tie, sentence, score FROM `+table+` t
		CROSS JOIN sections s ON s.id = passage CROSS JOIN documents d ON d.id = s.document
		WHERE section BETWEEN ?2 AND ?3 ORDER BY section, passage, rank`, r.origin, r.first, r.last)
}
