package succession

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync"

	"rfcpipe/internal/rfc/document"
)

// This file finds the sections of one document whose subject a piece of
// another treats: the cosine of tf-idf vectors of terms and of pairs of terms.

// A piece is a few paragraphs of one section: enough to have a subject, and seldom two.
type piece struct {
	blockRange
	section int
	terms   [][]term // by block
}

func (p piece) size() (terms int) {
	for _, block := range p.terms {
		terms += len(block)
	}
	return terms
}

const pieceTerms = 60

// boilerplate starts the paragraph on the keywords of RFC 2119, which every pair of documents shares.
const boilerplate = "key words MUST"

func piecesOf(d *document.Document, terms [][]term) (pieces []piece) {
	keywordsLead := appendTerms(nil, boilerplate)
	size := 0
	for b, block := range d.Blocks {
		if len(terms[b]) == 0 || timesNamed(terms[b], keywordsLead) > 0 {
			size = pieceTerms
			continue
		}
		if len(pieces) == 0 || size >= pieceTerms || pieces[len(pieces)-1].section != block.Section {
			pieces = append(pieces, piece{blockRange: blockRange{b, b}, section: block.Section})
			size = 0
		}
		last := &pieces[len(pieces)-1]
		last.end = b + 1
		last.terms = terms[last.first:last.end]
		size += len(terms[b])
	}
	return pieces
}

// features yields a hash of each term, which is even, and of each pair of neighbours, which is odd.
// Pairs stand for the names of fields and messages.
func features(terms []term) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, t := range terms {
			if !yield(t.feature()) {
				return
			}
			if i > 0 && !yield(uint32(term(terms[i-1].hash()>>7^uint64(t)).hash()>>32)|1) {
				return
			}
		}
	}
}

func (t term) feature() uint32 { return uint32(t.hash()>>32) &^ 1 }

func isPair(feature uint32) bool { return feature&1 == 1 }

// appendFeatures appends a posting for each feature of a title and of the blocks.
func appendFeatures(postings []posting, unit int, title []term, blocks [][]term) []posting {
	for f := range features(title) {
		postings = append(postings, newPosting(f, unit, titleRepeats))
	}
	for _, terms := range blocks {
		for f := range features(terms) {
			postings = append(postings, newPosting(f, unit, 1))
		}
	}
	return postings
}

// spares holds working space, which would otherwise be a tenth of a build's garbage.
var spares = sync.Pool{New: func() any { return new([]posting) }}

