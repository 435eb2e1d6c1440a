package reader_test

import (
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

// expect checks the page at an address, after any redirects. A text that starts with "!" must be absent.
func expect(t *testing.T, h http.Handler, address string, status int, texts ...string) {
	t.Helper()
	w := get(h, address)
	for w.Code == http.StatusFound {
		to, _, _ := strings.Cut(w.Header().Get("Location"), "#")
		w = get(h, to)
	}
	body := w.Body.String()
	for _, text := range texts {
		text, absent := strings.CutPrefix(text, "!")
		if w.Code != status || strings.Contains(body, text) == absent {
			t.Errorf("%s: status %d, want %d; absent %v: %q in\n%s", address, w.Code, status, absent, text, body)
		}
	}
}

func typed(text string) string { return "/search?q=" + url.QueryEscape(text) }

func TestAddressesOfOtherSitesLeadToTheirPlace(t *testing.T) {
	home := rendertest.Home(t)
	for text, want := range map[string]string{
		"RFC 90001 page 2": "/rfc/rfc90001#section-1-1", // the paragraph that runs on to that page
		"https://www.rfc-editor.org/rfc/rfc90001#page-2":             "/rfc/rfc90001#section-1-1",
		"https://www.w3.org/Protocols/rfc90001/rfc90001-sec3.html":   "/rfc/rfc90001#section-3",
		"https://www.rfc-editor.org/rfc/rfc90001.html#name-flashing": "/rfc/rfc90001#section-2",
		"https://www.rfc-editor.org/errata/eid1":                     "/rfc/rfc90001#section-2-1",
		"https://www.rfc-editor.org/errata/eid3":                     "/rfc/rfc90001/errata#erratum-3",
	} {
		unopened := reader.New(home.Shelf(t))
		if got := get(unopened, typed(text)).Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %q", text, got, want)
		}
	}
}

func TestHarbour(t *testing.T) {
	s := rendertest.Harbour(t).Shelf(t)
	h := reader.New(s)

	t.Run("a missing place has a message and the nearest sections", func(t *testing.T) {
		expect(t, h, typed("RFC 90006 section 50.4"), 200, "has no section 50.4", `href="/rfc/rfc90006#section-50">50 Night 50`)
		expect(t, h, "/go?ref=RFC90003%23name-fogs", 404, "has no #name-fogs", `href="/rfc/rfc90003#section-2">2 Fog`)
		expect(t, h, "/go?ref=RFC90003%23name-fog-1", 404, "has no #name-fog-1") // not paragraph 1 of §2
		expect(t, h, typed("rfc 90003 long blast"), 200, `!class="problem"`, "<mark>blast</mark>")
	})
	t.Run("filters without a query list the documents", func(t *testing.T) {
		expect(t, h, "/search?q=&status=best+current+practice", 200, "1 document<", "RFC 90002", "!RFC 90003")
		expect(t, h, "/search/results?years=1999", 200, "RFC 90002", "!RFC 90001")
		expect(t, h, "/search?years=1999&include_obsolete=true", 200, "RFC 90001")
		expect(t, h, "/search?in=RFC90003,BCP900", 200, `href="/rfc/rfc90003"`, `href="/rfc/bcp900"`)
	})
	t.Run("a search shows its doubt, other phrasings, and the notes on its first hit", func(t *testing.T) {
		expect(t, h, typed("why does my marmalade curdle in the fog"), 200, `weak">these hits may not hold the answer`, "!as also")
		expect(t, h, typed("marmalade")+"&also=crimson+rock&also=", 200, `href="/rfc/rfc90002#section-2"`, `name="also" value="crimson rock"`)
		expect(t, h, typed("horn echoes cliffs"), 200, `<p class="hit-note sentence">Changed by RFC90005§2`)
	})
	t.Run("a subject has pages", func(t *testing.T) {
		expect(t, h, "/browse?subject=shipping", 200, "<h1>Shipping</h1>", "1 to 50 of 62 documents", "Lamps <small>1", `!rel="prev"`,
			`href="/browse?offset=50&amp;subject=shipping" rel="next"`)
		expect(t, h, "/browse?subject=shipping&offset=50", 200, "<h1>Shipping</h1>", "51 to 62 of 62 documents", `!rel="next"`,
			`href="/browse?offset=0&amp;subject=shipping" rel="prev"`, "Buoy 1<")
		expect(t, h, "/browse?subject=shipping&offset=999", 200, "51 to 62 of")
		expect(t, h, "/browse?subject=shipping&current=true", 200, "of 56 documents", "!Obsolete", " checked> Current only")
	})
	t.Run("a working group has a page", func(t *testing.T) {
		expect(t, h, "/browse?working_group=buoys", 200, "<h1>Working group buoys</h1>", "of 60 documents", "!RFC 90003")
		expect(t, h, "/rfc/rfc80001", 200, `href="/browse?working_group=buoys"`, "!make CONTENT")
	})
	t.Run("drafts", func(t *testing.T) {
		expect(t, h, typed("draft-example-tides"), 200, "The ebb follows the flood", `<p class="warning"><b>Internet-Draft.</b>`)
		expect(t, h, typed("draft-example-logbook"), 200, "You asked for <b>draft-example-logbook</b>. That draft became RFC 90006")
		expect(t, h, "/rfc/draft-example-logbook-07", 200, "That draft became RFC 90006")
		expect(t, h, "/rfc/rfc90003?draft=draft-example-logbook", 200, "!You asked for")
	})
	t.Run("a change stands beside its paragraph", func(t *testing.T) {
		expect(t, h, "/rfc/rfc90003", 200, `discards them.</p>`+"\n"+`<div class="amendment"><p><b>Changed by</b> <a href="/rfc/rfc90005#section-2">`)
	})
	t.Run("semantic search is not offered without vectors", func(t *testing.T) {
		expect(t, h, "/", 200, "!semantic", "!words and meaning")
		expect(t, h, "/search?q=horn&mode=semantic", 200, "<mark>horn</mark>", "cannot search by meaning")
		expect(t, reader.New(rendertest.Home(t).Embed(t, "horn siren").Shelf(t)), "/", 200, "<option>semantic")
	})
	t.Run("signed in, the sign-in page is the home page", func(t *testing.T) {
		expect(t, h, "/sign-in", 200, "Recent RFCs")
	})
	t.Run("an error page leads on", func(t *testing.T) {
		commandLine := regexp.MustCompile("`|--db|rfc-(pack|fetch|serve)|outline lists|status says|current lists")
		for _, address := range []string{
			"/nowhere", "/rfc/rfc5", "/rfc/rfc99999", "/rfc/bcp7", "/go?ref=x+y", "/go?ref=RFC90001§7", "/go?ref=STD900§1", "/go?ref=EID77",
			"/rfc/rfc90002/changes", "/rfc/draft-example-nothing", "/series/xyz", "/current?ref=RFC5",
		} {
			w := get(h, address)
			_, page, _ := strings.Cut(w.Body.String(), "<main")
			if w.Code < 400 || w.Code >= 500 || !strings.Contains(page, `<ul class="ways"><li><a href=`) || commandLine.MatchString(page) {
				t.Errorf("%s: status %d:\n%s", address, w.Code, page)
			}
		}
	})
	t.Run("a citation has the RFC's words and a ref that covers them", func(t *testing.T) {
		for _, c := range []struct{ from, to, words, want string }{
			{"section-3-1", "", "", `RFC 90001, "Lighthouse Protocol", Section 3, paragraph 1, <https://www.rfc-editor.org/rfc/rfc90001.html#section-3>`},
			{"section-1-2", "section-1-3.1", "these duties: Trim the wick", `", Section 1, <https://www.rfc-editor.org/rfc/rfc90001.html#section-1>`},
			{"section-2-3", "section-3-1", "The Two Ends 3 Fog In fog", `", lines 71-75, <`},
		} {
			query := url.Values{"ref": {"RFC90001#" + c.from}, "words": {c.words}}
			if c.to != "" {
				query.Set("to", "RFC90001#"+c.to)
			}
			got := get(h, "/cite?"+query.Encode()).Body.String()
			if !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if c.words != "" {
				verifyCitation(t, s, got)
			}
		}
	})
}

