package search_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

func TestRanking(t *testing.T) {
	s := newSearcher(t, documents)
	for query, want := range map[string]string{
		"PERCH_FULL":                "RFC200§3.1", // the definition, though another section says it twice
		"feeding pigeons":           "RFC200§4",
		"how long can a scroll be?": "RFC200§2",
		"who resends a scroll":      "RFC200§6",
		"MUST NOT fragment":         "RFC200§2",
		"size limit":                "RFC200§2",
		"sha256":                    "RFC200§2",
		"wingspan":                  "RFC200§2",
		"802.11":                    "RFC200§2",
		"cafe":                      "RFC200§4",
		"sweepGrain":                "RFC300§2",
		"dovecote":                  "RFC200§1", // its predecessor's name
		"semaphore":                 "RFC400",   // without a text
	} {
		s.first(want, query)
	}
	s.only("RFC200§1 RFC300§1", "Featherlink") // only the second calls the first so
	s.only("", "memorandum ornithological")
}

func TestOneDocumentDoesNotCrowdOutTheRest(t *testing.T) {
	s := newSearcher(t, documents)
	if refs := refsOf(s.run("pigeon", "limit=4")); !slices.Contains(refs, "RFC300§1") {
		t.Errorf("hits = %v, want one from RFC300", refs)
	}
	s.only("RFC200§1 RFC200§3 RFC200§4 RFC200§5 RFC200§6", "pigeon", "in=200")
}

func TestAHitShowsItsMatch(t *testing.T) {
	s := newSearcher(t, documents)
	hit := s.first("RFC200§4", "crumb keepers").Hits[0]
	if got := marked(hit); !slices.Equal(got, []string{"keeper", "crumbs"}) {
		t.Errorf("matches in %q = %q", hit.Snippet, got)
	}
	lines := strings.Split(documents[1].Text, "\n")[hit.Lines[0]-1 : hit.Lines[1]]
	if text := strings.Join(strings.Fields(strings.Join(lines, " ")), " "); text != hit.Snippet {
		t.Errorf("lines %v are %q, but the snippet is %q", hit.Lines, text, hit.Snippet)
	}
	if hit.Title != "Avian Transport" || hit.SectionTitle != "Feeding" || hit.Status != "PROPOSED STANDARD" {
		t.Errorf("hit = %+v", hit)
	}
}

func TestASnippetOfALongSectionIsCutAroundTheMatch(t *testing.T) {
	filler := strings.Repeat("Nothing happens in this sentence, über alles. ", 20) + "\n"
	body := "1.  Body\n" + strings.Repeat(filler, 200) + "Then a falcon lands. " + filler + filler
	s := newSearcher(t, []libtest.Doc{rfc(1, record.Metadata{Title: "Long"}, body, "2.  Falcon\nA falcon is a falcon.")})
	for _, mode := range []string{"mode=keyword", "mode=exact"} {
		hit := s.first("RFC1§2", "falcon", mode).Hits[1]
		isSentences := strings.HasPrefix(hit.Snippet, "Then a falcon lands.") && strings.HasSuffix(hit.Snippet, "über alles.")
		isShort := len(hit.Snippet) <= 220 && hit.Lines[1]-hit.Lines[0] <= 40
		if !isSentences || !isShort || !slices.Equal(marked(hit), []string{"falcon"}) {
			t.Errorf("%s: hit = %+v", mode, hit)
		}
	}
}

func TestASnippetLeavesOutMarginBarsAndRules(t *testing.T) {
	doc := rfc(1, record.Metadata{Title: "Bars"}, "1.  Body\nBefore.", "2.  Falcon\nA falcon is a falcon.")
	doc.Text = strings.Replace(doc.Text, "Before.\n", "Before.\n\n      |  Note: a falcon\n      |  lands.\n\n   +---------+\n   | Kestrel |\n   +---------+\n\n   After.\n", 1)
	if got, want := newSearcher(t, []libtest.Doc{doc}).run("falcon").Hits[1].Snippet, "Note: a falcon lands. … | Kestrel | … After."; got != want {
		t.Errorf("snippet = %q, want %q", got, want)
	}
}

func TestObsoleteDocumentsAreLeftOutButNamed(t *testing.T) {
	s := newSearcher(t, documents)
	s.notes(s.only("", "whistle"), "RFC100§2", "RFC200", "include_obsolete")
	s.only("RFC100§2", "whistle", "include_obsolete=true")
	s.only("RFC100§2", "whistle", "in=RFC100")
	s.first("RFC100§2", "whistles in RFC 100")
	for _, query := range []string{"100", "0100", "rfc100", "RFC 100"} {
		if r := s.first("RFC100§1", query); !slices.Equal(r.Hits[0].ObsoletedBy, []string{"RFC200"}) || !strings.Contains(r.Text(), "OBSOLETE: obsoleted by RFC200") {
			t.Errorf("%s: %s", query, r.Text())
		}
	}
}

