package changes

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/document"
)

// A Passage is a span of a document.
type Passage struct {
	Document *document.Document
	document.Span
}

func (p Passage) sentences() []sentence { return sentencesOf(p.Document, p.Span) }

// around returns the sentences of the passage's document outside it, and those of other documents.
func (p Passage) around(others []*document.Document) (sentences []sentence) {
	for _, d := range append([]*document.Document{p.Document}, others...) {
		for i, s := range d.Sections {
			if own := d.Own(i); s.Role == document.RoleBody && (d != p.Document || !own.Overlaps(p.Span)) {
				sentences = append(sentences, sentencesOf(d, own)...)
			}
		}
	}
	return sentences
}

// Between returns the changes from one passage to another: those of requirements
// first, the rest in the order of the new text. Wrapping, page breaks, bullets,
// the numbers of headings and the order of sentences are no changes.
//
// Between two documents, a sentence is Moved, not Removed or Added, if it is found
// elsewhere in the other one, or in one of the further successors.
func Between(old, new Passage, successors ...*document.Document) []Change {
	p := pair(old.sentences(), new.sentences())
	var went, came map[int]sentence
	if old.Document.ID != new.Document.ID {
		went = p.old.findLone(func() []sentence { return new.around(successors) })
		came = p.new.findLone(func() []sentence { return old.around(nil) })
	}
	changes := p.changes(went, came)
	sortByWeight(changes)
	return changes
}

// Shifts returns the plainest changes of level between two passages: one keyword
// took the place of another, in a sentence that may have grown or shrunk but was not reworded.
func Shifts(old, new Passage) []Change {
	return slices.DeleteFunc(pair(old.sentences(), new.sentences()).levels(), func(c Change) bool {
		words := countWords([]Change{c})
		return len(c.OldLevels) == 0 || len(c.NewLevels) == 0 || 3*min(words[worddiff.Removed], words[worddiff.Added]) > words[worddiff.Kept]
	})
}

func countWords(changes []Change) map[worddiff.Op]int {
	words := map[worddiff.Op]int{}
	for _, c := range changes {
		for _, run := range c.Runs {
			words[run.Op] += strings.Count(run.Text, " ") + 1
		}
	}
	return words
}

func (p pairing) levels() []Change {
	return slices.DeleteFunc(p.changes(nil, nil), func(c Change) bool { return c.Kind != Level })
}

// changes shows each removal after the sentence that it followed. went and came
// hold the counterparts of lone old and new sentences outside the passages.
func (p pairing) changes(went, came map[int]sentence) (changes []Change) {
	removeFrom := func(i int) {
		for ; i < len(p.old.partners) && p.old.partners[i] < 0; i++ {
			s := p.old.sentences[i]
			if to, ok := went[i]; ok {
				changes = append(changes, edited(Moved, s, to))
			} else if p.old.partners[i] == alone {
				changes = appendJoined(changes, Change{Kind: Removed, From: s.ref, Runs: whole(worddiff.Removed, s), OldLevels: s.levels})
			}
		}
	}
	removeFrom(0)
	for j, s := range p.new.sentences {
		from, wasElsewhere := came[j]
		switch i := p.new.partners[j]; {
		case wasElsewhere:
			changes = append(changes, edited(Moved, from, s))
		case i == alone:
			changes = appendJoined(changes, Change{Kind: Added, To: s.ref, Runs: whole(worddiff.Added, s), NewLevels: s.levels})
		case i != regrouped:
			if p.old.sentences[i].key != s.key {
				changes = append(changes, edited(Changed, p.old.sentences[i], s))
			}
			removeFrom(i + 1)
		}
	}
	return changes
}

func whole(op worddiff.Op, s sentence) []worddiff.Run {
	return []worddiff.Run{{Op: op, Text: strings.Join(s.words, " ")}}
}

// edited returns a change of the given kind, or of Level if that differs.
func edited(kind Kind, old, new sentence) Change {
	c := Change{Kind: kind, From: old.ref, To: new.ref, Runs: worddiff.Words(old.words, new.words, wordKey),
		OldLevels: without(old.levels, new.levels), NewLevels: without(new.levels, old.levels)}
	if c.IsNormative() {
		c.Kind = Level
	}
	return c
}

// appendJoined makes one change of the sentences that a paragraph gained or lost, unless they are requirements.
func appendJoined(changes []Change, c Change) []Change {
	if n := len(changes); n > 0 {
		if last := &changes[n-1]; last.Kind == c.Kind && last.From == c.From && last.To == c.To && !last.IsNormative() && !c.IsNormative() {
			last.Runs[0].Text += " " + c.Runs[0].Text
			return changes
		}
	}
	return append(changes, c)
}
