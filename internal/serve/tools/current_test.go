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
	"rfcpipe/internal/testkit/mirrortest"
)

func askToasters(t *testing.T, more ...libtest.Doc) asker {
	return asker{t, libtest.Build(t, append(libtest.ToasterDocs(), more...)...).Shelf(t)}
}

func TestCurrentShowsItsEvidence(t *testing.T) {
	a := askToasters(t)
	for at, want := range map[string][]string{
		"RFC1100§2": {`RFC1100§2 "Darkness": moved`, "in RFC3100§2.2, SHOULD NOT became MUST NOT", "changes to RFC3100 by RFC4200 could not be tied",
			`now RFC3100§2.2 "Browning": `, "% of the wording kept", "via RFC2100§2.1", `RFC2100§2.1 changed by RFC2500§2 "The Rule": This document updates`},
		"RFC2100§3¶2": {`RFC2100§3 "Moving Parts": moved`, "now RFC3100§3", "also RFC3101§2"},
		"RFC1100§4":   {"dropped; no section like it in RFC2100", "RFC2100§5¶1 says: The JINGLE command has been removed"},
		"RFC1100§5":   {"dropped;", "no sentence was found that says"},
		"RFC3100§3":   {": updated", `changed by RFC4100§2 "Jams": quotes Pressing the lever`},
		"RFC3100§2.3": {": current; no change to it was found in RFC4100, RFC4200", "RFC4200 could not be tied", "cited, perhaps without change, by RFC4100§1"},
		"RFC1100":     {": moved", `now RFC3100 "Toaster Semantics"`, "now RFC3101"},
		"RFC3101":     {"current; no RFC obsoletes or updates it"},
	} {
		a.holds(a.result("current", "ref="+at).Text(), want...)
	}
	a.fails(fault.NotFound, "has no section 9", "current", "ref=RFC1100§9")
}

func TestCurrentOfASeriesOrWithoutText(t *testing.T) {
	a := askKettles(t)
	a.holds(a.result("current", "ref=BCP99").Text(), "BCP99: current", "now RFC8", "now RFC10200")
	a.holds(a.result("current", "ref=STD99").Text(), "RFC5200", ": updated", "updated by RFC10200")
	a.holds(a.result("current", "ref=RFC8§2").Text(), "RFC8§2: current", "neither checked nor traced")
}

func TestADraftIsFollowedIntoItsRFC(t *testing.T) {
	docs := libtest.ToasterDocs()
	docs[1].Draft = "draft-example-toast-02"
	docs = append(docs, libtest.Doc{ID: "draft-example-toast-01", Text: docs[0].Text}, libtest.Doc{ID: "draft-example-jam-00", Text: docs[0].Text})
	a := asker{t, libtest.Build(t, docs...).Shelf(t)}
	a.holds(a.result("current", "ref=draft-example-toast-01§2").Text(), ": moved", "published as: RFC2100", "now RFC3100§2.2", "via RFC2100§2.1")
	a.holds(a.result("current", "ref=draft-example-toast-01").Text(), ": moved", "now RFC3100")
	a.holds(a.result("current", "ref=draft-example-jam-00§2").Text(), ": unsure", "work in progress")
	a.holds(a.result("diff", "ref=draft-example-toast-01").Text(), "→ RFC2100", `dropped §4 "JINGLE Command"`)
}

func TestReadAndSearchMarkSections(t *testing.T) {
	a := askToasters(t)
	a.holds(a.read("ref=RFC2100§2.1").Text(), "! §2.1: now RFC3100§2.2; changed by RFC2500§2", "The browning level")
	a.holds(a.read("ref=RFC1100§4¶1").Text(), "! §4: dropped")
	if text := a.read("ref=RFC3100§2.3").Text(); strings.Contains(text, "§2.3: ") {
		t.Errorf("a section that is only cited is marked:\n%s", text)
	}
	a.holds(a.result("search", "query=electromagnet", "in=RFC3100").Text(), "RFC3100§3", "! this section: changed by RFC4100§2")
	a.holds(a.result("search", "query=piezo buzzer", "include_obsolete=true").Text(), "RFC1100§4", "! this section: dropped")
}

