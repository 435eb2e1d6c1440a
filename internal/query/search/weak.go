package search

import "slices"

// A clue is one thing that tells a search that found its answer from one that is lost.
type clue int

// The clues. "It" is the first candidate, and a share is of the weight of all the query's terms.
const (
	always        clue = iota // 1, for the model's intercept
	isSentence                // how far the query is a sentence
	isStory                   // how far it is a long question
	queryWeight               // the weight of all its terms, which grows with its length
	everydayWords             // how far its words are such as RFCs are not about
	unknownWords              // the share of its words that no RFC has
	bestScore                 // its score, for the query's weight
	bestChance                // the chance that it is the answer, if any candidate is
	topChance                 // the same for the first five together, more doubtfully
	scatter                   // the documents among the first candidates, for each candidate
	covered                   // the share of the query that it covers
	inOneSentence             // the share within about a sentence of it
	inItsDocument             // how much its whole document has of the query
	inItsHeading              // how far its heading is the query
	clueCount
)

type clues [clueCount]float32

// judge returns the confidence of a ranked search.
func (s *search) judge() float32 {
	first := slices.IndexFunc(s.ranked, (*candidate).competes)
	switch {
	case first < 0:
		return 0
	case s.Mode == Exact || s.Mode == Semantic: // every hit is what was asked for, or no word can tell
		return 1
	case s.ranked[first].signals[coverage] == 0: // only a name or meaning brought it in
		return 0
	}
	return fittedClues.chance(s.clues())
}

func (w *clues) chance(c clues) float32 {
	var sum float32
	for i := range c {
		sum += w[i] * c[i]
	}
	return logistic(sum)
}

// clues describes a ranked search that has terms, and a candidate that competes.
func (s *search) clues() (c clues) {
	const top, looked = 5, 40
	q := s.query
	first := firstOf(s.ranked, looked, (*candidate).competes)
	best := first[0]
	var scores []float32
	documents := map[documentID]bool{}
	for _, candidate := range first {
		scores = append(scores, candidate.score)
		documents[candidate.document()] = true
	}
	total := q.weightOf(q.all())
	c[always] = 1
	c[isSentence] = q.shape.sentence()
	c[isStory] = q.shape[story]
	c[queryWeight] = total
	c[everydayWords] = q.everyday
	c[unknownWords] = q.unknown
	c[bestScore] = best.score / total / 10
	c[bestChance] = shareOfFirst(1, scores, 1)
	c[topChance] = shareOfFirst(top, scores, temperature)
	c[scatter] = float32(len(documents)) / looked
	c[covered] = best.signals[coverage] / total
	c[inOneSentence] = best.signals[window] / total
	c[inItsDocument] = best.signals[documentText] / q.documentTotal
	c[inItsHeading] = best.signals[headingCovered] / total
	return c
}

// shareOfFirst returns the softmax share of the first n scores.
func shareOfFirst(n int, scores []float32, temperature float32) float32 {
	var first, all float32
	highest := slices.Max(scores)
	for i, score := range scores {
		odds := exp((score - highest) / temperature)
		all += odds
		first += odds * truth(i < n)
	}
	return first / all
}

// leastConfidence is the confidence under which a search is weak. Keywords seldom miss, so a little
// doubt is worth saying. Long questions mostly do, and the same bar would call nearly all of them weak.
func (s shape) leastConfidence() float32 {
	const forKeywords, forSentences, forStories = 0.8, 0.65, 0.33
	least := forKeywords + (forSentences-forKeywords)*s.sentence()
	return least + (forStories-least)*min(2*s[story], 1)
}

// isWeak reports whether the hits are unlikely to hold the answer: no phrasing is sure of its own.
func isWeak(phrasings []*search, shown []*candidate) bool {
	if len(shown) == 0 {
		return true
	}
	if shown[0].leads && phrasings[0].isSettledByName(shown[0]) {
		return false
	}
	if !shown[0].competes() { // only drafts match, and clues say nothing of them
		return true
	}
	return !slices.ContainsFunc(phrasings, func(s *search) bool { return s.confidence >= s.query.shape.leastConfidence() })
}
