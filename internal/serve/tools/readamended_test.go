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
)

func askLifts(t *testing.T) asker {
	docs := libtest.LiftDocs()
	docs[1].Errata = []record.Erratum{{ID: 7, Status: record.Verified, Type: record.Technical, Section: "7",
		Original: "Each button MUST light up when pressed", Corrected: "Each button SHOULD light up when pressed"}}
	return asker{t, libtest.Build(t, docs...).Shelf(t)}
}

func TestReadShowsTheChangingTextBelowItsParagraph(t *testing.T) {
	a := askLifts(t)
	load := a.read("ref=RFC1000§2")
	a.holds(load.Text(), "MUST NOT exceed", "! Changed by RFC2000§1¶1:", "1,275", "An overloaded cabin")
	if strings.Contains(load.Content, "1,275") || len(load.Changes) != 1 || load.Changes[0].Amends.String() != "RFC1000§2¶2" {
		t.Errorf("the text is %q and the changes are %v; want the RFC's own words, and one change to ¶2", load.Content, load.Changes)
	}
	a.holds(a.read("ref=RFC1000§3").Text(), "five seconds", "! Changed by RFC2000§2", "NEW: Doors MUST stay open for at least nine seconds.", "Hinged gates")
	a.holds(a.read("ref=RFC1000§4").Text(), "! §4: perhaps changed by RFC2100§1", "! Perhaps changed (inferred) by RFC2100§1¶1: Since the copper")
	if text := a.read("ref=RFC1000§5").Text(); strings.Count(text, "Cabins MUST be silent") != 1 {
		t.Errorf("the text that replaces a section and its subsections is not shown once:\n%s", text)
	}
	if changes := a.read("ref=RFC1000§2¶3").Changes; len(changes) > 0 {
		t.Errorf("another paragraph has the changes %v", changes)
	}
}

// ruleGists writes each rule as "RFC1§2¶1<RFC2§3?RFC4§5": what changes it, and what may.
func ruleGists(rules []tools.Rule) (gists []string) {
	for _, r := range rules {
		gist := r.Ref.String()
		for _, by := range r.ChangedBy {
			gist += "<" + by
		}
		for _, by := range r.PerhapsChangedBy {
			gist += "?" + by
		}
		if r.Inferred {
			gist += "(inferred)"
		}
		gists = append(gists, gist)
	}
	return gists
}

func TestTheAmendedViewGivesTheRulesOfToday(t *testing.T) {
	a := askLifts(t)
	for arguments, want := range map[string]string{
		"ref=RFC1000": "RFC1000§2¶2<RFC2000§1 RFC1000§2¶3 RFC1000§3¶1<RFC2000§2 RFC1000§3¶2 RFC1000§4¶1?RFC2100§1 " +
			"RFC1000§5.1¶1<RFC2000§3 RFC1000§5.2¶1<RFC2000§3 RFC1000§6¶1<RFC2000§4 RFC1000§7¶1<erratum 7 " +
			"RFC2000§2¶6 RFC2000§3¶1<RFC3000§1 RFC2000§4¶1 RFC2100§1¶1 RFC3200§1¶1 RFC3000§1¶1",
		"ref=RFC1000 level=may": "RFC1000§3¶2 RFC3000§1¶1",
		"ref=RFC1000§5.2":       "RFC1000§5.2¶1<RFC2000§3 RFC2000§3¶1<RFC3000§1 RFC3000§1¶1",
		"ref=RFC1000§4":         "RFC1000§4¶1?RFC2100§1 RFC2100§1¶1(inferred)",
	} {
		r := a.read(append(strings.Fields(arguments), "view=normative", "amended=true")...)
		if got := strings.Join(ruleGists(r.Requirements), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", arguments, got, want)
		}
	}
	a.holds(a.read("ref=RFC1000", "view=normative", "amended=true").Text(), "obsolete updates, left out: RFC2200", "630 kilograms", "! changed by: RFC2000§1")
	a.fails(fault.Usage, "add view normative", "read", "ref=RFC1000", "amended=true")
	a.fails(fault.Usage, "only with amended", "read", "ref=RFC1000§2", "offset=1")
}

func TestPagesOfTheAmendedViewHoldEveryRuleOnce(t *testing.T) {
	const size = 900
	a := askLifts(t)
	arguments := []string{"ref=RFC1000", "view=normative", "amended=true"}
	var paged []string
	pages := 0
	for offset := 0; pages == 0 || offset > 0; pages++ {
		r := a.read(append(arguments, fmt.Sprint("max_chars=", size), fmt.Sprint("offset=", offset))...)
		if n := utf8.RuneCountInString(r.Text()); n > size {
			t.Errorf("the page from %d has %d characters, want at most %d", offset, n, size)
		}
		paged = append(paged, ruleGists(r.Requirements)...)
		offset = r.NextOffset
	}
	if whole := ruleGists(a.read(arguments...).Requirements); pages < 2 || !slices.Equal(paged, whole) {
		t.Errorf("%d pages hold %v; want several, with %v", pages, paged, whole)
	}
}

func TestCurrentWordsAGuessAndARetirement(t *testing.T) {
	a := askLifts(t)
	a.holds(a.result("current", "ref=RFC1000§4").Text(), ": unsure; perhaps changed by RFC2100 (inferred", "perhaps changed (inferred) by RFC2100§1")
	a.holds(a.result("current", "ref=RFC1000§7").Text(), ": current; no change to it was found in RFC2000, RFC2100, RFC2200", "by RFC2200 could not be tied")
	a.holds(a.result("current", "ref=RFC900").Text(), ": dropped; retired by RFC2900, with no successor", "RFC2900 says: This document retires RFC 900.")
}
