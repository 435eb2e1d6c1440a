// Package worddiff compares two texts word by word, blind to how they are wrapped.
package worddiff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// An Op says which of the two texts holds a run.
type Op string

// The ops.
const (
	Kept    Op = "kept"
	Removed Op = "removed"
	Added   Op = "added"
)

// A Run is a stretch of words with one fate, joined by single spaces.
type Run struct {
	Op   Op     `json:"op"`
	Text string `json:"text"`
}

// An Edit replaces the items from OldStart up to OldEnd with those from NewStart up to NewEnd.
type Edit struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Diff compares two texts, whose words are what white space separates.
func Diff(old, new string) []Run { return Words(strings.Fields(old), strings.Fields(new), nil) }

// Words compares two lists of words. Two words are the same if key gives the
// same for both; a nil key compares them as they are. Kept words are spelled as
// in new, and a removal comes before the addition that replaces it.
func Words(old, new []string, key func(string) string) []Run {
	var runs []Run
	add := func(op Op, words []string) {
		if len(words) > 0 {
			runs = append(runs, Run{op, strings.Join(words, " ")})
		}
	}
	at := 0
	for _, e := range joinAcrossChance(Edits(keys(old, key), keys(new, key))) {
		add(Kept, new[at:e.NewStart])
		add(Removed, old[e.OldStart:e.OldEnd])
		add(Added, new[e.NewStart:e.NewEnd])
		at = e.NewEnd
	}
	add(Kept, new[at:])
	return runs
}

func keys(words []string, key func(string) string) []string {
	if key == nil {
		return words
	}
	keys := make([]string, len(words))
	for i, word := range words {
		keys[i] = key(word)
	}
	return keys
}

// Edits returns a shortest list of edits that turns old into new, in order and never adjacent.
func Edits(old, new []string) []Edit {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a clock would make the answer depend on the machine
	a, b := asRunes(old, new)
	var edits []Edit
	i, j := 0, 0
	for _, d := range differ.DiffMainRunes(a, b, false) {
		n := utf8.RuneCountInString(d.Text)
		if d.Type == diffmatchpatch.DiffEqual {
			i, j = i+n, j+n
			continue
		}
		if last := len(edits) - 1; last < 0 || edits[last].OldEnd != i || edits[last].NewEnd != j {
			edits = append(edits, Edit{i, i, j, j})
		}
		if d.Type == diffmatchpatch.DiffDelete {
			i += n
		} else {
			j += n
		}
		edits[len(edits)-1].OldEnd, edits[len(edits)-1].NewEnd = i, j
	}
	return edits
}

// asRunes writes each item as one rune, since the library compares runes. Items
// that only one side has can share a rune, and so can any beyond the last rune.
func asRunes(old, new []string) (a, b []rune) {
	const onlyOld, onlyNew, firstSurrogate, afterSurrogates = 1, 2, 0xD800, 0xE000
	runes := make(map[string]rune, len(old))
	for _, item := range old {
		runes[item] = onlyOld
	}
	next := rune(onlyNew + 1)
	for _, item := range new {
		r := runes[item]
		if r == onlyOld && next <= unicode.MaxRune {
			r = next
			runes[item] = r
			next++
			if next == firstSurrogate {
				next = afterSurrogates
			}
		}
		b = append(b, max(r, onlyNew))
	}
	for _, item := range old {
		a = append(a, runes[item])
	}
	return a, b
}

// joinAcrossChance joins edits that only a word or two keep apart, if both are
// longer than that: a rewritten sentence shares "the" with its original by chance.
func joinAcrossChance(edits []Edit) []Edit {
	const chance = 2
	size := func(e Edit) int { return max(e.OldEnd-e.OldStart, e.NewEnd-e.NewStart) }
	var joined []Edit
	for _, e := range edits {
		for len(joined) > 0 {
			last := joined[len(joined)-1]
			if gap := e.OldStart - last.OldEnd; gap > chance || gap >= min(size(last), size(e)) {
				break
			}
			e.OldStart = last.OldStart
			e.NewStart = last.NewStart
			joined = joined[:len(joined)-1]
		}
		joined = append(joined, e)
	}
	return joined
}

// Changed reports whether any word was removed or added.
func Changed(runs []Run) bool {
	return slices.ContainsFunc(runs, func(r Run) bool { return r.Op != Kept })
}

// Elide returns the runs with at most context kept words on each side of a
// change, and "…" for the rest.
func Elide(runs []Run, context int) []Run {
	runs = slices.Clone(runs)
	for i, run := range runs {
		head, tail := context, context
		if i == 0 {
			head = 0
		}
		if i == len(runs)-1 {
			tail = 0
		}
		if words := strings.Fields(run.Text); run.Op == Kept && len(words) > head+tail+2 {
			runs[i].Text = strings.Join(slices.Concat(words[:head], []string{"…"}, words[len(words)-tail:]), " ")
		}
	}
	return runs
}

// Text writes the runs on one line, marked as by git: [-removed-] {+added+}.
func Text(runs []Run) string {
	parts := make([]string, len(runs))
	for i, run := range runs {
		switch run.Op {
		case Removed:
			parts[i] = "[-" + run.Text + "-]"
		case Added:
			parts[i] = "{+" + run.Text + "+}"
		default:
			parts[i] = run.Text
		}
	}
	return strings.Join(parts, " ")
}
