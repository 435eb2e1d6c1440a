package succession

import (
	"slices"

	"rfcpipe/internal/rfc/ref"
)

// Scores, in thousandths.
const (
	sure     = 480 // a match, whatever else is known
	likely   = 310 // a match, unless a later document denies it
	possible = 250 // a match, if besides nothing else comes near
	faint    = 205 // below this, no more than any two sections on one protocol have in common
	glimpse  = 130 // but where all was rewritten, enough not to call a section dropped
)

// Shares of the wording, in thousandths.
const (
	someKept = 120 // more than a shared phrase
	muchKept = 300 // a copy, edited
)

// Similarities, in thousandths.
const (
	sameField   = 300 // below this, two texts may have no more in common than a title
	sameSubject = 400
	sameMatter  = 700 // they say much the same
)

const maxSuccessors = 8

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
	// A section around a is a rival too, if b is large and like a only as the surroundings of a are.
	vague := c.old.isLeaf(a) && !c.new.isLeaf(b) && m.kept < someKept && m.title < closeTitle
	if claimant := c.claimant[b]; !c.old.nested(a, claimant) || claimant != a && vague {
		m.rival = c.at(claimant, b).score
	}
	return m
}

func (m match) ref() ref.Ref { return m.doc.SectionRef(m.section) }

func (m match) sameSection(o match) bool { return m.doc == o.doc && m.section == o.section }

func (m match) overlaps(o match) bool { return m.doc == o.doc && m.doc.nested(m.section, o.section) }

func (m match) overlapsAny(others []match) bool { return slices.ContainsFunc(others, m.overlaps) }

// standing is the score, less what a better claim on the same section takes away.
// Two sections can merge, but then wording of both is kept.
func (m match) standing() int16 {
	lead := max(m.rival-m.score, 0)
	switch {
	case m.kept >= 2*muchKept && m.score >= faint:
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
	const stray = 20 // thousandths of the wording
	return t.old.isLeaf(a) && !m.doc.isLeaf(m.section) && m.kept < stray && m.similarity < sameField && m.title < sameTitle
}

// candidates returns the sections of each document that are most like section a.
func (t *tracer) candidates(a int, docs []*profile) (candidates []match) {
	for _, doc := range docs {
		c := t.comparisonWith(doc)
		for _, b := range c.best(a) {
			m := c.match(a, b)
			if m.score < sure && m.title < sameTitle && doc.headings[b].genre == ordinary {
				m.score += namingBonus(timesNamed(doc.terms[b], t.names[a]...) + titleRepeats*timesNamed(doc.headings[b].terms, t.old.headings[a].names...))
			}
			candidates = append(candidates, m)
		}
	}
	return candidates
}

// namingBonus rewards a text that keeps naming the old section's subject. Once may be a mention.
func namingBonus(times int) int16 { return int16(25 * min(max(times-1, 0), 3)) }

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
			best = slices.Insert(best, i, b)[:min(len(best)+1, few)]
		}
	}
	return best
}

// judge gives the verdict on section a. lost is what is known in case it has not moved.
func (t *tracer) judge(a int, candidates []match, lost trail) trail {
	result := trail{verdict: Dropped, lostIn: lost.lostIn, removals: lost.removals}
	if t.old.Sections[a].Role.Substantive() && t.old.wording.tree[a] == 0 && len(t.old.terms[a]) == 0 {
		result.verdict = Unsure // a bare heading
	}
	if len(candidates) == 0 {
		return result
	}
	slices.SortStableFunc(candidates, func(x, y match) int { return int(y.standing() - x.standing()) })
	best, standing := candidates[0], candidates[0].standing()
	denied := !best.announced && (lost.verdict == Dropped || len(lost.removals) > 0 && best.title < sameTitle)
	switch {
	case standing >= sure, !denied && !t.restsOnTitle(a, best) && (standing >= likely || standing >= possible && standsAlone(candidates)):
		result.verdict, result.matches, result.lostIn = Moved, t.holders(a, candidates), nil
		// A section can live on as a note that its subject is gone.
		result.removals = slices.DeleteFunc(slices.Clone(lost.removals), func(r removal) bool { return !best.announced && (best.kept >= someKept || !r.direct) })
	case denied && standing >= (likely+sure)/2, !denied && (standing >= faint || t.rewritten && standing >= glimpse):
		result.verdict, result.matches = Unsure, nearest(candidates)
	}
	return result
}

// standsAlone reports whether the best candidate has no better claimant and no close second.
func standsAlone(candidates []match) bool {
	best := candidates[0]
	return (best.rival <= best.score+best.score/4 || best.kept >= someKept) && !slices.ContainsFunc(candidates, func(m match) bool {
		return !m.overlaps(best) && m.standing() > best.standing()-best.standing()/8
	})
}

// holders returns the best candidate, and the others over which the section was split.
func (t *tracer) holders(a int, candidates []match) []match {
	best := t.narrow(a, candidates[0])
	chosen := []match{best}
	for _, m := range candidates[1:] {
		if len(chosen) < maxSuccessors/2 && !m.overlapsAny(chosen) && t.alsoHolds(a, m, best) {
			chosen = append(chosen, t.narrow(a, m))
		}
	}
	return chosen
}

// alsoHolds reports whether a candidate has a share of section a beside the best one.
func (t *tracer) alsoHolds(a int, m, best match) bool {
	const nearlyAll = 750
	old, asGood := t.old.headings[a], m.score >= best.score-best.score/5
	sibling := m.doc == best.doc && m.doc.parent[m.section] == m.doc.parent[best.section]
	switch {
	case sibling && best.title >= sameTitle && m.rival >= sure && m.kept < muchKept: // it succeeds a sibling with the same stock sentences
		return false
	case m.standing() < possible || m.doc.headings[m.section].genre != old.genre:
		return false
	case m.kept >= someKept && best.kept < nearlyAll:
		return true
	case sibling && best.title < closeTitle && best.kept < muchKept:
		return asGood
	}
	return m.standing() >= likely && m.rival == 0 && (asGood || m.title >= sameTitle && !old.general && (m.doc != best.doc || m.similarity >= sameField))
}

// narrow returns the deepest subsection of a match that is about as good as the whole.
func (t *tracer) narrow(a int, m match) match {
	c := t.comparisonWith(m.doc)
	whole := *c.at(a, m.section)
	kept, similarity := whole.kept/10*7, whole.similarity/20*17
	switch claimant := c.claimant[m.section]; {
	case whole.spread && claimant != a && t.old.holds(claimant, a) && whole.title < closeTitle: // the whole succeeds a section around a
		kept, similarity = whole.kept/4, whole.similarity/4*3
	case !t.old.isLeaf(a): // its subsections are likely to have their own counterparts
		kept, similarity = whole.kept/10*9, whole.similarity
	}
	var best *likeness
	narrower := m
	for b := m.section + 1; b < m.doc.end[m.section] && whole.title < sameTitle; b = m.doc.end[b] {
		part := c.at(a, b)
		if part.kept >= kept && part.similarity >= similarity && part.score >= whole.score/4*3 && (best == nil || part.score > best.score) {
			best, narrower.section, narrower.likeness = part, b, *part
		}
	}
	if best == nil {
		return m
	}
	narrower.score = m.score
	return t.narrow(a, narrower)
}

func nearest(candidates []match) (chosen []match) {
	for _, m := range candidates {
		if len(chosen) < 3 && m.standing() >= candidates[0].standing()/4*3 && !m.overlapsAny(chosen) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}
