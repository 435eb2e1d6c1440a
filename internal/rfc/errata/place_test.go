package errata_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

const kettle = `Network Working Group                                     Example Editor
Request for Comments: 9990                                    March 2020

                                Kettles

Abstract

   This document says how water is boiled.

1.  Filling

   The lid is opened first.

   The level of the water is checked before each use of the kettle.

2.  Boiling

2.1.  Heat

   The element heats the water until the sensor in the lid reports that
   steam has formed.

   +------+     +-----+
   | Cold |---->| Hot |
   +------+     +-----+

                            Figure 1: States

Example                      Standards Track                    [Page 1]
` + "\f" + `
RFC 9990                         Kettles                      March 2020

2.2.  Rest

   The level of the water is checked before each use of the kettle.

2.3.  Pour

   Water is poured through the spout, slowly, into a cup that was warmed.

Appendix A.  Descaling Advice

   Vinegar is left in the kettle over night.

Example                      Standards Track                    [Page 2]
`

func TestPlaces(t *testing.T) {
	const repeated = "The level of the water is checked before each use"
	d := segment.Parse("RFC9990", []byte(kettle), nil)
	for _, c := range []struct{ field, original, want string }{
		{"2.1", "the sensor in the lid reports\nthat steam", "2.1¶1"},
		{"1", "the sensor in the lid reports that steam", "2.1¶1 1"},
		{"", "|  The element heats the water\n       ^^^^^^^\n|  until [...] steam has formed.", "2.1¶1"},
		{"GLOBAL", "Water is poured thru the spout, slowly, into a cup that was warmed", "2.3¶1"},
		{"2.2", repeated, "2.2¶1"},
		{"2", repeated, "2.2¶1"},
		{"1 and 2.2", repeated, "1¶2 2.2¶1"},
		{"", repeated, "1¶2 2.2¶1"},
		{"On page 2, it says:", repeated, "2.2¶1"},
		{"2.3", "water", "2.3¶1"},
		{"A", "water", "A"},
		{"", "(1) First this is wrong, as we all can see:\n\nThe lid is opened first.\n\n(2) and so is\n\nVinegar is left in the kettle over night", "1¶1 A¶1"},
		{"2.3", "2.3.  Pour", "2.3"},
		{"2.1, pg. 2, 1st para", "N/A", "2.1"},
		{"2.1-2.3", "", "2.1 2.2 2.3"},
		{"2.1/.3 & Apdx A", "", "2.1 2.3 A"},
		{"section-2.9", "", "2"},
		{"Fig. 1", "", "2.1¶2"},
		{"Page 2", "", "2.2 2.3 A"},
		{"In the Abstract, it says:", "", "abstract"},
		{"Descaling Ad", "", "A"},
		{"Header", "", "front"},
		{"", "Section 2.3 forgets the saucer.", "2.3"},
		{"A word is missing", "", ""},
		{"GLOBAL", "teapots are not mentioned anywhere at all", ""},
	} {
		var got []string
		for _, place := range errata.PlaceAll(d, []record.Erratum{{Section: c.field, Original: c.original}})[0].Places {
			got = append(got, strings.TrimPrefix(place.Ref.String(), "RFC9990§"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("section %q, text %q: placed at %q, want %q", c.field, c.original, got, c.want)
		}
	}
}

func TestADocumentWithoutTextKeepsItsErrata(t *testing.T) {
	if got := errata.PlaceAll(nil, []record.Erratum{{ID: 7, Section: "1"}}); len(got) != 1 || got[0].ID != 7 || got[0].Places != nil {
		t.Errorf("got %+v", got)
	}
}

func FuzzPlaces(f *testing.F) {
	d := segment.Parse("RFC9990", []byte(kettle), nil)
	f.Add("2.1-2.3, Fig 1, pg. 1/2 & App A", "The lid ... first\n\nsteam has formed")
	f.Fuzz(func(t *testing.T, field, original string) {
		for _, place := range errata.PlaceAll(d, []record.Erratum{{Section: field, Original: original}})[0].Places {
			if p, err := d.Resolve(place.Ref); err != nil || !p.Overlaps(place.Span()) {
				t.Errorf("%s does not hold lines %v: %v", place.Ref, place.Lines, err)
			}
		}
	})
}
