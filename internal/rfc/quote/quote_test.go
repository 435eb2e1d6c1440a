package quote_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/quote"
)

const kettle = `1.  Boiling

   A kettle MUST NOT boil when it is empty, and its imple-
   mentation should wait 1.5 seconds while level < 65,535.  The well-
   known lid can't be shut now here; see RFC 2119.

   |  Note: steam is hot, and so is the spout of any kettle that has
   |  just boiled.

   o  Lift the lid and look at the water that is left inside the

Example                      Standards Track                    [Page 1]
` + "\f" + `
RFC 9990                         Kettles                      March 2020

      kettle from the last time.

   o  Pour the café’s water.

2.  Pouring

   A cup MAY be warmed before anyone pours the water into it.
`

func kettleText() *quote.Text {
	d := segment.Parse("RFC9990", []byte(kettle), nil)
	return quote.NewText(d, d.All())
}

func TestExact(t *testing.T) {
	text := kettleText()
	for typed, want := range map[string]bool{
		"a KETTLE MUST NOT boil when it is empty": true,
		"its implementation should wait":          true,
		"its imple- mentation should wait":        true,
		"the well-known lid cant be shut":         true,
		"the well known lid":                      true,
		"while level<65535":                       true,
		"see [RFC2119]":                           true,
		"any kettle that has just boiled":         true,
		"[l]eft inside the kettle from":           true,
		"the last time. * Pour the CAFÉ's water":  true,
		"A kettle MUST NOT boil ... is empty":     true,
		"… when it is empty […] A cup MAY be …":   true,
		"inside the\n\nExample         [Page 1]\n\f\nRFC 9990     Kettles     March 2020\n\n kettle from": true,

		"A kettle must not boil":               false,
		"A kettle MUST not boil":               false,
		"its implementation SHOULD wait":       false,
		"A kettle MUST boil":                   false,
		"A kettle MUST ... boil when":          false,
		"while level 65535":                    false,
		"A kettle ... boil when it is empty":   false,
		"wait 15 seconds":                      false,
		"should wait 1":                        false,
		"while level > 65,535":                 false,
		"the well-known lid can":               false,
		"shut nowhere":                         false,
		"ettle MUST NOT boil":                  false,
		"A cup MAY be ... when it is empty":    false,
		"A kettle ... MAY ... pours the water": false,
		"Standards Track":                      false,
		"...":                                  false,
	} {
		if got := len(text.Exact(quote.Parse(typed))) > 0; got != want {
			t.Errorf("%q is found: %t, want %t", typed, got, want)
		}
	}
}

func TestAMatchGivesTheRealWords(t *testing.T) {
	for typed, want := range map[string]string{
		"has just boiled. Lift":           "has just boiled. o Lift",
		"left inside the kettle":          "left inside the kettle",
		"the wellknown ... can't be shut": "The well-known lid can't be shut",
	} {
		if got := kettleText().Exact(quote.Parse(typed)); len(got) != 1 || got[0].Words() != want {
			t.Errorf("%q: got %+v, want %q", typed, got, want)
		}
	}
	for _, typed := range []string{"A kettle MUST", "A kettle ... its implementation should wait"} {
		if got := kettleText().Exact(quote.Parse(typed)); len(got) != 1 || !slices.Contains(got[0].Omitted(), "NOT") {
			t.Errorf("%q is not said to leave out NOT", typed)
		}
	}
}

func TestNear(t *testing.T) {
	for typed, want := range map[string]string{
		"a cup may be warmed before anyone pours":       "A cup [-may-] {+MAY+} be warmed before anyone pours",
		"One cup MAY be warmed before anyone drinks":    "[-One-] {+A+} cup MAY be warmed before anyone [-drinks-] {+pours+}",
		"A kettle MUST boil when it is empty":           "A kettle MUST {+NOT+} boil when it is empty,",
		"should wait 1.6 seconds while level < 65,535":  "should wait [-1.6-] {+1.5+} seconds while level < 65,535.",
		"Teapots are warmed by rinsing them, then left": "",
	} {
		var got string
		if near := kettleText().Near(quote.Parse(typed), 60); len(near) > 0 {
			got = worddiff.Text(quote.Diff(typed, near[0].Words()))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

// With so few different words, each of a quote's words is also close by, outside it.
func TestAChangedWordIsNeverExactAndAlwaysNear(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vocabulary := strings.Fields("kettle lid spout steam water cup boil pour warm cool fill empty the of")
	words := make([]string, 2000)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	d := segment.Parse("RFC9990", []byte(strings.Join(words, " ")), nil)
	text := quote.NewText(d, d.All())
	for range 200 {
		at := random.IntN(len(words) - 16)
		typed := slices.Clone(words[at : at+16])
		middle := strings.Join(typed[2:14], " ")
		if len(text.Exact(quote.Parse(strings.Join(typed, " ")))) == 0 {
			t.Fatalf("%q is not found", typed)
		}
		typed[random.IntN(len(typed))] = "teapot"
		q := quote.Parse(strings.Join(typed, " "))
		if near := text.Near(q, 70); len(text.Exact(q)) > 0 || len(near) == 0 || !strings.Contains(near[0].Words(), middle) {
			t.Fatalf("%q is exact, or not near its original", typed)
		}
	}
}

func FuzzQuote(f *testing.F) {
	f.Add(kettle, "kettle ... empty")
	f.Add("é o 1.5\n|", "É\xff 1…5")
	f.Fuzz(func(t *testing.T, file, typed string) {
		d := segment.Parse("RFC9990", []byte(file), nil)
		text, q := quote.NewText(d, d.All()), quote.Parse(typed)
		for _, m := range slices.Concat(text.Exact(q), text.Near(q, 40)) {
			m.Omitted()
			if m.First < 1 || m.Last > len(d.Lines) || m.Words() == "" {
				t.Errorf("match %+v has no words", m.Span)
			}
			quote.Diff(typed, m.Words())
		}
	})
}
