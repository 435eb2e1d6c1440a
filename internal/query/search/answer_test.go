package search_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/search"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
)

func TestOneGoodPhrasingIsEnough(t *testing.T) {
	s := newSearcher(t, documents)
	const lost = "what if the birdie gets snatched?"
	s.only("", lost)
	for _, also := range [][]string{
		{"also=retransmission of a scroll"},
		{"also=zzqqxx", "also=retransmission, hawk", "also= "},
		{"also=hawk took scroll", "also=loft retransmits", "also=broom"},
	} {
		if r := s.first("RFC200§6", lost, also...); r.Weak || len(r.Hits[0].Matches) == 0 {
			t.Errorf("%v: weak is %v, and the matches are %v", also, r.Weak, r.Hits[0].Matches)
		}
	}
	s.only("RFC200§6 RFC300§2", "hawk", "also=broom", "mode=exact")
	s.only("RFC300§2", "hawk", "also=broom", "in=300")
}

func TestABadPhrasingDoesLittleHarm(t *testing.T) {
	s := newSearcher(t, documents)
	for _, also := range []string{"also=semaphore flags", "also=RFC 300", "also=whistles in RFC 100"} {
		r := s.first("RFC200§2", "maximum length of a scroll", also)
		if slices.Contains(refsOf(r), "RFC100§2") {
			t.Errorf("%s brought an obsolete RFC in", also)
		}
	}
	if _, err := s.try("hawk", slices.Repeat([]string{"also=loft"}, search.MaxAlso+1)...); fault.KindOf(err) != fault.Usage {
		t.Errorf("too many phrasings: error = %v", err)
	}
}

func TestALostSearchSaysSo(t *testing.T) {
	s := newSearcher(t, documents)
	r := s.run("my budgie gobbles grain and squawks")
	if !r.Weak {
		t.Errorf("not weak:\n%s", r.Text())
	}
	s.notes(r, "weak", `"budgie"`, `"squawks"`, "also")
	if !s.run("zzqqxx").Weak {
		t.Error("a search without hits is not weak")
	}
	for _, query := range []string{"PERCH_FULL", "maximum length of a scroll", "RFC 100", "200", "RFC200§5"} {
		if r := s.run(query); r.Weak || strings.Contains(r.Text(), "weak") {
			t.Errorf("%s is weak:\n%s", query, r.Text())
		}
	}
}

const perchRule = "A keeper who opens a perch first sweeps it and counts the birds, so that the ledger of the loft stays true through the season, " +
	"and tells the warden of the parish what was found there, in writing and before the next market day. A keeper MUST NOT paint a perch that is one of these:"

func perches() libtest.Doc {
	doc := rfc(500, record.Metadata{Title: "Perches"}, "1.  Introduction\nBirds sit.",
		"2.  Upkeep\n"+strings.Repeat("Dust gathers in any loft. ", 80)+"\n"+perchRule+"\no  occupied by a hen,\no  made of willow.\nWater is changed daily.\nGreen paint is best for a perch.")
	doc.Errata = []record.Erratum{{ID: 7, Status: record.Verified, Type: record.Technical, Section: "2", Original: "before the next market day", Corrected: "before the next new moon"}}
	return doc
}

func TestTheFirstHitHasItsWholeParagraph(t *testing.T) {
	s := newSearcher(t, []libtest.Doc{perches()})
	r := s.first("RFC500§2", "may a keeper paint a perch")
	hit := r.Hits[0]
	if want := perchRule + "\no occupied by a hen,\no made of willow."; hit.Snippet != want || hit.Paragraph.String() != "RFC500§2¶2" {
		t.Errorf("%s is %q, want %q", hit.Paragraph, hit.Snippet, want)
	}
	if len(hit.Nearby) != 1 || hit.Nearby[0].Text != "Green paint is best for a perch." {
		t.Errorf("nearby = %+v", hit.Nearby)
	}
	for _, want := range []string{"[RFC500§2¶2]", "! Verified erratum 7", "new moon"} {
		if !strings.Contains(r.Text(), want) {
			t.Errorf("want %q in:\n%s", want, r.Text())
		}
	}
	if item := s.run("willow").Hits[0]; item.Snippet != hit.Snippet || !slices.Equal(marked(item), []string{"willow"}) {
		t.Errorf("an item comes without the paragraph that introduces it: %q", item.Snippet)
	}
	if other := s.run("water daily").Hits[0]; other.Snippet != "Water is changed daily." || other.Notes != nil {
		t.Errorf("another paragraph is %q with the notes %q", other.Snippet, other.Notes)
	}
}

func TestAShortSectionIsGivenWhole(t *testing.T) {
	hit := newSearcher(t, documents).first("RFC200§2", "Wing-Span").Hits[0]
	if len(hit.Nearby) != 1 || hit.Nearby[0].Ref.String() != "RFC200§2¶1" || hit.Paragraph.String() != "RFC200§2¶2" {
		t.Errorf("%s has %+v nearby", hit.Paragraph, hit.Nearby)
	}
}

