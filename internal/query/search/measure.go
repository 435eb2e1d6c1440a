package search

import (
	"context"
	"slices"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library/postings"
)

// measureAll fills in the signals of the candidates, all but those of meaning.
func (sh *shard) measureAll(ctx context.Context) error {
	const batchSize = 24
	byDocument := slices.SortedFunc(slices.Values(sh.candidates), func(a, b *candidate) int { return int(a.doc - b.doc) })
	batches := slices.Collect(slices.Chunk(byDocument, batchSize))
	return parallel.Each(ctx, len(batches), 0, func(_ context.Context, i int) error {
		m := &measurer{shard: sh, doc: -1}
		for _, c := range batches[i] {
			if c.doc != m.doc {
				m.enter(c.doc)
			}
			m.measure(c)
		}
		return nil
	})
}

// A measurer measures the candidates of one document after another.
type measurer struct {
	*shard
	doc   int32
	terms []localTerm
	pairs []postings.Marks
}

// A localTerm is a term of the query within one document.
type localTerm struct {
	*term
	postings.Lists
	// local is its weight for choosing among the document's sections. A term that is
	// all over the document, such as the name of its protocol, counts for little.
	local float32
}

func (m *measurer) enter(doc int32) {
	d := &m.Documents[doc]
	first, end := m.FirstChunk[d.FirstSection], m.FirstChunk[d.EndSection]
	m.doc = doc
	m.terms = m.terms[:0]
	m.pairs = m.pairs[:0]
	for i, t := range m.query.terms {
		lists := m.lists[i].Between(first, end)
		lists.Sections = lists.Sections.Between(d.FirstSection, d.EndSection)
		spread := float32(len(lists.Chunks)) / float32(end-first+1)
		m.terms = append(m.terms, localTerm{t, lists, t.weight * (1 - sqrt(spread))})
	}
	for i := range m.query.pairs {
		m.pairs = append(m.pairs, m.pairLists(i).Sections.Between(d.FirstSection, d.EndSection))
	}
}

func (m *measurer) measure(c *candidate) {
	s := &c.signals
	e := &m.evidence[m.evidenceOf[c.doc]]
	copy(s[:], e.signals[:])
	copy(s[cited:], m.priors.documents[c.doc][:])
	s[documentText] = m.tallies[c.doc].text
	s[authority] = log1p(m.tallies[c.doc].votes)
	if c.section < 0 {
		m.measureEntry(s, e)
		return
	}
	m.sectionPriors(c.section, s)
	if len(m.terms) == 0 {
		return
	}
	inHeading := m.measureMarks(c)
	held := inHeading | m.measureText(c) | e.about
	hasAllWords := func(set termSet) bool { return m.query.words&^set == 0 }
	headingSaysIt := hasAllWords(inHeading) && s[headingNamed] > 0
	c.vague = hasAllWords(e.inTitle) && !headingSaysIt
	s[coverage] = m.query.weightOf(held)
	s[complete] = truth(hasAllWords(held))
	for i := range m.terms {
		s[explained] += m.terms[i].weight - m.terms[i].local
	}
}

// measureEntry lets the catalog entry of a document without text stand for an
// abstract, so that it can compete with those that have one.
func (m *measurer) measureEntry(s *signals, e *evidence) {
	s[coverage] = m.query.weightOf(e.about)
	s[overview] = 1
	s[runningText] = 1
	s[chunkText] = s[abstract]
	s[sectionText] = s[abstract]
	s[localText] = s[abstract]
	s[window] = s[described]
}

// measureMarks measures the fields of a section and the headings above it, and returns the terms in any of those headings.
func (m *measurer) measureMarks(c *candidate) (inHeading termSet) {
	s := &c.signals
	var headingWords float32
	for i := range m.terms {
		t := &m.terms[i]
		for _, mark := range t.Sections.Between(c.section, c.section+1) {
			field := mark.Field()
			if field == postings.Listed { // a table or grammar has its terms all over, and still defines them
				s[listed] += t.weight
				continue
			}
			s[termSignals[field]] += t.local * markValue(mark)
			if field == postings.Heading {
				inHeading |= 1 << i
				headingWords += truth(t.isWord) * float32(mark.Count)
				s[headingNamed] += t.weight
			}
		}
	}
	share := upToOne(headingWords / float32(max(m.HeadingWords[c.section], 1)))
	s[headingCovered] = share * s[heading]
	s[headingNamed] *= share
	for i, p := range m.query.pairs {
		s[headingPairs] += p.weight * truth(inHeadingOf(m.pairs[i], c.section))
	}
	for above := m.Parent(c.section); above >= 0; above = m.Parent(above) {
		for i := range m.terms {
			if !inHeading.has(i) && inHeadingOf(m.terms[i].Sections, above) {
				s[parentHeading] += m.terms[i].local
				inHeading |= 1 << i
			}
		}
	}
	return inHeading
}

func inHeadingOf(marks postings.Marks, section int32) bool {
	marks = marks.Between(section, section+1)
	return len(marks) > 0 && marks[0].Field() == postings.Heading
}

// measureText measures a section's text as a whole and by its best chunk, and returns the terms in that chunk.
func (m *measurer) measureText(c *candidate) termSet {
	const (
		usualChunks  = 2 // of a section
		openingWords = 8 // a term after this many has half the worth of one at the very start
	)
	first, end := m.FirstChunk[c.section], m.FirstChunk[c.section+1]
	if first == end {
		return 0
	}
	half := halfCount(sumOf(m.Words[first:end]) / (usualChunks * m.priors.meanChunkWords))
	for i := range m.terms {
		t := &m.terms[i]
		lists := t.Between(first, end)
		n := sumOf(lists.Counts)
		c.signals[sectionText] += t.weight * n / (n + half)
		c.signals[localText] += t.local * n / (n + half)
		if n > 0 && lists.Chunks[0] == first {
			c.signals[opening] += t.local * openingWords / (openingWords + float32(lists.Positions(0)[0]))
		}
	}
	return m.measureBestChunk(c, first, end)
}

func sumOf(counts []byte) float32 {
	sum := 0
	for _, n := range counts {
		sum += int(n)
	}
	return float32(sum)
}

// measureBestChunk looks closely at the few chunks of a section with the best rough scores, and keeps the best.
func (m *measurer) measureBestChunk(c *candidate, first, end int32) (held termSet) {
	const looks = 3
	rough := newTop(looks)
	for chunk := first; chunk < end; chunk++ {
		rough.offer(scored{-chunk, m.byChunk[chunk]}) // negated, so that of equals the earliest wins
	}
	var best closeness
	for _, negated := range rough.sorted() {
		found := m.measureChunk(-negated.id)
		if c.chunk < 0 || found.sum() > best.sum() {
			c.chunk = -negated.id
			best = found
		}
	}
	c.signals[chunkText] = best.text
	c.signals[phrase] = best.phrase
	c.signals[near] = best.near
	c.signals[window] = best.window
	return best.held
}
