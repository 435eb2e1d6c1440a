package succession

import (
	"slices"

	"rfcpipe/internal/rfc/ref"
)

// Scores, in thousandths.
const (
	sure     = 480 // a match, whatever else is known
	strong   = 395 // enough to doubt a later document that denies it
	likely   = 310 // a match, unless a later document denies it
	possible = 250 // a match, if besides nothing else comes near
	faint    = 205 // below this, no more than any two sections on one protocol have in common
	glimpse  = 130 // but where all was rewritten, enough not to call a section dropped
)

// Shares of the wording, in thousandths.
const (
	strayKept     = 20  // a phrase, by chance
	someKept      = 120 // more than a shared phrase
	muchKept      = 300 // a copy, edited
	mostKept      = 600 // a copy
	nearlyAllKept = 750 // too much for another section to have a share
)

// Similarities, in thousandths.
const (
	sameField   = 300 // below this, two texts may have no more in common than a title
	sameSubject = 400
	sameMatter  = 700 // they say much the same
)

// How many sections are given for one.
const (
	maxSuccessors = 8 // with those of its subsections
	mostHolders   = 4 // of its own text
	mostNearest   = 3 // if it is unsure
)

// A match is a section of a later document, with the evidence for it.
type match struct {
	doc     *profile
	section int
	likeness
	// rival is the score of another old section that is more like it; else 0.
	rival int16
	// announced means that a removal sends the reader to this document.
	announced bool
	via       []ref.Ref
}

func (c *comparison) match(a, b int) match {
	m := match{doc: c.new, section: b, likeness: *c.at(a, b)}
	claimant := c.claimant[b]
	// A section around a is a rival too, if b is large and like a only as the surroundings of a are.
	vague := c.old.isLeaf(a) && !c.new.isLeaf(b) && m.kept < someKept && m.title < closeTitle
	if !c.old.nested(a, claimant) || claimant != a && vague {
		m.rival = c.at(claimant, b).score
	}
	return m
}

func (m match) ref() ref.Ref { return m.doc.SectionRef(m.section) }

func (m match) genre() genre { return m.doc.headings[m.section].genre }

func (m match) sameSection(o match) bool { return m.doc == o.doc && m.section == o.section }

func (m match) isSiblingOf(o match) bool {
	return m.doc == o.doc && m.doc.parent[m.section] == m.doc.parent[o.section]
}

func (m match) overlaps(o match) bool { return m.doc == o.doc && m.doc.nested(m.section, o.section) }

func (m match) overlapsAny(others []match) bool { return slices.ContainsFunc(others, m.overlaps) }

// strength is the score, less what a better claim on the same section takes away.
// Two sections can merge, but then wording of both is kept.
func (m match) strength() int16 {
	lead := max(m.rival-m.score, 0)
	switch {
	case m.kept >= mostKept && m.score >= faint:
		return max(m.score, likely)
	case m.kept >= muchKept:
		return m.score
	case m.kept >= someKept:
		return m.score - lead/8
	}
	return m.score - lead/3
}

// restsOnTitle reports whether a match is a group of sections that has little but words of its title in common with the single section a.
func (t *tracer) restsOnTitle(a int, m match) bool {
	groupForOne := t.old.isLeaf(a) && !m.doc.isLeaf(m.section)
	textsDiffer := m.kept < strayKept && m.similarity < sameField
	return groupForOne && textsDiffer && m.title < sameTitle
}

// candidates returns the sections of each document that are most like section a.
func (t *tracer) candidates(a int, docs []*profile) (candidates []match) {
	for _, doc := range docs {
		c := t.comparisonWith(doc)
		for _, b := range c.best(a) {
			m := c.match(a, b)
			needsSupport := m.score < sure && m.title < sameTitle
			if needsSupport && m.genre() == ordinary {
				m.score += t.namingBonus(a, m)
			}
			candidates = append(candidates, m)
		}
	}
	return candidates
}

// namingBonus rewards a text that keeps naming the old section's subject. Once may be a mention.
func (t *tracer) namingBonus(a int, m match) int16 {
	const (
		each      = 25
		mostTimes = 3
	)
	inText := timesNamed(m.doc.terms[m.section], t.names[a]...)
	inTitle := timesNamed(m.doc.headings[m.section].terms, t.old.headings[a].names...)
	repeats := max(inText+titleRepeats*inTitle-1, 0)
	return int16(each * min(repeats, mostTimes))
}

// best returns a few new sections with the highest scores.
func (c *comparison) best(a int) []int {
	const few = 8
	best := make([]int, 0, few+1)
	for b := range c.new.Sections {
		i := len(best)
		for i > 0 && c.at(a, b).score > c.at(a, best[i-1]).score {
			i--
		}
		if i < few && c.at(a, b).score > 0 {
			best = slices.Insert(best, i, b)
			best = best[:min(len(best), few)]
		}
	}
	return best
}

// judge gives the verdict on section a. lost is what is known in case it has not moved.
func (t *tracer) judge(a int, candidates []match, lost trail) trail {
	result := trail{verdict: Dropped, lostIn: lost.lostIn, removals: lost.removals}
	isBareHeading := t.old.Sections[a].Role.Substantive() && t.old.wording.tree[a] == 0 && len(t.old.terms[a]) == 0
	if isBareHeading { // there was nothing to look for
		result.verdict = Unsure
	}
	if len(candidates) == 0 {
		return result
	}
	slices.SortStableFunc(candidates, func(x, y match) int { return int(y.strength() - x.strength()) })
	denied := isDenied(candidates[0], lost)
	switch {
	case t.hasMoved(a, candidates, denied):
		return trail{verdict: Moved, matches: t.holders(a, candidates), removals: removalsBeside(candidates[0], lost.removals)}
	case t.leavesDoubt(candidates[0], denied):
		result.verdict = Unsure
		result.matches = nearest(candidates)
	}
	return result
}

