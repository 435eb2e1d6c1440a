package grammar_test

import (
	"slices"
	"strings"
	"testing"

	goabnf "github.com/pandatix/go-abnf"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/grammar"
)

// texts is a grammar.Source in which RFC9003 updates RFC9001.
type texts map[string]string

func (s texts) Document(doc string) *document.Document {
	if s[doc] == "" {
		return nil
	}
	return segment.Parse(doc, []byte(s[doc]), nil)
}

func (texts) Updates(doc string) []string {
	return map[string][]string{"RFC9003": {"RFC9001"}}[doc]
}

func (texts) UpdatedBy(doc string) []string {
	return map[string][]string{"RFC9001": {"RFC9003"}}[doc]
}

var kettles = texts{
	"RFC5234": "1.  Core\n\n   DIGIT = %x30-39\n",
	"RFC9001": `1.  Drinks

   drink = "tea" / "coffee" [ size ]

   size  = 1*DIGIT  ; in cups
`,
	"RFC9002": `1.  Orders

   For example:

      size=large

   The rule drink is defined in RFC 9001.

   order  = 1#item ";" Size
   item   = drink |

Example                      Standards Track                    [Page 1]
` + "\f" + `
RFC 9002                         Kettles                      March 2020

            snack
   Size   = "S" / "L"
   cups   = <size, see [RFC9001], Section 1>
   snack  = "bun" *<cups>
   snack  =/ "pie"
   The snack is served on a plate.

   note   = sticker <any word>
   broken = ( "a" / "b"

2.  Collected

   Size = "S" / "L"
`,
	"RFC9003": "1.  More Drinks\n\n   This extends the grammar of RFC 9001.\n\n   drink =/ \"cocoa\"\n",
}

func closure(t *testing.T, doc, rule string) (*grammar.Grammar, string) {
	t.Helper()
	d := kettles.Document(doc)
	g, err := grammar.Closure(kettles, d, d.All(), rule)
	if err != nil {
		t.Fatal(err)
	}
	return g, abnfOf(g)
}

func abnfOf(g *grammar.Grammar) string {
	var text strings.Builder
	for _, r := range g.Rules {
		text.WriteString(r.ABNF + "\n")
	}
	return text.String()
}

func parse(text string, validate bool) (*goabnf.Grammar, error) {
	return goabnf.ParseABNF([]byte(strings.ReplaceAll(text, "\n", "\r\n")), goabnf.WithRedefineCoreRules(true), goabnf.WithValidation(validate))
}

func TestClosure(t *testing.T) {
	const want = `order = item *( *( %x20 / %x09 ) "," *( %x20 / %x09 ) item ) ";" Size
item = drink / snack
Size   = "S" / "L"
cups = size-rfc9001
snack = "bun" *cups
    / "pie"
drink = "tea" / "coffee" [ size-rfc9001 ]
size-rfc9001 = 1*DIGIT
    ; in cups
DIGIT = %x30-39
`
	g, got := closure(t, "RFC9002", "ORDER")
	if got != want || len(g.Missing) > 0 {
		t.Fatalf("got\n%s\nmissing %q, want\n%s", got, g.Missing, want)
	}
	for _, note := range []string{`"#" lists`, `"|" for "/"`, "size of RFC9001 is size-rfc9001"} {
		if !strings.Contains(strings.Join(g.Notes, "\n"), note) {
			t.Errorf("notes %q lack %q", g.Notes, note)
		}
	}
	if drink := g.Rules[5]; len(drink.ChangedBy) != 1 || drink.ChangedBy[0].Doc != "RFC9003" || len(g.Rules[2].Copies) != 1 {
		t.Errorf("drink = %+v and Size = %+v, want a change and a copy", drink, g.Rules[2])
	}
	parsed, err := parse(got, true)
	if err != nil {
		t.Fatal(err)
	}
	for sample, want := range map[string]bool{"coffee2 , pie;L": true, "coffeeL;L": false, "tea;2": false, ";S": false} {
		if got, err := parsed.IsValid("order", []byte(sample)); got != want || err != nil {
			t.Errorf("%q matches: %t, %v", sample, got, err)
		}
	}
}

func TestAnExtensionJoinsTheRuleThatItExtends(t *testing.T) {
	g, got := closure(t, "RFC9003", "drink")
	if !strings.HasPrefix(got, "drink = \"tea\" / \"coffee\" [ size ]\n    / \"cocoa\"\n") || len(g.Rules[0].Places) != 2 || g.Rules[0].ChangedBy != nil {
		t.Errorf("got\n%s%+v", got, g.Rules[0])
	}
}

func TestGapsAreNamed(t *testing.T) {
	if g, _ := closure(t, "RFC9002", "note"); !slices.Equal(g.Missing, []string{"sticker"}) || !slices.Contains(g.Notes, "defined in <words>, which no parser can match: note") {
		t.Errorf("missing %q, notes %q", g.Missing, g.Notes)
	}
	if g, got := closure(t, "RFC9002", "broken"); got != "broken = <( \"a\" / \"b\">\n" || !strings.Contains(strings.Join(g.Notes, ""), "not valid ABNF") {
		t.Errorf("got %q, notes %q", got, g.Notes)
	}
	d := kettles.Document("RFC9002")
	if _, err := grammar.Closure(kettles, d, d.All(), "ordre"); fault.KindOf(err) != fault.NotFound || !strings.Contains(fault.HintOf(err), "are: order") {
		t.Errorf("a mistyped rule gives %v, with the hint %q", err, fault.HintOf(err))
	}
}

// Whatever a document holds, what comes out is ABNF to another parser.
func FuzzClosure(f *testing.F) {
	f.Add("   a := 2#3( b | <\"> )\n   b = *\"x\" ; c\n     / <a>\n   b =/ %x20-7E\n")
	f.Fuzz(func(t *testing.T, rules string) {
		d := texts{"RFC9004": "1.  Rules\n\n" + rules}.Document("RFC9004")
		g, err := grammar.Closure(texts{}, d, d.All(), "a")
		if err != nil {
			return
		}
		if _, err := parse(abnfOf(g), false); err != nil && !strings.Contains(err.Error(), "too large") {
			t.Errorf("%v:\n%s", err, abnfOf(g))
		}
	})
}

func TestCoreRulesInWords(t *testing.T) {
	source := texts{
		"RFC5234": kettles["RFC5234"],
		"RFC9004": "1.  Bills\n\n   bill   = 1*DIGIT CR\n   DIGIT  = <0-9 as per RFC 5234>\n   CR     = <ASCII carriage return>\n   return = \"refund\" bill\n",
	}
	d := source.Document("RFC9004")
	g, err := grammar.Closure(source, d, d.All(), "bill")
	if err != nil {
		t.Fatal(err)
	}
	if got := abnfOf(g); !strings.Contains(got, "DIGIT = %x30-39") || strings.Contains(got, "refund") {
		t.Errorf("want the core DIGIT, and no rule for the English word \"return\"; got\n%s", got)
	}
}
