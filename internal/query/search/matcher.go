package search

import (
	"slices"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/terms"
)

// A match is a range of a text that the query asks for.
type match struct {
	document.Range
	term   int // the same for matches of the same thing, and one more for the query's next word
	weight float32
}

func byStart(a, b match) int { return a.Start - b.Start }

// A matcher returns the matches in a text, in order of their start. It is not safe for concurrent use.
type matcher func(text string) []match

// wanted is what the phrasings of a request ask for together.
type wanted struct {
	stems   []string
	weights []float32
	exact   expression // in exact mode
}

func wantedBy(phrasings []*search) *wanted {
	w := &wanted{}
	for _, s := range phrasings {
		switch s.Mode {
		case Exact:
			w.exact.phrases = append(w.exact.phrases, s.exact.phrases...)
		case Semantic: // no term was looked up, and a long word is likely a rare one
			for _, word := range contentOf(scan(s.query.text)) {
				w.add(terms.Stem(word.text), float32(len(word.text)))
			}
		default:
			for _, t := range s.query.terms {
				w.add(t.text, t.weight)
			}
		}
	}
	return w
}

func (w *wanted) add(stem string, weight float32) {
	if i := slices.Index(w.stems, stem); i >= 0 {
		w.weights[i] += weight
		return
	}
	w.stems = append(w.stems, stem)
	w.weights = append(w.weights, weight)
}

func (w *wanted) newMatcher() matcher {
	if len(w.exact.phrases) > 0 {
		return w.exact.matches
	}
	var scanner terms.Scanner
	termOf := map[string]int{} // by word, since stemming is slow; -1 if it is not wanted
	return func(text string) (matches []match) {
		scanner.Scan(text, func(t terms.Token) {
			if t.Kind == terms.Stop || !w.mayHold(t.Text) {
				return
			}
			i, seen := termOf[string(t.Text)]
			if !seen {
				word := string(t.Text)
				i = slices.Index(w.stems, terms.Stem(word))
				termOf[word] = i
			}
			if i >= 0 {
				matches = append(matches, match{document.Range{Start: t.Start, End: t.End}, i, w.weights[i]})
			}
		})
		slices.SortStableFunc(matches, byStart)
		return matches
	}
}

// mayHold spares the stemmer most words: it changes no more than a stem's last two letters.
func (w *wanted) mayHold(word []byte) bool {
	for _, stem := range w.stems {
		n := max(len(stem)-2, 1)
		if word[0] == stem[0] && len(word) >= n && string(word[:n]) == stem[:n] {
			return true
		}
	}
	return false
}

// worth returns the weight of the matches of one text. A term counts once, and more
// where it follows the term before it in the query.
func worth(matches []match) (sum float32) {
	const phraseBonus = 0.5
	var seen, seenInPhrase uint64
	for i, m := range matches {
		bit := uint64(1) << (m.term % 64)
		if seen&bit == 0 {
			seen |= bit
			sum += m.weight
		}
		if i > 0 && m.follows(matches[i-1]) && seenInPhrase&bit == 0 {
			seenInPhrase |= bit
			sum += phraseBonus * m.weight
		}
	}
	return sum
}

func (m match) follows(before match) bool { return before.term == m.term-1 && m.Start-before.End <= 1 }

// matchesIn returns the matches that start in a range.
func matchesIn(matches []match, r document.Range) []match {
	first, _ := slices.BinarySearchFunc(matches, r.Start, func(m match, at int) int { return m.Start - at })
	end := first
	for end < len(matches) && matches[end].Start < r.End {
		end++
	}
	return matches[first:end]
}
