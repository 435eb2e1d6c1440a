package fetch

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
)

func wantRequests(t *testing.T, server *mirrortest.Server, want string) {
	t.Helper()
	if got := strings.Join(server.Requests(), " "); got != want {
		t.Errorf("requests: %s\nwant:     %s", got, want)
	}
}

func TestSiteGivesWholeLines(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	server := mirrortest.Serve(t, m.Files())
	records := u.fetch(Options{Source: server.URL + "/"})
	if got := outline(records); got != whole {
		t.Fatalf("got %s", got)
	}
	rec := find(records, "RFC20")
	text, _ := u.st.Get(rec.Objects.Text)
	errata, _ := set.GetJSON[[]record.Erratum](u.st, rec.Objects.Errata)
	corpus, _ := set.GetJSON[record.Corpus](u.st, rec.Objects.Corpus)
	source, _ := set.GetJSON[record.Source](u.st, rec.Objects.Source)
	for _, c := range [][2]any{
		{text, m.RFC(20).Text()},
		{rec.Provenance.Text, record.Origin{URL: server.URL + "/rfc/rfc20.txt", SHA256: string(objectname.Of(text))}},
		{rec.ObsoletedBy, []string{"RFC9000"}}, {rec.Subjects, []string{"kettles"}}, {rec.Number, 20},
		{len(errata), 2}, {corpus.NotIssued, []int{mirrortest.NotIssued}}, {len(corpus.Subjects), 2},
		{source, record.Source{Kind: "http", Location: server.URL}},
		{u.log.String(), "rfc-fetch: 5 documents: 4 done, 0 already in the store\n"},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}

func TestRerunAsksOnlyForWhatIsNew(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	server := mirrortest.Serve(t, m.Files())
	opt := Options{Source: server.URL}
	u.fetch(opt)
	server.Requests()
	before := u.snapshot()
	u.fetch(opt)
	wantRequests(t, server, "api/v1/errata.json= rfc-index.xml= rfc-tags.json= taxonomy.yaml=")
	if !maps.Equal(before, u.snapshot()) {
		t.Error("a rerun wrote to the home")
	}

	m.Add(9001).Obsoletes = 2100
	m.RFC(20).Reissue = "It may be copper."
	server.Publish(m.Files())
	u.fetch(opt)
	wantRequests(t, server, "api/v1/errata.json= rfc-index.xml rfc-tags.json rfc/rfc9001.txt taxonomy.yaml=")

	records := u.fetch(Options{Source: server.URL, Revalidate: true})
	wantRequests(t, server, "api/v1/errata.json= rfc-index.xml= rfc-tags.json= rfc/rfc10001.txt= rfc/rfc10001.xml= rfc/rfc20.txt rfc/rfc2100.txt= "+
		"rfc/rfc8.txt rfc/rfc9000.txt= rfc/rfc9000.xml= rfc/rfc9001.txt= taxonomy.yaml=")
	u.removeObject(find(records, "RFC2100").Objects.Text)
	u.fetch(opt)
	wantRequests(t, server, "api/v1/errata.json= rfc-index.xml= rfc-tags.json= rfc/rfc2100.txt taxonomy.yaml=")
	if clean := newUser(t).fetch(opt); !reflect.DeepEqual(records, clean) {
		t.Errorf("in steps: %+v\nat once: %+v", records, clean)
	}
}

func TestSetsOfAReleaseStandInForTheJournal(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	u.fetch(Options{Source: mirrortest.Serve(t, m.Files()).URL})
	must(t, os.RemoveAll(filepath.Join(u.st.Dir(), "fetch")))
	must(t, os.Rename(u.output(), filepath.Join(filepath.Dir(u.output()), "vectors.jsonl")))
	m.Add(9001)
	server := mirrortest.Serve(t, m.Files())
	server.Break("api", mirrortest.Status(403))
	server.Break("taxonomy", mirrortest.Status(403))
	records := u.fetch(Options{Source: server.URL})
	wantRequests(t, server, "api/v1/errata.json rfc-index.xml rfc/rfc9001.txt taxonomy.yaml")
	server.Publish(m.Files())
	if clean := newUser(t).fetch(Options{Source: server.URL}); !reflect.DeepEqual(records, clean) {
		t.Errorf("seeded: %+v\nclean: %+v", records, clean)
	}
}

var faults = map[string]mirrortest.Fault{
	"429": mirrortest.Status(429), "500": mirrortest.Status(500), "404": mirrortest.Status(404),
	"a challenge": mirrortest.Challenge, "half a body": mirrortest.Half, "nothing": mirrortest.Content(""),
	"a line": mirrortest.Content("error code: 1020\n"), "JSON": mirrortest.Content("{\n  \"error\": \"slow down\"\n}\n"),
}

func TestFaultsCostOnlyTheirFile(t *testing.T) {
	files := mirrortest.New(0).Files()
	server := mirrortest.Serve(t, files)
	opt := Options{Source: server.URL}
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			breakAll := func() {
				for _, path := range []string{"rfc/rfc20.txt", "rfc/rfc9000.xml", "api", "rfc-tags"} {
					server.Break(path, f)
				}
			}
			breakAll()
			u.wantError(u.try(Options{Source: server.URL, Strict: true}), "2 documents could not be read")
			u.wantError(u.try(opt, "20"), "no document could be read")
			if got := outline(u.fetch(opt)); got != "RFC8 RFC20 RFC2100+t RFC9000+t RFC10001+t+x" {
				t.Errorf("a first run gives %s", got)
			}
			u.wantLog("unreadable: RFC20, RFC9000", "no errata", "no subjects")

			server.Publish(files)
			good := u.fetch(opt)
			if got := outline(good); got != whole {
				t.Errorf("once the source is well: %s", got)
			}
			breakAll()
			u.wantSame(u.fetch(Options{Source: server.URL, Revalidate: true}), good)
			u.wantLog("unreadable: RFC20, RFC9000", "last good errata", "last good subjects")

			server.Break("rfc-index", f)
			u.wantError(u.try(opt), "read the index")
			server.Publish(files)
		})
	}
}

