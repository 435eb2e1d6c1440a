package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// fieldCounts is how often a term is in each field of a document.
type fieldCounts [postings.Context + 1]float32

// evidence is what the fields of one document say.
type evidence struct {
	signals [fieldSignalCount]float32
	about   termSet // the terms in its title, keywords or name
	inTitle termSet
	counts  fieldCounts // of the term at hand
	pending bool        // has counts
}

// collectFields gathers the evidence of each document that has a term in a field.
func (sh *shard) collectFields() {
	clear(sh.evidenceOf)
	sh.evidence = append(sh.evidence[:0], evidence{})
	for i, t := range sh.query.terms {
		most := sh.countMarks(sh.lists[i].Documents)
		for _, e := range sh.pending {
			sh.evidence[e].addTerm(t, i, &most)
		}
	}
	for i, p := range sh.query.pairs {
		most := sh.countMarks(sh.pairLists(i).Documents)
		for _, e := range sh.pending {
			sh.evidence[e].addPair(p, &most)
		}
	}
}

// countMarks leaves a term's counts with the pending documents, and returns the highest in each field.
// What is said of an obsolete document is said of its heirs too, for whom its title is a keyword.
func (sh *shard) countMarks(marks postings.Marks) (most fieldCounts) {
	sh.pending = sh.pending[:0]
	count := func(doc int32, field postings.Field, n float32) {
		e := sh.pendingEvidence(doc)
		e.counts[field] += n
		if e.counts[field] > most[field] {
			most[field] = e.counts[field]
		}
	}
	for _, m := range marks {
		field := min(m.Field(), postings.Context)
		count(m.Place(), field, float32(m.Count))
		if field == postings.Abstract {
			continue
		}
		for _, h := range sh.priors.heirs[m.Place()] {
			count(h.doc, max(field, postings.Keywords), h.share*float32(m.Count))
		}
	}
	return most
}

// pendingEvidence returns a document's evidence, ready to count the term at hand.
func (sh *shard) pendingEvidence(doc int32) *evidence {
	i := sh.evidenceOf[doc]
	if i == 0 {
		i = int32(len(sh.evidence))
		sh.evidenceOf[doc] = i
		if len(sh.evidence) == cap(sh.evidence) { // all at once, since each copy would touch new memory
			sh.evidence = slices.Grow(sh.evidence, len(sh.Documents))
		}
		sh.evidence = append(sh.evidence, evidence{})
	}
	e := &sh.evidence[i]
	if !e.pending {
		e.pending = true
		e.counts = fieldCounts{}
		sh.pending = append(sh.pending, i)
	}
	return e
}

// shareOf compares a document's count in a field with the highest. Two are added to that, so that a lone citation proves little.
func (n *fieldCounts) shareOf(field postings.Field, most *fieldCounts) float32 {
	return sqrt(n[field] / (most[field] + 2))
}

func (e *evidence) addTerm(t *term, index int, most *fieldCounts) {
	s, n := &e.signals, &e.counts
	w := t.documentWeight
	e.pending = false
	s[title] += w * upToOne(n[postings.Title])
	s[titleCovered] += truth(t.isWord) * n[postings.Title] // a count, until scoreDocuments
	s[keywords] += w * upToOne(n[postings.Keywords])
	s[abstract] += w * n[postings.Abstract] / (n[postings.Abstract] + 1)
	s[name] += w * log1p(n[postings.Name]) / 4
	s[nameShare] += w * n.shareOf(postings.Name, most)
	s[citingShare] += w * n.shareOf(postings.Context, most)
	// A title or keyword says it once and for all. Other fields must say it twice, or four times.
	called := n[postings.Title] + n[postings.Keywords] + n[postings.Name]/2
	s[described] += w * upToOne(called+n[postings.Abstract]/2+n[postings.Context]/4)
	e.about |= termSet(truth(called >= 1)) << index
	e.inTitle |= termSet(truth(n[postings.Title] > 0)) << index
}

func (e *evidence) addPair(p *term, most *fieldCounts) {
	s, n := &e.signals, &e.counts
	w := p.documentWeight
	e.pending = false
	s[titlePairs] += w * upToOne(n[postings.Title])
	s[keywordPairs] += w * upToOne(n[postings.Keywords])
	s[namePairs] += w * log1p(n[postings.Name]) / 4
	s[namePairShare] += w * n.shareOf(postings.Name, most)
}

// hasEvidence reports whether a document has a term in a field.
func (sh *shard) hasEvidence(doc int32) bool { return sh.evidenceOf[doc] != 0 }

// matches reports whether a document has any term. In exact mode FTS5 decides, and needs none.
func (sh *shard) matches(doc int32) bool {
	d := &sh.tallies[doc]
	return d.bestChunk > 0 || d.bestSection > 0 || sh.hasEvidence(doc) || sh.mustMatch != nil
}

// scoreDocuments completes the signals of each document that matches, and adds them up.
func (sh *shard) scoreDocuments() {
	sh.vote()
	w := sh.weights
	total := max(sh.query.documentTotal, 1e-6)
	for doc := range int32(len(sh.tallies)) {
		if !sh.matches(doc) {
			continue
		}
		d := &sh.tallies[doc]
		score := w[documentText] * d.text
		if d.votes > 0 {
			score += w[authority] * log1p(d.votes)
		}
		for i, x := range &sh.priors.documents[doc] {
			score += w[cited+signal(i)] * x
		}
		if sh.hasEvidence(doc) {
			s := &sh.evidence[sh.evidenceOf[doc]].signals
			if s[titleCovered] > 0 {
				s[titleCovered] = upToOne(s[titleCovered] / float32(max(sh.Documents[doc].TitleWords, 1)))
			}
			s[nameShare] = s[nameShare] * s[nameShare] / total
			s[described] = s[described] * s[described] / total
			score += w.dot(s[:])
		}
		d.score = score
	}
}

// vote counts, for each document, the citations that it has from those whose
// text best matches the query: they build on the one that defines the matter.
func (sh *shard) vote() {
	const voters = 32
	best := newTop(voters)
	best.floor = 0
	perChunk := 1 / sh.roughWeight(chunkText)
	for doc, d := range sh.tallies {
		if score := d.bestChunk*perChunk + d.text; score > best.floor && !sh.Documents[doc].Draft {
			best.offer(scored{int32(doc), score})
		}
	}
	ranked := best.sorted()
	var credited []int32 // the voter, and the heirs that have its vote already
	for _, voter := range ranked {
		vote := voter.score * voter.score / (ranked[0].score * ranked[0].score)
		credited = append(credited[:0], voter.id)
		for _, doc := range sh.Documents[voter.id].Cites {
			sh.tallies[doc].votes += vote
			for _, h := range sh.priors.heirs[doc] {
				if !slices.Contains(credited, h.doc) {
					sh.tallies[h.doc].votes += vote * h.share
					credited = append(credited, h.doc)
				}
			}
		}
	}
}
