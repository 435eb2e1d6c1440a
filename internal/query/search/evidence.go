package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// A tally is the little that is kept of every document that has a term anywhere.
// Most of a search's time goes into these, so they are kept apart from the rarer evidence.
type tally struct {
	text                   float32 // the signal documentText
	bestChunk, bestSection float32 // the highest rough scores in it
	votes                  float32 // for authority
	score                  float32 // of all the signals of the document
	evidence               int32   // its place in scratch.evidence; 0, which is blank, if no field has a term
}

// evidence is what the fields of one document say.
type evidence struct {
	signals [fieldSignalCount]float32
	about   termSet // the terms in its title, keywords or name
	inTitle termSet
	counts  [postings.Context + 1]float32 // by field, of the term at hand
	pending bool                          // has counts
}

// collect reads the evidence for every document, section and chunk from the lists.
func (sh *shard) collect() {
	for i, t := range sh.query.terms {
		sh.scoreChunks(&sh.lists[i], t)
		sh.scoreSections(sh.lists[i].Sections, t.weight, &termSignals)
		most := sh.countMarks(sh.lists[i].Documents)
		for _, e := range sh.pending {
			sh.evidence[e].addTerm(t, i, &most)
		}
	}
	for i, p := range sh.query.pairs {
		sh.scoreSections(sh.pairLists[i].Sections, p.weight, &pairSignals)
		most := sh.countMarks(sh.pairLists[i].Documents)
		for _, e := range sh.pending {
			sh.evidence[e].addPair(p, &most)
		}
	}
}

// scoreChunks adds a term to the rough score of each chunk that holds it, and to the text
// signal of each document. Its loops have no branch, since none here could be predicted.
func (sh *shard) scoreChunks(lists *postings.Lists, t *term) {
	weight, saturation := t.weight*sh.roughWeight(chunkText), &sh.priors.saturation
	counts, byChunk, chunks := lists.Counts[:len(lists.Chunks)], sh.byChunk, sh.priors.chunks[:len(sh.byChunk)]
	hold := sh.holdings
	for i, chunk := range lists.Chunks {
		n, about := float32(counts[i]), chunks[chunk]
		score := byChunk[chunk] + weight*n/(n+saturation[about.words()])
		h := &hold[about.doc()]
		byChunk[chunk], h.count, h.best = score, h.count+int32(counts[i]), max(h.best, bitsOf(score))
	}
	tallies, halves := sh.tallies[:len(hold)], sh.priors.halfCounts[:len(hold)]
	for doc, h := range hold {
		d, n := &tallies[doc], float32(h.count)
		d.text, d.bestChunk = d.text+t.documentWeight*n/(n+halves[doc]), fromBits(max(bitsOf(d.bestChunk), h.best))
	}
	clear(hold)
}

// A holding is what a document has of the term at hand: how many, and the bits of its best chunk's score.
type holding struct {
	count int32
	best  uint32
}

// scoreSections adds a term's marks to the rough score of their sections.
func (sh *shard) scoreSections(marks postings.Marks, weight float32, fields *[postings.Fields]signal) {
	var weights [postings.Fields]float32
	for field, s := range fields {
		weights[field] = weight * sh.roughWeight(s)
	}
	bySection, documents, tallies := sh.bySection, sh.DocumentOf[:len(sh.bySection)], sh.tallies
	for _, m := range marks {
		score, d := bySection[m.Place()]+weights[m.Field()]*markValue(m), &tallies[documents[m.Place()]]
		bySection[m.Place()], d.bestSection = score, fromBits(max(bitsOf(d.bestSection), bitsOf(score)))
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
			if values[field][count] = 1; postings.Field(field) >= postings.Cited {
				values[field][count] = log1p(float32(count))
			}
		}
	}
	return values
}()

func markValue(m postings.Mark) float32 { return markValues[m.Field()][uint8(min(m.Count, 255))] }

// roughWeight is the weight of a signal while it stands in for those that only measuring finds.
func (sh *shard) roughWeight(s signal) float32 {
	w := sh.weights
	switch s {
	case chunkText:
		return w[chunkText] + w[sectionText] + w[localText] + w[window] + w[near] + w[coverage]/2 + 0.1
	case heading:
		return (w[heading]+w[headingCovered]+w[headingNamed])/2 + 0.1
	}
	return w[s] + 0.1
}

