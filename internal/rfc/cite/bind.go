package cite

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// maxGap bounds the words between a list of sections and its work, such as the work's title.
const maxGap = 130

// An owner is what a list of sections belongs to. Its zero value is a work that cannot be named.
type owner struct {
	docs []string
	// works are the mentions that the list's citation stands for.
	works   []work
	guessed bool // see Match.Guessed
}

var thisDocument = owner{docs: []string{""}}

// bind gives each list its owner, and returns the citations of sections and of the works left over.
func (s *scanner) bind() (matches []Match) {
	for _, w := range s.works {
		s.noteAcronym(w)
	}
	for i := range s.lists {
		matches = s.appendSections(matches, i)
	}
	matches = s.appendUnbound(matches)
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	return matches
}

// appendSections appends the citations of list i.
func (s *scanner) appendSections(matches []Match, i int) []Match {
	l := s.lists[i]
	o := s.ownerOf(l)
	covered := s.cover(i, o.works)
	for k, key := range l.keys {
		if k == 0 {
			key.Start = covered.Start
		}
		if k == len(l.keys)-1 {
			key.End = covered.End
		}
		for _, doc := range o.docs {
			if doc != "" || s.HasSection(key.number) {
				matches = append(matches, Match{Range: key.Range, Doc: doc, Section: key.number, Guessed: o.guessed})
			}
		}
	}
	return matches
}

// appendUnbound appends the works that no list stands for. Two names in a row for one work are one citation.
func (s *scanner) appendUnbound(matches []Match) []Match {
	for i := 0; i < len(s.works); i++ {
		w := s.works[i]
		if w.bound {
			continue
		}
		if i+1 < len(s.works) && s.repeats(w, s.works[i+1]) {
			i++
			w.End = s.works[i].End
			w.section = cmp.Or(w.section, s.works[i].section)
		}
		for _, doc := range w.docs {
			matches = append(matches, Match{Range: w.Range, Doc: doc, Section: w.section})
		}
	}
	return matches
}

func (s *scanner) repeats(w, next work) bool {
	return !next.bound && s.areOne(w, next) && slices.Equal(w.docs, next.docs)
}

// cover returns the range of list i, widened to its works unless another citation lies between.
func (s *scanner) cover(i int, works []work) document.Range {
	l := s.lists[i]
	r := document.Range{Start: l.start(), End: l.numberEnd()}
	if len(works) == 0 || works[0].bound {
		return r
	}
	first, last := works[0], works[len(works)-1]
	if last.End <= r.Start {
		r.Start = first.Start
		opensBracket := strings.ContainsAny(s.slice(last.End, l.start()), "([")
		if opensBracket && isOneOf(s.at(r.End), ")]") {
			r.End++
		}
	} else {
		workBetween := s.works[s.workFrom(r.End)].Start != first.Start
		listBetween := i+1 < len(s.lists) && s.lists[i+1].start() < last.End
		if workBetween || listBetween {
			return r
		}
		r.End = last.End
	}
	for k := range works {
		works[k].bound = true
	}
	return r
}

// workFrom returns the index of the first work that starts at or after offset.
func (s *scanner) workFrom(offset int) int {
	return sort.Search(len(s.works), func(i int) bool { return s.works[i].Start >= offset })
}
