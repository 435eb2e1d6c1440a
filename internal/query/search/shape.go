package search

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/terms"
)

// The kinds of query that have weights of their own.
const (
	terse    = iota // a few keywords
	question        // or a short sentence
	story           // a long question, which tends to be in the asker's own words
	pasted          // a long sentence that asks nothing, or many sentences
	semantic        // any, in semantic mode
	kindCount
)

// A shape says how far a query is of each kind. Its parts add up to 1.
type shape [kindCount]float32

// sentence says how far a query is more than keywords.
func (s shape) sentence() float32 { return s[question] + s[story] + s[pasted] }

// A weightTable has each signal's weight for each kind of query.
type weightTable [signalCount][kindCount]float32

func (t *weightTable) forShape(shape shape) (weights signals) {
	for s := range t {
		for kind, part := range shape {
			weights[s] += part * t[s][kind]
		}
	}
	return weights
}

var (
	// askingWords start a question. The other openers may start a statement too.
	askingWords = []string{"how", "what", "why", "who", "whose", "can", "could", "is", "are", "does"}
	openers     = append([]string{"when", "where", "which", "should", "do", "will", "must", "may"}, askingWords...)
)

// shapeOf tells the kinds of query apart by their length, their first word and their last sign.
// The kinds shade into each other, so that one more word never changes much.
func shapeOf(text string, words []word) shape {
	if len(words) == 0 {
		return shape{terse: 1}
	}
	var length float32
	for _, w := range words {
		length += truth(w.kind != terms.Compound)
	}
	ramp := func(from, to float32) float32 { return min(max((length-from)/(to-from), 0), 1) }
	sentence, long := ramp(5, 11), ramp(7, 12)
	if slices.Contains(openers, words[0].text) {
		sentence, long = ramp(2, 8), ramp(16, 26)
	}
	asks := strings.HasSuffix(strings.TrimSpace(text), "?") || slices.Contains(askingWords, words[0].text)
	if !asks {
		return shape{terse: 1 - sentence, question: sentence * (1 - long), pasted: sentence * long}
	}
	long = ramp(12, 18)
	tooLong := ramp(35, 60)
	return shape{
		terse:    1 - sentence,
		question: sentence * (1 - long),
		story:    sentence * long * (1 - tooLong),
		pasted:   sentence * long * tooLong,
	}
}