func TestAFirstHitTooLongIsCutAndSaysSo(t *testing.T) {
	long := rfc(1, record.Metadata{Title: "Long"}, "1.  Body\n"+strings.Repeat("Nothing happens here, über alles. ", 150)+"A falcon lands. "+strings.Repeat("Still nothing. ", 150), "2.  End\nNo more.")
	s := newSearcher(t, []libtest.Doc{long})
	hit := s.run("falcon").Hits[0]
	if len(hit.Snippet) > 2400 || !strings.HasPrefix(hit.Snippet, "…\nA falcon") || !strings.HasSuffix(hit.Snippet, "nothing.\n…") || !slices.Equal(marked(hit), []string{"falcon"}) {
		t.Errorf("snippet = %q", hit.Snippet)
	}
	r := s.run("falcon", "max_chars=400")
	marked(r.Hits[0]) // panics if a match is past the cut
	if n := utf8.RuneCountInString(r.Text()); n > 400 {
		t.Errorf("%d characters:\n%s", n, r.Text())
	}
	s.notes(r, "raise max_chars")
}

func TestTodaysTextLeads(t *testing.T) {
	s := newSearcher(t, documents)
	for _, query := range []string{"what carries each datagram, per RFC 100?", "Section 1 of RFC 100 on datagrams"} {
		r := s.run(query)
		if refs := refsOf(r); len(refs) < 2 || refs[0] != "RFC200§1" || refs[1] != "RFC100§1" {
			t.Errorf("%s: hits = %v", query, refs)
		}
		s.notes(r, "RFC100 is obsoleted by RFC200", "RFC200§1", "RFC100§1")
	}
	s.first("RFC100§1", "what is RFC 100?")
	s.first("RFC100§1", "RFC100§1")
	s.first("RFC100§1", "RFC 100 datagram", "in=100")
	s.first("RFC100§2", "whistles in RFC 100") // today's text has nothing on them
	s.first("RFC200§1", "RFC 100 datagram", "also=pigeon carries datagram")
}

func TestDraftsFollowRFCsUnlessAskedFor(t *testing.T) {
	draft := rfc(0, record.Metadata{Title: "Grain for Feeding", Status: "INTERNET-DRAFT"}, "1.  Introduction\nMillet is new.", "2.  Grain\nGrain is grain, and a keeper feeds grain.")
	draft.ID = "draft-keeper-grain-03"
	docs := append(slices.Clone(documents), draft)
	docs[1].Draft = "draft-ietf-birds-avian-09"
	s := newSearcher(t, docs)
	if refs := refsOf(s.run("grain")); !slices.Equal(refs[:3], []string{"RFC200§4", "RFC300§2", "draft-keeper-grain-03§2"}) {
		t.Errorf("hits = %v", refs)
	}
	s.first("draft-keeper-grain-03§1", "millet")
	s.first("draft-keeper-grain-03§2", "grain in draft-keeper-grain")
	s.first("draft-keeper-grain-03§2", "grain", "in=draft-keeper-grain")
	s.only("draft-keeper-grain-03§2", "keeper feeds", "scope=drafts", "mode=exact")
	s.first("draft-keeper-grain-03§2", "keeper feeds grain", "scope=drafts")
	for _, name := range []string{"draft-ietf-birds-avian", "draft-ietf-birds-avian-02"} {
		s.notes(s.first("RFC200§1", name), name, "published as RFC200")
		s.only("RFC200§4", "grain", "in="+name)
	}
}

func TestALeadComesFirst(t *testing.T) {
	v := newSearcher(t, documents).view
	for lead, want := range map[string]string{"RFC200§5": "RFC200§5", "RFC999§1": "RFC300§2"} {
		req := search.Request{Query: "RFC 300 grain", Mode: search.Keyword, Limit: 3, Lead: libtest.Must(ref.Parse(lead))(t)}
		if got := libtest.Must(search.Search(t.Context(), v, req))(t); got.Hits[0].Ref.String() != want || len(got.Missing) > 0 {
			t.Errorf("lead %s: %s is first, and %v is missing", lead, got.Hits[0].Ref, got.Missing)
		}
	}
}

func TestPacksThatOverlapGiveEachHitOnce(t *testing.T) {
	beside := []*library.Library{build(t, documents[1:3], "hawk raptor"), build(t, append(documents[2:3:3], perches()))}
	s := searcher{t, &shelf.View{Main: build(t, documents[:2]), Beside: beside}}
	s.only("RFC200§4 RFC300§2", "grain", "limit=2")
	s.only("RFC200§4 RFC300§2", "grain", "mode=exact")
	s.only("RFC500§2", "willow", "in=500")
	s.first("RFC500§1", "RFC 500")
}

func TestAShortSnippetAddsTheSentenceThatCompletesIt(t *testing.T) {
	const aside = "It has been measured in many lofts over many seasons, by keepers of every kind, and none of them has found any reason to complain of it, or to wish for anything else at all. "
	s := newSearcher(t, []libtest.Doc{rfc(1, record.Metadata{Title: "Timers"},
		"1.  Default Roost Delay\nThe default roost delay is discussed below.",
		"2.  Parameters\nOther values are invalid.\nroost_delay: The roost delay is how long a bird rests. "+aside+"The default is 25 minutes.")})
	hit := s.run("default roost delay").Hits[1]
	if want := "roost_delay: The roost delay is how long a bird rests. … The default is 25 minutes."; hit.Snippet != want || !slices.Contains(marked(hit), "default") {
		t.Errorf("snippet = %q with the matches %q, want %q", hit.Snippet, marked(hit), want)
	}
}
