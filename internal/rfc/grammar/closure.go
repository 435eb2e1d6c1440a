package grammar

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/document"
)

// A rule is a definition, with those that add to it.
type rule struct {
	name        string
	definitions []*definition
}

// A builder gathers one grammar.
type builder struct {
	source    Source
	root      *scope
	prefer    document.Span // in root
	scopes    map[string]*scope
	sourcesOf map[*scope][]string

	rules   []*rule
	waiting []*definition         // whose targets are not known yet
	ruleOf  map[*definition]*rule // by its first definition
	named   map[use]*rule         // nil if missing
	targets map[*node]*rule       // of each name, list and piece of prose; nil if it has none
	missing []string
	guesses map[[2]string][]string // names, by the documents that use and define them
}

// A use is a name within a document.
type use struct {
	in   *scope
	name string
}

func newBuilder(source Source, d *document.Document, prefer document.Span) *builder {
	root := newScope(d)
	return &builder{source: source, root: root, prefer: prefer, scopes: map[string]*scope{d.ID: root}, sourcesOf: map[*scope][]string{},
		ruleOf: map[*definition]*rule{}, named: map[use]*rule{}, targets: map[*node]*rule{}, guesses: map[[2]string][]string{}}
}

// start adds the rules that were asked for.
func (b *builder) start(name string) error {
	var all []string
	for _, def := range b.root.definitions {
		if def.likelihood >= likely || def.broken && def.likelihood == likely-1 {
			if all = append(all, def.name); name == "" && def.Overlaps(b.prefer) {
				b.resolve(b.root, def.name)
			}
		}
	}
	if base, additions := b.root.lookup(name, b.prefer); name != "" && (base != nil || additions != nil || b.root.used[key(name)] && isName(name)) {
		b.resolve(b.root, name)
	}
	switch doc := b.root.d.ID; {
	case len(b.rules) > 0:
		return nil
	case len(all) == 0:
		return fault.Hint(fault.New(fault.NotFound, "%s has no ABNF", doc), "read it with view code for other notations")
	case name == "":
		return fault.Hint(fault.New(fault.NotFound, "%s has no ABNF in lines %d-%d", doc, b.prefer.First, b.prefer.Last), "ask for all of %s, or for a rule such as %s", doc, all[0])
	default:
		slices.Sort(all)
		return fault.Hint(fault.New(fault.NotFound, "%s defines no rule %.100q", doc, name), "the nearest are: %s", strings.Join(fault.Nearest(name, slices.Compact(all)), ", "))
	}
}

// close adds rules until none needs another.
func (b *builder) close() {
	for len(b.waiting) > 0 {
		def := b.waiting[0]
		b.waiting = b.waiting[1:]
		def.body.leaves(func(n *node) { b.targets[n] = b.target(def, n) })
	}
}

// documents returns the one asked for, then those that the rules so far are from, in order of need.
func (b *builder) documents() []string {
	docs := []string{b.root.d.ID}
	for _, r := range b.rules {
		docs = appendNew(docs, r.doc())
	}
	return docs
}

// sortRules puts the rules, but for the first few, in order of line, and their documents in order of need.
func (b *builder) sortRules(first int) {
	docs := b.documents()
	slices.SortStableFunc(b.rules[first:], func(x, y *rule) int {
		return cmp.Or(slices.Index(docs, x.doc())-slices.Index(docs, y.doc()), x.definitions[0].First-y.definitions[0].First)
	})
}

// scope returns nil for a document without text.
func (b *builder) scope(doc string) *scope {
	s, ok := b.scopes[doc]
	if !ok {
		if d := b.source.Document(doc); d != nil {
			s = newScope(d)
		}
		b.scopes[doc] = s
	}
	return s
}

// target returns the rule that a name, list or piece of prose within def needs.
func (b *builder) target(def *definition, n *node) *rule {
	switch n.kind {
	case prose:
		if meant := b.meant(def, n.text); meant != nil {
			return b.add(meant, nil)
		}
		for _, word := range strings.FieldsFunc(n.text, func(r rune) bool { return r == ' ' || r == ',' }) { // a reader needs the rules that it mentions
			if isCore(def.name) && word == strings.ToLower(word) { // "carriage return" is English
				continue
			}
			if other, _ := def.in.lookup(word, document.Span{}); other != nil && other.name == word && other.likelihood >= likely {
				b.resolve(def.in, word)
			}
		}
		return nil
	case list:
		if def.in.byName["ows"] != nil || def.in.used["ows"] {
			return b.resolve(def.in, "OWS")
		}
		return nil
	}
	return b.resolve(def.in, n.text)
}

// resolve returns the rule that a name means within s, or nil.
func (b *builder) resolve(s *scope, name string) *rule {
	if r, ok := b.named[use{s, name}]; ok {
		return r
	}
	var prefer document.Span
	if s == b.root {
		prefer = b.prefer
	}
	base, additions := s.lookup(name, prefer)
	if base == nil || base.likelihood < likely && (base.broken || isCore(name)) {
		if other, guessed := b.imported(s, name); other != nil && (base == nil || !guessed) {
			if base = other; guessed {
				pair := [2]string{s.d.ID, base.in.d.ID}
				b.guesses[pair] = append(b.guesses[pair], name)
			}
		}
	}
	if base == nil && !isCore(name) && !slices.ContainsFunc(b.missing, func(other string) bool { return key(other) == key(name) }) {
		b.missing = append(b.missing, hyphenated(name))
	}
	if base == nil && len(additions) > 0 {
		base = additions[0]
	}
	var r *rule
	if base != nil {
		r = b.add(base, additions)
	}
	b.named[use{s, name}] = r
	return r
}

// add returns the rule with the given first definition. Besides the additions given, it has
// those of its own document, and those of the document asked for if that extends this rule.
func (b *builder) add(base *definition, additions []*definition) *rule {
	const longestChain = 8 // of documents that take a rule from one another
	for range longestChain {
		_, own := base.in.lookup(base.name, document.Span{})
		additions = slices.Concat(own, additions)
		next := b.aliased(base)
		if next == nil {
			break
		}
		base = next
	}
	if own, more := b.root.lookup(base.name, b.prefer); own == nil && len(more) > 0 {
		if extended, _ := b.imported(b.root, base.name); extended == base {
			additions = append(additions, more...)
		}
	}
	r := b.ruleOf[base]
	if r == nil {
		r = &rule{name: hyphenated(base.name)}
		b.ruleOf[base], b.rules = r, append(b.rules, r)
	}
	for _, def := range append([]*definition{base}, additions...) {
		if !slices.Contains(r.definitions, def) {
			r.definitions, b.waiting = append(r.definitions, def), append(b.waiting, def)
		}
	}
	return r
}
