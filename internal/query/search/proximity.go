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
	for i := range m.terms {
		t := &m.terms[i]
		j, found := slices.BinarySearch(t.Chunks, chunk)
		if !found {
			continue
		}
		n := float32(t.Counts[j])
		c.held, c.text = c.held|1<<i, c.text+t.weight*n/(n+m.priors.saturation[m.Words[chunk]])
		for _, position := range t.Positions(j) {
			spots = append(spots, spot(position)<<8|spot(i))
		}
	}
	slices.Sort(spots)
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
			if inWindow |= 1 << there.term(); distance == 1 {
				follows[here.term()] |= 1 << there.term()
			}
			if distance <= nearWords {
				around[here.term()] |= inWindow
			}
		}
		if inWindow&^best != 0 && m.query.weightOf(inWindow) > c.window {
			c.window, best = m.query.weightOf(inWindow), inWindow
		}
	}
	for _, p := range m.query.pairs {
		c.phrase += p.weight * float32(follows[p.first]>>p.second&1)
		c.near += p.weight * float32((around[p.first]>>p.second|around[p.second]>>p.first)&1)
	}
	return c
}
