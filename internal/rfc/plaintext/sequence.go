package plaintext

import (
	"math"
	"slices"
)

// What a step from one heading's number to the next adds to a sequence's score.
const (
	stepDue     = 3  // the first subsection, or the next number at some level
	stepOrphan  = 0  // a first subsection whose parent has no heading
	stepSkip    = -2 // one number left out
	stepSkipTwo = -3
	stepRepeat  = -4 // a number used again
	stepJump    = -6 // any later number
	startFirst  = -2 // a sequence that starts at 1, A or I
	startOther  = -7
)

// A link is the best sequence that ends at some candidate.
type link struct {
	score int
	last  int // index of that candidate, or none
}

// none stands for the last candidate of the empty sequence.
const none = -1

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
	s := sequencer{
		candidates: candidates,
		at:         make(map[path]link, len(candidates)),
		under:      make(map[path]link, len(candidates)),
		best:       link{0, none},
	}
	previous := make([]int, len(candidates))
	scores := make([]int, len(candidates))
	recorded := 0
	for i := range candidates {
		for ; candidates[recorded].row < candidates[i].row; recorded++ { // a row is never its own predecessor
			s.record(link{scores[recorded], recorded})
		}
		from := s.extend(&candidates[i])
		previous[i] = from.last
		scores[i] = from.score + candidates[i].score
	}
	for ; recorded < len(candidates); recorded++ {
		s.record(link{scores[recorded], recorded})
	}
	sequence := make([]heading, 0, len(candidates))
	for i := s.best.last; i != none; i = previous[i] {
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
	best := link{startOther, none}
	// "X.25" and "F1" are names, unless the letters before them were used.
	nameLike := h.series != decimal && !h.word && !h.listed
	if nameLike {
		best.score = math.MinInt32
	}
	try := func(l link, step int) {
		if l.score+step > best.score {
			best = link{l.score + step, l.last}
		}
	}
	tryAfter := func(links map[path]link, p path, step int) {
		if l, ok := links[p]; ok {
			try(l, step)
		}
	}
	var last *heading // of the best sequence so far
	if s.best.last != none {
		last = &s.candidates[s.best.last]
	}
	if last != nil && last.before(h.path) {
		sameSection := last.series == h.series && last.parts[0] == h.parts[0]
		mayJump := !nameLike && (last.series != roman || h.word)
		if sameSection || mayJump {
			try(s.best, stepJump)
		}
	}
	tryAfter(s.under, h.path, stepRepeat)

	// h may follow an earlier sibling. If it is a first or second child it may also follow
	// its parent, or else what the parent would have followed, and so on up.
	p := h.path
	step := stepDue
	for {
		loss := step - stepDue // for the headings that are missing between p and h
		tryAfter(s.under, p.plus(-1), step)
		tryAfter(s.under, p.plus(-2), loss+stepSkip)
		tryAfter(s.under, p.plus(-3), loss+stepSkipTwo)
		if p.final() > 2 {
			return best
		}
		if p.final() == 2 { // the first child is left out
			step = loss + stepSkip
		}
		if p.depth == 1 {
			break
		}
		p = p.parent()
		tryAfter(s.at, p, step)
		step = min(step-stepDue, stepOrphan)
	}

	// At the top, h may start the sequence, or its appendices.
	try(link{0, none}, startFirst+step-stepDue)
	if last != nil && opensAppendices(last, h) {
		try(s.best, step-1)
	}
	return best
}

// opensAppendices reports whether h may start a series of appendices after heading last.
func opensAppendices(last, h *heading) bool {
	bodyIsLettered := !last.annex && last.series == lettered && last.depth == 1 && last.parts[0] > 1
	if h.annex && bodyIsLettered {
		return true
	}
	if h.series < lettered || last.series >= lettered {
		return false
	}
	mayBeItem := h.runIn() && h.depth == 1
	return h.word || last.series == decimal && !mayBeItem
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