// isDenied reports whether a later document speaks against a match: an edition in between
// dropped the section, or a sentence removes its subject and the match has another title.
func isDenied(best match, lost trail) bool {
	saidRemoved := len(lost.removals) > 0 && best.title < sameTitle
	return !best.announced && (lost.verdict == Dropped || saidRemoved)
}

func (t *tracer) hasMoved(a int, candidates []match, denied bool) bool {
	strength := candidates[0].strength()
	switch {
	case strength >= sure:
		return true
	case denied, t.restsOnTitle(a, candidates[0]):
		return false
	}
	return strength >= likely || strength >= possible && standsAlone(candidates)
}

func (t *tracer) leavesDoubt(best match, denied bool) bool {
	switch {
	case denied:
		return best.strength() >= strong
	case t.rewritten:
		return best.strength() >= glimpse
	}
	return best.strength() >= faint
}

// removalsBeside returns the removals that still matter for a section that moved: those that
// announce the move, and those of its very subject if it lives on only as a note that this is gone.
func removalsBeside(best match, removals []removal) []removal {
	return slices.DeleteFunc(slices.Clone(removals), func(r removal) bool {
		isNote := r.direct && best.kept < someKept
		return !best.announced && !isNote
	})
}

// standsAlone reports whether the best candidate has no better claimant and no close second.
func standsAlone(candidates []match) bool {
	best := candidates[0]
	claimed := best.rival > best.score+best.score/4 && best.kept < someKept
	isClose := func(m match) bool { return !m.overlaps(best) && m.strength() > best.strength()-best.strength()/8 }
	return !claimed && !slices.ContainsFunc(candidates, isClose)
}

// holders returns the best candidate, and the others over which the section was split.
func (t *tracer) holders(a int, candidates []match) []match {
	best := t.narrow(a, candidates[0])
	chosen := []match{best}
	for _, m := range candidates[1:] {
		if len(chosen) < mostHolders && !m.overlapsAny(chosen) && t.alsoHolds(a, m, best) {
			chosen = append(chosen, t.narrow(a, m))
		}
	}
	return chosen
}

// alsoHolds reports whether a candidate has a share of section a beside the best one.
func (t *tracer) alsoHolds(a int, m, best match) bool {
	old := t.old.headings[a]
	asGood := m.score >= best.score-best.score/5
	sibling := m.isSiblingOf(best)
	// The best one is no plain new edition of the section, so that much of it may be elsewhere.
	reworked := best.title < closeTitle && best.kept < muchKept
	succeedsSibling := sibling && best.title >= sameTitle && m.rival >= sure && m.kept < muchKept // with the same stock sentences
	switch {
	case succeedsSibling, m.genre() != old.genre:
		return false
	case reworked && asGood && m.score >= likely && m.similarity >= sameSubject: // merged into another's successor
		return true
	case m.strength() < possible:
		return false
	case m.kept >= someKept && best.kept < nearlyAllKept:
		return true
	case sibling && reworked:
		return asGood
	}
	namesake := m.title >= sameTitle && !old.general && (m.doc != best.doc || m.similarity >= sameField)
	return m.strength() >= likely && m.rival == 0 && (asGood || namesake)
}

// narrow returns the deepest subsection of a match that is about as good as the whole.
func (t *tracer) narrow(a int, m match) match {
	c := t.comparisonWith(m.doc)
	whole := *c.at(a, m.section)
	if whole.title >= sameTitle {
		return m
	}
	least := t.leastOfPart(a, whole, c.claimant[m.section])
	narrower := m
	for b := m.section + 1; b < m.doc.end[m.section]; b = m.doc.end[b] {
		part := *c.at(a, b)
		goodEnough := part.kept >= least.kept && part.similarity >= least.similarity && part.score >= least.score
		if goodEnough && (narrower.section == m.section || part.score > narrower.score) {
			narrower.section = b
			narrower.likeness = part
		}
	}
	if narrower.section == m.section {
		return m
	}
	narrower.score = m.score
	return t.narrow(a, narrower)
}

// leastOfPart returns what a subsection needs to stand for a whole match of section a. claimant is the old section most like that whole.
func (t *tracer) leastOfPart(a int, whole likeness, claimant int) likeness {
	score := whole.score / 4 * 3
	succeedsParent := whole.spread && claimant != a && t.old.holds(claimant, a) && whole.title < closeTitle
	switch {
	case succeedsParent: // so a is surely in one of its parts
		return likeness{score: score, kept: whole.kept / 4, similarity: whole.similarity / 4 * 3}
	case !t.old.isLeaf(a): // its subsections are likely to have their own counterparts
		return likeness{score: score, kept: whole.kept / 10 * 9, similarity: whole.similarity}
	}
	return likeness{score: score, kept: whole.kept / 10 * 7, similarity: whole.similarity / 20 * 17}
}

func nearest(candidates []match) (chosen []match) {
	least := candidates[0].strength() / 4 * 3
	for _, m := range candidates {
		if len(chosen) < mostNearest && m.strength() >= least && !m.overlapsAny(chosen) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}
