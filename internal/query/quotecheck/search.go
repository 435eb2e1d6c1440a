package quotecheck

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/record"
)

// A suspect is a section of another document that the full-text index thinks may hold the quote.
type suspect struct {
	lib      *library.Library
	id       int
	doc      string
	obsolete bool
	votes    int // the queries that found it
}

// mostSuspects is how many sections one round of the search reads.
const mostSuspects = 16

// A search looks for a quote in all documents but the cited one.
type search struct {
	view     *shelf.View
	quote    *quote.Quote
	cited    *record.Record
	wantNear bool
}

// run looks for the quote as a phrase and then, if near matches are wanted too, by
// groups of its rarer words, since the index knows neither hyphenation nor altered words.
func (c search) run(ctx context.Context) (findings, error) {
	var found findings
	if err := c.round(ctx, []string{phraseQuery(c.quote)}, &found); err != nil {
		return found, err
	}
	if len(found.exact) == 0 && c.wantNear {
		if err := c.round(ctx, groupQueries(c.quote), &found); err != nil {
			return found, err
		}
	}
	slices.SortStableFunc(found.near, func(a, b Sighting) int { return cmp.Compare(b.Share, a.Share) })
	found.near = found.near[:min(len(found.near), 1)]
	return found, nil
}

// round reads the likeliest of the sections that the queries find.
func (c search) round(ctx context.Context, queries []string, found *findings) error {
	suspects, err := c.suspects(ctx, queries)
	if err != nil {
		return err
	}
	for i, s := range suspects[:min(len(suspects), mostSuspects)] {
		if len(found.exact) == MostSightings {
			found.unread = len(suspects) - i
			break
		}
		if err := c.inspect(ctx, s, found); err != nil {
			return err
		}
	}
	return nil
}

// inspect adds the first match in a section, if it has one.
func (c search) inspect(ctx context.Context, s suspect, found *findings) error {
	const shortest = 8 // words, for a near match in any of thousands of documents to mean something
	section, err := s.lib.Section(ctx, s.id)
	if err != nil {
		return err
	}
	around := document.Span{First: section.Own.First - c.quote.Len(), Last: section.Own.Last + c.quote.Len()} // the quote may run over a heading
	d, err := s.lib.Excerpt(ctx, s.doc, around)
	if err != nil {
		return err
	}
	text := quote.NewText(d, around)
	exact := slices.DeleteFunc(text.Exact(c.quote), func(m quote.Match) bool { return !m.Overlaps(section.Own) })
	if len(exact) > 0 {
		sighting := Sighting{exact[0], d}
		isListed := slices.ContainsFunc(found.exact, func(s Sighting) bool { return s.Ref() == sighting.Ref() })
		if !isListed {
			found.exact = append(found.exact, sighting)
		}
		return nil
	}
	if !c.wantNear || c.quote.Len() < shortest {
		return nil
	}
	if near := text.Near(c.quote, otherShare); len(near) > 0 {
		found.near = append(found.near, Sighting{near[0], d})
	}
	return nil
}

// suspects returns the sections that the queries find. First come those that most of them find, then
// those of the cited document's relatives, then of current documents, and then the oldest, which others copy.
func (c search) suspects(ctx context.Context, queries []string) ([]suspect, error) {
	const query = `SELECT s.id, d.doc, d.obsolete FROM section_text JOIN sections s ON s.id = section_text.rowid JOIN documents d ON d.id = s.document
		WHERE section_text MATCH ? AND d.doc != ? ORDER BY s.id LIMIT 5000`
	var all []suspect
	for _, lib := range c.view.Libraries() {
		at := map[int]int{}
		for _, match := range queries {
			rows, err := library.Collect(ctx, lib, func(s *suspect) []any { return []any{&s.id, &s.doc, &s.obsolete} }, query, match, c.cited.Doc)
			if err != nil {
				return nil, err
			}
			for _, s := range rows {
				if _, seen := at[s.id]; !seen {
					s.lib = lib
					at[s.id] = len(all)
					all = append(all, s)
				}
				all[at[s.id]].votes++
			}
		}
	}
	rec := c.cited
	relatives, err := c.view.Main.CurrentDocs(ctx, rec.Doc)
	if err != nil && c.view.Holder(ctx, rec.Doc) == c.view.Main {
		return nil, err
	}
	relatives = slices.Concat(relatives, rec.ObsoletedBy, rec.Obsoletes, rec.UpdatedBy, rec.Updates)
	rank := func(s suspect) (rank int) {
		if slices.Contains(relatives, s.doc) {
			rank += 2
		}
		if !s.obsolete {
			rank++
		}
		return rank + 4*s.votes
	}
	slices.SortStableFunc(all, func(a, b suspect) int { return cmp.Compare(rank(b), rank(a)) })
	return all, nil
}

// phraseQuery asks for the start of each of the quote's first parts. Its words are letters and digits, so need no escape.
func phraseQuery(q *quote.Quote) string {
	const mostParts, mostWords = 4, 16
	var phrases []string
	for _, words := range q.Phrases() {
		if len(phrases) < mostParts {
			phrases = append(phrases, `"`+strings.Join(words[:min(len(words), mostWords)], " ")+`"`)
		}
	}
	return strings.Join(phrases, " ")
}

// groupQueries deals the quote's rarer words into a few groups of neighbours, so that one
// wrong word spoils only one query. If they are too few for that, each query leaves one out.
func groupQueries(q *quote.Quote) (queries []string) {
	const mostGroups, least, most = 4, 3, 6
	add := func(group []string) {
		queries = append(queries, `NEAR("`+strings.Join(group[:min(len(group), most)], `" "`)+`", 14)`)
	}
	words := q.RareWords()
	if groups := min(len(words)/least, mostGroups); groups > 1 {
		for g := range groups {
			add(words[g*len(words)/groups : (g+1)*len(words)/groups])
		}
	} else if len(words) >= least {
		for i := range words {
			add(slices.Concat(words[:i], words[i+1:]))
		}
	}
	return queries
}
