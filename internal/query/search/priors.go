package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// priors are what is worked out once for a library, whatever the query.
type priors struct {
	// By document.
	documents  []documentPriors
	heirs      [][]heir
	halfCounts []float32 // the count at which a term has half its weight in the whole text

	slabs          []*slab
	chunks         []chunkPrior // see fillChunks
	meanChunkWords float32
	saturation     [256]float32 // the half count in a chunk, by its words
}

// documentPriors are a document's signals from cited to recent.
type documentPriors [recent - cited + 1]float32

// A chunkPrior is a chunk's document and length, in one read from memory.
type chunkPrior uint32

func (c chunkPrior) doc() int32   { return int32(c >> 8) }
func (c chunkPrior) words() uint8 { return uint8(c) }

// An heir is a current document that stands for an obsolete one, and its share of what was said of that.
type heir struct {
	doc   int32
	share float32
}

func newPriors(l *postings.Layout) *priors {
	const repeatsInDocument = 4 // a document says its words again, so it saturates this much later than a chunk
	p := &priors{
		documents:  make([]documentPriors, len(l.Documents)),
		heirs:      make([][]heir, len(l.Documents)),
		halfCounts: make([]float32, len(l.Documents)),
		slabs:      slabsOf(l),
		chunks:     make([]chunkPrior, len(l.Words)),
	}
	citers := make([]float32, len(l.Documents)) // its own, and those that it inherits
	words, texts := 1, 0
	for doc := range l.Documents {
		d := &l.Documents[doc]
		words += d.Words
		texts += min(d.Words, 1)
		citers[doc] += float32(d.Citers)
		if len(d.Successors) > 0 {
			p.heirs[doc] = heirsOf(l, int32(doc))
		}
		for _, h := range p.heirs[doc] {
			citers[h.doc] += h.share * float32(d.Citers)
		}
	}
	for doc := range l.Documents {
		d := &l.Documents[doc]
		p.halfCounts[doc] = repeatsInDocument * halfCount(float32(d.Words)*float32(texts)/float32(words))
		p.documents[doc] = priorsOf(d, citers[doc])
	}
	p.meanChunkWords = float32(words) / float32(max(len(l.Words), 1))
	for n := range p.saturation {
		p.saturation[n] = halfCount(float32(n) / p.meanChunkWords)
	}
	return p
}

// fillChunks works out the chunks of a slab. That waits for the slab's first scoring, which has all processors.
func (p *priors) fillChunks(l *postings.Layout, s *slab) {
	s.filled.Do(func() {
		for doc := s.documents.first; doc < s.documents.end; doc++ {
			d := &l.Documents[doc]
			first, end := l.FirstChunk[d.FirstSection], l.FirstChunk[d.EndSection]
			chunks := p.chunks[first:end]
			for i, words := range l.Words[first:end] {
				chunks[i] = chunkPrior(doc)<<8 | chunkPrior(words)
			}
		}
	})
}

func priorsOf(d *postings.Document, citers float32) documentPriors {
	const middleYear = 2005 // and that of a document without a date
	decades := truth(d.Year > 0) * float32(d.Year-middleYear) / 10
	return documentPriors{log1p(citers), truth(d.Standing == postings.Standard), truth(d.Standing == postings.Historic), truth(d.Updated), decades}
}

// halfCount is BM25's length norm, for a text of the given multiple of the mean length.
func halfCount(relativeLength float32) float32 {
	const k1, b = 1.2, 0.6
	return k1 * (1 - b + b*relativeLength)
}

// heirsOf follows the successors of a document to those that are current. Where it was
// split, the most cited part inherits all, and the others in proportion. Unlike
// record.Lookup.CurrentDocs it carries those shares, and walks the index's numbers, with no record to read.
func heirsOf(l *postings.Layout, doc int32) (heirs []heir) {
	queue := []heir{{doc, 1}}
	for i := 0; i < len(queue); i++ {
		d := &l.Documents[queue[i].doc]
		if !d.Obsolete {
			heirs = append(heirs, queue[i])
		}
		most := 0
		for _, next := range d.Successors {
			most = max(most, l.Documents[next].Citers)
		}
		for _, next := range d.Successors {
			share := queue[i].share * sqrt(float32(l.Documents[next].Citers+1)/float32(most+1))
			if j := slices.IndexFunc(queue, func(h heir) bool { return h.doc == next }); j >= 0 {
				queue[j].share = max(queue[j].share, share)
			} else {
				queue = append(queue, heir{next, share})
			}
		}
	}
	return heirs
}

// sectionPriors fills in the signals of a section that no query changes.
func (sh *shard) sectionPriors(section int32, s *signals) {
	is := func(trait postings.Trait) float32 { return truth(sh.Traits[section]&trait != 0) }
	s[sectionCited] = log1p(float32(sh.Citers[section]))
	s[requirements] = log1p(float32(sh.Requirements[section]))
	s[runningText] = float32(sh.Prose[section]) / 255
	s[length] = log1p(float32(sh.FirstChunk[section+1] - sh.FirstChunk[section]))
	s[overview] = is(postings.Overview)
	s[example] = is(postings.Example)
	s[registry] = is(postings.Registry)
	s[security] = is(postings.Security)
	s[appendix] = is(postings.Appendix)
}
