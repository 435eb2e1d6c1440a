package grammar

import (
	"slices"
	"strings"
	"sync"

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
	// mayHoldGrammar is how a section tells of rules, its own or borrowed.
	mayHoldGrammar = lazy.Regexp(`(?i)bnf|backus|grammar|syntax|production|defined\s+in\b`)
	// call is a name with a parenthesis right after it, where ABNF wants a space.
	call = lazy.Regexp(`(?:^|[\s(=])([A-Za-z][\w-]*)\(`)
)

// skeleton returns the names and operators after a definition's sign.
func (def *definition) skeleton() string {
	_, elements, _ := strings.Cut(strings.Join(def.lines, "\n"), "=")
	return notElements().ReplaceAllString(elements, " x ") + " "
}

func (def *definition) hasArithmetic() bool { return arithmetic().MatchString(def.skeleton()) }

// callsFunction reports whether a definition applies something that is no rule, as "Hash(salt)" does.
func (s *scope) callsFunction(def *definition) bool {
	return slices.ContainsFunc(call().FindAllStringSubmatch(def.skeleton(), -1), func(m []string) bool {
		return s.byName[key(m[1])] == nil && !isCore(m[1])
	})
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
		if isAmongFormulas || usesOperatorAsName || s.callsFunction(def) {
			def.likelihood = min(def.likelihood, possible)
		}
	}
}

// dismissLegends makes unlikely the definitions of each section where none comes down to characters, in
// a document that tells of no grammar. They are a figure's legend, assignments, or types of ASN.1.
func (s *scope) dismissLegends() {
	bySection := map[int][]*definition{}
	for _, def := range s.definitions {
		section := s.d.SectionAt(def.First)
		bySection[section] = append(bySection[section], def)
	}
	tellsOfGrammar := sync.OnceValue(func() bool { return slices.ContainsFunc(s.d.Lines, namesNotation) })
	for section, definitions := range bySection {
		if slices.ContainsFunc(definitions, (*definition).looksLikeGrammar) || tellsOfGrammar() {
			continue
		}
		if mayHoldGrammar().MatchString(s.d.Text(s.d.Own(section))) {
			continue
		}
		for _, def := range definitions {
			def.likelihood = min(def.likelihood, possible)
		}
	}
}

func namesNotation(line string) bool {
	return strings.Contains(line, "BNF") || strings.Contains(line, "bnf") || strings.Contains(line, "Backus") || strings.Contains(line, "rammar")
}

// looksLikeGrammar reports whether a definition has a string, a character's code or a core rule, or has its name in brackets.
func (def *definition) looksLikeGrammar() bool {
	text := strings.Join(def.lines, " ")
	isBNF := text[0] == '<'
	hasTerminal := strings.Contains(text, `"`) || strings.Contains(text, "%x") || strings.Contains(text, "%d")
	hasCoreRule := false
	def.body.leaves(func(n *node) { hasCoreRule = hasCoreRule || n.kind == name && isCore(n.text) })
	return isBNF || hasTerminal || hasCoreRule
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
