package grammar

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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
			if def, _ := s.lookup(name, document.Span{}); def != nil && def.likelihood >= likely {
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
	const reach, lineWidth = 8, 70
	var all []cited
	for _, c := range s.d.Citations {
		block := s.d.Blocks[c.Block]
		if !s.isOther(c.Doc) || !s.d.Sections[block.Section].Role.Substantive() {
			continue
		}
		span := document.Span{First: max(block.First, c.Start.Line-reach), Last: min(block.Last, c.End.Line+reach)}
		if c.Block+1 < len(s.d.Blocks) && strings.HasSuffix(s.d.Line(block.Last), ":") {
			span.Last = min(s.d.Blocks[c.Block+1].Last, span.Last+3*reach)
		}
		for n, line := range s.d.Content(span) {
			if column := indexOfName(line, name); column >= 0 {
				distance := (c.Start.Line-n)*lineWidth + c.Start.Column - column
				all = append(all, cited{c.Doc, max(distance, -3*distance)}) // a source mostly follows what it defines
			}
		}
	}
	slices.SortStableFunc(all, func(a, b cited) int { return cmp.Compare(a.distance, b.distance) })
	for _, c := range all {
		docs = appendNew(docs, c.doc)
	}
	return docs
}

func (s *scope) isOther(doc string) bool { return doc != "" && doc != s.d.ID && !ref.IsSeries(doc) }

func appendNew(list []string, value string) []string {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// indexOfName returns where a line has the name as a whole word, or -1.
func indexOfName(line, name string) int {
	inName := func(i int) bool { return i >= 0 && i < len(line) && isName("a"+line[i:i+1]) }
	for at := 0; ; at++ {
		i := strings.Index(line[at:], name)
		if i < 0 {
			return -1
		}
		if at += i; !inName(at-1) && !inName(at+len(name)) {
			return at
		}
	}
}

func isName(text string) bool { return text != "" && nameForm.FindString(text) == text }

var aboutGrammar = regexp.MustCompile(`BNF|Backus|(?i:\b(?:grammar|syntax|non-?terminals?|productions?|rules?)\b)`)

// sources returns the documents that s may take rules from without saying which: those cited where
// it speaks of its grammar, those that it updates, and its other references, normative ones first.
func (b *builder) sources(s *scope) []string {
	if docs, ok := b.sourcesOf[s]; ok {
		return docs
	}
	var forGrammar, normative, others, docs []string
	for _, c := range s.d.Citations {
		block := s.d.Blocks[c.Block]
		switch role := s.d.Sections[block.Section].Role; {
		case !s.isOther(c.Doc) || role == document.RoleBoilerplate:
		case role.Substantive() && (strings.Contains(block.Language, "bnf") || aboutGrammar.MatchString(s.d.Context(c))):
			forGrammar = append(forGrammar, c.Doc)
		case c.Kind == document.Normative:
			normative = append(normative, c.Doc)
		default:
			others = append(others, c.Doc)
		}
	}
	for _, doc := range slices.Concat(forGrammar, b.source.Updates(s.d.ID), normative, others) {
		docs = appendNew(docs, doc)
	}
	b.sourcesOf[s] = docs
	return docs
}

// pointer is prose that says no more than where a rule is: "URI, see [URI], Section 3" or "as defined in RFC 822".
var pointer = regexp.MustCompile(`(?i)^(?:(?:the|an?) )?(?:"?([A-Za-z][\w-]*)"?(?: rule| production| definition)?[,:]? )??\(?(?:(?:see|from|per|in|(?:as )?(?:defined|specified|described|imported) (?:in|by|from))\b|\[)`)

// meant returns the definition that a piece of prose in def stands for, or nil if it is only words.
func (b *builder) meant(def *definition, text string) *definition {
	if isName(text) && (key(text) != key(def.name) || def.onlyProse() == nil) { // BNF brackets its names, and RFC 5234 allows that
		found, _ := def.in.lookup(text, document.Span{})
		if found != nil {
			return found
		}
		if other, guessed := b.imported(def.in, text); !guessed {
			return other
		}
		return nil
	}
	name := def.name
	if m := pointer.FindStringSubmatch(text); m != nil {
		name = cmp.Or(m[1], name)
	} else if !isCore(name) || def.onlyProse() == nil { // a core rule needs no more than a citation: "<0-9 as per RFC 5234>"
		return nil
	}
	for _, c := range def.in.d.Citations {
		if !def.Contains(c.Start.Line) || !def.in.isOther(c.Doc) {
			continue
		}
		if s := b.scope(c.Doc); s != nil {
			var prefer document.Span
			if i := s.d.FindSection(c.Section); c.Section != "" && i >= 0 {
				prefer = s.d.Sections[i].Span
			}
			if found, _ := s.lookup(name, prefer); found != nil {
				return found
			}
		}
	}
	return nil
}

// aliased returns the definition of the same name, in another document, that def only points to; else nil.
func (b *builder) aliased(def *definition) *definition {
	if n := def.onlyProse(); n != nil {
		if meant := b.meant(def, n.text); meant != nil && meant.in != def.in && key(meant.name) == key(def.name) {
			return meant
		}
	}
	return nil
}

// onlyProse returns the piece of prose that is the whole of def, or nil.
func (def *definition) onlyProse() *node {
	if all := def.body.parts; len(all) == 1 && len(all[0].parts) == 1 && all[0].parts[0].kind == prose {
		return all[0].parts[0]
	}
	return nil
}
