package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// measureAll fills in the signals of the candidates, all but those of meaning.
func (sh *shard) measureAll() {
	m := &measurer{shard: sh, doc: -1}
	for _, c := range slices.SortedFunc(slices.Values(sh.candidates), func(a, b *candidate) int { return int(a.doc - b.doc) }) {
		if c.doc != m.doc {
			m.enter(c.doc)
		}
		m.measure(c)
	}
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
	m.doc, m.terms, m.pairs = doc, m.terms[:0], m.pairs[:0]
	for i, t := range m.query.terms {
		lists := m.lists[i].Between(first, end)
		lists.Sections = lists.Sections.Between(d.FirstSection, d.EndSection)
		m.terms = append(m.terms, localTerm{t, lists, t.weight * (1 - sqrt(float32(len(lists.Chunks))/float32(end-first+1)))})
	}
	for i := range m.query.pairs {
		m.pairs = append(m.pairs, m.pairLists[i].Sections.Between(d.FirstSection, d.EndSection))
	}
}

func (m *measurer) measure(c *candidate) {
	s, d := &c.signals, &m.tallies[c.doc]
	e := &m.evidence[d.evidence]
	copy(s[:], e.signals[:])
	copy(s[cited:], m.priors.documents[c.doc][:])
	s[documentText], s[authority] = d.text, log1p(d.votes)
	if c.section < 0 { // its catalog entry stands for its text, so that it can compete with those that have one
		s[coverage], s[overview], s[runningText] = m.query.weightOf(e.about), 1, 1
		s[chunkText], s[sectionText], s[localText], s[window] = s[abstract], s[abstract], s[abstract], s[described]
		return
	}
	m.sectionPriors(c.section, s)
	if len(m.terms) == 0 {
		return
	}
	inHeading := m.measureMarks(c)
	held := inHeading | m.measureText(c)
	c.vague = m.query.words&^e.inTitle == 0 && (m.query.words&^inHeading != 0 || s[headingNamed] == 0)
	s[coverage], s[complete] = m.query.weightOf(held|e.about), truth(m.query.words&^(held|e.about) == 0)
	for i := range m.terms {
		s[explained] += m.terms[i].weight - m.terms[i].local
	}
}

// measureMarks measures the fields of a section and the headings above it, and returns the terms in any of those headings.
func (m *measurer) measureMarks(c *candidate) (inHeading termSet) {
	s, headingWords := &c.signals, float32(0)
	for i := range m.terms {
		t := &m.terms[i]
		for _, mark := range t.Sections.Between(c.section, c.section+1) {
			switch field := mark.Field(); field {
			case postings.Listed:
				s[listed] += t.weight
			case postings.Heading:
				inHeading, headingWords = inHeading|1<<i, headingWords+truth(t.isWord)*float32(mark.Count)
				s[headingNamed] += t.weight
				fallthrough
			default:
				s[termSignals[field]] += t.local * markValue(mark)
			}
		}
	}
	share := upToOne(headingWords / float32(max(m.HeadingWords[c.section], 1)))
	s[headingCovered], s[headingNamed] = share*s[heading], share*s[headingNamed]
	for i, p := range m.query.pairs {
		s[headingPairs] += p.weight * truth(inHeadingOf(m.pairs[i], c.section))
	}
	for above := m.Parent(c.section); above >= 0; above = m.Parent(above) {
		for i := range m.terms {
			if inHeading>>i&1 == 0 && inHeadingOf(m.terms[i].Sections, above) {
				s[parentHeading], inHeading = s[parentHeading]+m.terms[i].local, inHeading|1<<i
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
	first, end := m.FirstChunk[c.section], m.FirstChunk[c.section+1]
	if first == end {
		return 0
	}
	words := 0
	for _, n := range m.Words[first:end] {
		words += int(n)
	}
	half := halfCount(float32(words) / (2 * m.priors.meanChunkWords))
	for i := range m.terms {
		t, n := &m.terms[i], float32(0)
		lists := t.Between(first, end)
		for _, count := range lists.Counts {
			n += float32(count)
		}
		c.signals[sectionText] += t.weight * n / (n + half)
		c.signals[localText] += t.local * n / (n + half)
		if n > 0 && lists.Chunks[0] == first {
			c.signals[opening] += t.local * 8 / (8 + float32(lists.Positions(0)[0]))
		}
	}
	return m.measureBestChunk(c, first, end)
}

// measureBestChunk looks closely at the few chunks of a section with the best rough scores, and keeps the best.
func (m *measurer) measureBestChunk(c *candidate, first, end int32) (held termSet) {
	const looks = 3
	rough := newTop(looks)
	for chunk := first; chunk < end; chunk++ {
		rough.offer(scored{-chunk, m.byChunk[chunk]}) // of equals, the earliest
	}
	var best closeness
	for _, chunk := range rough.sorted() {
		if found := m.measureChunk(-chunk.id); c.chunk < 0 || found.sum() > best.sum() {
			c.chunk, best = -chunk.id, found
		}
	}
	c.signals[chunkText], c.signals[phrase], c.signals[near], c.signals[window] = best.text, best.phrase, best.near, best.window
	return best.held
}
