package tools_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/ondemand"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/trackertest"
)

// askOnline starts a server on the home, as rfc-serve does.
func askOnline(t *testing.T, h *libtest.Home) asker {
	t.Setenv("RFCPIPE_HOME", h.Dir)
	s := shelf.NewSupplied(h.Library(), ondemand.New(h.Library()))
	t.Cleanup(s.Close)
	return asker{t, s}
}

func (a asker) hits(arguments ...string) []tools.Hit {
	a.t.Helper()
	return a.result("search", arguments...).(*tools.SearchResult).Hits
}

func hitRef(h tools.Hit) string { return h.Ref.String() }

func (a asker) fails(kind fault.Kind, says, tool string, arguments ...string) {
	a.t.Helper()
	if _, err := a.try(tool, arguments...); err == nil || fault.KindOf(err) != kind || !strings.Contains(fault.Message(err), says) {
		a.t.Errorf("%s %q: error = %v (kind %d, hint %q), want kind %d saying %q", tool, arguments, err, fault.KindOf(err), fault.HintOf(err), kind, says)
	}
}

func TestDraftsAreSearchedAcrossPages(t *testing.T) {
	trackertest.Start(t)
	a := askOnline(t, libtest.Kettles(t))
	rows(t, "kettle", a.hits("scope=drafts", "query=kettle"), hitRef, "draft-example-smart-05", "draft-ietf-kettle-lids-03", "draft-ietf-kettle-spouts-01")
	rows(t, "both words", a.hits("scope=drafts", "query=lids kettle", "working_group=kettle"), hitRef, "draft-ietf-kettle-lids-03")
	rows(t, "active only", a.hits("scope=drafts", "query=toaster"), hitRef)
	rows(t, "expired too", a.hits("scope=drafts", "query=toaster", "include_obsolete=true"), hitRef, "draft-example-toast-04")
	a.fails(fault.Usage, "takes only", "search", "scope=drafts", "query=kettle", "years=2020")
}

func TestADraftIsDescribedReadAndKept(t *testing.T) {
	tracker, h := trackertest.Start(t), libtest.Kettles(t)
	a := askOnline(t, h)
	tracker.Refuse.Store(1)
	a.holds(a.result("info", "ref=draft-ietf-kettle-control").Text(), "draft-ietf-kettle-control-07", "published as RFC5200", "state: published")
	a.holds(a.result("info", "ref=draft-example-kettle-01").Text(), "replaced by draft-ietf-kettle-control", "the latest revision is draft-example-kettle-02")
	a.holds(a.result("links", "ref=draft-ietf-kettle-lids", "direction=related").Text(), "draft-ietf-kettle-lids-03, related")
	a.holds(a.read("ref=draft-ietf-kettle-lids§2").Text(), "draft-ietf-kettle-lids-03§2", "work in progress", "MUST NOT squeak")
	a.fails(fault.NotFound, "scope drafts", "read", "ref=draft-no-such-thing")
	a.fails(fault.NotFound, "has no draft-ietf-kettle-lids-09", "outline", "ref=draft-ietf-kettle-lids-09")
	a.fails(fault.NotFound, "the latest is draft-ietf-kettle-lids-03", "info", "ref=draft-ietf-kettle-lids-09")

	t.Setenv("RFCPIPE_NETWORK", "offline")
	asked := tracker.Requests.Load()
	a = askOnline(t, h)
	a.holds(a.result("outline", "ref=draft-ietf-kettle-lids").Text(), "§2 Hinges")
	rows(t, "search", a.hits("query=squeak"), hitRef, "draft-ietf-kettle-lids-03§2")
	a.holds(a.result("links", "ref=RFC5200§2.1", "direction=in").Text(), "draft-ietf-kettle-lids-03§2¶1")
	a.fails(fault.Unavailable, "offline", "read", "ref=draft-ietf-kettle-spouts")
	if more := tracker.Requests.Load() - asked; more > 0 {
		t.Errorf("%d requests while offline", more)
	}
}

