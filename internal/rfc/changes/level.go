package changes

import (
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/requirement"
	"rfcpipe/internal/rfc/terms"
)

// edited returns a change of the given kind, or of Level if a rule's force changed.
// A keyword that came or went because its rule was put in other words is no such change.
func (p pairing) edited(kind Kind, old, new sentence) Change {
	c := Change{Kind: kind, From: old.ref, To: new.ref, Runs: worddiff.Words(old.words, new.words, wordKey),
		OldLevels: without(old.levels, new.levels), NewLevels: without(new.levels, old.levels)}
	switch {
	case len(c.NewLevels) == 0:
		c.OldLevels = slices.DeleteFunc(c.OldLevels, func(l requirement.Level) bool { return p.new.keeps(l, old, new) })
	case len(c.OldLevels) == 0:
		c.NewLevels = slices.DeleteFunc(c.NewLevels, func(l requirement.Level) bool { return p.old.keeps(l, new, old) })
	}
	if !c.IsNormative() {
		return c
	}
	if c.isReworded(old, new) {
		c.Reworded = true
	} else {
		c.Kind = Level
	}
	return c
}

// keeps reports whether the side has the rule of this level that a sentence of the other side states.
// Its partner may say the keyword once for several clauses, or stand in a list that has it, or
// have left the rule to another sentence.
func (s side) keeps(level requirement.Level, stating, partner sentence) bool {
	demand := stating.demand(level)
	isShared := slices.Contains(partner.levels, level) || slices.Contains(partner.listLevels, level)
	if isShared && partner.says(demand) {
		return true
	}
	const fewestWords = 3 // for a demand to be known again in any sentence
	if len(demand) < fewestWords {
		return isShared
	}
	for i, other := range s.sentences {
		if s.partners[i] < 0 && slices.Contains(other.levels, level) && other.says(demand) {
			return true
		}
	}
	return false
}

// isReworded reports whether other words took the place of the clause that has the keyword.
// The words then cannot show whether the rule is stricter, looser or the same.
func (c Change) isReworded(old, new sentence) bool {
	switch {
	case len(c.NewLevels) == 0:
		return !new.restates(old.demand(c.OldLevels[0])) && c.replacesKeyword(worddiff.Removed, 1)
	case len(c.OldLevels) == 0:
		return !old.restates(new.demand(c.NewLevels[0])) && c.replacesKeyword(worddiff.Added, -1)
	}
	// "MUST NOT keep" and "MUST discard" are one rule.
	was, is := c.OldLevels[0], c.NewLevels[0]
	isTurned := len(c.OldLevels)+len(c.NewLevels) == 2 && (was == is+" NOT" || is == was+" NOT")
	return isTurned && verbOf(old.demand(was)) != verbOf(new.demand(is))
}

// replacesKeyword reports whether a run with a keyword has a clause in its stead. A removal's is one step after it.
func (c Change) replacesKeyword(op worddiff.Op, step int) bool {
	const shortestClause = 3 // words
	for i, run := range c.Runs {
		hasNeighbour := i+step >= 0 && i+step < len(c.Runs)
		if run.Op != op || !hasNeighbour || len(requirement.Keywords(run.Text)) == 0 {
			continue
		}
		other := c.Runs[i+step]
		if other.Op != worddiff.Kept && len(strings.Fields(other.Text)) >= shortestClause {
			return true
		}
	}
	return false
}

// demand returns the stems of what the sentence's last keyword of this level asks for.
func (s sentence) demand(level requirement.Level) (demand []string) {
	const longest = 8 // the start of a clause tells what it is about
	text := strings.Join(s.words, " ")
	keywords := requirement.Keywords(text)
	for i, k := range keywords {
		end := len(text)
		if i+1 < len(keywords) {
			end = max(keywords[i+1].Start, k.End)
		}
		if k.Level == level {
			demand = stems(text[k.End:end])
		}
	}
	return demand[:min(len(demand), longest)]
}

func verbOf(demand []string) string {
	if len(demand) == 0 {
		return ""
	}
	return demand[0]
}

// says reports whether the sentence has most of a demand's words.
func (s sentence) says(demand []string) bool {
	own := stems(strings.Join(s.words, " "))
	shared := 0
	for _, stem := range demand {
		if slices.Contains(own, stem) {
			shared++
		}
	}
	return 2*shared >= len(demand)
}

// restates reports whether the sentence has most of a demand's words, and among them its verb.
func (s sentence) restates(demand []string) bool {
	return s.says(demand) && s.says(demand[:min(len(demand), 1)])
}

// stems returns the terms of a text, so that "MUST be ignored" meets "ignores".
func stems(text string) (all []string) {
	const shortest = 4 // letters; shorter words are mostly articles and prepositions
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) >= shortest {
			all = append(all, terms.Stem(word))
		}
	}
	return all
}

// without returns the levels of a that b does not have as often.
func without(a, b []requirement.Level) []requirement.Level {
	a = slices.Clone(a)
	for _, level := range b {
		if i := slices.Index(a, level); i >= 0 {
			a = slices.Delete(a, i, i+1)
		}
	}
	return a
}
