package search

import (
	"slices"
)

// closeness is how well one chunk matches, and how near each other its matches are.
type closeness struct {
	held                       termSet
	text, phrase, near, window float32
}

func (c closeness) sum() float32 { return c.text + c.phrase + c.near + c.window }

const (
	nearWords   = 5  // two words within this many are near
	windowWords = 16 // about a sentence, without its stop words
)

// A spot is a position in a chunk, and a term that stands there.
type spot uint16

func (s spot) position() int { return int(s >> 8) }
func (s spot) term() int     { return int(s) % maxTerms }

func (m *measurer) measureChunk(chunk int32) (c closeness) {
	spots := make([]spot, 0, 128)
	half := m.priors.saturation[m.Words[chunk]]
	for i := range m.terms {
		t := &m.terms[i]
		j, found := slices.BinarySearch(t.Chunks, chunk)
		if !found {
			continue
		}
		n := float32(t.Counts[j])
		c.held |= 1 << i
		c.text += t.weight * n / (n + half)
		for _, position := range t.Positions(j) {
			spots = append(spots, spot(position)<<8|spot(i))
		}
	}
	slices.Sort(spots)
	c.measureDistances(m.query, spots)
	return c
}

// measureDistances looks at the window that starts at each of the spots, which are in order.
func (c *closeness) measureDistances(q *query, spots []spot) {
	var (
		follows, around [maxTerms]termSet // by term: those just after it, and those soon after it
		best            termSet
	)
	for i, here := range spots {
		var inWindow termSet
		for _, there := range spots[i:] {
			distance := there.position() - here.position()
			if distance >= windowWords {
				break
			}
			inWindow |= 1 << there.term()
			if distance == 1 {
				follows[here.term()] |= 1 << there.term()
			}
			if distance <= nearWords {
				around[here.term()] |= inWindow
			}
		}
		hasNewTerm := inWindow&^best != 0
		if hasNewTerm && q.weightOf(inWindow) > c.window {
			c.window = q.weightOf(inWindow)
			best = inWindow
		}
	}
	for _, p := range q.pairs {
		c.phrase += p.weight * truth(follows[p.first].has(p.second))
		c.near += p.weight * truth(around[p.first].has(p.second) || around[p.second].has(p.first))
	}
}
