package search

import (
	"context"
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
)

// priors are what is worked out once for a library, whatever the query.
type priors struct {
	// By document.
	documents  [][recent - cited + 1]float32 // its signals from cited on
	heirs      [][]heir
	isDraft    []bool
	halfCounts []float32 // the count at which a term has half its weight in the whole text

	chunks         []chunkPrior
	meanChunkWords float32
	saturation     [256]float32 // the half count in a chunk, by its words
}

// A chunkPrior is a chunk's document and length, in one read from memory.
type chunkPrior uint32

func (c chunkPrior) doc() int32   { return int32(c >> 8) }
func (c chunkPrior) words() uint8 { return uint8(c) }

// An heir is a current document that stands for an obsolete one, and its share of what was said of that.
type heir struct {
	doc   int32
	share float32
}

func readPriors(ctx context.Context, lib *library.Library, l *postings.Layout) (*priors, error) {
	p := newPriors(l)
	p.isDraft = make([]bool, len(l.Documents))
	drafts, err := library.Column[int](ctx, lib, `SELECT id FROM documents WHERE doc > 'draft-' AND doc < 'draft.'`)
	for _, id := range drafts {
		p.isDraft[numberOf(library.Entry{ID: id})] = true
	}
	return p, err
}

func newPriors(l *postings.Layout) *priors {
	n := len(l.Documents)
	p := &priors{
		documents: make([][recent - cited + 1]float32, n), heirs: make([][]heir, n), halfCounts: make([]float32, n),
		chunks: make([]chunkPrior, len(l.Words)),
	}
	citers, words, texts := make([]float32, n), 1, 0
	for doc := range l.Documents {
		d := &l.Documents[doc]
		words, texts, citers[doc] = words+d.Words, texts+min(d.Words, 1), citers[doc]+float32(d.Citers)
		if len(d.Successors) > 0 {
			p.heirs[doc] = heirsOf(l, int32(doc))
		}
		for _, h := range p.heirs[doc] {
			citers[h.doc] += h.share * float32(d.Citers)
		}
	}
	for doc := range l.Documents {
		d := &l.Documents[doc]
		for chunk := l.FirstChunk[d.FirstSection]; chunk < l.FirstChunk[d.EndSection]; chunk++ {
			p.chunks[chunk] = chunkPrior(doc)<<8 | chunkPrior(l.Words[chunk])
		}
		p.halfCounts[doc] = 4 * halfCount(float32(d.Words)*float32(texts)/float32(words))
		p.documents[doc] = [...]float32{
			log1p(citers[doc]), truth(d.Standing == postings.Standard), truth(d.Standing == postings.Historic), truth(d.Updated),
			truth(d.Year > 0) * float32(d.Year-2005) / 10,
		}
	}
	p.meanChunkWords = float32(words) / float32(max(len(l.Words), 1))
	for n := range p.saturation {
		p.saturation[n] = halfCount(float32(n) / p.meanChunkWords)
	}
	return p
}

// halfCount is BM25's length norm, for a text of the given multiple of the mean length.
func halfCount(relativeLength float32) float32 {
	const k1, b = 1.2, 0.6
	return k1 * (1 - b + b*relativeLength)
}

// heirsOf follows the successors of a document to those that are current. Where it was
// split, the most cited part inherits all, and the others in proportion.
func heirsOf(l *postings.Layout, doc int32) (heirs []heir) {
	queue := []heir{{doc, 1}}
	for i := 0; i < len(queue); i++ {
		d, most := &l.Documents[queue[i].doc], 0
		if !d.Obsolete {
			heirs = append(heirs, queue[i])
		}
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
	s[sectionCited], s[requirements] = log1p(float32(sh.Citers[section])), log1p(float32(sh.Requirements[section]))
	s[runningText], s[length] = float32(sh.Prose[section])/255, log1p(float32(sh.FirstChunk[section+1]-sh.FirstChunk[section]))
	s[overview], s[example], s[registry] = is(postings.Overview), is(postings.Example), is(postings.Registry)
	s[security], s[appendix] = is(postings.Security), is(postings.Appendix)
}