func TestWhatAQueryNamesComesFirst(t *testing.T) {
	s := newSearcher(t, documents)
	s.first("RFC200§5", "RFC200§5")
	s.first("RFC200§5", "grain, as in Section 5 of RFC 200")
	s.first("RFC300§2", "RFC 300 grain")
	s.first("RFC200§1", "STD 5")
	s.first("RFC200§2", "256 octets")
	s.notes(s.first("RFC200§4", "RFC 999 crumbs"), "RFC999 is not in the library")
	s.notes(s.first("RFC200§1", "RFC200§9"), "no section 9")
}

func TestSpellingIsRepairedAndSaysSo(t *testing.T) {
	s := newSearcher(t, documents)
	for query, want := range map[string]string{"Retransmision": "retransmission", "feeding piegon": "feeding pigeon", "reports conges": "reports congestion"} {
		if r := s.run(query); r.Corrected != want || len(r.Hits) == 0 {
			t.Errorf("%s: corrected to %q with %d hits, want %q", query, r.Corrected, len(r.Hits), want)
		} else {
			s.notes(r, want)
		}
	}
	for _, query := range []string{"grain", "xylophone", "PERCH_FULL", "lift"} {
		if r := s.run(query); r.Corrected != "" {
			t.Errorf("%s was corrected to %s", query, r.Corrected)
		}
	}
	s.only("", "piegon", "mode=exact")
}

func TestFiltersNarrowBeforeTheCut(t *testing.T) {
	s := newSearcher(t, documents)
	for _, filter := range []string{"status=informational", "stream=irtf", "working_group=lofts", "subject=buildings", "author=Other", "years=2011-", "in=RFC 300, Section 2"} {
		s.only("RFC300§2", "feeding grain", filter, "limit=1")
	}
	s.only("RFC200§4", "grain", "subject=animals")
	s.only("RFC200§4", "grain", "area=int")
	s.only("RFC200§4", "grain", "in=STD5")
	s.only("RFC200§3 RFC200§3.1 RFC300§1", "frame", "in=RFC200§3, 300")
	for filter, want := range map[string]string{"working_group=bird": "birds", "in=RFC200§8": "Feeding", "in=RFC999": "not in the library", "in=pigeons": "pigeons"} {
		if _, err := s.try("grain", filter); err == nil || !strings.Contains(fault.Message(err), want) {
			t.Errorf("%s: error = %v, want %q", filter, err, want)
		}
	}
}

func TestDocumentsAreFoundWithOrWithoutText(t *testing.T) {
	s := newSearcher(t, documents)
	s.only("RFC200 RFC300 RFC400", "loft towers", "scope=documents")
	s.only("RFC200 RFC400", "hawk OR towers", "scope=documents", "mode=exact")
	s.only("RFC300", "title:loft OR title:feeding", "scope=documents", "mode=exact")
	catalog := slices.Clone(documents)
	for i := range catalog {
		catalog[i].Text = ""
	}
	s = newSearcher(t, catalog)
	if hit := s.only("RFC400", "waving signals", "scope=documents").Hits[0]; !slices.Equal(marked(hit), []string{"Signals", "waved"}) {
		t.Errorf("hit = %+v", hit)
	}
	s.notes(s.first("RFC300", "loft management"), "catalog only")
	s.only("RFC300", "loft", "mode=exact", "scope=documents")
}

func TestAnOverlayIsSearchedAlongside(t *testing.T) {
	main := slices.Clone(documents)
	main[2].Text = ""
	s := searcher{t, &shelf.View{Main: build(t, main, "grain"), Overlay: []*library.Library{build(t, documents[1:3])}}}
	s.only("RFC200§4 RFC300§2", "grain", "limit=2")
	s.only("RFC200§4 RFC300§2", "grain", "mode=exact")
	s.only("RFC300§2", "grain", "in=300")
	s.only("RFC200§4", "grain", "working_group=birds", "mode=keyword")
}

