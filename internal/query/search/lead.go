package search

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// leadBonus puts a candidate before all that words alone can lift.
const leadBonus = 100

// lead puts first the best candidate of each ref that the query names, and sorts them all again.
func (s *search) lead(ctx context.Context, ranked []*candidate) error {
	for _, sh := range s.shards {
		for _, n := range sh.named {
			if n.bonus == 0 {
				continue
			}
			if err := s.leadWith(ctx, n, ranked); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(ranked, byScore)
	return nil
}

// leadWith lifts the best candidate of a naming. If that is obsolete, today's text goes before it.
func (s *search) leadWith(ctx context.Context, n naming, ranked []*candidate) error {
	named := firstOf(ranked, contenders, n.holds)
	if len(named) == 0 {
		return nil
	}
	old := named[0]
	var today *candidate
	if s.asksSomething() && len(s.In) == 0 {
		var err error
		old, today, err = s.pairWithToday(ctx, named, firstOf(ranked, heirContenders, n.holdsToday))
		if err != nil {
			return err
		}
	}
	old.lift(n.bonus)
	if today == nil {
		return nil
	}
	today.lift(n.bonus)
	today.score = max(today.score, old.score+1)
	for _, c := range ranked { // the rest of the old text would only repeat today's
		if c.sameDocument(old) && !c.leads && !s.IncludeObsolete {
			c.hidden = true
		}
	}
	from, err := old.ref(ctx, s.Documents)
	if err != nil {
		return err
	}
	to, err := today.ref(ctx, s.Documents)
	s.result.Replaced = append(s.result.Replaced, Replacement{Named: from, Today: to})
	return err
}

func (c *candidate) lift(bonus float32) {
	if !c.leads || bonus > leadBonus { // what is named twice is lifted once
		c.score += bonus
	}
	c.leads = true
}

// asksSomething tells a question about an RFC from its bare name, as in "what is RFC 2543?".
func (s *search) asksSomething() bool { return slices.ContainsFunc(scan(s.query.text), word.isContent) }

// isSettledByName reports whether a leading hit was named outright, so that no words had to find it.
func (s *search) isSettledByName(hit *candidate) bool {
	if !s.asksSomething() || s.Documents {
		return true
	}
	isNumber := strings.Trim(s.Query, "0123456789 ") == ""
	for _, sh := range s.shards {
		for _, n := range sh.named {
			isLead := n.bonus > leadBonus
			if n.holds(hit) && (!n.whole || isLead || isNumber) {
				return true
			}
		}
	}
	return false
}

func (n naming) holdsToday(c *candidate) bool {
	return slices.ContainsFunc(n.today, func(at location) bool { return at.holds(c) })
}

// firstOf returns the first few candidates that pass a test.
func firstOf(ranked []*candidate, most int, passes func(*candidate) bool) (first []*candidate) {
	for _, c := range ranked {
		if len(first) < most && passes(c) {
			first = append(first, c)
		}
	}
	return first
}

const (
	// How many sections of an obsolete RFC, and of its heirs, are tried as pairs.
	contenders     = 3
	heirContenders = 12
	// successorBonus is added to a pair in which the old section became the new: two texts then agree on the answer.
	successorBonus = 3
	// leastCoverage is the least that today's text must cover of the query, beside the old text.
	leastCoverage = 0.4
)

// pairWithToday returns the old and the current section that best answer together. There is no current
// one if today's text is silent on the matter, or says less of it than an old section that was dropped.
func (s *search) pairWithToday(ctx context.Context, named, heirs []*candidate) (old, today *candidate, err error) {
	old = named[0]
	if len(heirs) == 0 {
		return old, nil, nil
	}
	today = heirs[0]
	heirRefs := make([]ref.Ref, len(heirs))
	for i, heir := range heirs {
		heirRefs[i], err = heir.ref(ctx, false)
		if err != nil {
			return nil, nil, err
		}
	}
	best := old.score + today.score
	dropped := false
	for i, c := range named {
		gist, err := s.gistOf(ctx, c)
		if err != nil {
			return nil, nil, err
		}
		if i == 0 {
			dropped = gist.Verdict == succession.Dropped
		}
		for j, heir := range heirs {
			score := c.score + heir.score + successorBonus
			if score > best && slices.ContainsFunc(gist.Successors, func(r ref.Ref) bool { return isWithin(heirRefs[j], r) }) {
				old, today = c, heir
				best = score
			}
		}
	}
	oldCovers, todayCovers := named[0].signals[coverage], today.signals[coverage]
	isSilent := todayCovers < leastCoverage*oldCovers
	if isSilent || dropped && todayCovers < oldCovers {
		return named[0], nil, nil
	}
	return old, today, nil
}

// isWithin reports whether a section is another, or one of its subsections.
func isWithin(section, outer ref.Ref) bool {
	return section.Doc == outer.Doc && strings.HasPrefix(section.Section+".", outer.Section+".")
}

func (s *search) gistOf(ctx context.Context, c *candidate) (succession.Gist, error) {
	section, err := c.ref(ctx, false)
	if err != nil {
		return succession.Gist{}, err
	}
	return standing.GistOf(ctx, s.view, section)
}

// leadWithOverviews opens a document at its start if the query only says what
// it is called: "TLS 1.3" is all over its RFC, and no section is the answer.
// The document keeps its rank among the candidates, which are in order.
func leadWithOverviews(ranked []*candidate) {
	const justBehind = 0.01
	for i, best := range ranked {
		if !best.vague || slices.ContainsFunc(ranked[:i], best.sameDocument) {
			continue
		}
		first := best.firstSubstantive(best.doc)
		j := slices.IndexFunc(ranked, func(c *candidate) bool { return best.sameDocument(c) && c.section == first })
		if j >= 0 {
			score := best.score
			best.score = score - justBehind
			ranked[j].score = score
		}
	}
}
