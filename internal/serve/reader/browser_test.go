//go:build peers

package reader_test

import (
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"

	"rfcpipe/internal/serve/httpserver"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

const (
	token   = "open sesame"
	axeFile = "../../../.cache/reader/node_modules/axe-core/axe.min.js" // from .ci/install-reader
)

// A tab is a page of Chromium on a server of the made-up library. Each step waits for what it needs.
type tab struct {
	*rod.Page
	t    *testing.T
	site string
}

func startBrowser(t *testing.T) *rod.Browser {
	t.Helper()
	chromium := launcher.New().Bin(libtest.Must(exec.LookPath("chromium"))(t)).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Set("blink-settings", "primaryHoverType=2,availableHoverTypes=2") // as with a mouse
	browser := rod.New().ControlURL(libtest.Must(chromium.Launch())(t)).NoDefaultDevice().MustConnect()
	t.Cleanup(func() {
		_ = browser.Close()
		chromium.Cleanup()
	})
	return browser
}

func TestInABrowser(t *testing.T) {
	s := rendertest.Home(t).Shelf(t)
	server := httptest.NewServer(httpserver.Handler(s, reader.New(s), httpserver.Options{Token: token}))
	t.Cleanup(server.Close)
	browser := startBrowser(t)
	for _, step := range []struct {
		name string
		run  func(tab)
	}{
		{"sign in", signIn},
		{"search, read, and follow links", searchAndFollow},
		{"go to a ref", goToRef},
		{"cite a paragraph", citeParagraph},
		{"markup is inert", markupIsInert},
		{"on a phone without scripts", phoneWithoutScripts},
		{"accessibility", accessibility},
	} {
		t.Run(step.name, func(t *testing.T) {
			page := browser.MustPage().MustSetViewport(1440, 600, 1, false)
			defer page.Close()
			if err := rod.Try(func() { step.run(tab{page.Timeout(2 * time.Minute).Sleeper(poll), t, server.URL}) }); err != nil {
				t.Errorf("at %s: %v", page.MustInfo().URL, err)
			}
		})
	}
}

func poll() utils.Sleeper {
	return utils.BackoffSleeper(20*time.Millisecond, 100*time.Millisecond, nil)
}

func (p tab) open(address string) { p.MustNavigate(p.site + address).MustWaitLoad() }

// arrive waits until the page at the address has loaded.
func (p tab) arrive(address string) {
	p.MustWait(`address => location.href == address && document.readyState == 'complete'`, p.site+address)
}

func signIn(p tab) {
	p.open("/rfc/rfc90002")
	if text := p.MustElement("body").MustText(); strings.Contains(text, "crimson") {
		p.t.Errorf("the page is open before signing in: %s", text)
	}
	p.MustElement("#token").MustInput(token).MustType(input.Enter)
	p.MustElementR("td", "crimson")
}

func searchAndFollow(p tab) {
	p.open("/")
	p.MustElement("[name=include_obsolete]").MustClick()
	p.MustElement("[name=q]").MustInput("wick clockwork")
	p.MustElementR(".hits mark", "wick")
	p.Keyboard.MustType(input.ArrowDown, input.Enter)
	p.MustWait(`() => location.pathname == '/rfc/rfc90001' && document.readyState == 'complete'`)
	p.MustElementR(".pane [aria-current]", "Introduction")

	p.MustElement(`main a[href="/rfc/rfc90002#section-2"]`).MustHover()
	p.MustElementR(".card:not([hidden])", "A lamp that marks a rock")
	p.MustElement(`main a[href="/rfc/rfc90002#section-2"]`).MustClick()
	p.arrive("/rfc/rfc90002#section-2")

	p.MustElementR("#section-2 .aside a", "Cited by").MustClick()
	p.arrive("/rfc/rfc90002/citations?section=2")
	p.MustElement(`.documents a[href="/rfc/rfc90001"]`).MustClick()
	p.arrive("/rfc/rfc90001")
	p.MustElement("#section-2 .moved a").MustClick()
	p.arrive("/rfc/rfc90003#section-3")
	p.MustElementR(":target h2", "Flashing")
}

func goToRef(p tab) {
	p.open("/rfc/rfc90001#L29")
	p.arrive("/rfc/rfc90001#section-1-1")
	p.Keyboard.MustType(input.Slash)
	p.MustInsertText("rfc 90003 section 2")
	p.MustElementR(".suggestions .go", "Fog")
	p.Keyboard.MustType(input.Enter)
	p.arrive("/rfc/rfc90003#section-2")
}

func citeParagraph(p tab) {
	p.open("/rfc/rfc90001")
	p.MustEval(`() => { navigator.clipboard.writeText = async text => { window.copied = text } }`)
	p.MustElement(`[id="section-3-1"]`).MustHover()
	for kind, want := range map[string]string{
		"link":     p.site + "/rfc/rfc90001#section-3-1",
		"citation": `RFC 90001, "Lighthouse Protocol", Section 3, paragraph 1, <https://www.rfc-editor.org/rfc/rfc90001.html#section-3>`,
	} {
		p.MustEval(`() => { window.copied = '' }`)
		p.MustElement("#ui-copy [data-action=" + kind + "]").MustClick()
		p.MustWait(`() => !!window.copied`)
		if got := p.MustEval(`() => window.copied`).Str(); got != want {
			p.t.Errorf("copied %q, want %q", got, want)
		}
	}
}

// markupIsInert turns the policy off, so that it is the escaping that is tested.
func markupIsInert(p tab) {
	if err := (proto.PageSetBypassCSP{Enabled: true}).Call(p); err != nil {
		p.t.Fatal(err)
	}
	check := func(selector string) {
		p.MustElementR(selector, "<img src=x")
		if p.MustEval(`() => document.images.length > 0 || document.title == 'ran'`).Bool() {
			p.t.Errorf("markup took effect in %s", selector)
		}
	}
	p.open("/search?mode=keyword&status=historic&q=" + url.QueryEscape(rendertest.Markup))
	check(".results")
	p.open("/")
	p.MustElement("[name=q]").MustInput("crimson " + rendertest.Markup)
	check(".hits")
	p.open("/rfc/rfc90001")
	check("#erratum-1")
}

func phoneWithoutScripts(p tab) {
	p.MustSetViewport(390, 800, 1, true)
	if err := (proto.EmulationSetScriptExecutionDisabled{Value: true}).Call(p); err != nil {
		p.t.Fatal(err)
	}
	// rod's own actions wait for frames, which needs scripts. A key does not.
	press := func(selector string) {
		p.MustElement(selector).MustEval(`() => this.focus()`)
		p.Keyboard.MustType(input.Enter)
	}
	p.MustNavigate(p.site + "/")
	p.MustElement("[name=q]").MustEval(`() => { this.value = 'crimson' }`)
	press("[name=q]")
	press(".hits a")
	p.arrive("/rfc/rfc90002#section-2")
	press(".open-contents")
	p.MustElement(".pane:popover-open")
	if width := p.MustEval(`() => document.documentElement.scrollWidth`).Int(); width > 390 || p.MustHas(".card") {
		p.t.Errorf("the page is %d pixels wide, or a script ran", width)
	}
}

func accessibility(p tab) {
	axe := libtest.File(p.t, axeFile)
	for i, address := range []string{
		"/", "/search?q=lamp&include_obsolete=true&years=1990-", "/rfc/rfc90001", "/rfc/rfc90002", "/rfc/rfc90001?layout=fixed",
		"/rfc/rfc90001/errata", "/rfc/rfc90002/citations", "/rfc/rfc90003/lineage", "/rfc/rfc90001/changes", "/current?ref=RFC90001§2", "/browse", "/subjects", "/series/bcp", "/nowhere",
	} {
		p.open(address)
		if _, err := (proto.RuntimeEvaluate{Expression: axe}).Call(p); err != nil {
			p.t.Fatal(err)
		}
		for j, scheme := range []string{"light", "dark"} {
			width := []int{1440, 320}[(i+j)%2]
			p.MustSetViewport(width, 900, 1, false)
			if err := (proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}).Call(p); err != nil {
				p.t.Fatal(err)
			}
			for _, found := range p.MustEval(`async () => (await axe.run({preload: false})).violations
				.filter(v => ['serious', 'critical'].includes(v.impact)).map(v => v.id + ': ' + v.nodes.map(n => n.html).join(' '))`).Arr() {
				p.t.Errorf("%s, %s, %d pixels: %s", address, scheme, width, found.Str())
			}
		}
	}
}
