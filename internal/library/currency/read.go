// Package currency reads the tables of schemas/sql/currency.sql: what package succession found in the build.
package currency

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// Check says how a document stands, or the section in which a place in it starts.
// If the library lacks the text, the place is taken on trust: it is Unsure if the
// document is obsolete or updated. Other errors are those of Library.Line and Document.Resolve.
func Check(ctx context.Context, lib *library.Library, r ref.Ref) (succession.Answer, error) {
	a := succession.NewAnswer(succession.Current)
	rec, err := lib.Record(ctx, r.Doc)
	if err != nil {
		return a, err
	}
	if r.Whole() {
		err = ofDocument(ctx, &a, lib, rec)
		return a, err
	}
	at, err := locate(ctx, lib, r)
	if errors.Is(err, library.ErrNoText) {
		if a.Untied = append(a.Untied, rec.UpdatedBy...); len(rec.ObsoletedBy)+len(rec.UpdatedBy) > 0 {
			a.Verdict = succession.Unsure
		}
		return a, nil
	} else if err != nil {
		return a, err
	}
	err = ofSection(ctx, &a, lib, rec, at)
	return a, err
}

func ofDocument(ctx context.Context, a *succession.Answer, lib *library.Library, rec *record.Record) (err error) {
	for _, doc := range rec.UpdatedBy {
		entry, err := entryIfAny(ctx, lib, doc)
		if err != nil {
			return err
		}
		a.Verdict = succession.Updated
		a.Amendments = append(a.Amendments, succession.Amendment{Ref: ref.Ref{Doc: doc}, Title: entry.Title, Amends: ref.Ref{Doc: rec.Doc}, Tie: succession.ByCatalog, Obsolete: entry.Obsolete})
	}
	if len(rec.ObsoletedBy) > 0 {
		a.Verdict = succession.Moved
		a.Successors, err = CurrentDocuments(ctx, lib, rec.Doc)
	}
	return err
}

// CurrentDocuments is Library.CurrentDocs, with those first to which most of the sections moved.
func CurrentDocuments(ctx context.Context, lib *library.Library, doc string) ([]succession.Successor, error) {
	current, err := lib.CurrentDocs(ctx, doc)
	if err != nil {
		return nil, err
	}
	successors := make([]succession.Successor, len(current))
	for i, doc := range current {
		entry, err := entryIfAny(ctx, lib, doc)
		if err != nil {
			return nil, err
		}
		successors[i] = succession.Successor{Ref: ref.Ref{Doc: doc}, Title: entry.Title, Via: []ref.Ref{}}
	}
	if len(successors) < 2 {
		return successors, nil
	}
	gists, err := Gists(ctx, lib, doc)
	moved := map[string]int{}
	for _, gist := range gists {
		if gist.Verdict == succession.Moved {
			moved[gist.Successors[0].Doc]++
		}
	}
	slices.SortStableFunc(successors, func(x, y succession.Successor) int { return moved[y.Ref.Doc] - moved[x.Ref.Doc] })
	return successors, err
}

func entryIfAny(ctx context.Context, lib *library.Library, doc string) (library.Entry, error) {
	entry, err := lib.Entry(ctx, doc)
	if fault.KindOf(err) == fault.NotFound {
		err = nil
	}
	return entry, err
}

// A location is a section in the library.
type location struct {
	outline *document.Document
	index   int // in outline.Sections
	first   int // the id of outline.Sections[0]
}

func locate(ctx context.Context, lib *library.Library, r ref.Ref) (location, error) {
	entry, err := lib.Entry(ctx, r.Doc)
	if err != nil {
		return location{}, err
	}
	outline, err := lib.Excerpt(ctx, r.Doc, document.Span{})
	if err != nil {
		return location{}, err
	}
	place, err := outline.Resolve(r)
	return location{outline, place.Section, entry.FirstSection}, err
}

func ofSection(ctx context.Context, a *succession.Answer, lib *library.Library, rec *record.Record, at location) error {
	if err := addAmendments(ctx, a, lib, at, true); err != nil {
		return err
	}
	if len(rec.ObsoletedBy) == 0 {
		if len(a.Amendments) > 0 {
			a.Verdict = succession.Updated
		}
		return addUntied(ctx, a, lib, rec.Doc)
	}
	if err := readTrail(ctx, a, lib, at.first+at.index); err != nil || a.Verdict != succession.Moved {
		return err
	}
	var onTheWay []ref.Ref
	for _, s := range a.Successors {
		onTheWay = lists.AppendNew(lists.AppendNew(onTheWay, s.Via...), s.Ref)
	}
	for _, r := range onTheWay {
		at, err := locate(ctx, lib, r)
		if err == nil {
			err = addAmendments(ctx, a, lib, at, false)
		}
		if err != nil {
			return err
		}
	}
	return addUntied(ctx, a, lib, a.Successors[0].Ref.Doc)
}

