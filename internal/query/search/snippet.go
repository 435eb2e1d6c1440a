package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/terms"
)

// snippetSize is the most bytes of text in a snippet.
const snippetSize = 180

// A Snippet is a few words of a hit on one line, with "…" where they were cut from more.
type Snippet struct {
	Text    string
	Matches []document.Range // bytes of Text, in order and disjoint
	Lines   document.Span    // of the passage that it is from; zero without a text
}

// A match is a place in a text that the query asks for.
type match struct {
	document.Range
	term   int // the same for matches of the same thing
	weight float32
}

// A matcher returns the matches in a text, in order of their start.
type matcher func(text string) []match

func (s *search) newMatcher() matcher {
	if s.exact != nil {
		return s.exact.matches
	}
	wanted := s.query.terms
	if s.Mode == Semantic {
		for _, w := range contentOf(scan(s.query.text)) {
			wanted = append(wanted, &term{text: terms.Stem(w.text), weight: float32(len(w.text))})
		}
	}
	var scanner terms.Scanner
	return func(text string) (matches []match) {
		scanner.Scan(text, func(t terms.Token) {
			if t.Kind == terms.Stop || !slices.ContainsFunc(wanted, func(w *term) bool { return mayStemTo(t.Text, w.text) }) {
				return
			}
			stem := terms.Stem(string(t.Text))
			if i := slices.IndexFunc(wanted, func(w *term) bool { return w.text == stem }); i >= 0 {
				matches = append(matches, match{document.Range{Start: t.Start, End: t.End}, i, wanted[i].weight})
			}
		})
		slices.SortStableFunc(matches, func(a, b match) int { return a.Start - b.Start })
		return matches
	}
}

// mayStemTo spares the stemmer most words: it changes no more than a stem's last two letters.
func mayStemTo(word []byte, stem string) bool {
	n := max(len(stem)-2, 1)
	return len(word) >= n && string(word[:n]) == stem[:n]
}

// cutSnippet returns the stretch of text with the most of the query in it.
func cutSnippet(text string, matches []match) Snippet {
	from, to := widen(text, densest(matches))
	var s Snippet
	if from > 0 && !startsSentence(text, from) && !strings.HasPrefix(text[from:], "…") {
		s.Text = "… "
	}
	shift := len(s.Text) - from
	if s.Text += text[from:to]; to < len(text) && text[to-1] != '.' && !strings.HasSuffix(s.Text, "…") {
		s.Text += " …"
	}
	for _, m := range matches {
		r := document.Range{Start: max(m.Start, from) + shift, End: min(m.End, to) + shift}
		if n := len(s.Matches); r.Start < r.End && n > 0 && r.Start <= s.Matches[n-1].End {
			s.Matches[n-1].End = max(s.Matches[n-1].End, r.End)
		} else if r.Start < r.End {
			s.Matches = append(s.Matches, r)
		}
	}
	return s
}

// densest returns the range of the matches that fit in a snippet and weigh most. A term counts once,
// and more where it follows the term before it in the query.
func densest(matches []match) (best document.Range) {
	var bestWeight float32
	for i, first := range matches {
		var (
			seen   uint64
			weight float32
			end    = first.End
		)
		for j, m := range matches[i:] {
			if m.End > first.Start+snippetSize*3/4 && j > 0 {
				break
			}
			follows := j > 0 && matches[i+j-1].term == m.term-1 && m.Start-matches[i+j-1].End <= 1
			if bit := uint64(1) << (m.term % 64); seen&bit == 0 {
				seen, weight, end = seen|bit, weight+m.weight*(1+truth(follows)/2), max(end, m.End)
			}
		}
		if weight > bestWeight {
			best, bestWeight = document.Range{Start: first.Start, End: end}, weight
		}
	}
	return best
}

func startsSentence(text string, at int) bool { return strings.HasSuffix(text[:at], ". ") }

// widen returns a stretch of whole words around core, from the start of its sentence if that is near.
func widen(text string, core document.Range) (from, to int) {
	room := max(snippetSize-(core.End-core.Start), 0)
	earliest := max(core.Start-room*2/3, 0)
	switch stop := strings.LastIndex(text[earliest:core.Start], ". "); {
	case stop >= 0:
		from = earliest + stop + 2
	case earliest > 0:
		from = max(core.Start-room/3, 0)
		if space := strings.IndexByte(text[from:core.Start], ' '); space >= 0 {
			from += space + 1
		} else {
			from = core.Start
		}
	}
	if to = from + snippetSize; to >= len(text) {
		return from, len(text)
	}
	least := min(max(core.End, from+1), to)
	if space := strings.LastIndexByte(text[least:to+1], ' '); space >= 0 {
		return from, least + space
	}
	for !utf8.RuneStart(text[to]) {
		to--
	}
	return from, to
}
