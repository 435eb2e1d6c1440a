package succession

import (
	"slices"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A trail is what became of one section of an obsolete document.
type trail struct {
	verdict Verdict
	// matches are best first. If the verdict is Unsure, they are only the nearest.
	matches  []match
	lostIn   []string
	removals []removal
}

// A tracer follows the sections of one obsolete document.
type tracer struct {
	*family
	old *profile
	// The documents that obsolete it, and the current ones at the end of its chains.
	next, current []*profile
	offshoots     []*profile
	comparisons   map[*profile]*comparison
	names         [][][]term // by section: the distinctive names of its subject
	// blind means that a current document's text is missing, so that nothing can be called dropped.
	blind bool
	// rewritten means that the next documents kept next to none of the wording, so that finding none says little.
	rewritten bool
}

// trace returns the trail of each section of a document; nil unless it is obsolete and has a profile.
func (f *family) trace(doc string) ([]trail, error) {
	old := f.profiles[doc]
	if trails, ok := f.trails[doc]; ok || old == nil || f.isCurrent(doc) {
		return trails, nil
	}
	trails := slices.Repeat([]trail{{verdict: Unsure}}, len(old.Sections))
	f.trails[doc] = trails // so that a cycle of obsoletion ends
	next := f.replacements(doc)
	current := f.currentDocs(doc)
	for _, later := range next {
		if _, err := f.trace(later); err != nil {
			return nil, err
		}
	}
	t := tracer{family: f, old: old, next: f.profilesOf(next), current: f.profilesOf(current), comparisons: map[*profile]*comparison{}}
	t.names = f.namesOf(old)
	t.blind = len(t.current) < max(len(current), 1)
	t.rewritten = t.isRewritten()
	var missing []int
	worthLoading := false
	for a := range trails {
		trails[a] = t.follow(a)
		if t.seemsMissing(a, trails[a]) {
			missing = append(missing, a)
			worthLoading = worthLoading || !t.isBrief(a, trails[a])
		}
	}
	if offshoots := f.offshoots(doc); worthLoading && len(offshoots) > 0 {
		if err := f.adopt(offshoots); err != nil {
			return nil, err
		}
		t.offshoots = f.profilesOf(offshoots)
		for _, a := range missing {
			trails[a] = t.follow(a)
		}
	}
	t.reconcile(trails)
	return trails, nil
}

// namesOf leaves out the names that are common, or the subject of the whole document.
func (f *family) namesOf(p *profile) [][][]term {
	subject := appendTerms(nil, f.recordOf(p.ID).Title)
	names := make([][][]term, len(p.headings))
	for i, h := range p.headings {
		for _, name := range h.names {
			if f.words.isDistinctive(name) && timesNamed(subject, name) == 0 {
				names[i] = append(names[i], name)
			}
		}
	}
	return names
}

func (f *family) profilesOf(docs []string) (profiles []*profile) {
	for _, doc := range docs {
		if p := f.profiles[doc]; p != nil {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

func (t *tracer) comparisonWith(later *profile) *comparison {
	if t.comparisons[later] == nil {
		t.comparisons[later] = t.compare(t.old, later)
	}
	return t.comparisons[later]
}

// isRewritten reports whether under a tenth of the body's sections have left wording in the next documents.
func (t *tracer) isRewritten() bool {
	sections, kept := 0, 0
	for a, terms := range t.old.terms {
		if len(terms) < moreThanALeadIn || t.old.Sections[a].Role != document.RoleBody {
			continue
		}
		sections++
		if slices.ContainsFunc(t.next, func(p *profile) bool { return t.comparisonWith(p).keepsWordingOf(a) }) {
			kept++
		}
	}
	return 10*kept < sections
}

// isBrief reports whether a section says too little to be known again by one kind of evidence alone.
func (t *tracer) isBrief(a int, found trail) bool {
	return len(t.old.terms[a]) < moreThanALeadIn && len(found.removals) == 0
}

// seemsMissing reports whether a section is worth looking for among the offshoots.
func (t *tracer) seemsMissing(a int, found trail) bool {
	h := t.old.headings[a]
	wellFound := found.verdict == Moved && (found.matches[0].score >= sure || found.matches[0].kept >= someKept)
	return h.genre == ordinary && !h.general && !wellFound
}

// follow weighs what the current documents show of section a against where its next edition leads.
func (t *tracer) follow(a int) trail {
	candidates := t.candidates(a, t.current)
	lost := trail{lostIn: t.replacements(t.old.ID), removals: t.removals(a, t.next)}
	if slices.ContainsFunc(t.next, func(p *profile) bool { return !t.isCurrent(p.ID) }) {
		step := t.judge(a, t.candidates(a, t.next), lost)
		if step.verdict == Moved {
			candidates = t.addLeads(a, candidates, step.matches)
			lost = t.onward(step.matches[0])
		} else {
			lost = step
		}
		if len(lost.removals) == 0 && lost.verdict != Moved {
			lost.removals = t.removals(a, t.current)
		}
	}
	for _, m := range t.candidates(a, t.offshoots) {
		if slices.ContainsFunc(lost.removals, func(r removal) bool { return slices.Contains(r.cites, m.doc.ID) }) {
			m.announced = true
		}
		copied := m.kept >= muchKept || m.kept >= someKept && m.similarity >= sameMatter
		namesake := m.title >= closeTitle && m.similarity >= sameSubject && len(t.names[a]) > 0
		evident := copied && namesake || (copied || namesake) && !t.isBrief(a, lost)
		if m.announced || evident {
			candidates = append(candidates, m)
		}
	}
	result := t.judge(a, candidates, lost)
	if result.verdict == Dropped && t.blind {
		result.verdict = Unsure
	}
	if result.verdict != Moved && len(result.lostIn) == 0 {
		result.lostIn = t.currentDocs(t.old.ID)
	}
	return result
}

// onward returns the trail of a match. One in a current document leads to itself.
func (t *tracer) onward(m match) trail {
	if t.isCurrent(m.doc.ID) {
		return trail{verdict: Moved, matches: []match{m}}
	}
	return t.trails[m.doc.ID][m.section]
}

// addLeads raises the candidates to which the next editions of a section moved in their turn.
func (t *tracer) addLeads(a int, candidates, editions []match) []match {
	for i, edition := range editions {
		onward := t.onward(edition)
		if onward.verdict != Moved || t.isCurrent(edition.doc.ID) {
			continue
		}
		for j, end := range onward.matches {
			c := t.comparisonWith(end.doc)
			lead := c.match(a, end.section)
			strength := min(edition.strength(), end.strength()) // of the weaker link
			if isMainLine := i == 0 && j == 0; isMainLine {
				lead.rival = 0
			} else {
				strength -= strength / 4
			}
			lead.score = max(lead.score, (lead.score+strength)/2) + strength/8
			lead.via = append([]ref.Ref{edition.ref()}, end.via...)
			lead.announced = end.announced
			if k := slices.IndexFunc(candidates, lead.sameSection); k < 0 {
				candidates = append(candidates, lead)
			} else if lead.score > candidates[k].score {
				candidates[k] = lead
			}
		}
	}
	return candidates
}

func (t *tracer) removals(a int, later []*profile) (removals []removal) {
	for _, p := range later {
		if r, ok := p.removalOf(t.names[a], t.old.reading); ok && len(removals) < 2 {
			removals = append(removals, r)
		}
	}
	return removals
}

// reconcile makes sections and their subsections agree. What is still dropped in between gets a second look.
func (t *tracer) reconcile(trails []trail) {
	for a := range trails {
		if parent := t.old.parent[a]; parent >= 0 && trails[parent].verdict == Dropped {
			trails[a] = withinDropped(trails[a], trails[parent])
		}
	}
	t.lookAgain(trails)
	for a, part := range slices.Backward(trails) {
		if parent := t.old.parent[a]; parent >= 0 && part.verdict == Moved {
			t.addPart(&trails[parent], parent, part.matches[0])
		}
	}
}

// withinDropped lets a subsection share the fate of a dropped section, unless its own words live on.
// If no sentence says that the section was dropped, a likeness of the subsection leaves a doubt.
func withinDropped(part, whole trail) trail {
	switch {
	case part.verdict == Moved && (part.matches[0].kept >= someKept || part.matches[0].strength() >= sure):
		return part
	case part.verdict != Dropped && len(whole.removals) == 0:
		part.verdict = Unsure
		part.lostIn = whole.lostIn
		return part
	}
	part.verdict = Dropped
	part.matches = nil
	part.lostIn = whole.lostIn
	if len(part.removals) == 0 {
		part.removals = whole.removals
	}
	return part
}

// addPart adds to a section's matches that of a subsection, if it lies elsewhere.
func (t *tracer) addPart(whole *trail, a int, part match) {
	if whole.verdict == Dropped {
		whole.verdict = Unsure
	}
	if len(whole.matches) < maxSuccessors && !part.overlapsAny(whole.matches) {
		m := t.comparisonWith(part.doc).match(a, part.section)
		m.via = part.via
		whole.matches = append(whole.matches, m)
	}
}
