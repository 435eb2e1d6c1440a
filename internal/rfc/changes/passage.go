package changes

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/document"
)

// A Passage is a span of a document.
type Passage struct {
	Document *document.Document
	document.Span
}

func (p Passage) sentences() []sentence { return sentencesOf(p.Document, p.Span) }

// MostLines is the longest passage that Between takes. Its work grows with the square of the length.
const MostLines = 10000

// Between returns the changes from one passage to another: those of requirements
// first, the rest in the order of the new text. Wrapping, page breaks, bullets,
// the numbers of headings and the order of sentences are no changes.
//
// Between two documents, a sentence is Moved, not Removed or Added, if it is found
// elsewhere in the other one, or in one of the further successors.
func Between(ctx context.Context, old, new Passage, successors ...*document.Document) ([]Change, error) {
	for _, p := range []Passage{old, new} {
		if lines := p.Last - p.First + 1; lines > MostLines {
			return nil, fault.Hint(fault.New(fault.Usage, "the passage of %s has %d lines, and diff compares at most %d word by word", p.Document.ID, lines, MostLines),
				"compare its subsections, or the whole documents for the sections that changed")
		}
	}
	p := pair(ctx, old.sentences(), new.sentences())
	var went, came map[int]sentence
	if old.Document.ID != new.Document.ID && (p.old.hasLone() || p.new.hasLone()) {
		aroundOld, aroundNew := old.around(ctx, nil), new.around(ctx, successors)
		went = p.old.findLone(ctx, aroundOld, aroundNew)
		came = p.new.findLone(ctx, aroundNew, aroundOld)
	}
	changes := p.changes(ctx, went, came)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sortByWeight(changes)
	return changes, nil
}

// Shifts returns the plainest changes of level between two passages: one keyword
// took the place of another, in a sentence that may have grown or shrunk but was not reworded.
func Shifts(old, new Passage) []Change {
	ctx := context.Background()
	return slices.DeleteFunc(pair(ctx, old.sentences(), new.sentences()).levels(ctx), func(c Change) bool {
		words := countWords([]Change{c})
		const keptPerReplaced = 3 // words
		isReworded := keptPerReplaced*min(words[worddiff.Removed], words[worddiff.Added]) > words[worddiff.Kept]
		return len(c.OldLevels) == 0 || len(c.NewLevels) == 0 || isReworded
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

func (p pairing) levels(ctx context.Context) []Change {
	return slices.DeleteFunc(p.changes(ctx, nil, nil), func(c Change) bool { return c.Kind != Level })
}

// changes shows each removal after the sentence that it followed. went and came
// hold the counterparts of lone old and new sentences outside the passages.
func (p pairing) changes(ctx context.Context, went, came map[int]sentence) (changes []Change) {
	removeFrom := func(i int) {
		for ; i < len(p.old.partners) && p.old.partners[i] < 0; i++ {
			s := p.old.sentences[i]
			if to, ok := went[i]; ok {
				changes = append(changes, p.edited(Moved, s, to))
			} else if p.old.partners[i] == alone {
				changes = appendJoined(changes, Change{Kind: Removed, From: s.ref, Runs: whole(worddiff.Removed, s), OldLevels: s.levels})
			}
		}
	}
	removeFrom(0)
	for j, s := range p.new.sentences {
		if ctx.Err() != nil {
			break
		}
		from, wasElsewhere := came[j]
		switch i := p.new.partners[j]; {
		case wasElsewhere:
			changes = append(changes, p.edited(Moved, from, s))
		case i == alone:
			changes = appendJoined(changes, Change{Kind: Added, To: s.ref, Runs: whole(worddiff.Added, s), NewLevels: s.levels})
		case i != regrouped:
			if p.old.sentences[i].key != s.key {
				changes = append(changes, p.edited(Changed, p.old.sentences[i], s))
			}
			removeFrom(i + 1)
		}
	}
	return changes
}

func whole(op worddiff.Op, s sentence) []worddiff.Run {
	return []worddiff.Run{{Op: op, Text: strings.Join(s.words, " ")}}
}

// appendJoined makes one change of the sentences that a paragraph gained or lost, unless they are requirements.
func appendJoined(changes []Change, c Change) []Change {
	if n := len(changes); n > 0 {
		last := &changes[n-1]
		goesOn := last.Kind == c.Kind && last.From == c.From && last.To == c.To
		if goesOn && !last.IsNormative() && !c.IsNormative() {
			last.Runs[0].Text += " " + c.Runs[0].Text
			return changes
		}
	}
	return append(changes, c)
}
