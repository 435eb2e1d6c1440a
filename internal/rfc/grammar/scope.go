package grammar

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A scope is a document with the rules that it defines.
type scope struct {
	d           *document.Document
	definitions []*definition
	byName      map[string][]*definition // by key
	used        map[string]bool          // by key: the names that its likely rules need
}

// key makes equal the names that ABNF holds to be the same.
func key(name string) string { return strings.ToLower(hyphenated(name)) }

func hyphenated(name string) string { return strings.ReplaceAll(name, "_", "-") }

func newScope(d *document.Document) *scope {
	s := &scope{d: d, definitions: extract(d), byName: map[string][]*definition{}, used: map[string]bool{}}
	for _, def := range s.definitions {
		def.in = s
		s.byName[key(def.name)] = append(s.byName[key(def.name)], def)
	}
	for _, def := range s.definitions {
		def.likelihood = s.likelihood(def)
	}
	s.dismissFormulas()
	s.dismissLegends()
	for _, def := range s.definitions {
		if def.isLikely() {
			def.body.leaves(func(n *node) { s.used[key(n.text)] = true })
		}
	}
	for _, def := range s.definitions {
		if s.used[key(def.name)] && def.likelihood >= possible && !def.broken {
			def.likelihood += 2 // a likely rule needs it
		}
	}
	s.dismissSamples()
	return s
}

// A definition that is not likely is taken only if it is asked for by name or needed, and one that is not possible never.
const likely, possible = 3, 0

func (def *definition) isLikely() bool { return def.likelihood >= likely }

// isListed reports whether def is among all the rules of its document. A broken one is never
// likely, so it is listed if nothing else speaks against it.
func (def *definition) isListed() bool {
	return def.isLikely() || def.broken && def.likelihood == likely-1
}

// likelihood weighs the signs that a definition is a rule of the document's grammar.
func (s *scope) likelihood(def *definition) int {
	first := def.lines[0]
	isMixedCase := ascii.IsUpper(first[0]) && def.name != strings.ToUpper(def.name)
	if isMixedCase && strings.Contains(first, "::=") {
		return possible - 1 // ASN.1, or a command of Diameter
	}
	score := s.layoutScore(def)
	if def.broken {
		return min(score, likely-1)
	}
	return score + s.elementScore(def)
}

// layoutScore weighs the block that a definition is in, and how its first line is written.
func (s *scope) layoutScore(def *definition) (score int) {
	first := def.lines[0]
	if i := s.d.BlockAt(def.First); i >= 0 {
		isStatement := strings.HasSuffix(first, ";") && !strings.HasSuffix(first, " ;")
		switch language := s.d.Blocks[i].Language; {
		case strings.Contains(language, "bnf"):
			score += 3
		case language != "", isStatement:
			score -= 3
		}
	}
	after := first[len(def.name):]
	isSetting := len(after) > 1 && after[0] == '=' && after[1] != ' ' // name=value
	if isSetting {
		score -= 2
	}
	return score
}

// elementScore weighs what a definition is made of: other rules, strings, or words that nothing defines.
func (s *scope) elementScore(def *definition) (score int) {
	const fewestWords = 4 // of a sentence
	var known, unknown int
	def.body.leaves(func(n *node) {
		isOtherRule := s.byName[key(n.text)] != nil && key(n.text) != key(def.name)
		if isOtherRule || isCore(n.text) {
			known++
		} else if n.kind == name {
			unknown++
		}
	})
	if known > 0 {
		score += 2
	}
	if known > 1 && unknown == 0 {
		score++
	}
	hasTerminal := strings.ContainsAny(strings.Join(def.lines, ""), `"%`)
	isSentence := unknown >= fewestWords && known == 0 && len(def.body.parts) == 1
	if hasTerminal {
		score++
	} else if isSentence {
		score -= 2
	}
	return score
}

// lookup returns the definitions of a name: the best that stands alone, which may be nil, and all that add to it.
// Of likely ones, one within prefer wins, and then one spelled as asked: the older notations tell names apart by case.
func (s *scope) lookup(name string, prefer document.Span) (base *definition, additions []*definition) {
	if all := s.byName[key(name)]; len(all) > 0 && isCore(name) && s.isABNFItself() {
		return all[len(all)-1], nil // the core rules come after the examples that use their names
	}
	rank := func(def *definition) (rank int) {
		// Each merit outweighs all those after it.
		for _, merit := range []bool{def.isLikely(), def.Overlaps(prefer), def.name == name, !def.broken} {
			rank *= 2
			if merit {
				rank++
			}
		}
		return rank
	}
	for _, def := range s.byName[key(name)] {
		switch {
		case def.likelihood < possible:
		case def.incremental:
			if !slices.ContainsFunc(additions, def.isLike) {
				additions = append(additions, def)
			}
		case base == nil || rank(def) > rank(base):
			base = def
		}
	}
	return base, additions
}

// isLike reports whether two definitions differ in no more than layout, comments and the case of names.
func (def *definition) isLike(other *definition) bool {
	return slices.Equal(def.plain(), other.plain())
}

func (def *definition) plain() []string {
	return def.body.words(func(n *node) string { return key(n.text) })
}

// isABNFItself reports whether the document defines the notation, so that its other rules are examples or ABNF's own syntax.
func (s *scope) isABNFItself() bool {
	return s.byName["defined-as"] != nil && s.byName["prose-val"] != nil
}

// coreDocument is where ABNF's own rules are defined.
const coreDocument = "RFC5234"

func isCore(name string) bool {
	switch strings.ToUpper(name) {
	case "ALPHA", "BIT", "CHAR", "CR", "CRLF", "CTL", "DIGIT", "DQUOTE", "HEXDIG", "HTAB", "LF", "LWSP", "OCTET", "SP", "VCHAR", "WSP":
		return true
	}
	return false
}
