package tools

import (
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// A Change is one difference that diff found.
type Change struct {
	changes.Change
	brief bool // the header names its documents
}

// Text implements Result.
func (c Change) Text() string {
	if c.Runs != nil {
		return c.label() + " " + joinSome(" → ", c.place(c.From), c.place(c.To)) + ": " + c.words()
	}
	from, to := titled(c.place(c.From), c.OldTitle, "", ""), c.place(c.To)
	if c.Kind == changes.Unsure && to != "" {
		to = "perhaps " + to
	}
	if !strings.EqualFold(c.NewTitle, c.OldTitle) {
		to = titled(to, c.NewTitle, "", "")
	} else if c.Kind == changes.Changed {
		to = ""
	}
	text := string(c.Kind) + " " + joinSome(" → ", from, to)
	if c.WordsRemoved+c.WordsAdded > 0 {
		text += fmt.Sprintf(" (-%d +%d words)", c.WordsRemoved, c.WordsAdded)
	}
	return text
}

func (c Change) place(r ref.Ref) string {
	if c.brief {
		r.Doc = ""
	}
	return r.String()
}

func (c Change) label() string {
	if c.Kind == changes.Level {
		return levelShift(c.Change)
	}
	if c.Reworded {
		return "reworded " + joinSome(" → ", levelNames(c.OldLevels), levelNames(c.NewLevels))
	}
	return joinSome(" ", string(c.Kind), levelNames(c.OldLevels), levelNames(c.NewLevels))
}

// levelShift says "SHOULD NOT became MUST NOT", or which keyword a sentence lost or gained.
func levelShift(c changes.Change) string {
	old, new := levelNames(c.OldLevels), levelNames(c.NewLevels)
	switch {
	case new == "":
		return "lost " + old
	case old == "":
		return "gained " + new
	}
	return old + " became " + new
}

func levelNames(levels []requirement.Level) string {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = string(level)
	}
	return strings.Join(names, "+")
}

// words shows a requirement whole, as its conditions matter, and of other text what is near a change.
func (c Change) words() string {
	const context = 6
	switch {
	case c.IsNormative():
		return worddiff.Text(c.Runs)
	case !worddiff.Changed(c.Runs): // it only moved
		return clip(worddiff.Text(c.Runs), 80)
	}
	return worddiff.Text(worddiff.Elide(c.Runs, context))
}

// shorten cuts the end off a change that is longer than a whole reply, by at least excess characters, and says so.
func (c *Change) shorten(excess int) {
	cut := worddiff.Run{Op: worddiff.Kept, Text: "(cut; raise max_chars)"}
	runs := slices.Clone(c.Runs)
	for want := chars(c.Text()) - excess; chars(c.Text()) > want && len(runs) > 0; {
		last := &runs[len(runs)-1]
		if keep := chars(last.Text) - (chars(c.Text()) - want) - chars(cut.Text); keep > 10 {
			last.Text = clip(last.Text, keep)
		} else {
			runs = runs[:len(runs)-1]
		}
		c.Runs = append(slices.Clip(runs), cut)
	}
}
