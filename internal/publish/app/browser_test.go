//go:build peers

package app_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/app"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/testkit/browsertest"
	"rfcpipe/internal/testkit/checkout"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

// A host is a static web server with the app under a sub-path. It can be made to fail on packs.
type host struct {
	server *httptest.Server
	dir    string
	root   string // the app's address
	onPack atomic.Pointer[func(w http.ResponseWriter, r *http.Request, pack []byte)]
}

func newHost(t testing.TB, engine app.Engine) *host {
	h := &host{dir: t.TempDir()}
	libtest.Must(app.Write(h.dir, engine))(t)
	files := http.FileServer(http.Dir(h.dir))
	h.server = httptest.NewServer(http.StripPrefix("/some/where", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fail := h.onPack.Load(); fail != nil && strings.HasSuffix(r.URL.Path, pack.Extension) {
			data, _ := os.ReadFile(filepath.Join(h.dir, filepath.Base(r.URL.Path))) // a missing one is an empty one
			(*fail)(w, r, data)
			return
		}
		files.ServeHTTP(w, r)
	})))
	t.Cleanup(h.stop)
	h.root = h.server.URL + "/some/where/"
	return h
}

func (h *host) stop() {
	h.server.CloseClientConnections()
	h.server.Close()
}

func (h *host) offer(t testing.TB, lib *library.Library, c *collection.Collection) {
	records := libtest.Must(c.Resolve(t.Context(), lib))(t)
	libtest.Must(pack.Build(t.Context(), lib, c, records, pack.Options{Path: filepath.Join(h.dir, c.Name+pack.Extension)}))(t)
	libtest.Must(0, release.ListPacks(t.Context(), h.dir))(t)
}

// A visit is one phone's life with the app. Each step starts where the last one ended.
type visit struct {
	*browsertest.Tab
	*host
	t       *testing.T
	browser *browsertest.Browser
	engine  app.Engine
	lib     *library.Library
}

func TestInABrowser(t *testing.T) {
	engine := libtest.Must(app.CompileEngine(t.Context(), "."))(t)
	lib := rendertest.Harbour(t).Open(t)
	for _, name := range browsertest.Names {
		t.Run(name, func(t *testing.T) {
			v := &visit{host: newHost(t, engine), t: t, engine: engine, lib: lib}
			v.offer(t, lib, &collection.Collection{Name: "lamps", Title: "Lamps", Description: "All that shines.", IDs: []string{"RFC90001", "RFC90003"}})
			v.offer(t, lib, &collection.Collection{Name: "log", Title: "Logbook", IDs: []string{"RFC90003", "RFC90006"}})
			// A full disk has a phone of its own, since Firefox frees what is deleted in its own time.
			v.onNewPhone(name, browsertest.Options{Quota: 120 << 20}, v.install, v.fullDisk)
			v.onNewPhone(name, browsertest.Options{},
				v.withoutHTTPS, v.install, v.updateApp, v.lostApp, v.damagedFiles, v.closedTab, v.updatePack, v.saveAPlace, v.restartOffline, v.remove)
		})
	}
}

func (v *visit) onNewPhone(browser string, options browsertest.Options, steps ...func()) {
	v.browser = browsertest.Start(v.t, browser, options)
	v.Tab = v.browser.NewTab(v.t)
	for _, step := range steps {
		step()
	}
	v.Close()
}

func (v *visit) restart() {
	v.browser.Restart(v.t)
	v.Tab = v.browser.NewTab(v.t)
}

func (v *visit) tapPack(action, title string) {
	v.t.Helper()
	v.Tap(`button[aria-label="`+action+" "+title+`"]:enabled`, "")
}

// expectStored checks which packs are installed, and that nothing is left of any other.
func (v *visit) expectStored(names ...string) {
	v.t.Helper()
	got := browsertest.Get[struct {
		Names []string
		Spare int
	}](v.Tab, `async name => {
		const result = request => new Promise(done => { request.onsuccess = () => done(request.result) });
		const db = await result(indexedDB.open(name));
		const packs = await result(db.transaction('packs').objectStore('packs').getAll());
		const pieces = await result(db.transaction('pieces').objectStore('pieces').count());
		db.close();
		return {names: packs.map(p => p.name), spare: packs.reduce((spare, p) => spare - Math.ceil(p.bytes / 262144), pieces)};
	}`, "rfcpipe /some/where/")
	if !slices.Equal(got.Names, names) || got.Spare != 0 {
		v.t.Fatalf("stored: %+v, want %q and no spare pieces", got, names)
	}
}