func readTrail(ctx context.Context, a *succession.Answer, lib *library.Library, section int) error {
	var lostIn string
	err := lib.Row(ctx, `SELECT verdict, lost_in FROM verdicts WHERE section = ?`, section).Scan(&a.Verdict, &lostIn)
	if errors.Is(err, sql.ErrNoRows) { // its document has too many sections to trace
		a.Verdict = succession.Unsure
		return nil
	} else if err != nil {
		return err
	}
	a.LostIn = append(a.LostIn, strings.Fields(lostIn)...)
	err = lib.Each(ctx, func(rows *sql.Rows) error {
		s, via := succession.Successor{Via: []ref.Ref{}}, ""
		err := rows.Scan(&s.Ref.Doc, &s.Ref.Section, &s.Title, &s.Kept, &s.Similarity, &via)
		for text := range strings.FieldsSeq(via) {
			s.Via = append(s.Via, storedRef(text))
		}
		a.Successors = append(a.Successors, s)
		return err
	}, `SELECT d.doc, s.key, s.title, kept, similarity, via FROM successors
		JOIN sections s ON s.id = successor JOIN documents d ON d.id = s.document WHERE section = ? ORDER BY rank`, section)
	if err != nil {
		return err
	}
	return lib.Each(ctx, func(rows *sql.Rows) error {
		var at, sentence string
		err := rows.Scan(&at, &sentence)
		a.Statements = append(a.Statements, succession.Statement{Ref: storedRef(at), Sentence: sentence})
		return err
	}, `SELECT ref, sentence FROM statements WHERE section = ? ORDER BY rank`, section)
}

// storedRef reads the ref of a section or paragraph, with its key exactly as written.
func storedRef(text string) (r ref.Ref) {
	text, r.Paragraph, _ = strings.Cut(text, "¶")
	r.Doc, r.Section, _ = strings.Cut(text, "§")
	return r
}

// addAmendments adds what changes a section, its subsections, or a section around it.
func addAmendments(ctx context.Context, a *succession.Answer, lib *library.Library, at location, withMentions bool) error {
	asked := at.outline.Sections[at.index]
	return lib.Each(ctx, func(rows *sql.Rows) error {
		var (
			m  succession.Amendment
			id int
		)
		if err := rows.Scan(&id, &m.Ref.Doc, &m.Ref.Section, &m.Title, &m.Tie, &m.Sentence, &m.Obsolete); err != nil {
			return err
		}
		amended := at.outline.Sections[id-at.first]
		m.Amends = at.outline.SectionRef(id - at.first)
		switch inside := asked.Contains(amended.First); {
		case m.Tie == succession.ByCitation:
			if inside && withMentions {
				a.Mentions = append(a.Mentions, m)
			}
		case inside, amended.Contains(asked.First) && succession.ReplacesWhole(m.Sentence):
			a.Amendments = lists.AppendNew(a.Amendments, m)
		}
		return nil
	}, `SELECT section, d.doc, s.key, s.title, tie, sentence, d.obsolete FROM amendments
		JOIN sections s ON s.id = passage JOIN documents d ON d.id = s.document
		WHERE section BETWEEN ? AND ? ORDER BY d.obsolete, d.id DESC, tie = 'wording', s.id, section`, at.first, at.first+at.outline.SectionAt(asked.Last))
}

func addUntied(ctx context.Context, a *succession.Answer, lib *library.Library, doc string) error {
	rec, err := lib.Record(ctx, doc)
	if err != nil || len(rec.UpdatedBy) == 0 {
		return err
	}
	first, last, err := sectionIDs(ctx, lib, doc)
	if err != nil {
		return err
	}
	tied, err := library.Column[string](ctx, lib, `SELECT DISTINCT d.doc FROM amendments
		JOIN sections s ON s.id = passage JOIN documents d ON d.id = s.document WHERE section BETWEEN ? AND ? AND tie != 'citation'`, first, last)
	for _, updater := range rec.UpdatedBy {
		if !slices.Contains(tied, updater) {
			a.Untied = append(a.Untied, updater)
		}
	}
	return err
}
