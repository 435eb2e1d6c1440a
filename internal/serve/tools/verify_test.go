package tools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

const oldTeapot = `1.  Warming

   A teapot must be warmed with a little hot water before the leaves are
   put into it.

2.  Pouring

   Be slow in what you pour, and quick in what you wipe from the table.
`

const newTeapot = `1.  Warming

   A server MUST warm the teapot before any leaves are put into it.  A
   client SHOULD NOT lift the lid meanwhile.  A recipient MAY smell it.

   The leaves steep for 3 minutes in water that has just been boiled.

2.  Pouring

   Be slow in what you serve, and quick in what you wipe from the table.
   A proxy MUST NOT drink the tea that it carries to another inter-
   mediary on the way.

3.  Syntax

   brew    = "BREW" SP minutes

   minutes = 1*2DIGIT / cosy
`

const cups = "1.  Cups\n\n   A porcelain cup has one curved handle.\n"

func askTeapots(t *testing.T) asker {
	return asker{t, libtest.Build(t,
		libtest.Doc{ID: "RFC900", Text: oldTeapot, Metadata: record.Metadata{Title: "Teapots", Date: "1984-06", ObsoletedBy: []string{"RFC9900"}}},
		libtest.Doc{ID: "RFC9900", Text: newTeapot, Metadata: record.Metadata{Title: "Teapots Again", Date: "2020-01", Series: []string{"BCP99"}}, Errata: []record.Erratum{
			{ID: 1, Status: record.Verified, Type: record.Technical, Section: "1", Original: "The leaves steep for 3 minutes in water", Corrected: "The leaves steep for 4 minutes in water"},
			{ID: 2, Status: record.Verified, Type: record.Technical, Section: "3", Original: "brew = \"BREW\" SP minutes\nminutes = 1*2DIGIT / cosy", Corrected: "brew = \"BREW\" SP minutes\nminutes = 1*3DIGIT / cosy"},
		}},
		libtest.Doc{ID: "RFC9901", Text: cups, Metadata: record.Metadata{Title: "Cups", Date: "2020-01", Series: []string{"BCP99"}}},
	).Shelf(t)}
}

func TestVerify(t *testing.T) {
	a := askTeapots(t)
	for _, c := range []struct {
		ref, quote, verdict string
		says                []string
	}{
		{"RFC9900§1", "a client SHOULD NOT lift the lid", tools.Exact, []string{"in RFC9900§1¶1", "lines 3-4"}},
		{"RFC900", "a teapot must be warmed", tools.Exact, []string{"OBSOLETE"}},
		{"RFC9900", "The leaves steep for 3 minutes", tools.Exact, []string{"erratum 1 (verified, technical)", "[-3-] {+4+}"}},
		{"RFC9900", "A server ... warm the teapot", tools.Exact, []string{"leaves out MUST"}},
		{"RFC9900", "A client ... lift the lid", tools.Altered, []string{"leaves out SHOULD, NOT", "{+SHOULD NOT+}"}},
		{"RFC9900§3", "minutes = 1*2DIGIT cosy", tools.Altered, []string{"{+/+}"}},
		{"RFC9900§2", "a client SHOULD NOT lift the lid", tools.Elsewhere, []string{"but in RFC9900§1¶1"}},
		{"RFC9900§7", "a client SHOULD NOT lift the lid", tools.Elsewhere, []string{"but in RFC9900§1¶1", "has no section 7"}},
		{"RFC9901", "a teapot must be warmed", tools.Elsewhere, []string{"but in RFC900§1¶1", "OBSOLETE"}},
		{"RFC9901", "MUST NOT drink the tea that it carries to another intermediary", tools.Elsewhere, []string{"but in RFC9900§2¶1"}},
		{"RFC9901", "water that has just been boiled. 2. Pouring. Be slow in what you serve", tools.Elsewhere, []string{"but in RFC9900§1¶2"}},
		{"RFC9900§1", "A client MUST NOT lift the lid", tools.Altered, []string{"RFC9900§1¶1", "[-MUST-] {+SHOULD+}"}},
		{"RFC900", "be slow in what you serve, and quick in what you wipe", tools.Altered, []string{"in RFC900§2¶1", "as quoted are in RFC9900§2¶1", "[-serve,-] {+pour,+}"}},
		{"RFC9900", "The leaves steep for 4 minutes", tools.Altered, []string{"the quote has its corrected text"}},
		{"RFC9901", "A server MUST rinse the teapot before any leaves are put into it", tools.Altered, []string{"in RFC9900§1¶1", "[-rinse-] {+warm+}"}},
		{"BCP99", "a porcelain cup has one curved handle", tools.Exact, []string{"the quote is in RFC9901§"}},
		{"BCP99", "a porcelain cup has one straight handle", tools.Altered, []string{"RFC9901 does not say that"}},
		{"BCP99", "a teapot must be warmed", tools.Elsewhere, []string{"but in RFC900§1¶1"}},
		{"RFC9900", "lift the cosy", tools.Absent, []string{"3 texts"}},
		{"RFC9900", `Milk "AND" sugar NEAR(are) added* last, if at all`, tools.Absent, nil},
	} {
		r := a.result("verify", "ref="+c.ref, "quote="+c.quote).(*tools.VerifyResult)
		a.holds(r.Text(), append([]string{c.verdict + ": "}, c.says...)...)
		if failed := fault.KindOf(r.Failure()) == fault.CheckFailed; r.Verdict != c.verdict || failed == (c.verdict == tools.Exact) || (len(r.Found) == 0) != (c.verdict == tools.Absent) {
			t.Errorf("%q in %s: %+v, failure %v", c.quote, c.ref, r, r.Failure())
		}
	}
	if _, err := a.try("verify", "ref=9900", "quote=..."); fault.KindOf(err) != fault.Usage {
		t.Errorf("a quote without words gives %v", err)
	}
}

