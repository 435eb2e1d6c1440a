package succession

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// This file infers the changes that an update does not state. Its figures were
// chosen on labelled cases: docs/currency.md says which, and how well they do.

// Scores of a section, for one update.
const (
	// likelyChanged is the score from which a section is no longer called current.
	likelyChanged = 280
	// An update seldom cites a section that it leaves alone, so a citation needs little support.
	citedScore          = 200
	citedInPassingScore = 110
	// namedScore is for a section whose whole title turns up in a rule of the update.
	namedScore = 220
)

// Weights of a piece of an update, in percent: how likely it is to change what it resembles.
const (
	changeWeight    = 130 // it has a word of change
	citingWeight    = 150 // it cites the updated document, or stands under "Updates to" it
	summaryWeight   = 120 // the abstract and the introduction name the main changes
	preambleWeight  = 50  // terminology and examples only repeat
	elsewhereWeight = 50  // its heading names another document
	sharedWeight    = 70  // the update has several targets, and this section of it cites none of this one
)

// shortPiece is the number of terms under which a piece resembles a section by a word or two.
const shortPiece = 20

var (
	glossaryTerms = newTermSet("definition glossary terminology abbreviation acronym")
	changeTerms   = newTermSet("update replace amend modify modification change supersede deprecate revise override relax extend clarify correct redefine instead augment")
	ruleTerms     = newTermSet("must shall should recommended required")
)

// A support is what the pieces of an update say for a change to one section.
type support struct {
	votes int // see vote
	named int // in percent: see findNames
	piece int // the one that says most
}

// supports returns the support for each section of the updated document.
func (u *update) supports(pieces []comparedPiece) []support {
	supports := make([]support, len(u.of.Sections))
	doubts := make([]int, len(pieces))
	for i, p := range pieces {
		doubts[i] = u.doubtsOf(p.piece)
	}
	u.findNames(pieces, doubts, supports)
	u.vote(pieces, doubts, supports)
	return supports
}

// vote sums what the pieces say for each section, and notes the one that says most.
func (u *update) vote(pieces []comparedPiece, doubts []int, supports []support) {
	votes := make([][]int, len(supports))
	for i, p := range pieces {
		weight := u.weightOf(p.piece) >> doubts[i]
		for _, r := range p.nearest {
			if u.isCounterpart(p.section, r.section) {
				continue
			}
			vote := p.voteFor(r) * weight / 100
			if len(votes[r.section]) == 0 || vote > slices.Max(votes[r.section]) {
				supports[r.section].piece = i
			}
			votes[r.section] = append(votes[r.section], vote)
		}
	}
	for section := range supports {
		supports[section].votes = sumOfVotes(votes[section])
	}
}

// isCounterpart reports whether two sections are alike only as every document has one: two introductions, or two security sections.
func (u *update) isCounterpart(own, updated int) bool {
	isSecurity := func(s document.Section) bool { return strings.EqualFold(s.Title, "Security Considerations") }
	bothIntroduce := u.isSummary(own) && u.of.headings[updated].isPreamble()
	return bothIntroduce || isSecurity(u.Sections[own]) && isSecurity(u.of.Sections[updated])
}

func (u *update) weightOf(p piece) int {
	weight := 100
	scale := func(holds bool, percent int) {
		if holds {
			weight = weight * percent / 100
		}
	}
	summary := u.isSummary(p.section)
	scale(u.hasAny(p.blockRange, changeTerms), changeWeight)
	scale(u.topics[p.section] == changesToIt || u.citesUpdated(p.blockRange), citingWeight)
	scale(summary, summaryWeight)
	scale(!summary && u.headings[p.section].isPreamble(), preambleWeight)
	scale(u.topics[p.section] == anotherDocument, elsewhereWeight)
	scale(u.updatesOthers && !u.citesUpdated(ownBlocks(u.Document, p.section)), sharedWeight)
	return weight
}

