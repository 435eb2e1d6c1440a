package cite

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// maxGap bounds the words between a place and its work, such as the work's title.
const maxGap = 130

// An owner is what a place belongs to. Its zero value is a work that cannot be named.
type owner struct {
	docs []string
	// works are the mentions that the place's citation stands for.
	works []work
}

var thisDocument = owner{docs: []string{""}}

// bind gives each place its owner, and returns the citations of places and of the works left over.
func (s *scanner) bind() (matches []Match) {
	for _, w := range s.works {
		s.noteAcronym(w)
	}
	for i, p := range s.places {
		o := s.ownerOf(p)
		covered := s.cover(i, o.works)
		for k, key := range p.keys {
			if k == 0 {
				key.Start = covered.Start
			}
			if k == len(p.keys)-1 {
				key.End = covered.End
			}
			for _, doc := range o.docs {
				if doc != "" || s.HasSection(key.number) {
					matches = append(matches, Match{key.Range, doc, key.number})
				}
			}
		}
	}
	for i := 0; i < len(s.works); i++ {
		w := s.works[i]
		if w.bound {
			continue
		}
		if i+1 < len(s.works) && !s.works[i+1].bound && s.areOne(w, s.works[i+1]) && slices.Equal(w.docs, s.works[i+1].docs) {
			i++
			w.End, w.section = s.works[i].End, cmp.Or(w.section, s.works[i].section)
		}
		for _, doc := range w.docs {
			matches = append(matches, Match{w.Range, doc, w.section})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	return matches
}

// cover returns the range of place i, widened to its works unless another citation lies between.
func (s *scanner) cover(i int, works []work) document.Range {
	p := s.places[i]
	r := document.Range{Start: p.start(), End: p.keys[len(p.keys)-1].End}
	if len(works) == 0 {
		return r
	}
	first, last := works[0], works[len(works)-1]
	switch {
	case first.bound:
		return r
	case last.End <= r.Start:
		r.Start = first.Start
		if opened := strings.IndexAny(string(s.text[last.End:p.start()]), "(["); opened >= 0 && isOneOf(s.at(r.End), ")]") {
			r.End++
		}
	case s.works[s.workFrom(r.End)].Start == first.Start && (i+1 == len(s.places) || s.places[i+1].start() >= last.End):
		r.End = last.End
	default:
		return r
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