// verifyCitation gives a copied citation's quote and ref to the verify tool.
func verifyCitation(t *testing.T, s *shelf.Shelf, citation string) {
	t.Helper()
	parts := regexp.MustCompile(`^"(.+)" (RFC \d+), "[^"]+", (.+), <.+>$`).FindStringSubmatch(citation)
	if parts == nil {
		t.Fatalf("%q is not a quote with its citation", citation)
	}
	verify := libtest.Must(tools.Find("verify"))(t)
	result := libtest.Must(verify.Call(t.Context(), s, map[string]any{"ref": parts[2] + ", " + parts[3], "quote": parts[1]}))(t)
	if err := result.(tools.Check).Failure(); err != nil {
		t.Errorf("%s: %s", citation, result.Text())
	}
}

func TestAPackKnowsTheTrueMembersOfASeries(t *testing.T) {
	lib := rendertest.Harbour(t).Open(t)
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "lamps.rfcpack")
	c := &collection.Collection{Name: "lamps", IDs: []string{"RFC90001", "RFC90003"}}
	libtest.Must(pack.Build(t.Context(), lib, c, libtest.Must(c.Resolve(t.Context(), lib))(t), pack.Options{Path: path}))(t)
	s := shelf.New(libtest.Must(pack.Library(t.Context(), path))(t))
	defer s.Close()
	h := reader.New(s)
	expect(t, h, "/rfc/std900", 200, "STD 900 is 2 RFCs, and this library holds 1.", "A Keeper&#39;s Logbook", "Not in this collection", "!may be more members")
	expect(t, h, "/rfc/bcp900", 200, "BCP 900 is 1 RFC, and this library holds none.", "RFC 90002", "!retired")
	info := libtest.Must(libtest.Must(tools.Find("info"))(t).Call(t.Context(), s, map[string]any{"ref": "STD900"}))(t)
	if members := info.(*tools.InfoResult).Members; len(members) != 2 {
		t.Errorf("info names the members %q, want both", members)
	}
	expect(t, h, "/go?ref=STD900§2", 400, "STD 900 is 2 RFCs")
	expect(t, h, "/rfc/rfc90001", 200, `href="https://www.rfc-editor.org/rfc/rfc90002.html#section-2" class="outside"`)
}

func TestALibraryOfSomeRFCsDoesNotClaimToKnowTheOthers(t *testing.T) {
	h := reader.New(rendertest.Home(t).Shelf(t))
	expect(t, h, "/rfc/bcp900", 200, "there may be more members")
	expect(t, h, "/rfc/bcp14", 404, "!retired", "https://www.rfc-editor.org/info/bcp14/")
}
