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
	pasted          // a long sentence, or several
	semantic        // any, in semantic mode
	kindCount
)

// A shape says how far a query is of each kind. Its parts add up to 1.
type shape [kindCount]float32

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

var questionWords = strings.Fields("how what why when where which who whose can could should is are does do will must may")

// shapeOf tells the kinds of query apart by their length and first word.
func shapeOf(words []word) shape {
	var n float32
	for _, w := range words {
		n += truth(w.kind != terms.Compound)
	}
	ramp := func(from, to float32) float32 { return min(max((n-from)/(to-from), 0), 1) }
	sentence, long := ramp(5, 11), ramp(7, 12)
	if n > 0 && slices.Contains(questionWords, words[0].text) {
		sentence, long = ramp(2, 8), ramp(16, 26)
	}
	return shape{terse: 1 - sentence, question: sentence * (1 - long), pasted: sentence * long}
}
