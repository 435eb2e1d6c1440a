package search

import (
	"slices"

	"rfcpipe/internal/library/postings"
)

// gather adds the sections with the best rough scores to the candidates. Obsolete documents
// compete only with each other, so the rest rank the same whether those are shown or not.
func (sh *shard) gather(b breadth) {
	sh.collect()
	sh.scoreDocuments()
	current, obsolete, byFields := newTop(b.total), newTop(b.total), newTop(b.total/12)
	for doc := range int32(len(sh.tallies)) {
		if d := &sh.tallies[doc]; (d.matches() || sh.mustMatch != nil) && sh.allows(doc) {
			if d.evidence != 0 && d.score > byFields.floor && !sh.hides(doc) {
				byFields.offer(scored{doc, d.score})
			}
			if sh.Documents[doc].Obsolete {
				obsolete.offer(scored{doc, d.ceiling()})
			} else {
				current.offer(scored{doc, d.ceiling()})
			}
		}
	}
	sh.addBestSections(current.sorted(), b)
	for _, d := range byFields.sorted() { // its text may lack the name by which others know it
		sh.add(d.place, sh.firstSubstantive(d.place))
	}
	if old := obsolete.sorted(); len(old) > 0 && sh.hides(old[0].place) {
		sh.addBestSections(old, breadth{b.total / 6, b.perDocument}) // enough to tell whether one would come first
	} else {
		sh.addBestSections(old, b)
	}
}

// maxRoughPrior bounds what a section's priors add to its rough score.
const maxRoughPrior = 1.5

// addBestSections adds the best sections of documents that are in order of their ceilings.
func (sh *shard) addBestSections(documents []scored, b breadth) {
	best, most := newTop(b.total), max(b.perDocument, b.total/max(len(documents), 1))
	var own []scored
	for _, d := range documents {
		if d.score+maxRoughPrior <= best.floor {
			break
		}
		if own = sh.appendSections(own[:0], d.place, best.floor); len(own) > most {
			slices.SortFunc(own, bestFirst)
		}
		for _, s := range own[:min(len(own), most)] {
			best.offer(s)
		}
	}
	for _, s := range best.sorted() {
		if s.place < 0 {
			sh.add(^s.place, -1)
		} else {
			sh.add(sh.DocumentOf[s.place], s.place)
		}
	}
}

// appendSections appends the sections of a document that match and score over the floor. Its
// first stands in where only its fields match; without one, the document does, as ^doc.
func (sh *shard) appendSections(own []scored, doc int32, floor float32) []scored {
	d, first, w := &sh.tallies[doc], sh.firstSubstantive(doc), sh.weights
	if first < 0 && sh.allowsSection(doc, -1) {
		return append(own, scored{^doc, d.score})
	}
	for s := first; s >= 0 && s < sh.Documents[doc].EndSection; s++ {
		var best uint32
		for _, x := range sh.byChunk[sh.FirstChunk[s]:sh.FirstChunk[s+1]] {
			best = max(best, bitsOf(x))
		}
		score := fromBits(best) + sh.bySection[s]
		matches := score > 0 || s == first && d.evidence != 0 || sh.mustMatch != nil
		if score += d.score; !matches || score+maxRoughPrior <= floor || sh.Traits[s]&postings.Substantive == 0 || !sh.allowsSection(doc, s) {
			continue
		}
		prior := w[sectionCited]*log1p(float32(sh.Citers[s])) + w[requirements]*log1p(float32(sh.Requirements[s])) + w[overview]*truth(sh.Traits[s]&postings.Overview != 0)
		own = append(own, scored{s, score + min(prior, maxRoughPrior)})
	}
	return own
}
