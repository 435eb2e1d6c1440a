package release

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/nighttest"
	"rfcpipe/internal/testkit/schematest"
)

// A builder publishes a series night after night.
type builder struct {
	*nighttest.Series
	site string
	host *host
}

func newBuilder(t *testing.T, seed uint64) *builder {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	t.Setenv("RFCPIPE_NETWORK", "")
	b := &builder{Series: nighttest.New(t, seed), site: t.TempDir()}
	b.host = serveFolder(t, b.site)
	b.host.AllowShrink = true
	b.publish(t)
	return b
}

func (b *builder) publish(t *testing.T) *Release {
	t.Helper()
	b.Index(t, b.Set(t))
	r, _, err := Publish(t.Context(), b.Open(t), PublishOptions{Dir: b.site, Store: b.Store, NoSeed: true, NoDataset: true, AllowShrink: true})
	must(t, err)
	return r
}

// night goes on until something has changed, and publishes that.
func (b *builder) night(t *testing.T) *Release {
	t.Helper()
	for before := setSum(b.Set(t)); setSum(b.Set(t)) == before; {
		t.Log(b.Night())
	}
	return b.publish(t)
}

// pull returns the kinds of file that a pull asked for after the catalog, and what it logged.
func (b *builder) pull(t *testing.T, path string) (asked []string, log string) {
	t.Helper()
	var logged strings.Builder
	_, _, err := Pull(progress.With(t.Context(), progress.NewLog(&logged, "rfc-pack")), b.host.Source, path, nil)
	must(t, err)
	nighttest.WantSame(t, path, b.Library(), b.Calls())
	if left := libtest.Must(filepath.Glob(filepath.Join(filepath.Dir(path), ".*.[dt]*[s0-9]")))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	return b.host.change(false, nil)[1:], logged.String()
}

func (b *builder) subscribe(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "library.db")
	b.pull(t, path)
	return path
}

func TestASubscriberTakesOnlyTheUpdates(t *testing.T) {
	b := newBuilder(t, 4)
	nightly, rare := b.subscribe(t), b.subscribe(t)
	const nights = 4
	for night := range nights {
		if night == 2 { // how the builder came by its library does not matter
			must(t, os.Remove(b.Library()))
		}
		b.night(t)
		if asked, log := b.pull(t, nightly); !slices.Equal(asked, []string{updateRole}) {
			t.Errorf("a nightly pull asked for %q: %s", asked, log)
		}
	}
	if asked, log := b.pull(t, rare); !slices.Equal(asked, slices.Repeat([]string{updateRole}, nights)) {
		t.Errorf("after %d nights a pull asked for %q: %s", nights, asked, log)
	}
	before := libtest.File(t, rare)
	if asked, _ := b.pull(t, rare); len(asked) > 0 || libtest.File(t, rare) != before {
		t.Errorf("a library that came by updates is not up to date: asked for %q", asked)
	}
	must(t, schematest.Validate(t, "catalog.json", []byte(contentOf(t, b.site)[CatalogName])))
	wantWhole(t, b.site, 2+nights)
}

func TestAnUpdateLeavesOutUnchangedDrafts(t *testing.T) {
	night := func(corpus objectname.Name, title string) []record.Record {
		return []record.Record{
			{Doc: "RFC7", Metadata: record.Metadata{Title: title}, Objects: record.Objects{Corpus: corpus, Source: "a site"}},
			{Doc: "draft-tea-00", Objects: record.Objects{Corpus: corpus, Source: "a folder"}},
		}
	}
	old, next := night("monday", "Tea"), night("tuesday", "More Tea")
	c := changesBetween(old, next)
	if len(c.Lines) != 1 || !reflect.DeepEqual(c.apply(old), next) {
		t.Errorf("the changes are %+v", c)
	}
}

