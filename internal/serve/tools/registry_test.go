package tools_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/registrytest"
)

func askUrns(t *testing.T) asker { return asker{t, registrytest.Home(t).Shelf(t)} }

func TestRegistry(t *testing.T) {
	a := askUrns(t)
	a.holds(a.result("registry", "query=UBP option 42").Text(),
		"0x2A (42) milk_first", "in UBP Option Types [ubp-parameters/options]", "defined in: RFC7100§2", "! IANA cites RFC9900, which is newer than the library")
	a.holds(a.result("registry", "query=UBP status codes").Text(),
		"UBP Status Codes [ubp-parameters/status-codes] (7 entries, updated: 2026-03-01)", "201-417 Unassigned\n", "419 Stewed (DEPRECATED) [deprecated]  RFC3100§2.2", "421 Lid Open  cites: draft-example-lids-02")
	a.holds(a.result("registry", "query=UBP status 9999").Text(), "! that value is not in UBP Status Codes")
	a.holds(a.result("registry", "query=RFC1").Text(), "! IANA cites RFC1 nowhere")
	a.holds(a.result("registry", "query=418").Text(), "! nothing matches")

	page := a.result("registry", "query=UBP status codes", "max_chars=200", "offset=2").(*tools.RegistryResult)
	if page.Entries[0].Value != "418" || page.Total != 7 || page.NextOffset != 2+len(page.Entries) {
		t.Errorf("a page from offset 2:\n%s", page.Text())
	}
}

func TestReadPointsToTheRegistries(t *testing.T) {
	a := askUrns(t)
	const today = "IANA's registry today: "
	for place, want := range map[string][]string{
		"RFC6100§5.1": {"UBP Option Types"},
		"RFC3100§3":   {"UBP Status Codes", "TTP Status Codes"},
		"RFC6100§4.1": nil,
	} {
		text := a.result("read", "ref="+place).Text()
		if strings.Count(text, today) != len(want) {
			t.Errorf("%s: want notes on %q:\n%s", place, want, text)
		}
		for _, title := range want {
			a.holds(text, today+title)
		}
	}
}

func TestSearchLeadsWithTheEntry(t *testing.T) {
	a := askUrns(t)
	found := a.result("search", "query=UBP status 420", "limit=1").(*tools.SearchResult)
	if found.Entry == nil || found.Weak || len(found.Hits) != 1 || found.Hits[0].Ref.String() != "RFC6100§3.2" {
		t.Errorf("a section that has neither the name nor the value:\n%s", found.Text())
	}
	a.holds(found.Text(), "420 Temporary Shortage", "1. RFC6100§3.2")
	a.holds(a.result("search", "query=UBP option 43").Text(), "0x2B (43) lemon", "newer than the library")

	for _, arguments := range [][]string{
		{"query=UBP status codes"},
		{"query=UBP status 420", "in=RFC7100"},
		{"query=UBP status 420", "mode=exact"},
		{"query=UBP status 420", "scope=documents"},
	} {
		if found := a.result("search", arguments...).(*tools.SearchResult); found.Entry != nil {
			t.Errorf("%q leads with %s", arguments, found.Entry.Name)
		}
	}
}
