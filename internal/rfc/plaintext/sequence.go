package plaintext

import (
	"math"
	"slices"
)

// What a step from one heading's number to the next adds to a sequence's score.
const (
	stepDue    = 3  // the first subsection, or the next number at some level
	stepOrphan = 0  // a first subsection whose parent has no heading
	stepSkip   = -2 // one or two numbers left out, or one used again
	stepJump   = -6 // any later number
	startFirst = -2 // a sequence that starts at 1, A or I
	startOther = -7
)

// A link is the best sequence that ends at some candidate.
type link struct {
	score int
	last  int // index of that candidate, or -1 for the empty sequence
}

// A sequencer holds the best sequences found so far, by the number they end in.
type sequencer struct {
	candidates []heading
	at         map[path]link // ending in this number
	under      map[path]link // ending in this number or one of its subsections
	best       link
}

// bestSequence returns the candidates that score most together: their own scores
// and those of the steps between their numbers. Each candidate looks up a fixed
// count of predecessors, so the time is linear.
func bestSequence(candidates []heading) []heading {
	if len(candidates) == 0 {
		return nil
	}
	s := sequencer{candidates, make(map[path]link, len(candidates)), make(map[path]link, len(candidates)), link{0, -1}}
	previous, scores := make([]int, len(candidates)), make([]int, len(candidates))
	recorded := 0
	for i := range candidates {
		for ; candidates[recorded].row < candidates[i].row; recorded++ { // a row is never its own predecessor
			s.record(link{scores[recorded], recorded})
		}
		from := s.extend(&candidates[i])
		previous[i], scores[i] = from.last, from.score+candidates[i].score
	}
	for ; recorded < len(candidates); recorded++ {
		s.record(link{scores[recorded], recorded})
	}
	sequence := make([]heading, 0, len(candidates))
	for i := s.best.last; i >= 0; i = previous[i] {
		sequence = append(sequence, candidates[i])
	}
	slices.Reverse(sequence)
	return sequence
}

func (s *sequencer) record(l link) {
	keep := func(links map[path]link, p path) {
		if old, ok := links[p]; !ok || l.score >= old.score {
			links[p] = l
		}
	}
	p := s.candidates[l.last].path
	keep(s.at, p)
	for ; p.depth > 0; p = p.parent() {
		keep(s.under, p)
	}
	if l.score > s.best.score {
		s.best = l
	}
}

// extend returns the best sequence for h to follow, with the step to h counted.
func (s *sequencer) extend(h *heading) link {
	best := link{startOther, -1}
	// "X.25" and "F1" are names, unless the letters before them were used.
	nameLike := h.series != decimal && !h.word && !h.listed
	if nameLike {
		best.score = math.MinInt32
	}
	try := func(l link, ok bool, step int) {
		if ok && l.score+step > best.score {
			best = link{l.score + step, l.last}
		}
	}
	from := func(links map[path]link, p path, step int) {
		l, ok := links[p]
		try(l, ok, step)
	}
	if s.best.last >= 0 {
		last := &s.candidates[s.best.last]
		sameSection := last.series == h.series && last.parts[0] == h.parts[0]
		try(s.best, last.before(h.path) && (sameSection || !nameLike && (last.series != roman || h.word)), stepJump)
	}
	from(s.under, h.path, stepSkip-2)
	for p, step := h.path, stepDue; ; p, step = p.parent(), min(step-stepDue, stepOrphan) {
		from(s.under, p.plus(-1), step)
		from(s.under, p.plus(-2), step-stepDue+stepSkip)
		from(s.under, p.plus(-3), step-stepDue+stepSkip-1)
		if p.final() > 2 {
			break
		}
		if p.final() == 2 {
			step += stepSkip - stepDue
		}
		if p.depth == 1 {
			try(link{0, -1}, true, startFirst+step-stepDue)
			try(s.best, s.best.last >= 0 && opensAppendices(&s.candidates[s.best.last], h), step-1)
			break
		}
		from(s.at, p.parent(), step)
	}
	return best
}

// opensAppendices reports whether h may start a series of appendices after heading last.
func opensAppendices(last, h *heading) bool {
	if h.annex && !last.annex && last.series == lettered && last.depth == 1 && last.parts[0] > 1 { // the body itself is lettered
		return true
	}
	return h.series >= lettered && last.series < lettered && (h.word || last.series == decimal && (!h.runIn() || h.depth > 1))
}

// follows reports whether p is a number that is due after previous.
func (p path) follows(previous path) bool {
	if p.final() <= 1 && (p.depth == 1 || p.parent() == previous) {
		return true
	}
	for previous.depth > p.depth {
		previous = previous.parent()
	}
	return previous.depth == p.depth && previous.plus(1) == p
}
