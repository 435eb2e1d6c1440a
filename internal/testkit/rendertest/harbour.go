package rendertest

import (
	"fmt"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

// Buoys is how many documents without a text the Harbour has under the subject "shipping", of which every tenth is obsolete.
const Buoys = 60

// Harbour returns a home whose library holds the Docs, and:
//
//	RFC90005   an update that replaces a sentence of RFC90003§2
//	RFC90006   a text of over 6,000 lines, which came from draft-example-logbook
//	draft-example-tides-01
//	RFC80001 and on, the Buoys, of the working group "buoys"
//
// RFC90003 and RFC90006 are STD900.
func Harbour(t testing.TB) *libtest.Home {
	t.Helper()
	docs := Docs()
	docs[2].Series = []string{"STD900"}
	docs = append(docs,
		libtest.Doc{ID: "RFC90005", Text: sirens, Metadata: record.Metadata{Title: "Sirens", Date: "2022-02", Status: "PROPOSED STANDARD", Updates: []string{"RFC90003"}}},
		libtest.Doc{ID: "RFC90006", Text: logbook(), Metadata: record.Metadata{
			Title: "A Keeper's Logbook", Date: "2022-03", Status: "INTERNET STANDARD", Series: []string{"STD900"}, Draft: "draft-example-logbook"}},
		libtest.Doc{ID: "draft-example-tides-01", Text: tides, Metadata: record.Metadata{Title: "Tide Tables", Date: "2022-04"}})
	for i := 1; i <= Buoys; i++ {
		buoy := record.Metadata{Title: fmt.Sprintf("Buoy %d", i), Date: "1990-01", Status: "EXPERIMENTAL", WorkingGroup: "buoys", Subjects: []string{"shipping"}}
		if i%10 == 0 {
			buoy.ObsoletedBy = []string{"RFC90004"}
		}
		docs = append(docs, libtest.Doc{ID: fmt.Sprintf("RFC%d", 80000+i), Metadata: buoy})
	}
	h := libtest.NewHome(t)
	h.Corpus.Subjects = Subjects
	h.Index(t, h.Records(t, docs...))
	return h
}

const sirens = `Network Working Group                                     Example Editor
Request for Comments: 90005                                Example Works
Updates: 90003                                             February 2022


                                 Sirens

1.  Introduction

   Horns have given way to sirens, which need no breath.

2.  Update to Section 2 of RFC 90003

   This document replaces the first sentence of Section 2 of RFC 90003
   with the following: In fog the keeper MUST sound the siren.

3.  The Siren's Header

    0                   1                   2                   3
    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
   |             Pitch             |           Duration            |
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+

   The pitches are these:

   +===========+============+=============+============+============+
   | Weather   | Visibility | Temperature | Frequency  | Repetition |
   +===========+============+=============+============+============+
   | mist      | moderate   | unimportant | occasional | quarterly  |
   +-----------+------------+-------------+------------+------------+
   | peasouper | negligible | unimportant | continuous | ceaseless  |
   +-----------+------------+-------------+------------+------------+
`

const tides = `Example Group                                             Example Editor
Internet-Draft                                                April 2022


                              Tide Tables
                         draft-example-tides-01

1.  Introduction

   The ebb follows the flood, and a table says when.
`

// logbook returns a text whose sections differ much in length, so that a guess at their height is wrong.
func logbook() string {
	var b strings.Builder
	b.WriteString("Network Working Group                                     Example Editor\n" +
		"Request for Comments: 90006                                   March 2022\n\n\n                           A Keeper's Logbook\n\n")
	for night := 1; night <= 100; night++ {
		fmt.Fprintf(&b, "%d.  Night %d\n\n", night, night)
		for watch := range 4 + night*7%23 {
			fmt.Fprintf(&b, "   In watch %d of night %d the wind stood westerly and the glass held\n"+
				"   steady, as was foretold in Section 2 of RFC 90003 and again in\n   Section 7.  Nothing else happened that was worth the ink.\n\n", watch+1, night)
		}
	}
	return b.String()
}
