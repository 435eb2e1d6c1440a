package succession

import (
	"slices"
	"strings"
)

// Cosines of a piece with a section, in thousandths.
const (
	clearlyAlike = 220 // enough alone, if no other section comes near
	fairlyAlike  = 120 // enough for a section to which the update points elsewhere
	// nearPercent is the share of the best cosine from which a second section comes near.
	nearPercent = 70
	// strongVotes are those of a section that the update treats at length.
	strongVotes = 600
)

// tieDescriptions ties the paragraphs that say that they change the updated document, and name
// no section, to the one section whose subject they clearly have.
func (u *update) tieDescriptions(pieces []comparedPiece, supports []support) {
	for _, p := range pieces {
		if len(p.nearest) == 0 || u.topics[p.section] == anotherDocument || u.isTied(p.section, ByHeading, ByWording, ByQuotation) {
			continue
		}
		best := p.nearest[0]
		cited := slices.ContainsFunc(u.ties, func(t tie) bool { return t.amended == best.section && !t.inPassing })
		standsOut := len(p.nearest) == 1 || 100*p.nearest[1].cosine <= nearPercent*best.cosine
		pointedTo := cited || standsOut && supports[best.section].votes >= strongVotes
		fits := standsOut && best.cosine >= clearlyAlike || pointedTo && best.cosine >= fairlyAlike
		// A summary, or a section such as "Security Considerations", speaks of the update as a whole.
		general := u.of.headings[best.section].general || u.headings[p.section].general || u.isSummary(p.section)
		if fits && (cited || !general) {
			u.tieAnnouncement(p.piece, best.section, cited)
		}
	}
}

// tieAnnouncement ties a section to the first paragraph of a piece that announces a change to its document.
func (u *update) tieAnnouncement(p piece, section int, cited bool) {
	for b := p.first; b < p.end; b++ {
		block := blockRange{b, b + 1}
		namesIt := u.citesUpdated(block)
		onThisDocument := namesIt || cited || u.topics[p.section] == changesToIt
		if !onThisDocument || u.isQuoted(b) {
			continue
		}
		sentence := announcement(u.text(b))
		onAnother := !namesIt && strings.Contains(sentence, "RFC")
		if sentence != "" && !onAnother {
			u.add(tie{kind: ByDescription, amended: section, passage: p.section, block: b, sentence: sentence})
			return
		}
	}
}