func TestAPullFallsBackOnTheFullFile(t *testing.T) {
	b := newBuilder(t, 5)
	installed := []byte(libtest.File(t, b.subscribe(t)))
	b.night(t)
	good := b.site
	restate := func(s badSite, fill func(io.Writer) error) {
		s.Updates[0].File = libtest.Must(publisher{PublishOptions{Dir: s.dir}, s.Release}.compress(updateRole, ".bad", fill))(t)
	}
	for says, spoil := range map[string]func(s badSite, path string){
		"404 Not Found":    func(s badSite, _ string) { must(t, os.Remove(filepath.Join(s.dir, s.Updates[0].Name))) },
		"is cut short at":  func(s badSite, _ string) { must(t, os.Truncate(filepath.Join(s.dir, s.Updates[0].Name), 9)) },
		"rows that they g": func(s badSite, _ string) { s.RowSum = string(objectname.Of(nil)) },
		"do not lead to": func(s badSite, _ string) {
			restate(s, func(w io.Writer) error { return writeUpdate(t.Context(), w, changes{Format: Format}, nil, nil) })
		},
		"bytes have changed": func(_ badSite, path string) {
			damaged := slices.Clone(installed)
			damaged[len(damaged)-1] ^= 1
			must(t, os.WriteFile(path, damaged, 0o666))
		},
		"": func(s badSite, _ string) { s.Updates[0].Bytes = s.Library().Bytes }, // the full file is the cheaper path
	} {
		s := badSite{t, libtest.Must(readCatalog(filepath.Join(good, CatalogName)))(t), t.TempDir()}
		path := filepath.Join(t.TempDir(), "library.db")
		must(t, os.CopyFS(s.dir, os.DirFS(good)))
		must(t, os.WriteFile(path, installed, 0o666))
		spoil(s, path)
		must(t, s.write(filepath.Join(s.dir, CatalogName)))
		b.host = serveFolder(t, s.dir)
		b.host.AllowShrink = true
		asked, log := b.pull(t, path)
		if asked[len(asked)-1] != libraryRole || !strings.Contains(log, says) || says == "" && len(asked) > 1 {
			t.Errorf("%q: asked for %q, and logged %q", says, asked, log)
		}
	}
}

func TestPublishOffersOnlyUpdatesThatAreWhole(t *testing.T) {
	b := newBuilder(t, 6)
	first := b.night(t).Updates[0]
	b.night(t)
	must(t, os.Truncate(filepath.Join(b.site, first.Name), 1))
	if r := b.publish(t); len(r.Updates) != 1 || r.Updates[0].From != first.To {
		t.Errorf("the updates are %+v", r.Updates)
	}
	wantWhole(t, b.site, 3)
}

func TestABuildClearsAwayADownloadThatBrokeOff(t *testing.T) {
	b := newBuilder(t, 7)
	for name, clear := range map[string]func(*libtest.Home){
		"a build": func(h *libtest.Home) { h.Index(t, h.Records(t, libtest.KettleDocs(t)...)) },
		"gc":      func(h *libtest.Home) { must(t, DropDownloads(t.Context(), h.Library())) },
	} {
		h := libtest.NewHome(t)
		allowed := 200
		b.host.change(false, func() int { allowed = max(allowed-100, 0); return allowed })
		_, _, err := Pull(t.Context(), b.host.Source, h.Library(), nil)
		downloads := index.Downloads(h.Library())
		if len(contentOf(t, downloads)) != 1 || !strings.Contains(fault.HintOf(err), downloads) {
			t.Errorf("a cut download gives %v, with the hint %q", err, fault.HintOf(err))
		}
		clear(h)
		if _, err := os.Stat(downloads); err == nil {
			t.Errorf("%s left the download", name)
		}
	}
}

func TestPublishDuringABuildSeesOneGeneration(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	lib := libtest.Must(library.OpenPinned(t.Context(), h.Library()))(t)
	defer lib.Close()
	h.Index(t, h.Records(t, libtest.KettleDocs(t)[:2]...))
	r, _, err := Publish(t.Context(), lib, PublishOptions{Dir: dir, Store: h.Store, Workers: 8})
	must(t, err)
	undisturbed, _ := publish(t, kettles(t), t.TempDir())
	if fmt.Sprint(r) != fmt.Sprint(undisturbed) {
		t.Errorf("the release is\n%+v\nwant\n%+v", r, undisturbed)
	}
}
