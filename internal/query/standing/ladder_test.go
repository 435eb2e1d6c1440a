package standing_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
	"rfcpipe/internal/testkit/libtest"
)

// These tests are golden verdicts. Each builds a ladder of later documents that keep less and
// less of one section, so that moving any threshold, up or down, moves a rung to another verdict.
// A rung is m for moved, d for dropped, U for updated, c for current or ? for unsure.

const (
	cords = "Every cord is sheathed in braided cotton, coils neatly beneath its base, and ends with a moulded plug whose fuse blows at thirteen amperes. " +
		"Frayed insulation near a sink invites shocks, so inspectors tug each flex yearly, note its colour code, and tag failures using orange labels " +
		"printed with the date, their initials, and a telephone number for the workshop where repairs are booked."
	storage = "Between seasons the appliance rests inside its cardboard carton, wrapped by tissue paper, upon a high shelf away from mice, damp cellars, " +
		"curious toddlers or falling jam jars. Sachets of silica keep mildew off, while an inventory card pinned outside lists accessories, receipts, " +
		"spare bulbs, and whichever relative borrowed it last winter without asking anybody first."
)

const rungs = 21

// diluted returns a text in which all but so many twentieths of the words, spread evenly, are those of another.
func diluted(text, other string, twentieths int) string {
	words, others := strings.Fields(text), strings.Fields(other)
	for i := range words {
		if i*7%20 >= twentieths {
			words[i] = others[i%len(others)]
		}
	}
	return strings.Join(words, " ")
}

// climb returns the letter of the verdict on a section at each rung, from the one that keeps all of it.
func climb(t *testing.T, section string, pair func(old, later string, twentieths int) []libtest.Doc) string {
	var docs []libtest.Doc
	for rung := range rungs {
		docs = append(docs, pair(ref.RFC(100+rung), ref.RFC(200+10*rung), rungs-1-rung)...)
	}
	v := open(t, docs...)
	var letters strings.Builder
	for rung := range rungs {
		verdict := check(t, v, ref.RFC(100+rung)+"§"+section).Verdict
		letters.WriteString(map[succession.Verdict]string{"current": "c", "updated": "U", "moved": "m", "dropped": "d", "unsure": "?"}[verdict])
	}
	return letters.String()
}

func TestGoldenVerdictsOnAFadingSection(t *testing.T) {
	for _, c := range []struct {
		name, first string
		twice       bool
		more        []string
		want        string
	}{
		{name: "among copied sections", first: pouring, want: "mmmmmm????ddddddddddd"},
		{name: "in a rewritten document", first: cords, want: "mmmmmm??????????ddddd"},
		{name: "with two candidates", first: pouring, twice: true, want: "mmmmm????dddddddddddd"},
		{name: "said to be removed", first: pouring, more: []string{"# 4.  Changes from the Earlier Version", "Monthly descaling has been removed."}, want: "mmmm?dddddddddddddddd"},
	} {
		got := climb(t, "2", func(old, later string, twentieths int) []libtest.Doc {
			faded := diluted(descaling, storage, twentieths)
			third := whistling
			if c.twice {
				third = diluted(descaling, cords, twentieths)
			}
			return []libtest.Doc{
				memo(old, nil, "# 1.  Pouring", pouring, "# 2.  Monthly Descaling", descaling),
				memo(later, []string{old}, slices.Concat([]string{"# 1.  Use", c.first, "# 2.  Care", faded, "# 3.  Upkeep", third}, c.more)...),
			}
		})
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestGoldenVerdictsOnAFadingUpdate(t *testing.T) {
	for _, c := range []struct{ name, lead, want string }{
		{"only alike", "", "????????????????ccccc"},
		{"cited in passing", "Owners vary (see Section 2 of %s).", "???????????????????cc"},
		{"cited", "Owners know Section 2 of %s well.", "????????????????????c"},
		{"said to change the document", "This document updates %s.", "UUUUUUUUUUUU??????ccc"},
	} {
		got := climb(t, "2", func(old, later string, twentieths int) []libtest.Doc {
			rule := strings.Replace(c.lead, "%s", old, 1) + " " + diluted(descaling, storage, twentieths)
			update := memo(later, nil, "# 1.  Care", rule, "# 2.  Leads", cords)
			update.Updates = []string{old}
			return []libtest.Doc{memo(old, nil, "# 1.  Pouring", pouring, "# 2.  Chalk", descaling, "# 3.  Whistling", whistling, "# 4.  Leads", cords), update}
		})
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}
