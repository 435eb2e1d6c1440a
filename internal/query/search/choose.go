package search

import (
	"slices"

	"rfcpipe/internal/library"
)

// A crowding keeps one document from filling the list of hits.
type crowding struct {
	cost  float32 // what each hit from a document takes from the score of its next
	quota int     // how many it may have among the first ten, while others match
}

// crowding is milder for a sentence, which is mostly about one document, than for keywords.
func (q *query) crowding() crowding {
	const rounding = 0.01
	sentence := q.shape.sentence()
	return crowding{cost: 0.5 - 0.3*sentence, quota: 3 + int(2*sentence+rounding)}
}

// Penalties that no score makes up for.
const (
	overQuota = leadBonus      // it waits for all other documents
	asDraft   = 10 * leadBonus // it waits for all RFCs
)

type documentID struct {
	lib *library.Library
	doc int32
}

func (c *candidate) document() documentID { return documentID{c.lib, c.doc} }

func (c *candidate) sameDocument(other *candidate) bool { return c.document() == other.document() }

// A chooser picks one hit after another from the candidates that are left, which are in order.
type chooser struct {
	*search
	crowding
	left  []*candidate
	taken map[documentID]int
	shown []*candidate
}

// choose picks the hits to show from the ranked candidates, and gives each the score that it was picked by.
func (s *search) choose(ranked []*candidate) []*candidate {
	ch := chooser{search: s, crowding: s.query.crowding(), taken: map[documentID]int{}}
	ch.left = slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool { return c.hidden })
	for len(ch.shown) < s.Limit {
		i, score := ch.next()
		if i < 0 {
			break
		}
		c := ch.left[i]
		c.score = score
		if n := len(ch.shown); n > 0 { // scores never rise down the list, though a quota may
			c.score = min(score, ch.shown[n-1].score)
		}
		ch.taken[c.document()]++
		ch.shown = append(ch.shown, c)
		ch.left = slices.Delete(ch.left, i, i+1)
	}
	return ch.shown
}

// next returns the index in left of the next hit, or -1, and its score after penalties.
func (ch *chooser) next() (best int, bestScore float32) {
	best = -1
	for i, c := range ch.left {
		if best >= 0 && c.score <= bestScore { // penalties only lower a score
			break
		}
		if ch.Documents && ch.taken[c.document()] > 0 {
			continue
		}
		score := c.score - ch.penalty(c)
		if best < 0 || score > bestScore {
			best, bestScore = i, score
		}
	}
	return best, bestScore
}

func (ch *chooser) penalty(c *candidate) float32 {
	taken := ch.taken[c.document()]
	penalty := ch.cost * float32(taken)
	quota := ch.quota + len(ch.shown)/10 // one more for each further ten hits
	if taken >= quota && len(ch.In) == 0 && !c.leads {
		penalty += overQuota
	}
	if c.defers(c.doc) {
		penalty += asDraft
	}
	return penalty
}