func TestMeaningFindsWhatWordsCannot(t *testing.T) {
	s := newSearcher(t, documents, "hawk raptor", "broom brush", "towers turret")
	s.only("", "raptor", "mode=keyword")
	s.first("RFC200§6", "raptor")
	s.first("RFC200§6", "raptor", "mode=semantic")
	s.first("RFC400", "turret", "mode=semantic", "scope=documents")
	s.only("RFC300§2", "raptor", "mode=semantic", "in=RFC300§2")
	s.only("", "zzqqxx")

	s = newSearcher(t, documents)
	if r := s.run("hawk"); r.Mode != "keyword" {
		t.Errorf("mode = %s in a library without vectors", r.Mode)
	} else {
		s.notes(r, "keyword-only")
	}
	if _, err := s.try("hawk", "mode=semantic"); err == nil || !strings.Contains(err.Error(), "keyword-only") {
		t.Errorf("error = %v", err)
	}
}

func TestExactMode(t *testing.T) {
	s := newSearcher(t, documents)
	for query, want := range map[string]string{
		`"MUST NOT fragment"`:            "RFC200§2",
		`“size limits”`:                  "RFC200§2",
		`fragment NOT broom`:             "RFC200§2",
		`fragment AND NOT broom`:         "RFC200§2",
		`keeper (sweeps OR moults)`:      "RFC300§2",
		`hawk OR broom`:                  "RFC200§6 RFC300§2",
		`hawk OR broom NOT shell`:        "RFC200§6",
		`NEAR(keeper grain, 1)`:          "RFC200§4",
		`retrans*`:                       "RFC200§6",
		`"feeds gr"*`:                    "RFC200§4",
		`feeds + grain`:                  "RFC200§4",
		`title:frames`:                   "RFC200§3",
		`title : frames`:                 "RFC200§3",
		`title:(feeding OR cleaning)`:    "RFC200§4 RFC300§2",
		`content:frames`:                 "RFC300§1",
		`-title:frames`:                  "RFC300§1",
		`^each`:                          "RFC200§3",
		`Wing-Span 802.11 SHA-256`:       "RFC200§2",
		`Wing-Span: field`:               "RFC200§2",
		`"is a"`:                         "RFC300§2",
		`pigeons`:                        "",
		`Span-Wing OR mailto:user OR 11`: "RFC200§2",
	} {
		s.only(want, query, "mode=exact")
	}
	if got := marked(s.run(`"the grain" NOT hawk`, "mode=exact").Hits[0]); !slices.Equal(got, []string{"the grain"}) {
		t.Errorf("matches = %q", got)
	}
}

func TestExactModeShowsTheFix(t *testing.T) {
	s := newSearcher(t, documents)
	for query, want := range map[string]string{
		`"size limits`:            `"size limits"`,
		`(hawk OR broom`:          `(hawk OR broom)`,
		`hawk)`:                   `"hawk)"`,
		`NOT hawk`:                `"NOT hawk"`,
		`hawk AND`:                `"hawk AND"`,
		`hawk NEAR scroll`:        `NEAR(`,
		`NEAR(a b, far)`:          `NEAR(`,
		`r*`:                      `retrans*`,
		strings.Repeat("re* ", 9): "in full",
		strings.Repeat("a ", 201): "rarest",
		`*mit`:                    `retrans*`,
		`title:`:                  `title:cache`,
	} {
		if _, err := s.try(query, "mode=exact"); fault.KindOf(err) != fault.Usage || !strings.Contains(fault.HintOf(err), want) {
			t.Errorf("%s: error = %v, hint = %s, want %s", query, err, fault.HintOf(err), want)
		}
	}
}

// FuzzAnyQuery holds that only exact mode may refuse a query, and only as wrong usage.
func FuzzAnyQuery(f *testing.F) {
	for _, seed := range []string{
		"TLS 1.3", "HTTP/2", "C++", "::1", "don't fragment", "mailto:user", "Content-Type: text/html", "what is a gateway?", `"unbalanced`, "the", "?!", "\x00",
		"a OR", "NEAR(", "网络", "RFC 200 §", "0", "draft-x", "BCP 9", "RFC400§1", "RFC200:9999", strings.Repeat("pigeon loft-x1 ", 500), strings.Repeat("a OR (", 200),
		strings.Repeat("a NOT ", 400) + "b",
	} {
		f.Add(seed)
	}
	view := &shelf.View{Main: build(f, documents, "hawk raptor")}
	f.Fuzz(func(t *testing.T, query string) {
		if strings.TrimSpace(query) == "" || len(query) > 8000 {
			return
		}
		s := searcher{t, view}
		for _, mode := range []string{"mode=hybrid", "mode=semantic"} {
			for _, hit := range s.run(query, mode).Hits {
				marked(hit)
			}
		}
		if _, err := s.try(query, "mode=exact"); err != nil && fault.KindOf(err) != fault.Usage {
			t.Errorf("exact %q: %v", query, err)
		}
	})
}
