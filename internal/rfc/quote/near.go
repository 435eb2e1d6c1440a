package quote

import (
	"cmp"
	"slices"
	"strings"
)

// The points of an alignment, for each unit of a word's weight.
const (
	matchPoints = 4
	missCost    = 2  // a word of the quote that the text lacks
	skipCost    = 1  // a word of the text that the quote lacks, whatever its weight
	blockCost   = 14 // going on into another block
)

const (
	// nearOmission is the room that a near match has for each of its first few ellipses, in words.
	nearOmission = 80
	// nearWork bounds the cells of all alignments in one search.
	nearWork = 8 << 20
)

// Near returns the places that are most like the quote, all equally good, in
// order. It returns none unless they have at least minShare percent of it.
func (t *Text) Near(q *Quote, minShare int) []Match {
	if q.Len() == 0 {
		return nil
	}
	a := newAligner(t, q)
	var (
		matches []Match
		best    int
		work    = nearWork
	)
	for _, w := range a.windows(minShare) {
		if work <= 0 || w.bound*matchPoints-(a.total-w.bound)*missCost < best {
			break
		}
		work -= (w.end - w.first) * q.Len()
		path := a.align(w)
		isEnough := path.weight > 0 && path.weight*100 >= minShare*a.total
		isBeaten := len(matches) > 0 && path.points < best
		if !isEnough || isBeaten {
			continue
		}
		if path.points > best {
			matches = nil
		}
		matches, best = append(matches, a.widen(path)), path.points
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.first, b.first) })
	return slices.CompactFunc(matches, func(a, b Match) bool { return a.end > b.first && b.end > a.first })
}

// An aligner compares a text and a quote as lists of numbers: each word of the quote has one, and all other words 0.
type aligner struct {
	t           *Text
	q           *Quote
	text, quote []int32
	weights     []int // by number
	counts      []int // in the quote, by number
	total       int   // the weight of the quote
}

func newAligner(t *Text, q *Quote) *aligner {
	a := &aligner{t: t, q: q, text: make([]int32, len(t.words)), quote: make([]int32, q.Len()), weights: []int{0}, counts: []int{0}}
	var (
		numbers = map[string]int32{}
		sieve   [1 << 12]bool // spares most words of the text the map
	)
	for j := range a.quote {
		key := q.text.key(j)
		if numbers[key] == 0 {
			numbers[key], sieve[sieveIndex(key)] = int32(len(a.weights)), true
			a.weights, a.counts = append(a.weights, weight(key)), append(a.counts, 0)
		}
		a.quote[j] = numbers[key]
		a.counts[a.quote[j]]++
		a.total += weight(key)
	}
	for i := range a.text {
		if key := t.key(i); sieve[sieveIndex(key)] {
			a.text[i] = numbers[key]
		}
	}
	return a
}

func sieveIndex(key string) int {
	return (int(key[0])<<7 + int(key[len(key)-1])<<3 + len(key)*293) & (1<<12 - 1)
}

func weight(key string) int {
	if isCommon(key) {
		return 1
	}
	return 2
}

// A window is a stretch of the text that is worth aligning.
type window struct {
	first, end int
	bound      int // the most weight that a match in it can have
}

// windows returns the stretches that hold enough of the quote's words in any order, richest first.
func (a *aligner) windows(minShare int) []window {
	var (
		size    = len(a.quote)*3/2 + 8 + nearOmission*min(len(a.q.parts)-2, 4)
		held    = make([]int, len(a.counts))
		windows []window
		bound   int
	)
	for i, n := range a.text {
		if i >= size {
			old := a.text[i-size]
			held[old]--
			if held[old] < a.counts[old] {
				bound -= a.weights[old]
			}
		}
		held[n]++
		if held[n] <= a.counts[n] {
			bound += a.weights[n]
		}
		if n == 0 || bound*100 < minShare*a.total {
			continue
		}
		if last := len(windows) - 1; last < 0 || i-windows[last].first >= 2*size {
			windows = append(windows, window{first: i + 1 - size})
		}
		w := &windows[len(windows)-1]
		w.end, w.bound = i+1, max(w.bound, bound)
	}
	slices.SortStableFunc(windows, func(a, b window) int { return cmp.Compare(b.bound, a.bound) })
	return windows
}

// A path is the best alignment of the start of the quote with words that end at some place in the text.
type path struct {
	points, weight       int
	first, end           int32 // of the text, from its first matched word to its last
	quoteFirst, quoteEnd int32
}

// align finds the best alignment of the whole quote with any words of the window.
func (a *aligner) align(w window) path {
	first := max(w.first, 0)
	row := make([]path, w.end-first+1)
	tolls := make([]int, len(row)) // for passing from the word before
	for k := 2; k < len(row); k++ {
		if i := first + k - 1; a.t.words[i].line != a.t.words[i-1].line && !a.t.sameBlock(i-1, i) {
			tolls[k] = blockCost
		}
	}
	for j, n := range a.quote {
		_, cut := slices.BinarySearch(a.q.parts[:len(a.q.parts)-1], j+1) // an ellipsis follows
		miss, diagonal := a.weights[n]*missCost, row[0]
		row[0].points -= miss
		for k := 1; k < len(row); k++ {
			next := diagonal
			diagonal = row[k]
			if next.weight > 0 {
				next.points -= tolls[k]
			}
			if i := first + k - 1; a.text[i] == n {
				next.add(int32(i), int32(j), a.weights[n])
			} else {
				next.points -= miss
			}
			if diagonal.points-miss > next.points {
				next = diagonal
				next.points -= miss
			}
			skip := skipCost + tolls[k]
			if cut {
				skip = 0
			}
			if row[k-1].points-skip > next.points {
				next = row[k-1]
				next.points -= skip
			}
			row[k] = next
		}
	}
	return slices.MaxFunc(row, func(a, b path) int { return cmp.Compare(a.points, b.points) })
}

// add matches word i of the text with word j of the quote.
func (p *path) add(i, j int32, weight int) {
	if p.weight == 0 {
		p.first, p.quoteFirst = i, j
	}
	p.points = p.points + weight*matchPoints
	p.weight = p.weight + weight
	p.end = i + 1
	p.quoteEnd = j + 1
}

// widen takes in, as far as the sentence goes, the words that stand where the quote's unmatched ends would.
func (a *aligner) widen(p path) Match {
	t := a.t
	first := int(p.first)
	end := int(p.end)
	for n := p.quoteFirst; (n > 0 || t.inseparable(first)) && t.continues(first); n-- {
		first--
	}
	for n := len(a.quote) - int(p.quoteEnd); (n > 0 || t.inseparable(end)) && t.continues(end); n-- {
		end++
	}
	return t.match(first, end, p.weight*100/a.total)
}

// continues reports whether word i is in the same sentence as the one before it.
func (t *Text) continues(i int) bool {
	gap := t.gap(i)
	return i > 0 && i < len(t.words) && t.sameBlock(i-1, i) && !hasFullStop(gap)
}

func hasFullStop(gap string) bool {
	_, after, ok := strings.Cut(gap, ".")
	after = strings.TrimLeft(after, `."')]`)
	return ok && (strings.HasPrefix(after, " ") || strings.HasPrefix(after, "\n"))
}
