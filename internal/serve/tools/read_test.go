package tools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

func (a asker) read(arguments ...string) *tools.ReadResult {
	a.t.Helper()
	return a.result("read", arguments...).(*tools.ReadResult)
}

func TestReadJoinsAParagraphAcrossAPageBreak(t *testing.T) {
	got := askKettles(t).read("ref=Section 2.1 of STD 99").Content
	want := `2.1.  The BOIL Command

   The BOIL command starts the heating element.  A kettle MUST NOT
   heat while its lid is open, since steam would scald whoever
   stands next to it.

   The element stops at 110 degrees.  A client MAY ask for less, as
   Section 2.2 explains.`
	if got != want {
		t.Errorf("text =\n%s\nwant\n%s", got, want)
	}
}

func TestReadCoversWhatTheRefNames(t *testing.T) {
	a := askKettles(t)
	for arguments, want := range map[string][2]string{
		"ref=RFC5200§2":                       {"2.  Messages", "States of a kettle"},
		"ref=RFC5200§2 subsections=false":     {"2.  Messages", "1*3DIGIT"},
		"ref=RFC5200§2.1¶2":                   {"   The element stops", "explains."},
		"ref=RFC5200§security-considerations": {"3.  Security", "does not help."},
		"ref=RFC5200#figure-1":                {"      +--------+   WARM", "States of a kettle"},
		"ref=RFC5200§2.1-The-BOIL-Command":    {"2.1.  The BOIL", "explains."},
		"ref=RFC5200#page-2":                  {"   stands next to it.", "March 1991."},
		"ref=RFC5200:19-20":                   {"   Kettles are slow", "It replaces"},
	} {
		if got := a.read(strings.Fields(arguments)...).Content; !strings.HasPrefix(got, want[0]) || !strings.HasSuffix(got, want[1]) {
			t.Errorf("%s: want from %q to %q, got\n%s", arguments, want[0], want[1], got)
		}
	}
}

func TestReadCarriesItsWarnings(t *testing.T) {
	a := askKettles(t)
	a.holds(a.read("ref=RFC1200§3").Text(), "! OBSOLETE: RFC1200 is obsoleted by RFC5200", "Anyone who can reach")
	r := a.read("ref=RFC5200§2")
	a.holds(r.Text(), "updated by RFC10200", "1 held for document update", "Section 2.2 explains.\n! Verified erratum 71", "stops at 100 degrees", "2.2.  The WARM")
	if strings.Contains(r.Content, "100 degrees") || !slices.ContainsFunc(r.Notes, func(n string) bool { return strings.Contains(n, "erratum 71") }) {
		t.Errorf("the erratum belongs in notes and not in text; got notes %q and text\n%s", r.Notes, r.Content)
	}
	if text := a.read("ref=RFC5200§2.1¶1").Text(); strings.Contains(text, "erratum 71") {
		t.Errorf("an erratum of the next paragraph is shown:\n%s", text)
	}
}

func TestReadOfADocumentOrSeriesGivesAnOverview(t *testing.T) {
	a := askKettles(t)
	a.holds(a.read("ref=5200").Text(), "1 verified", "the second version of the protocol", " §2.1 The BOIL Command (31-45, ", "next: RFC5200:1-67")
	a.holds(a.read("ref=bcp 99").Text(), "BCP99 is 2 RFCs", `RFC8 "Notes on Tea"`, `RFC10200 "Descaling a Kettle"`)
}

func TestReadCodeGivesTypedBlocks(t *testing.T) {
	a := askKettles(t)
	var got []string
	for _, b := range a.read("ref=RFC5200§2", "view=code").Blocks {
		got = append(got, fmt.Sprint(b.Ref, " ", b.Kind, " ", b.Language+b.Label, " ", b.Lines))
	}
	if want := []string{"RFC5200§2¶2 code abnf [27 29]", "RFC5200§2.2¶2 artwork figure-1 [50 52]"}; !slices.Equal(got, want) {
		t.Errorf("blocks = %q, want %q", got, want)
	}
	a.holds(a.read("ref=5200", "view=code", "type=yang").Text(), "there is no yang here; the types here are: abnf, artwork")
}