func TestVerifyKeepsToMaxChars(t *testing.T) {
	a := askTeapots(t)
	text := a.result("verify", "ref=9900", "max_chars=330", "quote="+strings.Replace(newTeapot[13:150], "warm", "cool", 1)).Text()
	a.holds(text, "altered", "cut;")
	if utf8.RuneCountInString(text) > 330 {
		t.Errorf("%d characters:\n%s", utf8.RuneCountInString(text), text)
	}
}

func TestNormativeView(t *testing.T) {
	a := askTeapots(t)
	read := func(arguments ...string) *tools.ReadResult {
		return a.result("read", append(arguments, "view=normative")...).(*tools.ReadResult)
	}
	levels := func(r *tools.ReadResult) (all []string) {
		for _, requirement := range r.Requirements {
			all = append(all, fmt.Sprint(requirement.Levels))
			a.holds(r.Content, requirement.Ref.String(), requirement.Text)
		}
		return all
	}
	for filter, want := range map[string]string{
		"level=":              "[[MUST] [SHOULD NOT] [MAY] [MUST NOT]]",
		"level=must":          "[[MUST] [MUST NOT]]",
		"level=SHALL_NOT,may": "[[MAY] [MUST NOT]]",
		"role=proxy":          "[[MAY] [MUST NOT]]",
	} {
		if got := fmt.Sprint(levels(read("ref=9900", filter))); got != want {
			t.Errorf("%s: got %s, want %s", filter, got, want)
		}
	}
	var paged []string
	for next, pages := "9900", 0; next != "" && pages < 9; pages++ {
		r := read("ref="+next, "max_chars=330")
		paged, next = append(paged, levels(r)...), r.Next.String()
		if len(r.Requirements) == 4 {
			t.Error("one page holds all")
		}
	}
	if !slices.Equal(paged, levels(read("ref=9900"))) {
		t.Errorf("the pages hold %v", paged)
	}
	a.holds(read("ref=900").Text(), "predates", "[must] RFC900§1¶1", "must be warmed")
	a.holds(read("ref=9901").Text(), "does not use the capitalised keywords")
	a.holds(read("ref=RFC9900§1").Text(), "verified errata on other words here: 1")
	for _, call := range [][]string{{"level=must"}, {"role=proxy", "view=code"}, {"view=normative", "level=might"}, {"view=normative", "role=walrus"}} {
		if _, err := a.try("read", append(call, "ref=9900")...); fault.KindOf(err) != fault.Usage {
			t.Errorf("read %q gives %v, want a usage error", call, err)
		}
	}
}