func TestEmptyCatalogFilesAreOutages(t *testing.T) {
	u := newUser(t)
	server := mirrortest.Serve(t, mirrortest.New(0).Files())
	good := u.fetch(Options{Source: server.URL})
	server.Break("api", mirrortest.Content("[]"))
	u.wantSame(u.fetch(Options{Source: server.URL, To: 99999}), good)
	server.Break("rfc-index", mirrortest.Content("<rfc-index></rfc-index>"))
	u.wantError(u.try(Options{Source: server.URL}), "lists no RFC")
}

func TestDamagedStateIsAskedForAgain(t *testing.T) {
	u := newUser(t)
	opt := Options{Source: mirrortest.Serve(t, mirrortest.New(0).Files()).URL}
	good := u.fetch(opt)
	for _, pattern := range []string{"*.zst", "*.jsonl"} {
		paths, _ := filepath.Glob(filepath.Join(u.st.Dir(), "fetch", "*", pattern))
		if len(paths) == 0 {
			t.Fatalf("the journal has no %s", pattern)
		}
		for _, path := range paths {
			must(t, os.Truncate(path, 40))
		}
		must(t, os.Remove(u.output()))
		u.wantSame(u.fetch(opt), good)
	}
}

func TestSourceThatIsDownEndsTheRun(t *testing.T) {
	u := newUser(t)
	server := mirrortest.Serve(t, mirrortest.New(200).Files())
	server.Break("rfc/", mirrortest.Status(503))
	u.wantError(u.try(Options{Source: server.URL}), "giving up")
	if n := len(server.Requests()); n > 100 {
		t.Errorf("%d requests to a source that is down", n)
	}
}