// pages follows next to the end, and returns the lines of text that are not blank.
func (a asker) pages(start, view string, size int) (lines []string, longest int) {
	a.t.Helper()
	for next := start; next != ""; {
		page := a.read("ref="+next, "view="+view, fmt.Sprint("max_chars=", size))
		if page.Next.String() == next {
			a.t.Fatalf("%s leads to itself", next)
		}
		lines = append(lines, strings.FieldsFunc(page.Content, func(r rune) bool { return r == '\n' })...)
		next, longest = page.Next.String(), max(longest, utf8.RuneCountInString(page.Text()))
	}
	return lines, longest
}

func TestPagesJoinUpWithNothingLostOrRepeated(t *testing.T) {
	a := askKettles(t)
	for _, c := range [][2]string{{"RFC5200:1-", "text"}, {"RFC5200§2", "text"}, {"RFC1200§2", "text"}, {"RFC5200§2", "code"}} {
		want, _ := a.pages(c[0], c[1], 1_000_000)
		for size := 100; size < 1500; size += 37 {
			got, longest := a.pages(c[0], c[1], size)
			if len(want) < 5 || !slices.Equal(got, want) {
				t.Fatalf("%s in pages of %d:\n%s\nwant\n%s", c, size, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
			if size > 700 && longest > size {
				t.Errorf("%s: a reply has %d characters, over max_chars %d", c, longest, size)
			}
		}
	}
}

func TestAMissingSectionListsThoseAroundIt(t *testing.T) {
	var text strings.Builder
	for i := 1; i <= 30; i++ {
		if i != 5 {
			fmt.Fprintf(&text, "%d.  Kettle %c\n\n   It boils water.\n\n", i, 'A'+i%26)
		}
	}
	text.WriteString("Appendix A.  Kettle Lids\n\n   They close.\n")
	a := asker{t, libtest.Build(t, libtest.Doc{ID: "RFC1", Text: text.String()}).Shelf(t)}
	for key, want := range map[string]string{"5": "§4 Kettle E; §6 Kettle G", "99": "§30 Kettle E; §A", "kettle-lid": "are §A Kettle Lids;", "spouts": "are §1 Kettle B;"} {
		a.fails(fault.NotFound, want, "read", "ref=RFC1§"+key)
	}
	a.holds(a.read("ref=RFC1§appendix-a").Content, "They close.")
}

func TestWhatCannotApplyIsSaid(t *testing.T) {
	a := askKettles(t)
	a.holds(a.read("ref=5200", "subsections=false").Text(), "! subsections applies to a section")
	a.holds(a.read("ref=RFC5200:24").Text(), "! these lines are blank")
	a.fails(fault.NotFound, "as in RFC5200§1¶2", "read", "ref=RFC5200¶2")
	a.holds(a.result("info", "ref=RFC5200§2").Text(), "! this is about the whole of RFC5200")
}

func TestALaterPageKeepsTheMarkOfItsSection(t *testing.T) {
	docs := libtest.KettleDocs(t)
	docs[1].Text = docs[2].Text // the obsolete RFC has the sections of its successor
	a := asker{t, libtest.Build(t, docs...).Shelf(t)}
	for _, passage := range []string{"RFC1200§2", "RFC1200:33-55"} {
		a.holds(a.read("ref="+passage).Text(), "! §2: now RFC5200§2")
	}
}

func TestReadSaysWhenANumberIsUsedAgain(t *testing.T) {
	text := libtest.Memo(70, "# 1.  Cups", "A cup has a handle.", "# 1.1.  Mugs", "A mug is tall.", "# 1.1.  Beakers", "A beaker has no handle.", "# 2.  Saucers", "A saucer is flat.")
	a := asker{t, libtest.Build(t, libtest.Doc{ID: "RFC9901", Text: text}).Shelf(t)}
	for at, want := range map[string]bool{"RFC9901§1.1": true, "RFC9901§1.1~2": false, "RFC9901§1": false} {
		if got := a.result("read", "ref="+at).Text(); strings.Contains(got, "number too: §1.1~2") != want {
			t.Errorf("%s:\n%s", at, got)
		}
	}
}
