package changes

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A neighbourhood is the body sentences outside a passage.
type neighbourhood struct {
	sentences []sentence
	sections  map[ref.Ref]*outsideSection
}

// An outsideSection is the part of a neighbourhood under one heading.
type outsideSection struct {
	title     string
	sentences []sentence
	features  []uint64 // of all its sentences; nil until asked for
}

// around returns the sentences of the passage's document outside it, and those of other documents.
func (p Passage) around(ctx context.Context, others []*document.Document) neighbourhood {
	n := neighbourhood{sections: map[ref.Ref]*outsideSection{}}
	for _, d := range append([]*document.Document{p.Document}, others...) {
		for i, s := range d.Sections {
			isInside := d == p.Document && d.Own(i).Overlaps(p.Span)
			if s.Role != document.RoleBody || isInside || ctx.Err() != nil {
				continue
			}
			own := sentencesOf(d, d.Own(i))
			n.sentences = append(n.sentences, own...)
			n.sections[d.SectionRef(i)] = &outsideSection{title: s.Title, sentences: own}
		}
	}
	return n
}

func (s *outsideSection) allFeatures() []uint64 {
	if s.features == nil {
		for _, each := range s.sentences {
			s.features = append(s.features, each.features()...)
		}
		slices.Sort(s.features)
		s.features = slices.Compact(s.features)
	}
	return s.features
}

// isEditionOf reports whether two sections are one, in an earlier and a later document.
func (s *outsideSection) isEditionOf(other *outsideSection) bool {
	const alikeSections = 45 // percent; lower than for sentences, as sections grow and shrink more
	return strings.EqualFold(s.title, other.title) || likenessOf(s.allFeatures(), other.allFeatures()) >= alikeSections
}

// hasTwin reports whether a sentence of the other document stands here too: in an edition
// of its section, and about as alike as the sentence that is thought to have moved there.
func (n neighbourhood) hasTwin(s sentence, itsSection *outsideSection, rival int) bool {
	const about = 10 // points of likeness
	features := s.features()
	isTwin := func(own sentence) bool { return likenessOf(own.features(), features) >= rival-about }
	for _, section := range n.sections {
		if section.isEditionOf(itsSection) && slices.ContainsFunc(section.sentences, isTwin) {
			return true
		}
	}
	return false
}

// findLone looks for the side's lone sentences away from the other passage, and returns those it finds,
// by index. A sentence did not move to where its twin stood all along: home is what surrounds its own passage.
func (s side) findLone(ctx context.Context, home, away neighbourhood) map[int]sentence {
	const (
		shortest       = 6  // words; shorter sentences recur by chance
		mostCandidates = 16 // for one sentence, as a formula such as that of a reserved field has many twins
	)
	found := map[int]sentence{}
	p := pairing{side{s.sentences, slices.Clone(s.partners)}, newSide(away.sentences)}
	for _, c := range p.candidates(ctx, mostCandidates) {
		if c.likeness < alikeElsewhere || ctx.Err() != nil {
			break
		}
		words := s.sentences[c.old].words
		if !p.areAlone(c.old, c.new) || len(words) < shortest {
			continue
		}
		isLeadIn := strings.HasSuffix(words[len(words)-1], ":")
		if isLeadIn && c.likeness < alikeLeadIns {
			continue
		}
		there := away.sentences[c.new]
		if !home.hasTwin(there, away.sections[ref.Ref{Doc: there.ref.Doc, Section: there.ref.Section}], c.likeness) {
			p.join(c.old, c.new)
			found[c.old] = there
		}
	}
	return found
}

func (s side) hasLone() bool { return slices.Contains(s.partners, alone) }