// countMarks leaves a term's counts with the pending documents, and returns the highest
// in each field. What is said of an obsolete document is said of its heirs too.
func (sh *shard) countMarks(marks postings.Marks) (most [postings.Context + 1]float32) {
	sh.pending = sh.pending[:0]
	count := func(doc int32, field postings.Field, n float32) {
		d := &sh.tallies[doc]
		if d.evidence == 0 {
			d.evidence, sh.evidence = int32(len(sh.evidence)), append(sh.evidence, evidence{})
		}
		e := &sh.evidence[d.evidence]
		if !e.pending {
			e.pending, e.counts, sh.pending = true, [len(most)]float32{}, append(sh.pending, d.evidence)
		}
		if e.counts[field] += n; e.counts[field] > most[field] {
			most[field] = e.counts[field]
		}
	}
	for _, m := range marks {
		field := min(m.Field(), postings.Context)
		if count(m.Place(), field, float32(m.Count)); field != postings.Abstract {
			for _, h := range sh.priors.heirs[m.Place()] {
				count(h.doc, max(field, postings.Keywords), h.share*float32(m.Count))
			}
		}
	}
	return most
}

func (e *evidence) addTerm(t *term, index int, most *[postings.Context + 1]float32) {
	s, n, w := &e.signals, &e.counts, t.documentWeight
	e.pending = false
	s[title] += w * upToOne(n[postings.Title])
	s[titleCovered] += truth(t.isWord) * n[postings.Title] // a count, until scoreDocuments
	s[keywords] += w * upToOne(n[postings.Keywords])
	s[abstract] += w * n[postings.Abstract] / (n[postings.Abstract] + 1)
	s[name] += w * log1p(n[postings.Name]) / 4
	s[nameShare] += w * sqrt(n[postings.Name]/(most[postings.Name]+2))
	s[citingShare] += w * sqrt(n[postings.Context]/(most[postings.Context]+2))
	called := n[postings.Title] + n[postings.Keywords] + n[postings.Name]/2
	s[described] += w * upToOne(called+n[postings.Abstract]/2+n[postings.Context]/4)
	e.about, e.inTitle = e.about|termSet(truth(called >= 1))<<index, e.inTitle|termSet(truth(n[postings.Title] > 0))<<index
}

func (e *evidence) addPair(p *term, most *[postings.Context + 1]float32) {
	s, n, w := &e.signals, &e.counts, p.documentWeight
	e.pending = false
	s[titlePairs] += w * upToOne(n[postings.Title])
	s[keywordPairs] += w * upToOne(n[postings.Keywords])
	s[namePairs] += w * log1p(n[postings.Name]) / 4
	s[namePairShare] += w * sqrt(n[postings.Name]/(most[postings.Name]+2))
}

// matches reports whether a document has any term. In exact mode FTS5 decides, and needs none.
func (sh *shard) matches(d *tally) bool {
	return d.evidence != 0 || d.bestChunk > 0 || d.bestSection > 0 || sh.mustMatch != nil
}

// ceiling is the highest rough score of a section of the document, but for the section's priors.
func (t *tally) ceiling() float32 { return t.score + t.bestChunk + t.bestSection }

// scoreDocuments completes the signals of each document that matches, and adds them up.
func (sh *shard) scoreDocuments() {
	sh.vote()
	w, total := sh.weights, max(sh.query.documentTotal, 1e-6)
	for doc := range sh.tallies {
		d := &sh.tallies[doc]
		if !sh.matches(d) {
			continue
		}
		d.score = w[documentText]*d.text + w[authority]*log1p(d.votes)
		for i, x := range &sh.priors.documents[doc] {
			d.score += w[cited+signal(i)] * x
		}
		if d.evidence != 0 {
			s := &sh.evidence[d.evidence].signals
			s[titleCovered] = upToOne(s[titleCovered] / float32(max(sh.Documents[doc].TitleWords, 1)))
			s[nameShare], s[described] = s[nameShare]*s[nameShare]/total, s[described]*s[described]/total
			d.score += w.dot(s[:])
		}
	}
}

// vote counts, for each document, the citations that it has from those whose
// text best matches the query: they build on the one that defines the matter.
func (sh *shard) vote() {
	const voters = 32
	best, perChunk := newTop(voters), 1/sh.roughWeight(chunkText)
	best.floor = 0
	for doc := range sh.tallies {
		if !sh.priors.isDraft[doc] {
			best.offer(scored{int32(doc), sh.tallies[doc].bestChunk*perChunk + sh.tallies[doc].text})
		}
	}
	ranked := best.sorted()
	var inheriting []int32
	for _, voter := range ranked {
		vote := voter.score * voter.score / (ranked[0].score * ranked[0].score)
		inheriting = append(inheriting[:0], voter.id)
		for _, doc := range sh.Documents[voter.id].Cites {
			sh.tallies[doc].votes += vote
			for _, h := range sh.priors.heirs[doc] {
				if !slices.Contains(inheriting, h.doc) {
					sh.tallies[h.doc].votes += vote * h.share
					inheriting = append(inheriting, h.doc)
				}
			}
		}
	}
}
