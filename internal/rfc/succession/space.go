package succession

import (
	"math"
	"math/bits"
	"slices"
)

// A posting is the weight of one feature in one unit of a document: a section's own text, a piece or a block. Sorting
// postings groups them by feature.
type posting uint64

func newPosting(feature uint32, unit, weight int) posting {
	return posting(feature)<<32 | posting(unit)<<16 | posting(min(weight, math.MaxUint16))
}

func (p posting) feature() uint32 { return uint32(p >> 32) }
func (p posting) unit() int       { return int(uint16(p >> 16)) }
func (p posting) weight() int64   { return int64(uint16(p)) }

// sortByFeature sorts postings that are in order of unit. Sorting is much of the work,
// hence a radix sort. It works in spare, which it returns for the next call.
func sortByFeature(postings, spare []posting) []posting {
	spare = slices.Grow(spare[:0], len(postings))[:len(postings)]
	from, to := postings, spare
	var starts [4][256]int32 // by byte of the feature; at first, the counts
	for _, p := range postings {
		starts[0][uint8(p>>32)]++
		starts[1][uint8(p>>40)]++
		starts[2][uint8(p>>48)]++
		starts[3][uint8(p>>56)]++
	}
	for pass := range starts { // an even number of passes ends in postings
		next, shift := &starts[pass], 32+8*pass
		var sum int32
		for i, count := range next {
			next[i] = sum
			sum += count
		}
		for _, p := range from {
			digit := uint8(p >> (shift & 63))
			to[next[digit]] = p
			next[digit]++
		}
		from, to = to, from
	}
	return spare
}

// runOf returns how many postings at the start have the same feature.
func runOf(postings []posting) int {
	n := 1
	for n < len(postings) && postings[n].feature() == postings[0].feature() {
		n++
	}
	return n
}

// postingsOf returns the sorted postings that have a feature.
func postingsOf(postings []posting, feature uint32) []posting {
	first, _ := slices.BinarySearch(postings, newPosting(feature, 0, 0))
	if first == len(postings) || postings[first].feature() != feature {
		return nil
	}
	return postings[first : first+runOf(postings[first:])]
}

// A space holds a vector for each section of a document. The vector of a section
// with its subsections, its tree, is the sum of theirs.
type space struct {
	postings  []posting // sorted
	own, tree []float64 // 1 / the length of each vector; 0 if it is empty
}

// newSpace takes sorted postings, and for each section the index after its last subsection.
func newSpace(postings []posting, ends []int, scratch *products) space {
	s := space{postings, make([]float64, len(ends)), make([]float64, len(ends))}
	scratch.multiply(s, s)
	inverseRoot := func(square int64) float64 {
		if square == 0 {
			return 0
		}
		return 1 / math.Sqrt(float64(square))
	}
	for i, end := range ends {
		s.own[i] = inverseRoot(scratch.between(i, i+1, i, i+1))
		s.tree[i] = inverseRoot(scratch.between(i, end, i, end))
	}
	return s
}

// products holds the dot product of any range of one document's sections with
// any range of another's, as a table of running sums.
type products struct {
	sums  []int64
	width int
}

func (p *products) multiply(a, b space) {
	p.width = len(b.own) + 1
	p.sums = append(p.sums[:0], make([]int64, (len(a.own)+1)*p.width)...)
	for x, y := a.postings, b.postings; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0].feature() < y[0].feature():
			x = x[1:]
		case x[0].feature() > y[0].feature():
			y = y[1:]
		default:
			n, m := runOf(x), runOf(y)
			for _, u := range x[:n] {
				row := p.sums[(u.unit()+1)*p.width+1:]
				for _, v := range y[:m] {
					row[v.unit()] += u.weight() * v.weight()
				}
			}
			x, y = x[n:], y[m:]
		}
	}
	for start := p.width; start < len(p.sums); start += p.width {
		above := p.sums[start-p.width : start]
		row := p.sums[start : start+p.width]
		var sum int64
		for j := range row {
			sum += row[j]
			row[j] = sum + above[j]
		}
	}
}

// between returns the product of the sections from a up to aEnd with those from b up to bEnd.
func (p *products) between(a, aEnd, b, bEnd int) int64 {
	return p.sums[aEnd*p.width+bEnd] - p.sums[a*p.width+bEnd] - p.sums[aEnd*p.width+b] + p.sums[a*p.width+b]
}

// log2 returns about 16 times the logarithm of n, which is at least 1.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return 16*whole + 16*n>>whole - 16
}
