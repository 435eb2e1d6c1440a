package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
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

// searchOthers looks for the quote in all other documents: as a phrase and then, if near matches are wanted
// too, by groups of its rarer words, since the index knows neither hyphenation nor altered words.
func (c *verifier) searchOthers(ctx context.Context, wantNear bool) (exact, near []sighting, err error) {
	for _, queries := range [][]string{{phraseQuery(c.quote)}, groupQueries(c.quote)} {
		suspects, err := c.suspects(ctx, queries)
		if err != nil {
			return nil, nil, err
		}
		for i, s := range suspects[:min(len(suspects), mostSuspects)] {
			if len(exact) == mostFindings {
				c.More = len(suspects) - i
				break
			}
			found, isExact, err := c.inspect(ctx, s, wantNear)
			if err != nil {
				return nil, nil, err
			}
			if !isExact {
				near = append(near, found...)
			} else if !slices.ContainsFunc(exact, func(s sighting) bool { return s.paragraph() == found[0].paragraph() }) {
				exact = append(exact, found...)
			}
		}
		if len(exact) > 0 || !wantNear {
			return exact, nil, nil
		}
	}
	slices.SortStableFunc(near, func(a, b sighting) int { return cmp.Compare(b.Share, a.Share) })
	return nil, near[:min(len(near), 1)], nil
}

// inspect returns the first match in a section, if it has one.
func (c *verifier) inspect(ctx context.Context, s suspect, wantNear bool) (found []sighting, isExact bool, err error) {
	const shortest = 8 // words, for a near match in any of thousands of documents to mean something
	section, err := s.lib.Section(ctx, s.id)
	if err != nil {
		return nil, false, err
	}
	around := document.Span{First: section.Own.First - c.quote.Len(), Last: section.Own.Last + c.quote.Len()} // the quote may run over a heading
	d, err := s.lib.Excerpt(ctx, s.doc, around)
	if err != nil {
		return nil, false, err
	}
	text := quote.NewText(d, around)
	matches := slices.DeleteFunc(text.Exact(c.quote), func(m quote.Match) bool { return !m.Overlaps(section.Own) })
	if isExact = len(matches) > 0; !isExact && wantNear && c.quote.Len() >= shortest {
		matches = text.Near(c.quote, otherShare)
	}
	if len(matches) == 0 {
		return nil, false, nil
	}
	return []sighting{{matches[0], d}}, isExact, nil
}

// suspects returns the sections that the queries find. First come those that most of them find, then
// those of the cited document's relatives, then of current documents, and then the oldest, which others copy.
func (c *verifier) suspects(ctx context.Context, queries []string) ([]suspect, error) {
	const query = `SELECT s.id, d.doc, d.obsolete FROM section_text JOIN sections s ON s.id = section_text.rowid JOIN documents d ON d.id = s.document
		WHERE section_text MATCH ? AND d.doc != ? LIMIT 5000`
	var all []suspect
	for _, lib := range c.v.Libraries() {
		at := map[int]int{}
		for _, match := range queries {
			rows, err := library.Collect(ctx, lib, func(s *suspect) []any { return []any{&s.id, &s.doc, &s.obsolete} }, query, match, c.Ref.Doc)
			if err != nil {
				return nil, err
			}
			for _, s := range rows {
				if _, seen := at[s.id]; !seen {
					s.lib, at[s.id] = lib, len(all)
					all = append(all, s)
				}
				all[at[s.id]].votes++
			}
		}
	}
	rec := c.cited.Record
	relatives, err := c.v.Main.CurrentDocs(ctx, rec.Doc)
	if err != nil && c.v.Holder(ctx, rec.Doc) == c.v.Main {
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
