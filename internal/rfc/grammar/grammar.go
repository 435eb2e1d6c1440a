// Package grammar gathers the ABNF that a rule needs, across documents, into one
// grammar in the notation of RFC 5234.
//
// A name means what it means in the document that uses it. Rules are therefore
// told apart by their definitions, and get their final names last.
package grammar

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A Source supplies the other documents.
type Source interface {
	// Document returns nil if there is no text.
	Document(doc string) *document.Document
	Updates(doc string) []string
	UpdatedBy(doc string) []string
}

// A Grammar is rules that need no others, but for those Missing.
type Grammar struct {
	Rules   []Rule // the one named, then the others by document and line
	Missing []string
	Notes   []string
}

// A Rule is one rule, in the notation of RFC 5234.
type Rule struct {
	Name string // not as printed if two rules would share it
	ABNF string
	// Places are where it is defined, and then where "=/" adds to it.
	Places []Place
	// Copies are where its document prints it again.
	Copies []Place
	// ChangedBy are where RFCs that update its document define it anew or add to it. ABNF leaves that out.
	ChangedBy []ref.Ref
}

// IsCore reports whether the rule is one of those that RFC 5234 gives to every grammar.
func (r Rule) IsCore() bool { return isCore(r.Name) && r.Places[0].Ref.Doc == coreDocument }

// A Place is where a document has a rule.
type Place struct {
	Ref ref.Ref
	document.Span
	def *definition
}

func (def *definition) place() Place { return Place{def.in.d.RefAt(def.First), def.Span, def} }

// IsChanged reports whether an erratum placed over the rule changes it, and does not merely quote it along with
// others. One that was not placed by its words must at least define the rule.
func (p Place) IsChanged(original, corrected string, quoted bool) bool {
	bare := strings.NewReplacer(" ", "", "\n", "", "|", "", "\t", "").Replace
	keepsRule := strings.Contains(bare(corrected), bare(strings.Join(p.def.lines, "")))
	quotesOthers := strings.Count(original, "=") > 1
	if keepsRule && quotesOthers {
		return false
	}
	return quoted || strings.Contains(bare(original+corrected), p.def.name+"=")
}

// Closure returns the named rule of d, or without a name all rules in span, and all that they need.
func Closure(source Source, d *document.Document, span document.Span, name string) (*Grammar, error) {
	b := newBuilder(source, d, span)
	if err := b.start(name); err != nil {
		return nil, err
	}
	b.close()
	b.mergeTwins()
	renamed := b.nameRules()
	g := &Grammar{Missing: b.missing, Notes: slices.Concat(b.dialectNotes(), renamed, b.guessNotes(), b.gapNotes())}
	if name == "" {
		b.sortRules(0)
	} else {
		b.sortRules(1) // the named rule stays first
	}
	var rivals []string
	for _, r := range b.rules {
		rule, rival := b.export(r)
		g.Rules = append(g.Rules, rule)
		if rival != nil {
			rivals = append(rivals, r.name+" in "+rival.place().Ref.String())
		}
	}
	g.Notes = append(g.Notes, listNote("defined a second time, differently, and not used here", rivals)...)
	return g, nil
}
