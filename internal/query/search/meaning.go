package search

import (
	"context"
	"math"
	"slices"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/rfc/terms"
)

// leastSimilarity is the cosine under which a text that shares no word with the query is no match.
const leastSimilarity = 0.2

// unmeasured stands for the cosine of a candidate that has no vector, or needs none.
var unmeasured = float32(math.NaN())

func isMeasured(cosine float32) bool { return !math.IsNaN(float64(cosine)) }

// isOrdinaryWord reports whether the library's model has a word whole, which a misspelled one seldom is.
func (s *search) isOrdinaryWord(l *lexicon, text string) bool {
	space, err := vectors.Open(l.ctx, s.view.Main)
	return err == nil && space != nil && isOneToken(space, text)
}

func isOneToken(space *vectors.Space, text string) bool {
	return len(space.AppendTokens(nil, text)) == 1
}

// embed finds the meaning of the query, if the library has vectors and its model knows any of the words.
func (sh *shard) embed(ctx context.Context) (err error) {
	sh.space, err = vectors.Open(ctx, sh.lib)
	if err != nil || sh.space == nil {
		return err
	}
	sh.meaning, err = sh.space.Embed(ctx, sh.query.text)
	return err
}

// addByMeaning adds the sections nearest to the query, where words cannot find enough.
func (s *search) addByMeaning(ctx context.Context, sh *shard) error {
	if sh.meaning == nil {
		return nil
	}
	if s.Mode == Hybrid && (len(sh.candidates) >= s.Limit || !sh.hasOrdinaryWord()) {
		return nil
	}
	sh.byMeaning = true
	wanted := 2 * s.breadth().total // twice, since a section has several chunks
	numbers, err := sh.space.Shortlist(ctx, sh.meaning, sh.searchedVectors(), 2*wanted)
	if err != nil {
		return err
	}
	similarities, err := sh.space.Similarities(ctx, sh.meaning, numbers)
	if err != nil {
		return err
	}
	nearest := newTop(wanted)
	nearest.floor = -1
	if s.Mode == Hybrid {
		nearest.floor = leastSimilarity
	}
	for i, number := range numbers {
		nearest.offer(scored{number, similarities[i]})
	}
	for _, n := range nearest.sorted() {
		sh.addVector(n.id)
	}
	return nil
}

// addVector makes a candidate of the document or chunk whose vector has this number.
func (sh *shard) addVector(number int32) {
	if doc := number - sh.space.OfDocument(0); doc >= 0 {
		sh.add(doc, sh.firstSubstantive(doc))
		return
	}
	if c := sh.add(sh.priors.chunks[number].doc(), sh.SectionOf(number)); c != nil {
		c.chunk = number
	}
}

// hasOrdinaryWord tells a query that means something from one of random letters, which is near some text all the same.
func (sh *shard) hasOrdinaryWord() bool {
	const shortest = 3 // any model has all shorter ones
	return slices.ContainsFunc(contentOf(scan(sh.query.text)), func(w word) bool {
		return len(w.text) >= shortest && terms.IsAlphabetic(w.text) && isOneToken(sh.space, w.text)
	})
}

// searchedVectors returns the vectors of the chunks and documents that the request allows.
func (sh *shard) searchedVectors() []vectors.Range {
	var chunks, documents []vectors.Range
	for doc := range int32(len(sh.Documents)) {
		d := &sh.Documents[doc]
		switch {
		case !sh.allows(doc):
		case sh.parts[doc] == nil:
			chunks = appendRange(chunks, sh.FirstChunk[d.FirstSection], sh.FirstChunk[d.EndSection])
			documents = appendRange(documents, sh.space.OfDocument(doc), sh.space.OfDocument(doc+1))
		default:
			for s := d.FirstSection; s < d.EndSection; s++ {
				if sh.allowsSection(doc, s) {
					chunks = appendRange(chunks, sh.FirstChunk[s], sh.FirstChunk[s+1])
				}
			}
		}
	}
	return append(chunks, documents...)
}

// appendRange lengthens the last range if it can.
func appendRange(ranges []vectors.Range, first, end int32) []vectors.Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == first {
		ranges[last].End = end
		return ranges
	}
	return append(ranges, vectors.Range{First: first, End: end})
}

// withinReach returns the candidates that meaning could lift among the hits. It weighs little beside words, and each vector is a page to read.
func (s *search) withinReach(sh *shard) []*candidate {
	const most = 40
	if s.Documents || sh.byMeaning {
		return sh.candidates
	}
	for _, c := range sh.candidates {
		c.score = sh.weights.dot(c.signals[:chunkMeaning])
	}
	ranked := slices.SortedStableFunc(slices.Values(sh.candidates), byScore)
	shown := 0
	for i, c := range ranked {
		if !c.hidden {
			shown++
		}
		if shown == max(most, s.Limit) {
			return ranked[:i+1]
		}
	}
	return ranked
}

// measureMeaning sets the candidates' signals of meaning to cosines, or to unmeasured.
func (s *search) measureMeaning(ctx context.Context, sh *shard) error {
	for _, c := range sh.candidates {
		c.signals[chunkMeaning] = unmeasured
		c.signals[documentMeaning] = unmeasured
	}
	if sh.meaning == nil {
		return nil
	}
	candidates := s.withinReach(sh)
	return parallel.Each(ctx, len(meaningSignals), 0, func(ctx context.Context, i int) error {
		return sh.measureCosines(ctx, candidates, meaningSignals[i])
	})
}

var meaningSignals = [...]signal{chunkMeaning, documentMeaning}

func (sh *shard) measureCosines(ctx context.Context, candidates []*candidate, s signal) error {
	var numbers []int32
	for _, c := range candidates {
		numbers = append(numbers, c.vectorNumber(s))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	cosines, err := sh.space.Similarities(ctx, sh.meaning, numbers)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		i, _ := slices.BinarySearch(numbers, c.vectorNumber(s))
		c.signals[s] = cosines[i]
	}
	return nil
}

// vectorNumber returns the vector behind a signal. Without a chunk, the document's stands in.
func (c *candidate) vectorNumber(s signal) int32 {
	if s == documentMeaning || c.chunk < 0 {
		return c.space.OfDocument(c.doc)
	}
	return c.chunk
}

// compareSimilarities turns cosines into standard deviations from the mean of
// the current candidates, so that one set of weights suits any model.
func compareSimilarities(all []*candidate) {
	for _, s := range meaningSignals {
		var current spread
		for _, c := range all {
			if isMeasured(c.signals[s]) && !c.Documents[c.doc].Obsolete {
				current.add(c.signals[s])
			}
		}
		for _, c := range all {
			c.signals[s] = current.standardize(c.signals[s])
		}
	}
}

// A spread sums up some cosines.
type spread struct{ count, sum, squares float32 }

func (s *spread) add(cosine float32) {
	s.count++
	s.sum += cosine
	s.squares += cosine * cosine
}

// standardize returns by how many deviations a cosine is over the mean; 0 if it is unmeasured.
func (s *spread) standardize(cosine float32) float32 {
	const least, most = 0.05, 0.1 // deviation, since that of a few candidates says little
	if !isMeasured(cosine) {
		return 0
	}
	count := max(s.count, 1)
	mean := s.sum / count
	variance := max(s.squares/count-mean*mean, 0)
	return (cosine - mean) / min(max(sqrt(variance), least), most)
}
