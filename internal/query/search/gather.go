package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// gather adds the sections with the best rough scores to the candidates. Obsolete documents compete
// only with each other, and so do drafts, so the rest rank the same whether those are shown or not.
func (sh *shard) gather(b breadth) {
	sh.scoreDocuments()
	current := newTop(b.total)
	obsolete := newTop(b.total)
	drafts := newTop(b.total)
	byFields := newTop(b.total / 12) // the few documents whose titles and citers match best
	for doc := range int32(len(sh.tallies)) {
		d := &sh.tallies[doc]
		if !sh.matches(doc) || !sh.allows(doc) {
			continue
		}
		pool := current
		if sh.Documents[doc].Obsolete {
			pool = obsolete
		} else if sh.defers(doc) {
			pool = drafts
		}
		pool.offer(scored{doc, d.ceiling()})
		if sh.hasEvidence(doc) && d.score > byFields.floor && !sh.hides(doc) && pool != drafts {
			byFields.offer(scored{doc, d.score})
		}
	}
	sh.addBestSections(current.sorted(), b)
	for _, d := range byFields.sorted() { // its text may lack the name by which others know it
		sh.add(d.id, sh.firstSubstantive(d.id))
	}
	if len(sh.candidates) < b.total { // drafts are shown only where RFCs run out
		sh.addBestSections(drafts.sorted(), b)
	}
	old := obsolete.sorted()
	if len(old) > 0 && sh.hides(old[0].id) {
		b.total /= 6 // enough to tell whether one would come first
	}
	sh.addBestSections(old, b)
}

// maxRoughPrior bounds what a section's priors add to its rough score.
const maxRoughPrior = 1.5

// addBestSections adds the best sections of documents that are in order of their ceilings.
func (sh *shard) addBestSections(documents []scored, b breadth) {
	best := newTop(b.total)
	most := max(b.perDocument, b.total/max(len(documents), 1))
	var own []scored
	for _, d := range documents {
		if d.score+maxRoughPrior <= best.floor {
			break
		}
		own = sh.appendSections(own[:0], d.id, best.floor)
		if len(own) > most {
			slices.SortFunc(own, bestFirst)
			own = own[:most]
		}
		for _, s := range own {
			best.offer(s)
		}
	}
	for _, s := range best.sorted() {
		if s.id < 0 {
			sh.add(^s.id, -1)
		} else {
			sh.add(sh.DocumentOf[s.id], s.id)
		}
	}
}

// appendSections appends the sections of a document that match and score over the floor. Its
// first stands in where only its fields match; without one, the document does, as ^doc.
func (sh *shard) appendSections(own []scored, doc int32, floor float32) []scored {
	d := &sh.tallies[doc]
	first := sh.firstSubstantive(doc)
	if first < 0 {
		if sh.allowsSection(doc, -1) {
			own = append(own, scored{^doc, d.score})
		}
		return own
	}
	for s := first; s < sh.Documents[doc].EndSection; s++ {
		ownScore := sh.bestChunkScore(s) + sh.bySection[s]
		score := ownScore + d.score
		if score+maxRoughPrior <= floor {
			continue
		}
		standsIn := s == first && sh.hasEvidence(doc)
		matches := ownScore > 0 || standsIn || sh.mustMatch != nil
		if matches && sh.Traits[s]&postings.Substantive != 0 && sh.allowsSection(doc, s) {
			own = append(own, scored{s, score + sh.roughPrior(s)})
		}
	}
	return own
}

func (sh *shard) bestChunkScore(section int32) float32 {
	var best uint32
	for _, score := range sh.byChunk[sh.FirstChunk[section]:sh.FirstChunk[section+1]] {
		best = max(best, bitsOf(score))
	}
	return fromBits(best)
}

// roughPrior is the part of a section's priors that can lift it.
func (sh *shard) roughPrior(section int32) float32 {
	w := sh.weights
	prior := w[sectionCited] * log1p(float32(sh.Citers[section]))
	prior += w[requirements] * log1p(float32(sh.Requirements[section]))
	prior += w[overview] * truth(sh.Traits[section]&postings.Overview != 0)
	return min(prior, maxRoughPrior)
}
