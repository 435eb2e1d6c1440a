package succession

import (
	"slices"

	"rfcpipe/internal/rfc/document"
)

// This file takes a second look at the sections whose words were not found again. Scores
// of whole sections miss one that was reworded, or merged into a longer one. So each
// piece of the current documents is asked which old section it is most like.

// doubtful is the trace from which an absence is not clear. Its parts were weighed on labelled cases: see docs/currency.md.
const doubtful = 153

// lookAgain keeps the verdict Dropped only where a statement or a clear absence bears it out.
func (t *tracer) lookAgain(trails []trail) {
	var unproven []int
	for a, found := range trails {
		if found.verdict == Dropped && len(found.removals) == 0 && t.old.isSpecifying(a) {
			unproven = append(unproven, a)
		}
	}
	if len(unproven) == 0 || len(t.current) == 0 {
		return
	}
	echoes := t.echoes()
	clarity := t.clarity(trails)
	for _, a := range unproven {
		nearest := t.nearestBySubject(a)
		if len(nearest) > 0 && t.traceOf(a, nearest[0], echoes)-clarity >= doubtful {
			trails[a].verdict = Unsure
			trails[a].matches = nearest
		}
	}
}

// traceOf adds up the signs that a section lives on: a section with a like vocabulary,
// a piece that prefers it to all other old sections, and scraps of its wording.
func (t *tracer) traceOf(a int, nearest match, e echoes) int {
	const (
		mostScraps = 200
		lostName   = 40 // a word of its title is used no more
	)
	scraps := 0
	for _, m := range t.candidates(a, t.current) {
		scraps = max(scraps, int(m.kept))
	}
	trace := int(nearest.similarity)*3/4 + e.votes[a] + min(scraps, mostScraps)
	if slices.ContainsFunc(t.old.headings[a].terms, e.isLost) {
		trace -= lostName
	}
	return trace
}

// clarity says how much it means that a section of this document is not found again.
func (t *tracer) clarity(trails []trail) int {
	const (
		shrunk = 150 // the successors are under half its size: much must have gone
		vast   = 100 // they are over five times its size: something there resembles anything
	)
	// Where the other sections were copied, this one would have been too.
	clarity := min(usualKept(t.old, trails), mostKept) / 2
	later := 0
	for _, doc := range t.current {
		later += doc.size()
	}
	switch {
	case 2*later < t.old.size():
		clarity += shrunk
	case later > 5*t.old.size():
		clarity += vast
	}
	return clarity
}

func (r *reading) size() (terms int) {
	for _, own := range r.terms {
		terms += len(own)
	}
	return terms
}

// isSpecifying reports whether a section has text of its own that a later edition could carry on.
func (r *reading) isSpecifying(section int) bool {
	return r.Sections[section].Role == document.RoleBody && r.headings[section].genre != history && len(r.terms[section]) > 0
}

// usualKept returns how much of their wording, in thousandths, the moved sections of a document kept on average.
func usualKept(old *profile, trails []trail) int {
	sum, count := 0, 0
	for a, found := range trails {
		if found.verdict == Moved && old.Sections[a].Role == document.RoleBody {
			sum += int(found.matches[0].kept)
			count++
		}
	}
	return sum / max(count, 1)
}

// bodyPieces cuts the specifying sections into pieces of about even size. A reading has no paragraphs to cut at.
func (r *reading) bodyPieces() (pieces []piece) {
	for section, terms := range r.terms {
		if !r.isSpecifying(section) {
			continue
		}
		count := max((len(terms)+pieceTerms/2)/pieceTerms, 1)
		for i := range count {
			part := terms[i*len(terms)/count : (i+1)*len(terms)/count]
			pieces = append(pieces, piece{section: section, terms: [][]term{part}})
		}
	}
	return pieces
}

func (r *reading) indexBody() *subjectIndex { return newSubjectIndex(r.bodyPieces(), r.headings) }

// Echoes are what the current documents have of an old one's subjects.
type echoes struct {
	votes     []int // by old section: the best that any piece gives it
	index     *subjectIndex
	survivors []bool // by entry of index: a current document has it too
}

func (e echoes) isLost(t term) bool {
	entry, found := e.index.find(t.feature())
	return found && !e.survivors[entry]
}

func (t *tracer) echoes() echoes {
	e := echoes{votes: make([]int, len(t.old.Sections)), index: t.old.indexBody()}
	e.survivors = make([]bool, len(e.index.entries))
	for _, doc := range t.current {
		for _, p := range e.index.compare(doc.bodyPieces(), doc.headings, e.survivors) {
			// To register a thing, or to say that it is gone, is not to carry it on.
			if doc.headings[p.section].genre != ordinary || slices.ContainsFunc(p.terms[0], removalTerms.has) {
				continue
			}
			for _, r := range p.nearest {
				e.votes[r.section] = max(e.votes[r.section], p.voteFor(r))
			}
		}
	}
	return e
}

// nearestBySubject returns the few current sections with a piece most like section a, the nearest first.
func (t *tracer) nearestBySubject(a int) (nearest []match) {
	type candidate struct {
		doc *profile
		resemblance
	}
	var all []candidate
	whole := []piece{{section: a, terms: t.old.terms[a : a+1]}}
	for _, doc := range t.current {
		if doc.subjects == nil {
			doc.subjects = doc.indexBody()
		}
		for _, r := range doc.subjects.compare(whole, t.old.headings, nil)[0].nearest {
			all = append(all, candidate{doc, r})
		}
	}
	slices.SortStableFunc(all, func(x, y candidate) int { return y.cosine - x.cosine })
	for _, c := range all[:min(len(all), mostNearest)] {
		if c.cosine >= all[0].cosine/4*3 {
			nearest = append(nearest, t.comparisonWith(c.doc).match(a, c.section))
		}
	}
	return nearest
}