func TestIPRFollowsTheAncestry(t *testing.T) {
	tracker := trackertest.Start(t)
	a := askOnline(t, libtest.Kettles(t))
	ids := func(ref string, want ...string) {
		t.Helper()
		rows(t, ref, a.result("ipr", "ref="+ref).(*tools.IPRResult).Disclosures, func(d tools.Disclosure) string { return fmt.Sprint(d.ID, " ", d.Kind) }, want...)
	}
	ids("5200", "5 thirdparty", "11 holder", "13 holder", "15 holder") // the last is on the RFC that it obsoletes
	asked := tracker.Requests.Load()
	ids("STD99", "5 thirdparty", "11 holder", "13 holder", "15 holder")
	if more := tracker.Requests.Load() - asked; more > 0 {
		t.Errorf("%d requests for answers that were cached", more)
	}
	ids("draft-ietf-kettle-control-07", "5 thirdparty")
	ids("1200", "15 holder")
	ids("8")
	a.fails(fault.NotFound, "no draft", "ipr", "ref=draft-no-such-thing")
	tracker.Refuse.Store(1000)
	a.fails(fault.Unavailable, "429", "ipr", "ref=10200")
}

func TestAnRFCIsFetchedOnceWhenItIsRead(t *testing.T) {
	docs := libtest.KettleDocs(t)
	site := mirrortest.Serve(t, map[string][]byte{"rfc/rfc5200.txt": []byte(docs[2].Text)})
	for i := range docs {
		docs[i].Text = ""
	}
	h := libtest.NewHome(t)
	h.Source = record.Source{Kind: "http", Location: site.URL}
	h.Index(t, h.Records(t, docs...))
	t.Setenv("RFCPIPE_NETWORK", "offline")
	askOnline(t, h).fails(fault.Unavailable, "make CONTENT=all", "read", "ref=RFC5200§2.1")

	t.Setenv("RFCPIPE_NETWORK", "")
	a := askOnline(t, h)
	var readers sync.WaitGroup
	for range 6 {
		readers.Go(func() {
			if r, err := a.try("read", "ref=RFC5200§2.1"); err != nil || !strings.Contains(r.Text(), "explains.\n! Verified erratum 71") {
				t.Errorf("read gave %v, %v", r, err)
			}
		})
	}
	readers.Wait()
	if got := strings.Count(fmt.Sprint(site.Requests()), "rfc5200.txt"); got != 1 {
		t.Errorf("the text was asked for %d times", got)
	}
	a.fails(fault.NotFound, "no text of RFC1200", "read", "ref=1200")

	t.Setenv("RFCPIPE_NETWORK", "offline")
	a = askOnline(t, h)
	rows(t, "after a restart", a.hits("query=steam scald"), hitRef, "RFC5200§2.1")
	a.holds(a.result("status").Text(), "0 with text, 1 more fetched on demand")
	if err := os.RemoveAll(filepath.Join(h.Dir, "overlay")); err != nil {
		t.Fatal(err)
	}
	a.holds(askOnline(t, h).read("ref=RFC5200§3").Content, "can empty it") // from the store
	if err := os.WriteFile(filepath.Join(h.Dir, "overlay", "1-1.db"), make([]byte, 4096), 0o644); err != nil {
		t.Fatal(err)
	}
	a = askOnline(t, h)
	a.holds(a.read("ref=RFC5200§3").Content, "can empty it")
	a.holds(a.result("links", "ref=1200", "direction=in").Text(), "has the text of 0 of its 4 documents", "RFC5200§1")
}

func TestWithoutALibraryTheToolsSayHowToGetOne(t *testing.T) {
	t.Setenv("RFCPIPE_NETWORK", "")
	t.Setenv(upstream.RFCEditor.Variable, mirrortest.Serve(t, mirrortest.New(1).Files()).URL)
	h := libtest.NewHome(t)
	a := askOnline(t, h)
	a.fails(fault.Unavailable, "make", "search", "query=kettle")
	ondemand.New(h.Library()).BuildCatalog(t.Context())()
	if status := a.result("status").(*tools.StatusResult); status.Documents == 0 || status.WithText != 0 {
		t.Errorf("the catalog has %d documents, %d with text", status.Documents, status.WithText)
	}
	a.holds(a.result("outline", "ref=5000").Text(), "§1 ")
}

func TestSearchKeepsToMaxChars(t *testing.T) {
	text := askKettles(t).result("search", "query=kettle", "max_chars=700").Text()
	if len(text) > 700 || !strings.Contains(text, "raise max_chars") {
		t.Errorf("%d characters:\n%s", len(text), text)
	}
}