// doubtsOf counts the reasons to think that a piece changes nothing that it resembles. Each halves what it says.
func (u *update) doubtsOf(p piece) (doubts int) {
	isQuoted := false
	for b := p.first; b < p.end; b++ {
		isQuoted = isQuoted || u.isQuoted(b)
	}
	saysWhatItChanges := !u.isSummary(p.section) && u.isTied(p.section, ByHeading, ByWording, ByQuotation)
	isGlossary := slices.ContainsFunc(u.headings[p.section].terms, glossaryTerms.has)
	number := u.Sections[p.section].Number
	isAppendix := number != "" && ascii.IsUpper(number[0])
	for _, holds := range []bool{saysWhatItChanges, isQuoted, isGlossary, isAppendix, p.size() < shortPiece} {
		if holds {
			doubts++
		}
	}
	return doubts
}

func (u *update) hasAny(blocks blockRange, set *termSet) bool {
	return slices.ContainsFunc(u.terms[blocks.first:blocks.end], func(terms []term) bool { return slices.ContainsFunc(terms, set.has) })
}

// findNames sets how much of each section's title, by rarity, stands in one piece that gives a rule or speaks
// of change. That finds "a host MUST NOT fragment a Router Advertisement", which is little like the section on those.
func (u *update) findNames(pieces []comparedPiece, doubts []int, supports []support) {
	const distinctive = 70 // the rarity of a name that one section in twenty has
	found := make([]int, len(supports))
	for i, p := range pieces {
		if !u.hasAny(p.blockRange, ruleTerms) && !u.hasAny(p.blockRange, changeTerms) {
			continue
		}
		clear(found)
		for _, feature := range p.titleFeatures {
			rarity := u.of.subjects.rarityOf(feature)
			for _, section := range u.of.subjects.titledWith[feature] {
				found[section] += rarity
			}
		}
		for section, rarity := range found {
			named := 100 * rarity / max(u.of.subjects.titleRarity[section], distinctive) >> doubts[i]
			if named > supports[section].named {
				supports[section].named = named
				supports[section].piece = i
			}
		}
	}
}

// scores returns, by section, how likely the update is to change it, before any citation is counted.
func (u *update) scores(supports []support, pieces int) []int {
	const (
		weakFavourite = 400 // votes
		usualPieces   = 50
		fewPieces     = 10
	)
	// Every update changes something, so its favourite section counts for more if even that one is faint.
	favourite := weakFavourite
	for _, s := range supports {
		favourite = max(favourite, s.votes)
	}
	relative := math.Sqrt(1000 / float64(favourite))
	// A long update resembles many sections by chance.
	brevity := math.Sqrt(usualPieces / float64(pieces+fewPieces))

	scores := make([]int, len(supports))
	for section, s := range supports {
		votes := int(float64(s.votes) * relative)
		score := votes + (votes+namedScore)*s.named/100
		scores[section] = int(float64(score) * brevity)
		if h := u.of.headings[section]; h.isPreamble() || h.genre == history { // every update resembles these
			scores[section] /= 2
		}
	}
	return scores
}

// tieLikely scores every tie, and ties the sections that the update seems to change without saying so.
func (u *update) tieLikely(pieces []comparedPiece, supports []support) {
	scores := u.scores(supports, len(pieces))
	cited := make([]int, len(scores))
	stated := make([]bool, len(scores))
	for _, t := range u.ties {
		stated[t.amended] = stated[t.amended] || t.kind.Stated()
		if t.inPassing {
			cited[t.amended] = max(cited[t.amended], citedInPassingScore)
		} else {
			cited[t.amended] = citedScore
		}
	}
	for section, s := range supports {
		scores[section] += cited[section]
		if scores[section] < likelyChanged || stated[section] {
			continue
		}
		p := pieces[s.piece]
		block := u.blockMostLike(p.piece, section)
		u.add(tie{kind: ByLikeness, amended: section, passage: p.section, block: block, sentence: u.tellingSentence(block, section)})
	}
	for i, t := range u.ties {
		u.ties[i].score = scores[t.amended]
	}
}
