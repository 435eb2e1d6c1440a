package grammar

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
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
	guesses map[borrowing][]string // the names so taken
}

// A borrowing is one document's use of rules that another defines.
type borrowing struct{ user, definer string }

// A use is a name within a document.
type use struct {
	in   *scope
	name string
}

func newBuilder(source Source, d *document.Document, prefer document.Span) *builder {
	root := newScope(d)
	return &builder{
		source:    source,
		root:      root,
		prefer:    prefer,
		scopes:    map[string]*scope{d.ID: root},
		sourcesOf: map[*scope][]string{},
		ruleOf:    map[*definition]*rule{},
		named:     map[use]*rule{},
		targets:   map[*node]*rule{},
		guesses:   map[borrowing][]string{},
	}
}

// start adds the rules that were asked for.
func (b *builder) start(name string) error {
	var all []string
	for _, def := range b.root.definitions {
		if !def.isListed() {
			continue
		}
		all = append(all, def.name)
		if name == "" && def.Overlaps(b.prefer) {
			b.resolve(b.root, def.name)
		}
	}
	if name != "" {
		base, additions := b.root.lookup(name, b.prefer)
		isDefined := base != nil || additions != nil
		isUsed := b.root.used[key(name)] && isName(name)
		if isDefined || isUsed {
			b.resolve(b.root, name)
		}
	}
	switch doc := b.root.d.ID; {
	case len(b.rules) > 0:
		return nil
	case len(all) == 0:
		err := fault.New(fault.NotFound, "%s has no ABNF", doc)
		return fault.Hint(err, "read it with view code for other notations")
	case name == "":
		err := fault.New(fault.NotFound, "%s has no ABNF in lines %d-%d", doc, b.prefer.First, b.prefer.Last)
		return fault.Hint(err, "ask for all of %s, or for a rule such as %s", doc, all[0])
	default:
		slices.Sort(all)
		nearest := fault.Nearest(name, slices.Compact(all))
		err := fault.New(fault.NotFound, "%s defines no rule %.100q", doc, name)
		return fault.Hint(err, "the nearest are: %s", strings.Join(nearest, ", "))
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
		docs = lists.AppendNew(docs, r.doc())
	}
	return docs
}

// sortRules puts the rules, but for the first few, in order of line, and their documents in order of need.
func (b *builder) sortRules(first int) {
	docs := b.documents()
	slices.SortStableFunc(b.rules[first:], func(x, y *rule) int {
		byDocument := slices.Index(docs, x.doc()) - slices.Index(docs, y.doc())
		byLine := x.definitions[0].First - y.definitions[0].First
		return cmp.Or(byDocument, byLine)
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
		b.addMentioned(def, n.text)
		return nil
	case list: // it needs the white space around its commas
		if def.in.byName["ows"] != nil || def.in.used["ows"] {
			return b.resolve(def.in, "OWS")
		}
		return nil
	}
	return b.resolve(def.in, n.text)
}

// addMentioned adds the rules that a piece of prose in def names, since a reader needs them.
func (b *builder) addMentioned(def *definition, text string) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' }) {
		if isCore(def.name) && word == strings.ToLower(word) { // "carriage return" is English
			continue
		}
		other, _ := def.in.lookup(word, document.Span{})
		if other != nil && other.name == word && other.isLikely() {
			b.resolve(def.in, word)
		}
	}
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
	base = b.orImported(base, s, name)
	if base == nil && !isCore(name) {
		b.addMissing(name)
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

// orImported returns own, the definition that s has of a name, unless that is nil or doubtful
// and another document has one. A guess only stands in for nil, and is noted.
func (b *builder) orImported(own *definition, s *scope, name string) *definition {
	isDoubtful := own != nil && !own.isLikely() && (own.broken || isCore(name))
	if own != nil && !isDoubtful {
		return own
	}
	other, guessed := b.imported(s, name)
	if other == nil || guessed && own != nil {
		return own
	}
	if guessed {
		from := borrowing{user: s.d.ID, definer: other.in.d.ID}
		b.guesses[from] = append(b.guesses[from], name)
	}
	return other
}

func (b *builder) addMissing(name string) {
	isSame := func(other string) bool { return key(other) == key(name) }
	if !slices.ContainsFunc(b.missing, isSame) {
		b.missing = append(b.missing, hyphenated(name))
	}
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
		b.ruleOf[base] = r
		b.rules = append(b.rules, r)
	}
	for _, def := range append([]*definition{base}, additions...) {
		if !slices.Contains(r.definitions, def) {
			r.definitions = append(r.definitions, def)
			b.waiting = append(b.waiting, def)
		}
	}
	return r
}