// tally sorts postings that are in order of unit, and merges those of one feature in one unit.
func tally(postings []posting) []posting {
	spare := spares.Get().(*[]posting)
	*spare = sortByFeature(postings, *spare)
	spares.Put(spare)
	merged := postings[:0]
	for _, p := range postings {
		last := len(merged) - 1
		if last >= 0 && merged[last].feature() == p.feature() && merged[last].unit() == p.unit() {
			merged[last] = newPosting(p.feature(), p.unit(), int(merged[last].weight()+p.weight()))
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// tfIDF weighs a feature by its rarity and by 1 + ln(count).
func tfIDF(count int64, rarity int) int { return (16 + log2(int(count))*11/16) * rarity / 16 }

// A subjectIndex holds a vector for each unit of a document's body. The units are
// the sections, and then the pieces of the long ones, in which one rule would be lost.
type subjectIndex struct {
	outlineSize int
	sections    int       // how many units are whole sections
	section     []int     // by unit
	length      []float64 // by unit
	entries     []subjectEntry
	postings    []posting
	// starts has, for each value of feature>>shift, the first entry that has it or a greater one.
	starts []int32
	shift  int

	titledWith  map[uint32][]int // by feature: the sections that have it in their names
	titleRarity []int            // by section: of all the features of its name
}

// A subjectEntry is a feature of the document. The entries are in order of feature.
type subjectEntry struct {
	feature    uint32
	rarity     int32
	first, end int32 // its postings; none for a feature too common to tell sections apart
	inTitle    bool
}

// newSubjectIndex takes the pieces of a document's body, in order.
func newSubjectIndex(pieces []piece, headings []heading) *subjectIndex {
	const longSection = 3 // pieces
	x := &subjectIndex{outlineSize: len(headings)}
	bySection := make([][]piece, len(headings))
	for _, p := range pieces {
		bySection[p.section] = append(bySection[p.section], p)
	}
	spare := spares.Get().(*[]posting)
	defer spares.Put(spare)
	postings := (*spare)[:0]
	addUnit := func(section int, pieces ...piece) {
		title := headings[section].terms
		for _, p := range pieces {
			postings = appendFeatures(postings, len(x.section), title, p.terms)
			title = nil
		}
		x.section = append(x.section, section)
	}
	for section, pieces := range bySection {
		if len(pieces) > 0 {
			addUnit(section, pieces...)
		}
	}
	x.sections = len(x.section)
	for section, pieces := range bySection {
		if len(pieces) >= longSection {
			for _, p := range pieces {
				addUnit(section, p)
			}
		}
	}
	*spare = postings
	x.weigh(slices.Clone(tally(postings)))
	x.listStarts()
	return x
}

// indexTitles notes the name in each section's title: "Hello" in "Hello Message Format".
func (x *subjectIndex) indexTitles(headings []heading) {
	x.titledWith = map[uint32][]int{}
	x.titleRarity = make([]int, len(headings))
	for _, section := range x.section[:x.sections] {
		name := slices.DeleteFunc(slices.Clone(headings[section].terms), func(t term) bool { return kindTerms.has(t) || generalTerms.has(t) })
		for f := range features(name) {
			if !slices.Contains(x.titledWith[f], section) {
				x.titledWith[f] = append(x.titledWith[f], section)
				x.titleRarity[section] += x.rarityOf(f)
			}
		}
	}
	for feature := range x.titledWith {
		if entry, found := x.find(feature); found {
			x.entries[entry].inTitle = true
		}
	}
}

func countFeatures(sorted []posting) (count int) {
	for i, p := range sorted {
		if i == 0 || p.feature() != sorted[i-1].feature() {
			count++
		}
	}
	return count
}

// weigh turns counts into weights, and makes the entries.
func (x *subjectIndex) weigh(postings []posting) {
	common := max(x.sections/4, 3)
	squares := make([]int64, len(x.section))
	x.postings = postings
	x.entries = make([]subjectEntry, 0, countFeatures(postings))
	for first := 0; first < len(postings); {
		run := postings[first : first+runOf(postings[first:])]
		spread := 0
		for spread < len(run) && run[spread].unit() < x.sections {
			spread++
		}
		feature := run[0].feature()
		rarity := x.rarity(feature, spread)
		for i, p := range run {
			run[i] = newPosting(feature, p.unit(), tfIDF(p.weight(), rarity))
			squares[p.unit()] += run[i].weight() * run[i].weight()
		}
		entry := subjectEntry{feature: feature, rarity: int32(rarity)}
		if spread <= common {
			entry.first = int32(first)
			entry.end = int32(first + len(run))
		}
		x.entries = append(x.entries, entry)
		first += len(run)
	}
	for _, square := range squares {
		x.length = append(x.length, math.Sqrt(float64(max(square, 1))))
	}
}

// rarity is the inverse document frequency of a feature that so many sections have.
func (x *subjectIndex) rarity(feature uint32, spread int) int {
	rarity := log2(16*(x.sections+2)/(spread+1)) - log2(16)
	if isPair(feature) { // its terms have been counted already
		rarity = rarity * 7 / 10
	}
	if spread == 0 { // an update is bound to have new words
		rarity = rarity * 7 / 10
	}
	return rarity
}

// listStarts fills in starts. Features are hashes, so about one entry has each value of their first bits.
func (x *subjectIndex) listStarts() {
	width := bits.Len(uint(len(x.entries)))
	x.shift = 32 - width
	x.starts = make([]int32, 1<<width+1)
	for _, entry := range x.entries {
		x.starts[entry.feature>>x.shift+1]++
	}
	for i := range 1 << width {
		x.starts[i+1] += x.starts[i]
	}
}

func (x *subjectIndex) find(feature uint32) (entry int, found bool) {
	first := feature >> x.shift
	for i := x.starts[first]; i < x.starts[first+1]; i++ {
		if x.entries[i].feature == feature {
			return int(i), true
		}
	}
	return 0, false
}

// rarityOf returns 0 for a feature that the document lacks.
func (x *subjectIndex) rarityOf(feature uint32) int {
	if entry, found := x.find(feature); found {
		return int(x.entries[entry].rarity)
	}
	return 0
}

// A resemblance is a section in the index, and its cosine with a piece, in thousandths.
type resemblance struct{ section, cosine int }

// A comparedPiece is a piece with the sections most like it, the best first.
type comparedPiece struct {
	piece
	nearest       []resemblance
	titleFeatures []uint32 // those that are in subjectIndex.titledWith
}

// voteFor lets a piece speak for a section that it resembles, and far more for the one that it prefers.
func (p comparedPiece) voteFor(r resemblance) int {
	best := p.nearest[0].cosine
	return r.cosine * r.cosine / best * r.cosine / best
}

// sumOfVotes counts each vote half as much as the next better: many faint ones make no strong one.
func sumOfVotes(votes []int) (sum int) {
	slices.Sort(votes)
	for _, vote := range votes {
		sum = sum/2 + vote
	}
	return sum
}

// compare compares each piece of another document, which has these headings, with the sections in the index.
// It sets seen, unless that is nil, for each entry that a piece has.
func (x *subjectIndex) compare(pieces []piece, headings []heading, seen []bool) []comparedPiece {
	spare := spares.Get().(*[]posting)
	defer spares.Put(spare)
	postings := (*spare)[:0]
	for i, p := range pieces {
		postings = appendFeatures(postings, i, headings[p.section].terms, p.terms)
	}
	*spare = postings

	compared := make([]comparedPiece, len(pieces))
	shared := make([][]sharedFeature, len(pieces))
	squares := make([]int64, len(pieces))
	for _, p := range tally(postings) {
		at, found := x.find(p.feature())
		if !found {
			weight := tfIDF(p.weight(), x.rarity(p.feature(), 0))
			squares[p.unit()] += int64(weight * weight)
			continue
		}
		entry := x.entries[at]
		weight := tfIDF(p.weight(), int(entry.rarity))
		squares[p.unit()] += int64(weight * weight)
		if entry.end > 0 {
			shared[p.unit()] = append(shared[p.unit()], sharedFeature{entry.first, entry.end, int32(weight)})
		}
		if entry.inTitle {
			compared[p.unit()].titleFeatures = append(compared[p.unit()].titleFeatures, p.feature())
		}
		if seen != nil {
			seen[at] = true
		}
	}

	products := make([]int64, len(x.section))
	cosines := make([]int, x.outlineSize)
	for i, p := range pieces {
		clear(products)
		clear(cosines)
		for _, f := range shared[i] {
			for _, q := range x.postings[f.first:f.end] {
				products[q.unit()] += int64(f.weight) * q.weight()
			}
		}
		length := math.Sqrt(float64(max(squares[i], 1)))
		for unit, product := range products {
			section := x.section[unit]
			cosines[section] = max(cosines[section], thousandths(float64(product)/(length*x.length[unit])))
		}
		compared[i].piece = p
		compared[i].nearest = nearestSections(cosines)
	}
	return compared
}

// A sharedFeature is the postings of a feature in the index, and its weight in a piece.
type sharedFeature struct{ first, end, weight int32 }

// nearestSections returns the few that are at least half as near as the nearest.
func nearestSections(cosines []int) (nearest []resemblance) {
	const few = 12
	best := slices.Max(cosines)
	for section, cosine := range cosines {
		if cosine > best/2 {
			nearest = append(nearest, resemblance{section, cosine})
		}
	}
	slices.SortStableFunc(nearest, func(a, b resemblance) int { return b.cosine - a.cosine })
	return nearest[:min(len(nearest), few)]
}
