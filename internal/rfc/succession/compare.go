package succession

import (
	"math"
	"slices"
)

// A likeness is the evidence that one section succeeds another. Each field is in thousandths.
type likeness struct {
	score      int16 // all the evidence together
	similarity int16 // of the vocabularies
	kept       int16 // how much of the old wording the new section has
	title      int16
	// spread means that the new section is alike through its subsections, more than its own text.
	spread bool
}

// similarityPercent rounds down, but for the last thousandth, which square roots may have cost a whole.
func (l likeness) similarityPercent() int { return int(l.similarity+1) / 10 }

// keptPercent is 100 only for the same text: a word that changed in a stock phrase weighs almost nothing.
func (l likeness) keptPercent() int { return min(int(l.kept+1)/10, max(l.similarityPercent(), 99)) }

// A comparison holds the likeness of each section of one document to each of a later one.
type comparison struct {
	old, new *profile
	cells    []likeness
	// claimant is, for each new section, the old one that is most like it.
	claimant []int
}

// The weights of the evidence, in percent.
const (
	similarityWeight = 40
	wordingWeight    = 30
	titleWeight      = 24
	contextWeight    = 15
)

const (
	sameTitle      = 990 // the likeness of titles with the same terms
	closeTitle     = 800
	sameTitleBonus = 70
)

// A comparer keeps its tables from one comparison to the next.
type comparer struct{ vocabulary, wording, title products }

func (w *comparer) compare(old, new *profile) *comparison {
	w.vocabulary.multiply(old.vocabulary, new.vocabulary)
	w.wording.multiply(old.wording, new.wording)
	w.title.multiply(old.title, new.title)
	c := &comparison{old, new, make([]likeness, len(old.Sections)*len(new.Sections)), make([]int, len(new.Sections))}
	for a := range old.Sections {
		for b := range new.Sections {
			if old.Sections[a].Role == new.Sections[b].Role {
				*c.at(a, b) = w.likeness(old, new, a, b)
			}
		}
	}
	c.addContext()
	for a := range old.Sections {
		for b, claimant := range c.claimant {
			if c.at(a, b).score > c.at(claimant, b).score {
				c.claimant[b] = a
			}
		}
	}
	return c
}

func (c *comparison) at(a, b int) *likeness { return &c.cells[a*len(c.new.Sections)+b] }

// keepsWordingOf reports whether any new section has more than a phrase of old section a.
func (c *comparison) keepsWordingOf(a int) bool {
	width := len(c.new.Sections)
	return slices.ContainsFunc(c.cells[a*width:(a+1)*width], func(l likeness) bool { return l.kept >= someKept })
}

func thousandths(x float64) int { return int(min(x, 1) * 1000) }

func (w *comparer) likeness(old, new *profile, a, b int) likeness {
	title := thousandths(float64(w.title.between(a, a+1, b, b+1)) * old.title.own[a] * new.title.own[b])
	if !old.Sections[a].Role.Substantive() {
		return likeness{score: int16(sure + title/4), title: int16(title)}
	}
	l := w.text(old.tree(a), new.tree(b))
	if title == 0 && l.score < faint/4 { // most pairs: no more work can make them a match
		return l
	}
	if !new.isLeaf(b) {
		own := w.text(old.tree(a), new.own(b))
		l.spread = own.score < l.score-l.score/8
		l.score = max(l.score, own.score)
		l.similarity = max(l.similarity, own.similarity)
	}
	if !old.isLeaf(a) && len(old.terms[a]) >= moreThanALeadIn {
		l.score = max(l.score, (l.score+5*w.text(old.own(a), new.own(b)).score)/6)
	}
	l.title = int16(title)
	bothAtTop := old.Sections[a].Depth == 1 && new.Sections[b].Depth == 1
	l.score += int16(titleScore(title, old.headings[a].general && !bothAtTop))
	// A list of changes or of registrations names many features, and succeeds the definition of none.
	switch new.headings[b].genre {
	case old.headings[a].genre:
	case history:
		l.score /= 2
	case registry:
		l.score -= l.score / 4
	}
	return l
}

// moreThanALeadIn is the number of terms from which a section's own text counts apart from its subsections.
const moreThanALeadIn = 40

// titleScore makes less of a vague title, such as "Overview" deep in an outline.
func titleScore(likeness int, vague bool) int {
	score := titleWeight * likeness * likeness / 1000 * likeness / 100_000
	if likeness >= sameTitle {
		score += sameTitleBonus
	}
	if vague {
		return score / 2
	}
	return score
}

// An extent is a section with or without its subsections, and the inverse lengths of its vectors.
type extent struct {
	first, end          int
	vocabulary, wording float64
}

func (p *profile) own(i int) extent { return extent{i, i + 1, p.vocabulary.own[i], p.wording.own[i]} }
func (p *profile) tree(i int) extent {
	return extent{i, p.end[i], p.vocabulary.tree[i], p.wording.tree[i]}
}

// text compares two texts. Wording counts mostly by how much of the old is kept,
// and a little by how much else the new has; even a small share of it is telling.
func (w *comparer) text(old, new extent) (l likeness) {
	similarity := thousandths(float64(w.vocabulary.between(old.first, old.end, new.first, new.end)) * old.vocabulary * new.vocabulary)
	score := similarityWeight * similarity
	if shared := float64(w.wording.between(old.first, old.end, new.first, new.end)) * old.wording; shared > 0 {
		kept, mutual := min(shared*old.wording, 1), min(shared*new.wording, 1)
		l.kept = int16(thousandths(kept))
		score += wordingWeight * thousandths(math.Sqrt(math.Sqrt(kept*mutual)))
	}
	l.similarity = int16(similarity)
	l.score = int16(score / 100)
	return l
}

// addContext raises the pairs whose parents or neighbours are alike.
func (c *comparison) addContext() {
	width := len(c.new.Sections)
	alone := make([]int16, len(c.cells))
	for i, cell := range c.cells {
		alone[i] = cell.score
	}
	score := func(a, b int) int {
		if a < 0 || b < 0 {
			return 0
		}
		return int(alone[a*width+b])
	}
	old, new := c.old, c.new
	for a := range old.Sections {
		for b := range width {
			if cell := c.at(a, b); cell.score >= faint/2 {
				parents := max(score(old.parent[a], new.parent[b]), score(old.parent[a], b)/2)
				before, after := score(old.previous[a], new.previous[b]), score(old.next[a], new.next[b])
				context := (parents + before + after + max(parents, before, after)) / 4
				cell.score += int16(contextWeight * context / 100)
			}
		}
	}
}
