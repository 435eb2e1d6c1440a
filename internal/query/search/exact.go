package search

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rfcpipe/internal/rfc/document"
)

// applyExact has FTS5 say which sections and documents satisfy the expression. They are ranked like any others.
func (s *search) applyExact(ctx context.Context) error {
	if s.exact == nil {
		return nil
	}
	for _, sh := range s.shards {
		sh.mustMatch = make([]bool, len(sh.Depth))
		sh.matchesWhole = make([]bool, len(sh.Documents))
		var err error
		if s.Documents || sh.lib.Status.WithText == 0 {
			err = s.match(ctx, sh, sh.matchesWhole, `SELECT group_concat(rowid) FROM catalog_text WHERE catalog_text MATCH ?`)
		}
		if err == nil && (!s.Documents || !s.exact.excludes) {
			err = s.match(ctx, sh, sh.mustMatch, `SELECT group_concat(rowid) FROM section_text WHERE section_text MATCH ?`)
		}
		if err != nil {
			return err
		}
		passes := slices.Clone(sh.matchesWhole)
		for section, matches := range sh.mustMatch {
			if matches {
				passes[sh.DocumentOf[section]] = true
			}
		}
		sh.restrict(passes)
	}
	return nil
}

// match sets the rows of an FTS5 table that satisfy the expression.
func (s *search) match(ctx context.Context, sh *shard, rows []bool, query string) error {
	var ids sql.NullString
	err := sh.lib.Each(ctx, func(rows *sql.Rows) error { return rows.Scan(&ids) }, query, s.exact.fts)
	if err != nil && strings.Contains(err.Error(), "fts5") {
		return syntaxError(err.Error(), "make it shorter")
	}
	for field := range strings.SplitSeq(ids.String, ",") {
		if id, _ := strconv.Atoi(field); id >= 1 && id <= len(rows) {
			rows[id-1] = true
		}
	}
	return err
}

// ftsTokens splits text as the library's FTS5 table does.
func ftsTokens(text string) (tokens []word) {
	start := -1
	for i, r := range text + " " {
		inToken := unicode.IsLetter(r) || unicode.IsNumber(r) || start >= 0 && unicode.Is(unicode.Mn, r)
		if inToken && start < 0 {
			start = i
		} else if !inToken && start >= 0 {
			folded := strings.Map(fold, norm.NFD.String(text[start:i]))
			tokens = append(tokens, word{text: folded, start: start, end: i})
			start = -1
		}
	}
	return tokens
}

func fold(r rune) rune {
	if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
		return -1
	}
	return unicode.ToLower(r)
}

// matches is the matcher of an expression.
func (e *expression) matches(text string) (matches []match) {
	tokens := ftsTokens(text)
	for n, phrase := range e.phrases {
		wanted := ftsTokens(phrase.text)
		last := len(wanted) - 1
		for i := 0; i+last < len(tokens); i++ {
			end := tokens[i+last]
			endMatches := end.text == wanted[last].text || phrase.isPrefix && strings.HasPrefix(end.text, wanted[last].text)
			if endMatches && slices.EqualFunc(tokens[i:i+last], wanted[:last], func(a, b word) bool { return a.text == b.text }) {
				matches = append(matches, match{document.Range{Start: tokens[i].start, End: end.end}, n, float32(len(phrase.text))})
			}
		}
	}
	slices.SortStableFunc(matches, byStart)
	return matches
}
