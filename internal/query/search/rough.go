package search

import (
	"context"
	"sort"
	"sync"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library/postings"
)

// A tally is the little that is kept of every document.
// Most of a search's time goes into these, so they are kept apart from the rarer evidence.
type tally struct {
	text                   float32 // the signal documentText
	bestChunk, bestSection float32 // the highest rough scores in it
	votes                  float32 // for authority
	score                  float32 // of all the signals of the document
}

// ceiling is the highest rough score of a section of the document, but for the section's priors.
func (t *tally) ceiling() float32 { return t.score + t.bestChunk + t.bestSection }

// A slab is a run of documents, with their sections and chunks. Slabs share no
// memory, so they are scored at once, and one fits the cache of a processor.
type slab struct {
	documents, sections, chunks interval
	filled                      sync.Once // its part of priors.chunks
}

// An interval is the numbers from first up to end.
type interval struct{ first, end int32 }

func (r interval) contains(n int32) bool { return r.first <= n && n < r.end }

// slabsOf cuts a library into slabs of about equal numbers of chunks.
func slabsOf(l *postings.Layout) (slabs []*slab) {
	const slabChunks = 40_000
	next := &slab{}
	for doc := range l.Documents {
		next.documents.end = int32(doc + 1)
		next.sections.end = l.Documents[doc].EndSection
		next.chunks.end = l.FirstChunk[next.sections.end]
		if next.chunks.end-next.chunks.first >= slabChunks || doc == len(l.Documents)-1 {
			slabs = append(slabs, next)
			next = &slab{
				documents: interval{first: next.documents.end},
				sections:  interval{first: next.sections.end},
				chunks:    interval{first: next.chunks.end},
			}
		}
	}
	return slabs
}

// collect reads the evidence for every document, section and chunk from the lists.
func (sh *shard) collect(ctx context.Context) error {
	return parallel.Each(ctx, 1+len(sh.priors.slabs), 0, func(_ context.Context, i int) error {
		if i == 0 {
			sh.collectFields()
		} else {
			sh.scoreSlab(sh.priors.slabs[i-1])
		}
		return nil
	})
}

// scoreSlab sets the tallies and rough scores of a slab.
func (sh *shard) scoreSlab(s *slab) {
	sh.priors.fillChunks(sh.Layout, s)
	clear(sh.tallies[s.documents.first:s.documents.end])
	clear(sh.bySection[s.sections.first:s.sections.end])
	clear(sh.byChunk[s.chunks.first:s.chunks.end])
	for i, t := range sh.query.terms {
		lists := sh.lists[i].Between(s.chunks.first, s.chunks.end)
		sh.scoreChunks(&lists, t, s.documents)
		sh.scoreSections(marksIn(lists.Sections, s.sections), t.weight, &termSignals)
	}
	for i, p := range sh.query.pairs {
		sh.scoreSections(marksIn(sh.pairLists(i).Sections, s.sections), p.weight, &pairSignals)
	}
}

// marksIn is Marks.Between for a long interval, whose end is quicker to search for than to walk to.
func marksIn(marks postings.Marks, r interval) postings.Marks {
	from := func(n int32) int { return sort.Search(len(marks), func(i int) bool { return marks[i].Place() >= n }) }
	return marks[from(r.first):from(r.end)]
}

// A holding is what a document has of the term at hand. All are zero between terms.
type holding struct {
	count int32
	best  uint32 // the bits of its best chunk's score
}

// scoreChunks adds a term to the rough score of each chunk that holds it, and to the text signal of each
// document. This is the innermost loop of a search. It has no branch, since none here could be predicted.
func (sh *shard) scoreChunks(lists *postings.Lists, t *term, documents interval) {
	if len(lists.Chunks) == 0 {
		return
	}
	weight := t.weight * sh.roughWeight(chunkText)
	saturation := &sh.priors.saturation
	holdings := sh.holdings
	byChunk := sh.byChunk
	// Slices that are cut to one length need one check of bounds.
	counts := lists.Counts[:len(lists.Chunks)]
	chunks := sh.priors.chunks[:len(byChunk)]
	for i, chunk := range lists.Chunks {
		n := float32(counts[i])
		about := chunks[chunk]
		score := byChunk[chunk] + weight*n/(n+saturation[about.words()])
		byChunk[chunk] = score
		h := &holdings[about.doc()]
		h.count += int32(counts[i])
		h.best = max(h.best, bitsOf(score))
	}
	holdings = holdings[documents.first:documents.end]
	tallies := sh.tallies[documents.first:][:len(holdings)]
	halves := sh.priors.halfCounts[documents.first:][:len(holdings)]
	for doc, h := range holdings {
		d := &tallies[doc]
		n := float32(h.count)
		d.text += t.documentWeight * n / (n + halves[doc])
		d.bestChunk = fromBits(max(bitsOf(d.bestChunk), h.best))
	}
	clear(holdings)
}

// scoreSections adds a term's marks to the rough score of their sections.
func (sh *shard) scoreSections(marks postings.Marks, weight float32, fields *[postings.Fields]signal) {
	var weights [postings.Fields]float32
	for field, s := range fields {
		weights[field] = weight * sh.roughWeight(s)
	}
	bySection := sh.bySection
	documentOf := sh.DocumentOf[:len(bySection)]
	tallies := sh.tallies
	for _, m := range marks {
		section := m.Place()
		score := bySection[section] + weights[m.Field()]*markValue(m)
		bySection[section] = score
		d := &tallies[documentOf[section]]
		d.bestSection = fromBits(max(bitsOf(d.bestSection), bitsOf(score)))
	}
}

// The signal to which each field of a section adds.
var (
	termSignals = [postings.Fields]signal{
		postings.Heading: heading, postings.Defined: defined, postings.Listed: listed, postings.Cited: citedWords, postings.Referred: referredWords,
	}
	pairSignals = [postings.Fields]signal{postings.Heading: headingPairs}
)

// markValues is what a mark is worth, by its field and its count. Only citations gain by their number.
var markValues = func() (values [postings.Fields][256]float32) {
	for field := range values {
		for count := range values[field] {
			values[field][count] = 1
			if postings.Field(field) >= postings.Cited {
				values[field][count] = log1p(float32(count))
			}
		}
	}
	return values
}()

func markValue(m postings.Mark) float32 { return markValues[m.Field()][uint8(min(m.Count, 255))] }

// roughWeight is the weight of a signal while it stands in for those that only measuring finds.
func (sh *shard) roughWeight(s signal) float32 {
	const least = 0.1 // so that any match makes a section worth a look
	w := sh.weights
	switch s {
	case chunkText:
		return w[chunkText] + w[sectionText] + w[localText] + w[window] + w[near] + w[coverage]/2 + least
	case heading:
		return (w[heading]+w[headingCovered]+w[headingNamed])/2 + least
	}
	return w[s] + least
}
