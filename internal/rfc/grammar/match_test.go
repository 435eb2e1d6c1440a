package grammar_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/grammar"
)

// rulesOf takes a rule from each line.
func rulesOf(abnf string) (rules []grammar.Rule) {
	for line := range strings.Lines(abnf) {
		name, _, _ := strings.Cut(line, " ")
		rules = append(rules, grammar.Rule{Name: name, ABNF: line})
	}
	return rules
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		abnf      string
		good, bad []string
	}{
		{`sum = sum "+" sum / 1*DIGIT`, []string{"1", "1+22+3"}, []string{"", "1+", "+1"}},
		{"a = b \"x\" / \"y\"\nb = a", []string{"y", "yxx"}, []string{"x"}},
		{`greedy = *ALPHA "z"`, []string{"z", "fizz"}, []string{"zap"}},
		{`counted = 2*3"ab" 0"c"`, []string{"abab", "ABabAb"}, []string{"ab", "abababab", "ababc"}},
		{`hollow = 3*1000000(*"a") [""] "b"`, []string{"b", "aaaab"}, []string{"a"}},
		{`cased = %s"Te" %i"a" %x21.21 %d48-49 %b1000001`, []string{"TeA!!0A"}, []string{"tea!!0A", "Tea!!2A", "Tea!!0a"}},
		{`sign = "[" / "@"`, []string{"["}, []string{"{", "`"}},
		{`octets = 2%x80-FF`, []string{"é"}, []string{"éé"}},
		{`points = 2%x80-10FFFF`, []string{"é€"}, []string{"é"}},
		{`never = 0<anything> "a"`, []string{"a"}, []string{"ba"}},
	} {
		for _, text := range slices.Concat(c.good, c.bad) {
			got, err := grammar.Match(t.Context(), rulesOf(c.abnf), text)
			if err != nil || got.Matches != slices.Contains(c.good, text) || got.Undecided != nil {
				t.Errorf("%s on %q: %+v, %v", c.abnf, text, got, err)
			}
		}
	}
}

func TestMatchSaysWhereItStops(t *testing.T) {
	got, err := grammar.Match(t.Context(), rulesOf(`order = "tea" 1*DIGIT [ "!" ]`), "tea12?")
	if want := []string{`"!"`, "DIGIT", grammar.EndOfText}; err != nil || got.Offset != 5 || !slices.Equal(got.Expected, want) {
		t.Errorf("got %+v, %v; want offset 5 and %q", got, err, want)
	}
}

func TestProsePreventsAnAnswerOnlyWhereItMatters(t *testing.T) {
	rules := rulesOf("note = \"[\" ( \"none\" / words / absent ) \"]\"\nwords = <any polite words>")
	for text, want := range map[string][]string{"[none]": nil, "[please]": {"words", "absent"}, "[please": nil, "please]": nil} {
		got, err := grammar.Match(t.Context(), rules, text)
		if err != nil || got.Matches != (text == "[none]") || !slices.Equal(got.Undecided, want) {
			t.Errorf("%q: %+v, %v; want undecided %q", text, got, err, want)
		}
	}
}

func TestMatchRefusesWhatWouldTakeLong(t *testing.T) {
	for _, length := range []int{2000, grammar.MaxText + 1} {
		_, err := grammar.Match(t.Context(), rulesOf(`a = a a / "x"`), strings.Repeat("x", length))
		if fault.KindOf(err) != fault.Usage || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%d bytes: error = %v, want one that names a limit", length, err)
		}
	}
}

func TestCallsAndLegendsAreNoRules(t *testing.T) {
	for text, want := range map[string]string{
		"The key is:\n\n      key = Brew(leaf \":\" Steep(water))\n\n      leaf = 1*ALPHA":          "leaf",
		"The figure has:\n\n      K = Kettle\n      P = K / Pot":                                    "",
		"Its type is this:\n\n      LID-DATA ::= KettleData":                                        "",
		"Its syntax is:\n\n      K = Kettle\n      P = K / Pot":                                     "K P",
		"It has:\n\n      K = Kettle\n      P = K / Pot\n\n2.  Notation\n\n   This memo uses ABNF.": "K P",
		"An order is:\n\n      order = size(SP size)\n      size = 1*DIGIT":                         "order size",
	} {
		source := texts{"RFC9001": "1.  Kettles\n\n   " + text + "\n"}
		d := source.Document("RFC9001")
		var names []string
		if g, err := grammar.Closure(source, d, d.All(), ""); err == nil {
			for _, r := range g.Rules {
				names = append(names, r.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: rules = %q, want %q", text, got, want)
		}
	}
}

func TestPseudocodeAndSamplesAreNoRules(t *testing.T) {
	source := texts{"RFC9001": `1.  Steps

   In pseudocode:

      result = ""

   The keys are:

      SaltedTea := Hash(tea, salt)
      TeaProof  := SaltedTea XOR Sugar
      Stored    := H(SaltedTea)

   The examples use this value:

      flavour = "mint"

2.  Syntax

   The syntax is:

      order = "tea" SP size
      size  = 1*DIGIT

   The grammar has one more word:

      goodbye = "BYE"
`}
	d := source.Document("RFC9001")
	g, err := grammar.Closure(source, d, d.All(), "")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, r := range g.Rules {
		names = append(names, r.Name)
	}
	if want := []string{"order", "size", "goodbye"}; !slices.Equal(names, want) {
		t.Errorf("rules = %q, want %q", names, want)
	}
}
