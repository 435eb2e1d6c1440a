package grammar

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// mostGuesses is how many documents are tried for one name.
const mostGuesses = 30

// imported returns the definition of a name that s uses and does not define, or nil.
// It is a guess unless s cites that document next to the name.
func (b *builder) imported(s *scope, name string) (def *definition, guessed bool) {
	if isCore(name) {
		return b.coreRule(name), false
	}
	if def := b.definedIn(s.citedWith(name), name); def != nil {
		return def, false
	}
	if def := b.definedIn(b.sources(s), name); def != nil {
		return def, true
	}
	return b.definedIn(b.documents(), name), true
}

// coreRule returns nil if the library lacks the core rules.
func (b *builder) coreRule(name string) *definition {
	if s := b.scope(coreDocument); s != nil {
		def, _ := s.lookup(name, document.Span{})
		return def
	}
	return nil
}

// definedIn returns the first likely definition of a name in the documents, or nil.
func (b *builder) definedIn(docs []string, name string) *definition {
	for _, doc := range docs[:min(len(docs), mostGuesses)] {
		if s := b.scope(doc); s != nil && !s.isABNFItself() {
			if def, _ := s.lookup(name, document.Span{}); def != nil && def.isLikely() {
				return def
			}
		}
	}
	return nil
}

// citedWith returns the documents cited close to a mention of the name, in its block or the lead-in above it, the closest first.
func (s *scope) citedWith(name string) (docs []string) {
	type cited struct {
		doc      string
		distance int
	}
	const (
		reach     = 8  // lines on either side of a citation
		listReach = 24 // more lines, into the block that a colon leads to
		lineWidth = 70
		// A source mostly follows what it defines, so a name after the citation counts as this much further off.
		afterPenalty = 3
	)
	var all []cited
	for _, c := range s.d.Citations {
		block := s.d.Blocks[c.Block]
		if !s.isOther(c.Doc) || !s.d.Sections[block.Section].Role.Substantive() {
			continue
		}
		span := document.Span{First: max(block.First, c.Start.Line-reach), Last: min(block.Last, c.End.Line+reach)}
		if c.Block+1 < len(s.d.Blocks) && strings.HasSuffix(s.d.Line(block.Last), ":") {
			span.Last = min(s.d.Blocks[c.Block+1].Last, span.Last+listReach)
		}
		for n, line := range s.d.Content(span) {
			if column := indexOfName(line, name); column >= 0 {
				distance := (c.Start.Line-n)*lineWidth + c.Start.Column - column
				all = append(all, cited{c.Doc, max(distance, -afterPenalty*distance)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b cited) int { return cmp.Compare(a.distance, b.distance) })
	for _, c := range all {
		docs = lists.AppendNew(docs, c.doc)
	}
	return docs
}

// isOther reports whether doc is one document, and not s itself.
func (s *scope) isOther(doc string) bool { return doc != "" && doc != s.d.ID && !ref.IsSeries(doc) }

// indexOfName returns where a line has the name as a whole word, or -1.
func indexOfName(line, name string) int {
	inName := func(i int) bool { return i >= 0 && i < len(line) && isNameByte(line[i]) }
	for at := 0; ; at++ {
		i := strings.Index(line[at:], name)
		if i < 0 {
			return -1
		}
		at += i
		if !inName(at-1) && !inName(at+len(name)) {
			return at
		}
	}
}

func isNameByte(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '_' }

func isName(text string) bool { return text != "" && nameForm().FindString(text) == text }

var aboutGrammar = lazy.Regexp(`BNF|Backus|(?i:\b(?:grammar|syntax|non-?terminals?|productions?|rules?)\b)`)

// sources returns the documents that s may take rules from without saying which: those cited where
// it speaks of its grammar, those that it updates, and its other references, normative ones first.
func (b *builder) sources(s *scope) []string {
	if docs, ok := b.sourcesOf[s]; ok {
		return docs
	}
	var forGrammar, normative, others []string
	for _, c := range s.d.Citations {
		block := s.d.Blocks[c.Block]
		switch role := s.d.Sections[block.Section].Role; {
		case !s.isOther(c.Doc) || role == document.RoleBoilerplate:
		case role.Substantive() && (strings.Contains(block.Language, "bnf") || aboutGrammar().MatchString(s.d.Context(c))):
			forGrammar = append(forGrammar, c.Doc)
		case c.Kind == document.Normative:
			normative = append(normative, c.Doc)
		default:
			others = append(others, c.Doc)
		}
	}
	docs := lists.AppendNew(nil, slices.Concat(forGrammar, b.source.Updates(s.d.ID), normative, others)...)
	b.sourcesOf[s] = docs
	return docs
}

// pointer is prose that says no more than where a rule is: "URI, see [URI], Section 3" or "as defined in RFC 822".
var pointer = lazy.Regexp(`(?i)^(?:(?:the|an?) )?(?:"?([A-Za-z][\w-]*)"?(?: rule| production| definition)?[,:]? )??\(?(?:(?:see|from|per|in|(?:as )?(?:defined|specified|described|imported) (?:in|by|from))\b|\[)`)

// meant returns the definition that a piece of prose in def stands for, or nil if it is only words.
func (b *builder) meant(def *definition, text string) *definition {
	isWholeRule := def.onlyProse() != nil
	namesItself := isWholeRule && key(text) == key(def.name)
	if isName(text) && !namesItself {
		return b.bracketedName(def.in, text)
	}
	if m := pointer().FindStringSubmatch(text); m != nil {
		return b.citedIn(def, cmp.Or(m[1], def.name))
	}
	if isCore(def.name) && isWholeRule { // a core rule needs no more than a citation: "<0-9 as per RFC 5234>"
		return b.citedIn(def, def.name)
	}
	return nil
}

// bracketedName returns the definition of "<name>", or nil. BNF brackets its names, and RFC 5234
// allows that; but it may be a word of English too, so no guess will do.
func (b *builder) bracketedName(s *scope, name string) *definition {
	if own, _ := s.lookup(name, document.Span{}); own != nil {
		return own
	}
	if other, guessed := b.imported(s, name); !guessed {
		return other
	}
	return nil
}

// citedIn returns the definition of a name in a document that def cites, or nil.
func (b *builder) citedIn(def *definition, name string) *definition {
	for _, c := range def.in.d.Citations {
		if !def.Contains(c.Start.Line) || !def.in.isOther(c.Doc) {
			continue
		}
		s := b.scope(c.Doc)
		if s == nil {
			continue
		}
		var prefer document.Span
		if i := s.d.FindSection(c.Section); c.Section != "" && i >= 0 {
			prefer = s.d.Sections[i].Span
		}
		if found, _ := s.lookup(name, prefer); found != nil {
			return found
		}
	}
	return nil
}

// aliased returns the definition of the same name, in another document, that def only points to; else nil.
func (b *builder) aliased(def *definition) *definition {
	n := def.onlyProse()
	if n == nil {
		return nil
	}
	meant := b.meant(def, n.text)
	if meant == nil || meant.in == def.in || key(meant.name) != key(def.name) {
		return nil
	}
	return meant
}

// onlyProse returns the piece of prose that is the whole of def, or nil.
func (def *definition) onlyProse() *node {
	choices := def.body.parts
	if len(choices) != 1 {
		return nil
	}
	elements := choices[0].parts
	if len(elements) != 1 || elements[0].kind != prose {
		return nil
	}
	return elements[0]
}
