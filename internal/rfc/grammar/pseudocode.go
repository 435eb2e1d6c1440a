package grammar

import (
	"strings"

	"rfcpipe/internal/base/lazy"
)

var (
	// notElements is what a rule's line holds besides names and operators: strings, prose and a comment.
	notElements = lazy.Regexp(`(?m)"[^"\n]*"|<[^<>\n]*>|\s;.*$`)
	// arithmetic is an operator that ABNF lacks, a call with several arguments, or the brace of another language.
	arithmetic = lazy.Regexp(`\s(\+|-|\^|<<|>>|\|\||&&?|XOR|xor|mod|MOD|div)\s|\w\([^()]*,|\d\^|\w\(\)|\{`)
	// announcesNoGrammar is how a text leads into steps or sample values.
	announcesNoGrammar = lazy.Regexp(`(?i)pseudo-? ?code|algorithm|\b(comput|calculat|initializ|deriv)(e|ed|es|ing|ation)\b|\bexamples?\b|\be\.g\.|for instance|test vector`)
	announcesGrammar   = lazy.Regexp(`(?i)bnf|grammar|syntax|\brules?\b|production`)
)

func (def *definition) hasArithmetic() bool {
	_, elements, _ := strings.Cut(strings.Join(def.lines, "\n"), "=")
	return arithmetic().MatchString(notElements().ReplaceAllString(elements, " x ") + " ")
}

// dismissFormulas makes unlikely the definitions of each block that is mostly arithmetic.
// A formula such as "key := secret salt" parses as a rule; only its neighbours give it away.
func (s *scope) dismissFormulas() {
	type tally struct{ all, formulas int }
	tallies := map[int]tally{} // by block
	for _, def := range s.definitions {
		block := s.d.BlockAt(def.First)
		t := tallies[block]
		t.all++
		if def.hasArithmetic() {
			t.formulas++
		}
		tallies[block] = t
	}
	for _, def := range s.definitions {
		t := tallies[s.d.BlockAt(def.First)]
		usesOperatorAsName := !def.broken && def.hasArithmetic() && !s.definesAllOf(def)
		isAmongFormulas := 2*t.formulas > t.all
		if isAmongFormulas || usesOperatorAsName {
			def.likelihood = min(def.likelihood, possible)
		}
	}
}

func (s *scope) definesAllOf(def *definition) bool {
	all := true
	def.body.leaves(func(n *node) {
		if n.kind == name && s.byName[key(n.text)] == nil && !isCore(n.text) {
			all = false
		}
	})
	return all
}

// dismissSamples makes unlikely each definition that has nothing to do with the others, where
// the text before it speaks of steps or examples, and not of a grammar.
func (s *scope) dismissSamples() {
	for _, def := range s.definitions {
		isPartOfGrammar := s.used[key(def.name)] || def.incremental
		if !def.isLikely() || isPartOfGrammar || !s.isBareValue(def) {
			continue
		}
		lead := s.leadOf(def)
		isAnnouncedAsSample := announcesNoGrammar().MatchString(lead) && !announcesGrammar().MatchString(lead)
		if isAnnouncedAsSample || def.isAssignment() {
			def.likelihood = possible
		}
	}
}

// isBareValue reports whether a definition is one string, or one name that nothing defines.
func (s *scope) isBareValue(def *definition) bool {
	words := def.plain()
	if len(words) != 1 {
		return false
	}
	return strings.HasPrefix(words[0], `"`) || isName(words[0]) && !s.definesAllOf(def)
}

// isAssignment reports whether a definition is only the empty string, as a variable's first value is.
func (def *definition) isAssignment() bool {
	return strings.Join(def.plain(), "") == `""`
}

// leadOf returns the last sentence of the prose before a definition, in its section.
func (s *scope) leadOf(def *definition) string {
	block := s.d.BlockAt(def.First)
	for i := block - 1; i >= 0 && s.d.Blocks[i].Section == s.d.Blocks[block].Section; i-- {
		if s.d.Blocks[i].Kind.Flows() {
			text := strings.TrimRight(s.d.Flow(s.d.Blocks[i].Span).Text, ".: ")
			return text[strings.LastIndex(text, ".  ")+1:]
		}
	}
	return ""
}