func TestGrammar(t *testing.T) {
	a := askTeapots(t)
	r := a.result("grammar", "ref=9900", "rule=brew").(*tools.GrammarResult)
	a.holds(r.Text(), "verified errata, not applied here: minutes (2)\n", "core rules left out", "missing: cosy", r.ABNF[:len(r.ABNF)-1])
	a.holds(r.ABNF, "; RFC9900 Section 3\nbrew ", "\nminutes = 1*2DIGIT", "; ! erratum 2 (verified) on minutes", "{+1*3DIGIT+}")
	first := a.result("grammar", "ref=9900", "max_chars=100").(*tools.GrammarResult)
	rest := a.result("grammar", "ref=9900", fmt.Sprint("offset=", first.NextOffset)).(*tools.GrammarResult)
	a.holds(first.Text(), "brew ", "; 1 more of 2; next: offset 1")
	a.holds(rest.ABNF, "; RFC9900 Section 3\nminutes")
}

func TestGrammarMatch(t *testing.T) {
	const rules = "1.  Syntax\n\n   The ABNF is:\n\n      order = \"tea\" sugars / cosy\n      sugars = *\"+\"\n      cup = \"cup\" sugars\n"
	a := asker{t, libtest.Build(t, libtest.Doc{ID: "RFC9900", Text: rules, Metadata: record.Metadata{Title: "Orders"}}).Shelf(t)}
	for _, c := range []struct {
		rule, text string
		matches    bool
		says       string
	}{
		{"cup", "CUP++", true, "matches cup of RFC9900"},
		{"sugars", "", true, "matches sugars of RFC9900"},
		{"cup", "", false, "stops at the end of the text, offset 0"},
		{"cup", "cup+ ", false, "does not match cup of RFC9900\nstops at offset 4, before \" \"\nexpected: \"+\", the end of the text"},
		{"order", "milk", false, "cannot tell for order of RFC9900: that depends on cosy"},
	} {
		r := a.result("grammar", "ref=9900", "rule="+c.rule, "match="+c.text).(*tools.GrammarResult)
		if r.Matches == nil || *r.Matches != c.matches {
			t.Errorf("%q as %s: got %q, want matches = %t", c.text, c.rule, r.Text(), c.matches)
		}
		a.holds(r.Text(), c.says)
	}
	if r := a.result("grammar", "ref=9900", "rule=sugars").(*tools.GrammarResult); r.Matches != nil {
		t.Error("a text was matched, though none was given")
	}
	if _, err := a.try("grammar", "ref=9900", "match=cup"); fault.KindOf(err) != fault.Usage {
		t.Errorf("a text without a rule gives %v, want a usage error", err)
	}
}

func TestGrammarWithoutCoreRules(t *testing.T) {
	const core = "1.  Core Rules\n\n   The ABNF is:\n\n      DIGIT = %x30-39\n"
	const rules = "1.  Syntax\n\n   The ABNF is:\n\n      cups = 1*DIGIT\n"
	a := asker{t, libtest.Build(t,
		libtest.Doc{ID: "RFC5234", Text: core, Metadata: record.Metadata{Title: "Notation"}},
		libtest.Doc{ID: "RFC9900", Text: rules, Metadata: record.Metadata{Title: "Orders"}},
	).Shelf(t)}
	for _, noCore := range []bool{false, true} {
		r := a.result("grammar", "ref=9900", "rule=cups", "match=12", fmt.Sprint("no_core=", noCore)).(*tools.GrammarResult)
		if strings.Contains(r.ABNF, "%x30-39") == noCore || !*r.Matches {
			t.Errorf("with no_core = %t: %s, by\n%s", noCore, r.Text(), r.ABNF)
		}
	}
}
