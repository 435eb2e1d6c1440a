package tools_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

// rows checks one string for each item of a list.
func rows[T any](t *testing.T, what string, items []T, row func(T) string, want ...string) {
	t.Helper()
	var got []string
	for _, item := range items {
		got = append(got, row(item))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func TestOutlineGivesLinesAndSizes(t *testing.T) {
	a := askKettles(t)
	sections := a.result("outline", "ref=RFC5200§2").(*tools.OutlineResult).Sections
	rows(t, "outline", sections, func(s tools.Section) string { return fmt.Sprint(s.Number, " ", s.Title, " ", s.Lines) },
		"2 Messages [23 55]", "2.1 The BOIL Command [31 45]", "2.2 The WARM Command [46 55]")
	for _, s := range sections {
		if read := utf8.RuneCountInString(a.read("ref=" + s.Ref.String()).Content); s.Chars != read {
			t.Errorf("%s has %d characters in the outline, and %d when read", s.Ref, s.Chars, read)
		}
	}
	rows(t, "depth 1", a.result("outline", "ref=5200", "depth=1").(*tools.OutlineResult).Sections,
		func(s tools.Section) string { return s.Ref.Section }, "front", "abstract", "1", "2", "3", "4")
}

func TestInfoCompletesRelationsAndNamesMembers(t *testing.T) {
	a := askKettles(t)
	data := libtest.Must(json.Marshal(a.result("info", "ref=1200")))(t)
	a.holds(string(data), `"doc":"RFC1200"`, `"status":"HISTORIC"`, `"obsoleted_by":["RFC5200"]`, `"updated_by":[]`, `"method":"numbered"`)
	a.holds(a.result("info", "ref=5200").Text(), "updated by: RFC10200", "1 verified, 1 held for document update, 1 rejected", "working group: kettle", "subjects: kettles")
	if got := a.result("info", "ref=BCP99").(*tools.InfoResult).Members; !slices.Equal(got, []string{"RFC8", "RFC10200"}) {
		t.Errorf("members of BCP99 = %v", got)
	}
	if got := a.result("info", "ref=draft-ietf-kettle-control").(*tools.InfoResult).RFC; got != "RFC5200" {
		t.Errorf("the draft became %q, want RFC5200", got)
	}
}

func TestLinks(t *testing.T) {
	a := askKettles(t)
	for arguments, want := range map[string][]string{
		"ref=RFC5200§1":                  {"RFC5200§1¶1 normative RFC1200", "RFC5200§1¶1 normative RFC1200§2"},
		"ref=RFC5200§2.1":                {"RFC5200§2.1¶2 mention RFC5200§2.2"},
		"ref=RFC5200§3":                  {"RFC5200§3¶1 normative RFC1200 cites §9, but RFC1200 has no such section"},
		"ref=RFC5200§2 direction=in":     {"RFC10200§1¶1 informative RFC5200§2.1"},
		"ref=RFC5200§2.2 direction=in":   {"RFC5200§2.1¶2 mention RFC5200§2.2"},
		"ref=RFC5200§3 direction=in":     nil,
		"ref=RFC1200 direction=lineage":  {"RFC1200 obsoleted_by RFC5200", "RFC5200 updated_by RFC10200"},
		"ref=RFC10200 direction=related": {"RFC10200 updates RFC5200", "RFC10200 same_series RFC8"},
	} {
		rows(t, arguments, a.result("links", strings.Fields(arguments)...).(*tools.LinksResult).Links, func(l tools.Link) string {
			return strings.TrimSpace(fmt.Sprint(l.From, " ", l.Kind, " ", l.To, " ", l.Note))
		}, want...)
	}
	a.holds(a.result("links", "ref=RFC5200§2.1", "direction=in").Text(), "A kettle SHOULD refuse the command in Section 2.1 of [KETTLE] until it has been descaled with citric acid.")
}

func TestLinksOfALineIncludeACitationThatWrapsOntoIt(t *testing.T) {
	a := asker{t, libtest.Build(t, libtest.Doc{ID: "RFC9901", Text: "1.  Cups\n\n   A cup has the handle that is laid down for all mugs in Section 2\n   of RFC 9900.\n"}).Shelf(t)}
	a.holds(a.result("links", "ref=RFC9901:4").Text(), "1 link", "-> RFC9900")
}

func TestErrataAreFilteredAndPlaced(t *testing.T) {
	a := askKettles(t)
	for arguments, want := range map[string][]string{
		"ref=5200":                      {"71 RFC5200§2.1¶2", "72 RFC5200§2.1¶1", "73 RFC5200"},
		"ref=RFC5200§2":                 {"71 RFC5200§2.1¶2", "72 RFC5200§2.1¶1"},
		"ref=RFC5200§3":                 nil,
		"ref=5200 status=held,Rejected": {"72 RFC5200§2.1¶1", "73 RFC5200"},
		"ref=5200 type=editorial":       {"72 RFC5200§2.1¶1"},
		"ref=8":                         nil,
	} {
		rows(t, arguments, a.result("errata", strings.Fields(arguments)...).(*tools.ErrataResult).Errata,
			func(e tools.Erratum) string { return fmt.Sprint(e.ID, " ", e.Ref) }, want...)
	}
}

func TestAnErratumLongerThanAReplyIsCutAndSaysSo(t *testing.T) {
	docs := libtest.KettleDocs(t)
	docs[1].Errata = []record.Erratum{{ID: 5, Status: record.Reported, Original: strings.Repeat("old words\n", 900), Corrected: strings.Repeat("new words\n", 900)}}
	text := asker{t, libtest.Build(t, docs...).Shelf(t)}.result("errata", "ref=1200", "max_chars=2000").Text()
	if n := utf8.RuneCountInString(text); n > 2000 || !strings.Contains(text, "new words") || !strings.Contains(text, "raise max_chars") {
		t.Errorf("got %d characters:\n%s", n, text)
	}
}

func TestBrowse(t *testing.T) {
	a := askKettles(t)
	for arguments, want := range map[string][]string{
		"":                              {"RFC10200", "RFC5200", "RFC1200", "RFC8"},
		"order=oldest limit=2":          {"RFC8", "RFC1200"},
		"offset=3":                      {"RFC8"},
		"subject=Kettles":               {"RFC10200", "RFC5200", "RFC1200"},
		"subject=descaling":             {"RFC10200"},
		"status=bcp,standards_track":    {"RFC10200", "RFC5200"},
		"status=experimental":           nil,
		"stream=legacy years=1990-":     {"RFC1200"},
		"working_group=KETTLE":          {"RFC5200"},
		"area=ops":                      {"RFC10200"},
		"author=writer":                 {"RFC10200"},
		"author=Example-Editor":         {"RFC5200", "RFC1200"},
		"title=tea":                     {"RFC8"},
		"title=scaling":                 nil,
		"title=control years=2000-2010": {"RFC5200"},
	} {
		rows(t, arguments, a.result("browse", strings.Fields(arguments)...).(*tools.BrowseResult).Documents, func(l tools.Listed) string { return l.Doc }, want...)
	}
	a.holds(a.result("browse", "subject=kettles", "limit=1").Text(), "Appliances > Kettles: Boiling water", "descaling (1)", "RFC10200", "2 more of 3; next: offset 1")
}

func TestStatusCountsAndSaysKeywordOnly(t *testing.T) {
	a := askKettles(t)
	a.holds(a.result("status").Text(), "newest RFC: RFC10200", "documents: 4, 3 with text", "vectors: 0", "errata: 3", "keyword-only")
}
