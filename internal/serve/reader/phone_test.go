//go:build peers

package reader_test

import (
	"math"
	"net/http/httptest"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/httpserver"
	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/browsertest"
	"rfcpipe/internal/testkit/rendertest"
)

// A phone is a small tab on a server of the Harbour.
type phone struct {
	*browsertest.Tab
	t     *testing.T
	site  string
	shelf *shelf.Shelf
}

func TestOnAPhone(t *testing.T) {
	s := rendertest.Harbour(t).Shelf(t)
	server := httptest.NewServer(httpserver.Handler(s, reader.New(s), httpserver.Options{Token: token}))
	t.Cleanup(server.Close)
	for _, name := range browsertest.Names {
		t.Run(name, func(t *testing.T) {
			browser := browsertest.Start(t, name, browsertest.Options{})
			for _, step := range []struct {
				name string
				run  func(phone)
			}{
				{"sign in", signInKeepsTheFragment},
				{"place", backAndReloadKeepThePlace},
				{"quote", selectionIsQuotedExactly},
				{"warning", deepLinkShowsTheWarning},
				{"anchor", missingAnchorIsReported},
				{"keyboard", keyboardIsEnough},
				{"narrow", narrowScreenIsLegible},
			} {
				t.Run(step.name, func(t *testing.T) {
					tab := browser.NewTab(t)
					defer tab.Close()
					step.run(phone{tab, t, server.URL, s})
				})
			}
		})
	}
}

func signInKeepsTheFragment(p phone) {
	p.Open(p.site + "/rfc/rfc90003#section-3")
	p.Fill("#token", "wrong")
	p.Press(browsertest.Enter)
	p.See("[role=alert]", "not the token")
	p.Check("form")
	p.Fill("#token", token)
	p.Press(browsertest.Enter)
	p.See(":target h2", "Flashing")
	p.Open(p.site + "/sign-in")
	p.Arrive(p.site + "/")
}

func backAndReloadKeepThePlace(p phone) {
	const (
		paragraph = `[id="section-70-6"]`
		top       = `selector => document.querySelector(selector).getBoundingClientRect().top`
		settled   = `() => new Promise(done => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), 200))`
	)
	p.Open(p.site + "/rfc/rfc90006#section-20")
	p.See("main.long", "")
	p.Run(`selector => { dispatchEvent(new Event('wheel')); document.querySelector(selector).scrollIntoView({block: 'center'}) }`, paragraph)
	p.Run(settled)
	before := browsertest.Get[float64](p.Tab, top, paragraph)
	if math.Abs(before) > browsertest.PhoneHeight {
		p.t.Fatalf("the paragraph is at %v, out of sight", before)
	}
	isBack := func() {
		p.t.Helper()
		p.Wait(`(selector, before) => !window.stale && document.readyState == 'complete' && Math.abs((`+top+`)(selector) - before) < 3`, paragraph, before)
		p.Run(settled)
		if now := browsertest.Get[float64](p.Tab, top, paragraph); math.Abs(now-before) >= 3 {
			p.t.Errorf("the paragraph slid from %v to %v", before, now)
		}
	}

	p.Tap(paragraph+" a", "Section 7")
	p.Wait(`() => Math.abs(document.getElementById('section-7').getBoundingClientRect().top) < 100`)
	p.Run(`() => history.back()`)
	isBack()

	p.Tap(paragraph+" a", "Section 2")
	p.Arrive(p.site + "/rfc/rfc90003#section-2")
	p.Run(`() => { setTimeout(() => history.back()) }`)
	isBack()

	p.Run(`() => { window.stale = true; setTimeout(() => location.reload()) }`)
	isBack()
}

func (p phone) watchClipboard() {
	p.Run(`() => { navigator.clipboard.writeText = async text => { window.copied = text } }`)
}

func (p phone) copied() string {
	p.t.Helper()
	p.Wait(`() => !!window.copied`)
	return browsertest.Get[string](p.Tab, `() => { const text = window.copied; window.copied = ''; return text }`)
}

