package requirement_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
	"rfcpipe/internal/testkit/libtest"
)

func kettle(t *testing.T) *document.Document {
	return segment.Parse("RFC9990", []byte(libtest.File(t, "testdata/kettle.txt")), nil)
}

func TestFind(t *testing.T) {
	const want = `2 [MUST NOT SHOULD] [12 13]
A kettle MUST NOT boil when empty, and SHOULD say so.
2 [MUST] [13 14]
The lid can be open.
In that case, it SHALL be shut.
2 [MUST MAY] [16 20]
Before it boils, a kettle MUST:
  o check the level, and
  o shut the lid, which it MAY lock.
2 [MAY] [22 26]
When the water is hot:
o The bell is OPTIONAL.
2 [MUST] [28 34]
If both of these hold:
  o the cup is warm, and
  o the tea is in it,
then the water MUST be poured.
3 [MUST] [39 41]
| Part | Support |
| lid | REQUIRED |
3 [SHOULD NOT] [39 44]
| Part | Support |
| steam valve | NOT RECOMMENDED |
3 [MUST NOT] [48 52]
leaf level {
"The level.
It MUST NOT be zero.";
4 [MUST] [62 66]
* COLD
* WARM
- The switch MUST be off.
`
	d := kettle(t)
	var got strings.Builder
	for _, r := range requirement.Find(d, d.All()) {
		fmt.Fprintf(&got, "%s %v %v\n%s\n", r.Ref.Section, r.Levels, r.Lines, r.Text)
	}
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

func TestAnItemFindsTheRequirementThatIntroducesIt(t *testing.T) {
	if got := requirement.Find(kettle(t), document.Span{First: 18, Last: 18}); len(got) != 1 || got[0].Lines != [2]int{16, 20} {
		t.Errorf("got %+v", got)
	}
}

func TestNegatedKeywords(t *testing.T) {
	for text, want := range map[string]string{
		"A lid is NOT REQUIRED.":                                   "[MAY]",
		"A lid is not\nREQUIRED.":                                  "[MAY]",
		"A lid is no longer REQUIRED, and isn't RECOMMENDED.":      "[MAY SHOULD NOT]",
		"It is neither REQUIRED nor RECOMMENDED.":                  "[MAY SHOULD NOT]",
		"A lid is not OPTIONAL.":                                   "[MUST]",
		"A lid MAY NOT rattle.":                                    "[MAY NOT]",
		"A lid MAY or MAY NOT rattle.":                             "[MAY MAY]",
		"It MUST never rattle, and SHOULD therefore NOT be loose.": "[MUST NOT SHOULD NOT]",
		"It is RECOMMENDED not to lift it.":                        "[SHOULD NOT]",
		"It MUST not only fit but shine.":                          "[MUST]",
		"If it does not, MUST it be replaced?":                     "[MUST]",
		"This is not a MUST.":                                      "[]",
		"We avoid the expressions MUST, SHOULD, or MAY.":           "[]",
	} {
		var got []requirement.Level
		for _, k := range requirement.Keywords(text) {
			got = append(got, k.Level)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q has %v, want %s", text, got, want)
		}
	}
}

func TestRulesInLowerCaseCountOnlyWithoutTheKeywords(t *testing.T) {
	const rules = "A lid must fit. It should not rattle. "
	for text, want := range map[string]string{
		rules:                     "[MUST]true [SHOULD NOT]true ",
		rules + "It MUST be hot.": "[MUST]true [SHOULD NOT]true [MUST]false ",
		rules + "It MUST be hot, as RFC 2119 has it.": "[MUST]false ",
	} {
		d := segment.Parse("RFC9990", []byte(libtest.Memo(72, "# 1.  Lids", text, "# 2.  Cups", "None.")), nil)
		found, _ := requirement.Of(d, d.All())
		got := ""
		for _, r := range found {
			got += fmt.Sprintf("%v%t ", r.Levels, r.LowerCase)
		}
		if got != want {
			t.Errorf("%q has %s, want %s", text, got, want)
		}
	}
}

func TestKeywords(t *testing.T) {
	const text = "It MUST\n  NOT, or is NOT RECOMMENDED; \"MAY\" or MAYBE, SHOULD-BOIL, must, SHALL not."
	var got []string
	for _, k := range requirement.Keywords(text) {
		got = append(got, text[k.Start:k.End]+"="+string(k.Level))
	}
	if want := []string{"MUST\n  NOT=MUST NOT", "NOT RECOMMENDED=SHOULD NOT", "SHALL not=MUST NOT"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		role, sentence string
		want           bool
	}{
		{"proxy", "Proxies MUST forward it.", true},
		{"proxy", "A recipient MUST parse it.", true},
		{"proxy", "An intermediary MAY drop it.", true},
		{"proxy", "A proxy server MAY drop it.", true},
		{"proxy", "The field MUST be short.", true},
		{"proxy", "An origin server MUST NOT send it to a proxy.", false},
		{"proxy", "A client that talks to a proxy MUST wait.", false},
		{"proxy", "When a proxy gets it from a client, it MUST wait.", true},
		{"client", "When a proxy gets it from a client, it MUST wait.", false},
		{"client", "If the client asks, the server MUST answer.", false},
		{"client", "A client, cache, or server MUST wait.", true},
		{"client", "The field MUST be ignored by the server.", false},
		{"client", "A server MUST wait, and a client MAY leave.", true},
		{"User Agents", "A client MUST wait.", true},
		{"origin server", "A server MUST wait.", true},
		{"authorization server", "The resource server MUST wait.", false},
		{"sender", "A recipient MUST wait.", false},
		{"kettle", "Kettles MUST boil.", true},
	} {
		if got := requirement.ParseRole(c.role).Binds(requirement.Requirement{Body: c.sentence}); got != c.want {
			t.Errorf("%q binds a %s: %t, want %t", c.sentence, c.role, got, c.want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("1.  A\n\n   It MUST:\n\n   o  b MAY\n\n   | c | SHALL |\n   ||\n")
	f.Fuzz(func(t *testing.T, file string) {
		d := segment.Parse("RFC9990", []byte(file), nil)
		for _, r := range requirement.FindInAnyCase(d, d.All()) {
			requirement.ParseRole("proxy").Binds(r)
			if len(r.Levels) == 0 || r.Lines[0] > r.Core.First || r.Core.Last > r.Lines[1] || r.Lines[1] > len(d.Lines) {
				t.Errorf("got %+v", r)
			}
		}
	})
}