func TestOtherPlacesOfCatalogFiles(t *testing.T) {
	files := mirrortest.New(0).Files()
	want := newUser(t).fetch(Options{Source: mirrortest.Serve(t, files).URL})
	u, elsewhere := newUser(t), mirrortest.Serve(t, map[string][]byte{"a": files["taxonomy.yaml"], "b": files["rfc-tags.json"]})
	t.Setenv(upstream.Taxonomy.Variable, elsewhere.URL+"/a")
	t.Setenv(upstream.Tags.Variable, elsewhere.URL+"/b")
	moved := maps.Clone(files)
	moved["errata.json"], moved["rfc/rfc-index.xml"] = files["api/v1/errata.json"], files["rfc-index.xml"]
	maps.DeleteFunc(moved, func(path string, _ []byte) bool {
		return slices.Contains([]string{"api/v1/errata.json", "rfc-index.xml", "taxonomy.yaml", "rfc-tags.json"}, path)
	})
	t.Setenv(upstream.RFCEditor.Variable, mirrortest.Serve(t, moved).URL)
	u.wantSame(u.fetch(Options{}), want)
}

func TestOne(t *testing.T) {
	u, m := newUser(t), mirrortest.New(0)
	files := m.Files()
	files["draft-example-tea-01.txt"] = m.RFC(20).Text()
	server := mirrortest.Serve(t, files)
	t.Setenv(upstream.Drafts.Variable, server.URL)
	want := find(u.fetch(Options{Source: server.URL}), "RFC9000")
	bare := find(u.fetch(Options{Source: server.URL, Content: None}), "RFC9000")
	server.Requests()
	from := record.Source{Kind: "http", Location: server.URL}
	if got, err := One(u.context(), u.st, quickClient(), from, bare); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	wantRequests(t, server, "rfc/rfc9000.txt rfc/rfc9000.xml")
	for _, from := range []record.Source{from, {Kind: "folder", Location: mirrortest.Write(t, t.TempDir(), files)}} {
		for doc, title := range map[string]string{"RFC10001": m.RFC(10001).Title, "draft-example-tea-01": m.RFC(20).Title, "RFC8": "", "RFC99": ""} {
			got, err := One(u.context(), u.st, quickClient(), from, record.Record{Doc: doc})
			if title == "" && fault.KindOf(err) != fault.NotFound || title != "" && (err != nil || got.Title != title || !u.st.Has(got.Objects.Text)) {
				t.Errorf("%s by %s: %+v, %v", doc, from.Kind, got, err)
			}
		}
	}
}

func TestTextsFetchedOnDemandAreTakenOver(t *testing.T) {
	u := newUser(t)
	server := mirrortest.Serve(t, mirrortest.New(0).Files())
	opt := Options{Source: server.URL, Content: None}
	rec, err := One(u.context(), u.st, quickClient(), record.Source{Kind: "http", Location: server.URL}, find(u.fetch(opt), "RFC20"))
	must(t, err)
	must(t, set.Write(filepath.Join(filepath.Dir(u.output()), "on-demand.jsonl"), set.Encode([]record.Record{rec})))
	server.Break("rfc/", mirrortest.Status(500))
	if got := outline(u.fetch(opt)); got != "RFC8 RFC20+t RFC2100 RFC9000 RFC10001" {
		t.Errorf("got %s", got)
	}
}

func TestDraftWithNoRevisionIsTheLatest(t *testing.T) {
	u, files := newUser(t), mirrortest.New(0).Files()
	files["draft-example-tea-01.txt"] = []byte("Tea\n")
	files["api/v1/doc/document/draft-example-tea/"] = []byte(`{"name": "draft-example-tea", "rev": "01"}`)
	server := mirrortest.Serve(t, files)
	t.Setenv(upstream.Drafts.Variable, server.URL)
	t.Setenv(upstream.Datatracker.Variable, server.URL)
	if got := outline(u.fetch(Options{Source: server.URL}, "draft-example-tea", "20")); got != "RFC20+t draft-example-tea-01+t" {
		t.Errorf("got %s", got)
	}
	u.wantError(u.try(Options{Source: server.URL}, "draft-example-coffee"), "latest revision")
}
