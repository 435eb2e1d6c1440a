package search

import "slices"

// crowding returns what each hit from a document costs its next, and how many it
// may have among the first ten. A sentence is mostly about one document, and keywords are not.
func (q *query) crowding() (cost float32, share int) {
	sentence := q.shape[question] + q.shape[pasted]
	return 0.5 - 0.3*sentence, 3 + int(2*sentence+0.01)
}

// choose picks the hits to show from the ranked candidates, so that one document does not crowd out the rest.
func (s *search) choose(ranked []*candidate) (shown []*candidate) {
	type document struct {
		*shard
		doc int32
	}
	left, taken := slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool { return c.hidden }), map[document]int{}
	cost, share := s.query.crowding()
	for len(shown) < s.Limit {
		best, bestScore := -1, float32(0)
		for i, c := range left {
			if best >= 0 && c.score <= bestScore {
				break
			}
			n := taken[document{c.shard, c.doc}]
			score := c.score - cost*float32(n)
			if n >= share+len(shown)/10 && len(s.In) == 0 { // it waits for all other documents
				score -= namedBonus
			}
			if (n == 0 || !s.Documents) && (best < 0 || score > bestScore) {
				best, bestScore = i, score
			}
		}
		if best < 0 {
			break
		}
		c := left[best]
		taken[document{c.shard, c.doc}]++
		if len(shown) > 0 {
			bestScore = min(bestScore, shown[len(shown)-1].score)
		}
		c.score, shown, left = bestScore, append(shown, c), slices.Delete(left, best, best+1)
	}
	return shown
}

// leadWithOverviews opens a document at its start if the query only says what
// it is called: "TLS 1.3" is all over its RFC, and no section is the answer.
// The document keeps its rank among the candidates, which are in order.
func leadWithOverviews(ranked []*candidate) {
	for i, best := range ranked {
		sameDocument := func(c *candidate) bool { return c.shard == best.shard && c.doc == best.doc }
		if !best.vague || slices.ContainsFunc(ranked[:i], sameDocument) {
			continue
		}
		first := best.firstSubstantive(best.doc)
		if j := slices.IndexFunc(ranked, func(c *candidate) bool { return sameDocument(c) && c.section == first }); j >= 0 {
			best.score, ranked[j].score = best.score-0.01, best.score
		}
	}
}
