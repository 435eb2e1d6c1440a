// Package changes finds what differs between two passages or documents. It pairs
// sentences, wherever they moved, and so can tell when a requirement's level changed.
package changes

import (
	"cmp"
	"slices"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// A Kind is the type of a change.
type Kind string

// The kinds.
const (
	Level   Kind = "level"   // a rule whose force differs
	Changed Kind = "changed" // a sentence, or a section that kept its number
	Added   Kind = "added"
	Removed Kind = "removed" // text
	Dropped Kind = "dropped" // a section
	Moved   Kind = "moved"   // a section with a new number, or a sentence that left or entered the passage
	Unsure  Kind = "unsure"  // a section without a clear counterpart
)

// A Change is one difference.
type Change struct {
	Kind Kind    `json:"kind"`
	From ref.Ref `json:"from,omitzero"` // absent if added
	To   ref.Ref `json:"to,omitzero"`   // absent if removed or dropped

	// Of text: its words, and the requirement levels that only one side has.
	Runs      []worddiff.Run      `json:"runs,omitempty"`
	OldLevels []requirement.Level `json:"old_levels,omitempty"`
	NewLevels []requirement.Level `json:"new_levels,omitempty"`
	// Reworded says that the clauses with those levels were put in other words, so the rule may well stand.
	Reworded bool `json:"reworded,omitempty"`

	// Of a section: its titles, and how many words of its own text differ.
	OldTitle     string `json:"old_title,omitempty"`
	NewTitle     string `json:"new_title,omitempty"`
	WordsRemoved int    `json:"words_removed,omitempty"`
	WordsAdded   int    `json:"words_added,omitempty"`
}

// IsNormative reports whether a requirement keyword came, went or changed.
func (c Change) IsNormative() bool { return len(c.OldLevels)+len(c.NewLevels) > 0 }

// sortByWeight puts first the levels that changed, then the requirements that came
// or went, then sections by kind. Otherwise it keeps the order.
func sortByWeight(changes []Change) {
	weight := func(c Change) int {
		switch {
		case c.Kind == Level && len(c.OldLevels) > 0 && len(c.NewLevels) > 0:
			return 0
		case c.Kind == Level:
			return 1
		case c.IsNormative():
			return 2
		case c.Runs != nil && c.Kind != Moved:
			return 3
		}
		return 4 + slices.Index([]Kind{Dropped, Added, Changed, Moved, Unsure}, c.Kind)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(weight(a), weight(b)) })
}
