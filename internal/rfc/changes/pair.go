package changes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/worddiff"
)

// The partners of a sentence that has none.
const (
	alone     = -1
	regrouped = -2 // its words are accounted for, but the other side divides them otherwise
)

// How alike, in percent, two sentences must be to count as editions of one.
const (
	alikeInPlace   = 30 // when their neighbours are partners
	alikeInPassage = 55
	alikeElsewhere = 62 // a whole document has more that is alike by chance
	alikeLeadIns   = 75 // there, if they lead into lists: "X MUST have the following fields:" is said of many things
)

// A side is the sentences of one passage, each with the index of its partner on the other side.
type side struct {
	sentences []sentence
	partners  []int
}

func newSide(sentences []sentence) side {
	return side{slices.Clone(sentences), slices.Repeat([]int{alone}, len(sentences))}
}

// A pairing is the two sides.
type pairing struct{ old, new side }

// pair gives up, with a wrong result, once ctx is done.
func pair(ctx context.Context, old, new []sentence) pairing {
	p := pairing{newSide(old), newSide(new)}
	p.pairSame()
	const mostCandidates = 4 // for one sentence
	candidates := p.candidates(ctx, mostCandidates)
	p.pairAlike(candidates, alikeInPassage)
	for _, c := range candidates {
		if p.arePartners(c.old-1, c.new-1) || p.arePartners(c.old+1, c.new+1) {
			p.join(c.old, c.new)
		}
	}
	p.new.absorbPieces(p.old)
	p.old.absorbPieces(p.new)
	return p
}

func (p pairing) areAlone(i, j int) bool {
	return p.old.partners[i] == alone && p.new.partners[j] == alone
}

func (p pairing) join(i, j int) {
	if p.areAlone(i, j) {
		p.old.partners[i], p.new.partners[j] = j, i
	}
}

func (p pairing) pairAlike(candidates []candidate, least int) {
	for _, c := range candidates {
		if c.likeness >= least {
			p.join(c.old, c.new)
		}
	}
}

// arePartners counts the starts of both sides as partners, and the ends.
func (p pairing) arePartners(i, j int) bool {
	switch {
	case i < 0:
		return j < 0
	case i == len(p.old.partners):
		return j == len(p.new.partners)
	}
	return j >= 0 && p.old.partners[i] == j
}

// pairSame pairs the longest series of sentences that are the same and in the same order.
func (p pairing) pairSame() {
	old, new := p.old.keys(), p.new.keys()
	i, j := 0, 0
	for _, e := range append(worddiff.Edits(old, new), worddiff.Edit{OldStart: len(old), OldEnd: len(old), NewStart: len(new), NewEnd: len(new)}) {
		for ; i < e.OldStart; i, j = i+1, j+1 {
			p.join(i, j)
		}
		if strings.Join(old[i:e.OldEnd], "") == strings.Join(new[j:e.NewEnd], "") {
			copy(p.old.partners[i:], slices.Repeat([]int{regrouped}, e.OldEnd-i))
			copy(p.new.partners[j:], slices.Repeat([]int{regrouped}, e.NewEnd-j))
		}
		i, j = e.OldEnd, e.NewEnd
	}
}

func (s side) keys() []string {
	keys := make([]string, len(s.sentences))
	for i := range keys {
		keys[i] = s.sentences[i].key
	}
	return keys
}

type candidate struct{ old, new, likeness int }

// candidates returns, the most alike first, each lone old sentence with the few lone new ones most like it.
func (p pairing) candidates(ctx context.Context, few int) (all []candidate) {
	if !p.old.hasLone() {
		return nil
	}
	holders, sizes := map[uint64][]int{}, make([]int, len(p.new.sentences))
	for j, s := range p.new.sentences {
		if p.new.partners[j] == alone {
			for _, f := range s.features() {
				holders[f] = append(holders[f], j)
				sizes[j]++
			}
		}
	}
	mostAlikeFirst := func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) }
	shared := make([]int, len(sizes))
	for i, s := range p.old.sentences {
		if p.old.partners[i] != alone || ctx.Err() != nil {
			continue
		}
		own, start := s.features(), len(all)
		for _, f := range own {
			for _, j := range holders[f] {
				shared[j]++
			}
		}
		for j, n := range shared {
			if likeness := dice(n, len(own), sizes[j]); likeness >= alikeInPlace {
				all = append(all, candidate{i, j, likeness})
			}
		}
		clear(shared)
		slices.SortStableFunc(all[start:], mostAlikeFirst)
		all = all[:min(len(all), start+few)]
	}
	slices.SortStableFunc(all, mostAlikeFirst)
	return all
}

// dice returns the likeness, in percent, of two sets with so many members in common.
func dice(shared, a, b int) int { return 200 * shared / max(a+b, 1) }

func likeness(a, b sentence) int { return likenessOf(a.features(), b.features()) }

// likenessOf compares two sorted sets of features.
func likenessOf(x, y []uint64) int {
	shared := 0
	for _, f := range x {
		if _, found := slices.BinarySearch(y, f); found {
			shared++
		}
	}
	return dice(shared, len(x), len(y))
}

// absorbPieces joins a sentence to the lone ones beside it, if the other side has
// them in one. Otherwise a requirement that was split in two would seem to have lost a keyword.
func (s side) absorbPieces(other side) {
	const gain = 5 // points of likeness, to rule out chance
	for i, partner := range s.partners {
		if partner < 0 || s.sentences[i].key == other.sentences[partner].key {
			continue
		}
		for _, step := range []int{1, -1} {
			for k := i + step; k >= 0 && k < len(s.partners) && s.partners[k] == alone; k += step {
				joined := s.sentences[i].joinedWith(s.sentences[k], step > 0)
				if likeness(joined, other.sentences[partner]) < likeness(s.sentences[i], other.sentences[partner])+gain {
					break
				}
				s.sentences[i], s.partners[k] = joined, regrouped
			}
		}
	}
}
