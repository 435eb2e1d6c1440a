//go:build peers && corpus && linux

package app_test

import (
	"cmp"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/publish/app"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/browsertest"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

// A realApp is the app in Chromium, with a pack of real RFCs installed and its server stopped.
type realApp struct {
	*browsertest.Tab
	browser *browsertest.Browser
	root    string
	pack    string // the path of its file
}

// installReal installs the pack that RFCPIPE_TEST_PACK names, or else builds that of the collection "http".
func installReal(t testing.TB) realApp {
	h := newHost(t, libtest.Must(app.CompileEngine(t.Context(), "."))(t))
	path := cmp.Or(os.Getenv("RFCPIPE_TEST_PACK"), filepath.Join(h.dir, "http"+pack.Extension))
	if os.Getenv("RFCPIPE_TEST_PACK") == "" {
		lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
		defer lib.Close()
		h.offer(t, lib, libtest.Must(collection.Find("http"))(t))
	}
	browser := browsertest.Start(t, "chromium", browsertest.Options{})
	tab := browser.NewTab(t)
	tab.Open(h.root)
	tab.See("#readiness", "ready")
	tab.Upload("#file", path)
	for outcome := ""; outcome == ""; time.Sleep(200 * time.Millisecond) { // a large pack outlasts a Tab's patience
		outcome = browsertest.Get[string](tab, `() => document.getElementById('success').textContent + document.getElementById('failure').textContent`)
	}
	tab.See("#success", "is installed")
	wake(tab)
	h.stop()
	return realApp{tab, browser, h.root, path}
}

func queries(t testing.TB) (addresses []string) {
	for _, c := range corpus.Labelled[struct{ Query string }](t, "questions.jsonl") {
		addresses = append(addresses, "search/results?q="+url.QueryEscape(c.Query))
	}
	return addresses
}

func topFive(results string) (hits []string) {
	for _, match := range regexp.MustCompile(`<li><a data-result href="[^"]*(/rfc/[^"]*)"`).FindAllStringSubmatch(results, 5) {
		hits = append(hits, match[1])
	}
	return hits
}

func TestTheAppRanksAsTheServerDoes(t *testing.T) {
	a := installReal(t)
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	s := shelf.New(libtest.Must(pack.Library(t.Context(), a.pack))(t))
	defer s.Close()
	server := reader.New(s)
	all := queries(t)
	agreed := 0
	for _, address := range all {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequest("GET", "/"+address, nil))
		want := topFive(w.Body.String())
		got := topFive(browsertest.Get[string](a.Tab, `async url => (await fetch(url)).text()`, a.root+address))
		if len(want) > 0 && slices.Equal(got, want) {
			agreed++
		} else {
			t.Logf("%s: the app has %q, the server %q", address, got, want)
		}
	}
	t.Logf("the first five hits are the same, and in the same order, for %d of %d queries", agreed, len(all))
	if 10*agreed < 9*len(all) {
		t.Error("want nine in ten")
	}
}

// slowDown lets all of the browser's processes run only a quarter of the time, until the returned function is called.
// Chromium's own throttle slows pages but not service workers, where the engine runs.
func slowDown(browser *browsertest.Browser) (restore func()) {
	const factor = 4
	group := -browser.PID()
	done, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for {
			select {
			case <-done:
				return
			default:
			}
			start := time.Now()
			time.Sleep(2 * time.Millisecond)
			ran := time.Since(start)
			_ = syscall.Kill(group, syscall.SIGSTOP) // a browser that has ended fails the next step
			time.Sleep((factor - 1) * ran)
			_ = syscall.Kill(group, syscall.SIGCONT)
		}
	}()
	return func() {
		close(done)
		<-ended
	}
}

// wake waits until the engine has started and has searched once. Now is the milliseconds since the page was asked for.
func wake(tab *browsertest.Tab) struct{ Now, Memory float64 } {
	return browsertest.Get[struct{ Now, Memory float64 }](tab, `() => new Promise(done => {
		const {port1, port2} = new MessageChannel();
		port1.onmessage = event => done({now: performance.now(), memory: event.data.memory});
		navigator.serviceWorker.controller.postMessage('wake', [port2]);
	})`)
}

// BenchmarkApp gives the figures of docs/performance.md: from a browser that has just started, with a quarter of the processor.
func BenchmarkApp(b *testing.B) {
	const loaded = `() => performance.getEntriesByType('navigation')[0].loadEventEnd`
	a := installReal(b)
	figures := map[string][]float64{}
	for b.Loop() {
		a.browser.Restart(b)
		tab := a.browser.NewTab(b)
		time.Sleep(3 * time.Second) // for the browser's own start, which is not the app's
		restore := slowDown(a.browser)
		b.Cleanup(func() { _ = syscall.Kill(-a.browser.PID(), syscall.SIGCONT) })
		open := func(address string) float64 {
			tab.Open(a.root + address)
			tab.Wait(`() => (` + loaded + `)() > 0`)
			return browsertest.Get[float64](tab, loaded)
		}
		figures["open-ms"] = append(figures["open-ms"], open(""))
		figures["engine-ready-ms"] = append(figures["engine-ready-ms"], wake(tab).Now)
		for _, address := range queries(b)[:40] {
			figures["search-ms"] = append(figures["search-ms"], browsertest.Get[float64](tab, `async url => {
				const start = performance.now();
				document.getElementById('ui-results').innerHTML = await (await fetch(url)).text();
				if (!document.querySelector('.hits').offsetHeight) throw new Error('no hits');
				return performance.now() - start;
			}`, a.root+address))
		}
		figures["rfc9110-ms"] = append(figures["rfc9110-ms"], open("rfc/rfc9110"))
		restore()
		figures["engine-MB"] = append(figures["engine-MB"], wake(tab).Memory/1e6)
	}
	for unit, values := range figures {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
	searches := figures["search-ms"]
	b.ReportMetric(searches[len(searches)*9/10], "search-p90-ms")
}
