package quote_test

import (
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/quote"
)

const teapot = `1.  Rules

   A server MAY pour the tea into a warm cup.  A server MUST NOT pour
   the tea into any glass on the table.  A client MUST bring a spoon
   (which MAY be small) to the table, and SHOULD NOT stir the pot with
   it.  A guest sits down.  It MUST wait for the host.

   A host MUST offer sugar, which is not always wanted, to every guest.
   A host MUST ensure that the milk does not boil in the jug.  A host
   MUST NOT leave the room unless the pot is empty.

   A cup MUST NOT crack and MUST be whole.

   The level is -1 at first, and at most 2^16 when full.

2.  Syntax

   order = 1*( cup / mug ) [ ":" sugar ]
           / "none"
   sugar = *DIGIT
   list  = 1#order
   size  = 1*4DIGIT
`

// Each quote has only words of the text, in their order.
func TestEllipsesAndSignsMustKeepTheMeaning(t *testing.T) {
	d := segment.Parse("RFC9990", []byte(teapot), nil)
	text := quote.NewText(d, d.All())
	for typed, want := range map[string]bool{
		"A server MAY pour ... into a warm cup":               true,
		"A server MAY pour the tea ... A client MUST bring":   true,
		"A client MUST bring a spoon ... to the table":        true,
		"A client ... SHOULD NOT stir the pot":                true,
		"A guest ... MUST wait for the host":                  true,
		"A host MUST offer sugar ... to every guest":          true,
		"**The level** is -1 at first, and at most 2**16":     true,
		"`order = 1*(cup/mug) [“:” sugar] / \"none\"`":        true,
		"A server MAY pour the tea into ... any glass on the": false,
		"A server MAY ... bring a spoon":                      false,
		"A server ... MUST bring a spoon":                     false,
		"A client MUST ... stir the pot with it":              false,
		"into a warm cup. ... pour the tea into any glass":    false,
		"A host MUST ensure that the milk does ... boil in":   false,
		"A host MUST NOT leave the room ... the pot is empty": false,
		"The level is 1 at first":                             false,
		"order = 1( cup / mug )":                              false,
		"order = 1*( cup mug )":                               false,
		`order = 1*( cup / mug ) ":" sugar`:                   false,
		`order = 1*( cup / mug ) [ ";" sugar ]`:               false,
		`order = 1*( cup / mug ) [ ":" sugar ] "none"`:        false,
		"size = 14DIGIT":                                      false,
		"A cup ... crack and MUST be whole":                   false,
		`spoon = "%" / "#"`:                                   false,
		"sugar = DIGIT":                                       false,
		"*sugar = *DIGIT )":                                   false,
		"list = 1*order":                                      false,
		"list = 1order":                                       false,
	} {
		q := quote.Parse(typed)
		if got := len(text.Exact(q)) > 0; got != want {
			t.Errorf("%q is exact: %t, want %t", typed, got, want)
		}
		if len(text.SameWords(q)) == 0 {
			t.Errorf("the words of %q are not found", typed)
		}
	}
}

func TestOperatorsOfFormulas(t *testing.T) {
	const formulas = "1.  Brewing\n\n   Each cup sets heat += step, then takes (leaves + water) / (cups << shift)\n   spoons, for at most 2^8-1 seconds or n+1 rounds.\n"
	d := segment.Parse("RFC9990", []byte(formulas), nil)
	text := quote.NewText(d, d.All())
	for typed, want := range map[string]bool{
		"sets heat += step":                  true,
		"sets heat+=step":                    true,
		"takes (leaves+water)/(cups<<shift)": true,
		"at most 2^8 - 1 seconds or n + 1":   true,
		"sets heat -= step":                  false,
		"sets heat = step":                   false,
		"takes (leaves + water) * (cups":     false,
		"(cups >> shift) spoons":             false,
		"at most 2^8+1 seconds":              false,
		"seconds or n-1 rounds":              false,
	} {
		if got := len(text.Exact(quote.Parse(typed))) > 0; got != want {
			t.Errorf("%q: exact = %t, want %t", typed, got, want)
		}
	}
}
