package search

import (
	"context"
	"math"
	"slices"

	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/rfc/terms"
)

// leastSimilarity is the cosine under which a text that shares no word with the query is no match.
const leastSimilarity = 0.2

// isOrdinaryWord reports whether the library's model has a word whole, which a misspelled one seldom is.
func (s *search) isOrdinaryWord(l *lexicon, text string) bool {
	space, err := vectors.Open(l.ctx, s.view.Main)
	return err == nil && space != nil && len(space.AppendTokens(nil, text)) == 1
}

// addByMeaning embeds the query, and adds the sections nearest to it where words cannot find enough.
func (s *search) addByMeaning(ctx context.Context, sh *shard) (err error) {
	if sh.space, err = vectors.Open(ctx, sh.lib); err != nil || sh.space == nil {
		return err
	}
	if sh.meaning, err = sh.space.Embed(ctx, s.query.text); err != nil || sh.meaning == nil {
		return err
	}
	if s.Mode == Hybrid && (len(sh.candidates) >= s.Limit || !sh.hasOrdinaryWord(s.query.text)) {
		return nil
	}
	total := s.breadth().total
	sh.byMeaning = true
	numbers, err := sh.space.Shortlist(ctx, sh.meaning, sh.searchedVectors(), 4*total)
	if err != nil {
		return err
	}
	similarities, err := sh.space.Similarities(ctx, sh.meaning, numbers)
	nearest := newTop(2 * total)
	if nearest.floor = -1; s.Mode == Hybrid {
		nearest.floor = leastSimilarity
	}
	for i, number := range numbers {
		nearest.offer(scored{number, similarities[i]})
	}
	for _, n := range nearest.sorted() {
		if doc := n.id - sh.space.OfDocument(0); doc >= 0 {
			sh.add(doc, sh.firstSubstantive(doc))
		} else if c := sh.add(sh.priors.chunks[n.id].doc(), sh.SectionOf(n.id)); c != nil {
			c.chunk = n.id
		}
	}
	return err
}

// hasOrdinaryWord tells a query that means something from one of random letters, which is near some text all the same.
func (sh *shard) hasOrdinaryWord(text string) bool {
	return slices.ContainsFunc(contentOf(scan(text)), func(w word) bool {
		return len(w.text) > 2 && terms.IsAlphabetic(w.text) && len(sh.space.AppendTokens(nil, w.text)) == 1
	})
}

// searchedVectors returns the vectors of the chunks and documents that the request allows.
func (sh *shard) searchedVectors() []vectors.Range {
	var chunks, documents []vectors.Range
	add := func(ranges *[]vectors.Range, first, end int32) {
		if n := len(*ranges); n > 0 && (*ranges)[n-1].End == first {
			(*ranges)[n-1].End = end
		} else {
			*ranges = append(*ranges, vectors.Range{First: first, End: end})
		}
	}
	for doc := range int32(len(sh.Documents)) {
		switch d := &sh.Documents[doc]; {
		case !sh.allows(doc):
		case sh.parts[doc] == nil:
			add(&chunks, sh.FirstChunk[d.FirstSection], sh.FirstChunk[d.EndSection])
			add(&documents, sh.space.OfDocument(doc), sh.space.OfDocument(doc+1))
		default:
			for s := d.FirstSection; s < d.EndSection; s++ {
				if sh.allowsSection(doc, s) {
					add(&chunks, sh.FirstChunk[s], sh.FirstChunk[s+1])
				}
			}
		}
	}
	return append(chunks, documents...)
}

// contenders returns the candidates that meaning could lift among the hits. It weighs little beside words, and each vector is a page to read.
func (s *search) contenders(sh *shard) []*candidate {
	const most = 40
	if s.Documents || sh.byMeaning {
		return sh.candidates
	}
	for _, c := range sh.candidates {
		c.score = sh.weights.dot(c.signals[:chunkMeaning])
	}
	ranked, shown := slices.SortedStableFunc(slices.Values(sh.candidates), byScore), 0
	for i, c := range ranked {
		if shown += int(truth(!c.hidden)); shown == max(most, s.Limit) {
			return ranked[:i+1]
		}
	}
	return ranked
}

// measureMeaning sets the candidates' signals of meaning to cosines, or to NaN where there is no vector or no need.
func (s *search) measureMeaning(ctx context.Context, sh *shard) error {
	for _, c := range sh.candidates {
		c.signals[chunkMeaning], c.signals[documentMeaning] = float32(math.NaN()), float32(math.NaN())
	}
	if sh.meaning == nil {
		return nil
	}
	var numbers []int32
	contenders := s.contenders(sh)
	for _, c := range contenders {
		numbers = append(numbers, c.vectorNumber(), sh.space.OfDocument(c.doc))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	similarities, err := sh.space.Similarities(ctx, sh.meaning, numbers)
	of := func(number int32) float32 {
		i, _ := slices.BinarySearch(numbers, number)
		return similarities[i]
	}
	for _, c := range contenders {
		c.signals[chunkMeaning], c.signals[documentMeaning] = of(c.vectorNumber()), of(sh.space.OfDocument(c.doc))
	}
	return err
}

func (c *candidate) vectorNumber() int32 {
	if c.chunk < 0 {
		return c.space.OfDocument(c.doc)
	}
	return c.chunk
}

// compareSimilarities turns cosines into standard deviations from the mean of
// the current candidates, so that one set of weights suits any model.
func compareSimilarities(all []*candidate) {
	const least, most = 0.05, 0.1 // deviation: that of a few candidates says little
	for _, s := range []signal{chunkMeaning, documentMeaning} {
		var n, sum, squares float32
		for _, c := range all {
			if x := c.signals[s]; x == x && !c.Documents[c.doc].Obsolete {
				n, sum, squares = n+1, sum+x, squares+x*x
			}
		}
		mean := sum / max(n, 1)
		deviation := min(max(sqrt(max(squares/max(n, 1)-mean*mean, 0)), least), most)
		for _, c := range all {
			if x := c.signals[s]; x == x {
				c.signals[s] = (x - mean) / deviation
			} else {
				c.signals[s] = 0
			}
		}
	}
}