func (v *visit) withoutHTTPS() {
	v.Open(strings.Replace(v.root, "127.0.0.1", browsertest.InsecureHost, 1))
	v.See("#insecure", "only over HTTPS or on localhost")
	v.See("#offered a", "Download")
	v.Check("insecure")
}

func (v *visit) install() {
	v.Open(v.root)
	v.See("#offered", "kB to download")
	v.Check("first visit")
	v.tapPack("Install", "Lamps")
	v.See("#success", "Lamps is installed")
	// This one was made by the first release, and has vectors.
	v.Upload("#file", filepath.Join(checkout.Root(v.t), "testdata/formats/v1/site/kettles.rfcpack"))
	v.See("#success", "Kettles is installed")
	v.expectStored("kettles", "lamps")
}

func (v *visit) expectFailure(cause string) {
	v.t.Helper()
	v.See("#failure", cause)
	v.See("#failure", "Your installed packs are unchanged")
	v.expectStored("kettles", "lamps")
}

func (v *visit) failPacks(fail func(w http.ResponseWriter, r *http.Request, pack []byte)) {
	v.onPack.Store(&fail)
}

func (v *visit) damagedFiles() {
	damage := func(pack []byte) []byte {
		pack[len(pack)*2/3] ^= 1 // in the library
		return pack
	}
	v.failPacks(func(w http.ResponseWriter, _ *http.Request, pack []byte) { _, _ = w.Write(damage(pack)) })
	v.tapPack("Install", "Logbook")
	v.expectFailure("its SHA-256 is")
	v.Check("damaged")

	path := filepath.Join(v.t.TempDir(), "lamps.rfcpack")
	libtest.Must(0, os.WriteFile(path, damage([]byte(libtest.File(v.t, filepath.Join(v.dir, "lamps.rfcpack")))), 0o666))(v.t)
	v.Upload("#file", path)
	v.expectFailure("the pack lamps.rfcpack is damaged: search.sqlite")
}