func selectionIsQuotedExactly(p phone) {
	p.Open(p.site + "/rfc/rfc90001#section-2")
	p.watchClipboard()
	for _, c := range []struct{ from, start, to, end, want string }{
		{"section-1-1", "nything at", "section-1-2", "A keeper ha", `"anything at all. A keeper has" RFC 90001, "Lighthouse Protocol", Section 1, <`},
		{"section-2-1", "beam is steady again", "section-2-2", "shows", `"beam is steady again. Figure 1 shows" RFC 90001, "Lighthouse Protocol", Section 2, <`}, // erratum 1 is between
	} {
		p.Run(`(from, start, to, end) => {
			const nodeWith = (id, text) => {
				const walker = document.createTreeWalker(document.getElementById(id), NodeFilter.SHOW_TEXT);
				while (walker.nextNode()) if (walker.currentNode.data.includes(text)) return walker.currentNode;
			};
			const [first, last] = [nodeWith(from, start), nodeWith(to, end)];
			getSelection().setBaseAndExtent(first, first.data.indexOf(start), last, last.data.indexOf(end) + end.length);
		}`, c.from, c.start, c.to, c.end)
		p.Tap("#ui-copy button[data-action=citation]", "")
		got := p.copied()
		if !strings.HasPrefix(got, c.want) {
			p.t.Errorf("copied %s, want %s", got, c.want)
		}
		verifyCitation(p.t, p.shelf, got)
	}
	p.Run(`() => getSelection().removeAllRanges()`)
	p.Tap(`[id="section-3-1"]`, "")
	p.Tap("#ui-copy button[data-action=citation]", "")
	if got := p.copied(); !strings.HasPrefix(got, `RFC 90001, "Lighthouse Protocol", Section 3, paragraph 1, <`) {
		p.t.Errorf("after a tap, copied %s", got)
	}
	p.Check("tapped")
}

func deepLinkShowsTheWarning(p phone) {
	p.Open(p.site + "/rfc/rfc90001#section-3")
	p.See(".warning", "Obsolete. Replaced by RFC 90003")
	p.Wait(`() => {
		const warning = document.querySelector('.warning').getBoundingClientRect();
		return scrollY > 0 && warning.top >= 0 && warning.bottom <= document.getElementById('section-3').getBoundingClientRect().top;
	}`)
}

func missingAnchorIsReported(p phone) {
	p.Open(p.site + "/rfc/rfc90003#section-2.9")
	p.See("#ui-message", "has no section 2.9")
	p.Check("message")
	p.Tap("#ui-message a", "2 Fog")
	p.Arrive(p.site + "/rfc/rfc90003#section-2")
}

func keyboardIsEnough(p phone) {
	const hasFocus = `(selector, i) => document.readyState == 'complete' && document.activeElement == document.querySelectorAll(selector)[i]`
	p.Open(p.site + "/")
	p.Fill("[name=q]", "keeper")
	p.Press(browsertest.Enter)
	p.Wait(`() => location.search.startsWith('?q=keeper&also') && document.readyState == 'complete'`)
	p.Press(browsertest.ArrowDown, browsertest.ArrowDown)
	p.Wait(hasFocus, "[data-result]", 1)
	p.Press(browsertest.Enter)
	p.See("main.document", "")
	p.Run(`() => { setTimeout(() => history.back()) }`)
	p.Wait(hasFocus, "[data-result]", 1)
	p.Press(browsertest.ArrowUp)
	p.Wait(hasFocus, "[data-result]", 0)

	p.Open(p.site + "/rfc/rfc90001")
	p.watchClipboard()
	p.Run(`() => document.querySelector('#section-2 .self').focus()`)
	p.Press(browsertest.TabKey, browsertest.Enter)
	if got, want := p.copied(), p.site+"/rfc/rfc90001#section-2"; got != want {
		p.t.Errorf("copied %s, want %s", got, want)
	}
	p.Press(browsertest.ArrowDown, browsertest.TabKey, browsertest.Enter)
	if got := p.copied(); !strings.Contains(got, "Section 2, paragraph 1,") {
		p.t.Errorf("copied %s, want the citation of §2¶1", got)
	}
	p.Press(browsertest.TabKey, browsertest.TabKey)
	p.Wait(hasFocus, "#section-2 .aside a", 0)
	p.Press('c')
	p.Wait(hasFocus, "#ui-copy button", 0)
}

func narrowScreenIsLegible(p phone) {
	p.Open(p.site + "/search?q=siren+pitches")
	p.Wait(`() => document.querySelector('.nearby').textContent == '¶2 The pitches are these:'`) // and not its table, run together
	const overlaps = `selector => {
		const boxes = [...document.querySelectorAll(selector)].filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect());
		return boxes.some((a, i) => a.right > innerWidth || boxes.slice(i + 1).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
	}`
	p.Open(p.site + "/search?q=siren+pitches")
	if browsertest.Get[bool](p.Tab, overlaps, ".bar > *, .switches label, form summary") {
		p.t.Error("the search page's controls overlap")
	}
	p.Check("search")
	p.Tap(".hits .snippet", "")
	p.See("main.document pre", "Duration")
	if browsertest.Get[bool](p.Tab, overlaps, ".bar > *") {
		p.t.Error("the bar's controls overlap")
	}
	smallest := browsertest.Get[float64](p.Tab, `() => Math.min(...[...document.querySelectorAll('pre, td')].map(e => parseFloat(getComputedStyle(e).fontSize)))`)
	if smallest < 11 {
		p.t.Errorf("a diagram or table has type of %v pixels", smallest)
	}
	p.Check("diagram")
}