func TestDiff(t *testing.T) {
	a := askToasters(t)
	for arguments, want := range map[string][]string{
		"ref=RFC2100§2.1":                {"RFC2100§2.1 → RFC3100§2.2, changes: 1 of requirement level\nSHOULD NOT became MUST NOT §2.1¶1 → §2.2¶1: A controller [-SHOULD-] {+MUST+} NOT"},
		"ref=RFC1100§6 to=RFC3100§2.1":   {"no changes"},
		"ref=RFC1100§2 to=RFC2100":       {"→ RFC2100§2.1", "[-Darkness-]", "{+Browning+}"},
		"ref=RFC2100§3":                  {"its other successors: RFC3101§2", "moved RFC2100§3¶2 → RFC3101§2¶1: The owner SHOULD empty"},
		"ref=RFC1100§4":                  {"RFC2100§5¶1 says:", `dropped RFC1100§4 "JINGLE Command"`},
		"ref=RFC1100 to=RFC2100":         {"unchanged sections: 2", `dropped §4 "JINGLE Command"`, `added §2.3 "Defrosting"`, `moved §2 "Darkness" → §2.1 "Browning"`},
		"ref=RFC2100":                    {"→ RFC3100, RFC3101", "SHOULD NOT became MUST NOT", `added RFC3100§2.3 "Reheating"`, `moved RFC2100§2.3 "Defrosting" → RFC3102§2`},
		"ref=RFC3100 to=3100":            {"no changes"},
		"ref=RFC3100§2.1 to=RFC3100§2.3": {"removed MUST", "added"},
	} {
		a.holds(a.result("diff", strings.Fields(arguments)...).Text(), want...)
	}
	a.fails(fault.Usage, "give a second ref", "diff", "ref=RFC3100§2")
	a.fails(fault.Usage, "two documents, or two sections", "diff", "ref=RFC2100", "to=RFC3100§2")
	a.fails(fault.Usage, "name another document", "diff", "ref=RFC2100§2", "to=RFC2100")
	a.fails(fault.NotFound, "has no section 8", "diff", "ref=RFC2100§2", "to=RFC3100§8")
}

func TestPagesOfCurrentAndDiffKeepToTheirSize(t *testing.T) {
	a := askToasters(t)
	for _, c := range []struct {
		tool, ref string
		size      int
	}{{"current", "RFC2100§2", 520}, {"diff", "RFC1100", 400}} {
		whole, pages := a.result(c.tool, "ref="+c.ref).Text(), 0
		var seen []string
		for offset := 0; pages == 0 || offset > 0; pages++ {
			r := a.result(c.tool, "ref="+c.ref, fmt.Sprint("max_chars=", c.size), fmt.Sprint("offset=", offset))
			if n := utf8.RuneCountInString(r.Text()); n > c.size {
				t.Errorf("%s from %d has %d characters, want at most %d", c.tool, offset, n, c.size)
			}
			seen = append(seen, strings.Split(r.Text(), "\n")...)
			switch r := r.(type) {
			case *tools.CurrentResult:
				offset = r.NextOffset
			case *tools.DiffResult:
				offset = r.NextOffset
			}
		}
		if pages < 2 || slices.ContainsFunc(strings.Split(whole, "\n"), func(line string) bool { return !slices.Contains(seen, line) }) {
			t.Errorf("%d pages of %s hold\n%s\nwant several, with all of\n%s", pages, c.tool, strings.Join(seen, "\n"), whole)
		}
	}
	text := a.result("diff", "ref=RFC2100§2.3¶1", "to=RFC3101§3¶1", "max_chars=100", "offset=0").Text()
	a.holds(text, "(cut; raise max_chars)")
}

func TestTextsFetchedOnDemandAreAlignedWhenAsked(t *testing.T) {
	docs, files := libtest.ToasterDocs(), map[string][]byte{}
	for i, doc := range docs {
		files["rfc/"+strings.ToLower(doc.ID)+".txt"], docs[i].Text = []byte(doc.Text), ""
	}
	h := libtest.NewHome(t)
	h.Source = record.Source{Kind: "http", Location: mirrortest.Serve(t, files).URL}
	h.Index(t, h.Records(t, docs...))
	t.Setenv("RFCPIPE_NETWORK", "offline")
	a := askOnline(t, h)
	a.holds(a.result("current", "ref=RFC1100§2").Text(), ": unsure", "current: RFC3100, RFC3101", "neither checked nor traced")

	t.Setenv("RFCPIPE_NETWORK", "")
	a = askOnline(t, h)
	a.holds(a.result("current", "ref=RFC1100§2").Text(), ": moved", "SHOULD NOT became MUST NOT", "now RFC3100§2.2")
	a.holds(a.result("current", "ref=RFC3100§3").Text(), ": updated", "changed by RFC4100§2")
	a.holds(a.result("current", "ref=RFC2100§2.1").Text(), ": moved", "changed by RFC2500§2")
	a.holds(a.result("diff", "ref=RFC2100").Text(), `moved RFC2100§2.1 "Browning" → RFC3100§2.2`)
}

// Each face must fetch for itself: none may depend on another having been asked first.
func TestEveryFaceFollowsASectionWhoseTextTheBuildLacked(t *testing.T) {
	t.Setenv("RFCPIPE_NETWORK", "")
	const cited, want = "RFC2100§2.1", "RFC3100§2.2"
	docs := libtest.ToasterDocs()
	source := mirrortest.Serve(t, map[string][]byte{"rfc/rfc2100.txt": []byte(docs[1].Text)})
	docs[1].Text = ""
	newAsker := func() asker {
		h := libtest.NewHome(t)
		h.Source = record.Source{Kind: "http", Location: source.URL}
		h.Index(t, h.Records(t, docs...))
		return askOnline(t, h)
	}
	for _, tool := range []string{"current", "read"} {
		a := newAsker()
		a.holds(a.result(tool, "ref="+cited).Text(), "now "+want)
		a.holds(a.result("search", "query=browning level", "in=RFC2100", "include_obsolete=true").Text(), cited, "this section: now "+want)
	}
}