func (v *visit) closedTab() {
	v.failPacks(func(w http.ResponseWriter, r *http.Request, pack []byte) {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write(pack[:len(pack)/2])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	v.tapPack("Install", "Logbook")
	v.Wait(`() => document.getElementById('progress').value > 0.4`)
	v.Check("progress")
	v.Close()
	v.onPack.Store(nil)
	v.Tab = v.browser.NewTab(v.t)
	v.Open(v.root + "packs")
	v.expectFailure("Logbook was not installed: the page was closed")
}

// fullDisk fills the site's quota with ballast, in ever smaller lumps.
func (v *visit) fullDisk() {
	v.restart() // or Chromium would go by the room that it found half a minute ago
	v.Open(v.root + "packs")
	v.Run(`async () => {
		const ballast = await caches.open('ballast');
		const noise = size => new Blob(Array.from({length: size / 16384}, () => crypto.getRandomValues(new Uint8Array(16384))));
		let lumps = 0;
		for (let size = 1 << 24; size >= 1 << 14; size >>= 2) {
			const lump = noise(size);
			while (await ballast.put('/' + lumps++, new Response(lump)).then(() => true, () => false)) {
				if (lumps > 200) throw new Error('the quota has no end');
			}
		}
	}`)
	v.tapPack("Install", "Logbook")
	v.expectFailure("there is not enough free storage space")
}

func (v *visit) updatePack() {
	v.offer(v.t, v.lib, &collection.Collection{Name: "lamps", Title: "Lamps", IDs: []string{"RFC90001", "RFC90003", "RFC90005"}})
	v.Open(v.root + "packs")
	v.See("#installed", "update available")
	v.Check("update")
	v.tapPack("Update", "Lamps")
	v.See("#installed li", "Lamps3 documents")
	v.tapPack("Install", "Logbook")
	v.See("#success", "Logbook is installed")
	v.expectStored("kettles", "lamps", "log")
}

func (v *visit) updateApp() {
	next := v.engine
	next.Loader = append(slices.Clip(next.Loader), "\n// The next version.\n"...)
	listing := libtest.Must(app.Write(v.dir, next))(v.t)

	// It does not take over under a reader.
	const isWaiting = `async () => (await navigator.serviceWorker.ready).waiting?.state == 'installed'`
	v.Open(v.root)
	v.Run(`async () => { await (await navigator.serviceWorker.ready).update() }`)
	v.Wait(isWaiting)
	v.Open(v.root + "saved")
	v.Wait(isWaiting)

	v.Open(v.root + "packs")
	v.See("#version", listing.Version)
	v.Wait(`async () => (await caches.keys()).length == 1`)
}

// lostApp has the browser delete the app's own files. The later steps need them offline.
func (v *visit) lostApp() {
	v.Run(`async () => { for (const name of await caches.keys()) await caches.delete(name) }`)
	v.Open(v.root + "packs")
	v.Wait(`() => performance.getEntriesByType('navigation')[0].type == 'reload'`) // a new worker has taken over
	v.See("#readiness", "ready to work offline")
}

func (v *visit) saveAPlace() {
	v.Open(v.root + "rfc/rfc90006#section-40-3")
	v.Press('c')
	v.Tap("#ui-copy button", "Bookmark")
	v.Tap(".open-menu", "")
	v.Fill("[name=colours]", "dark")
	v.Fill("[name=size]", "1.35")
	v.Wait(`() => localStorage.getItem('rfcpipe /some/where/ history')?.includes('section-40-')`)
	v.Open(v.root + "saved")
}

func (v *visit) search(query string) {
	v.t.Helper()
	v.Open(v.root)
	v.Fill("[name=q]", query)
}

func (v *visit) restartOffline() {
	v.stop()
	v.restart()

	v.Open(v.root)
	v.See("#ui-continue", "40 Night 40")
	v.Wait(`() => getComputedStyle(document.body).backgroundColor == 'rgb(22, 24, 28)'`)
	v.Check("home")
	v.Fill("[name=q]", "kettle horn westerly")
	for _, fromEachPack := range []string{"RFC 5200", "RFC 90003 §2", "RFC 90006"} {
		v.See(".hits b", fromEachPack)
	}
	if twice := browsertest.Get[int](v.Tab, `() => [...document.querySelectorAll('.hits b')].filter(b => b.textContent == 'RFC 90003 §2').length`); twice != 1 {
		v.t.Errorf("a section that two packs hold is %d hits", twice)
	}
	v.Open(v.root + "search?mode=exact&q=%22long+blast%22")
	v.See(".hits mark", "blast")

	v.search("rfc 90001 section 2")
	v.Press(browsertest.Enter)
	v.Arrive(v.root + "rfc/rfc90001#section-2")
	v.See(".warning", "Obsolete")
	v.See("#erratum-1", "thrice")
	v.Check("document")
	v.Tap(".open-contents", "")
	v.Tap(".pane a", "Introduction")
	v.Tap(`[id="section-1-1"] a.outside`, "")
	v.See(".problem", "RFC 90002 is not in your packs")

	v.Open(v.root + "rfc/rfc90003")
	v.See(".amendment", "Changed by RFC 90005 §2")
	v.Open(v.root + "rfc/rfc90003/citations")
	v.See(".documents", "RFC 90005")

	v.Open(v.root + "rfc/rfc90006")
	v.See("#ui-message", "You left off here")
	v.Wait(`() => Math.abs(document.getElementById('section-40-3').getBoundingClientRect().top) < innerHeight`)
	v.Wait(`() => parseFloat(getComputedStyle(document.querySelector('main')).fontSize) > 22`)
	v.Open(v.root + "saved")
	v.See("#ui-history", "RFC 90001")
	v.Check("saved")
	v.Tap("#ui-bookmarks a", "RFC 90006")
	v.Arrive(v.root + "rfc/rfc90006#section-40-3")
}

func (v *visit) remove() {
	v.Open(v.root + "packs")
	v.See("#catalog-state", "The server cannot be reached")
	v.tapPack("Remove", "Logbook")
	v.See("#success", "Logbook is removed")
	v.expectStored("kettles", "lamps")
	v.Open(v.root + "rfc/rfc90006")
	v.See(".problem", "RFC 90006 is not in your packs")
}
