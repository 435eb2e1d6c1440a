package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/testkit/checkout"
)

// The screen of the narrowest phone in use.
const (
	PhoneWidth  = 320
	PhoneHeight = 568
)

// patience is long, for a machine that is busy with other tests.
const patience = 90 * time.Second

// A Key is a letter or one of the constants, which are WebDriver's code points.
type Key rune

// The keys that have no letter.
const (
	TabKey    Key = '\ue004'
	Enter     Key = '\ue007'
	Escape    Key = '\ue00c'
	ArrowUp   Key = '\ue013'
	ArrowDown Key = '\ue015'
)

// A Tab ends its test at any failure. Its scripts are functions, which are called with the given arguments.
type Tab struct {
	t testing.TB
	driver
}

func (p *Tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Open goes to an address, and waits until it has loaded.
func (p *Tab) Open(url string) {
	p.t.Helper()
	p.must(p.navigate(url))
	p.Wait(`() => document.readyState == 'complete'`)
}

// Close closes the tab.
func (p *Tab) Close() { _ = p.close() } // the browser may have gone first

// Resize sets the size of the window.
func (p *Tab) Resize(width, height int) {
	p.t.Helper()
	p.must(p.resize(width, height))
}

func (p *Tab) call(script string, args []any) (string, error) {
	return p.evaluate(fmt.Sprintf(`(async () => JSON.stringify(await (%s)(...%s) ?? null))()`, script, toJSON(append([]any{}, args...))))
}

// Run runs a script.
func (p *Tab) Run(script string, args ...any) {
	p.t.Helper()
	Get[any](p, script, args...)
}

// Get returns the result of a script.
func Get[T any](p *Tab, script string, args ...any) (result T) {
	p.t.Helper()
	text, err := p.call(script, args)
	p.must(err)
	p.must(json.Unmarshal([]byte(text), &result))
	return result
}

// Wait runs a script until it returns true. It may fail meanwhile, as it does while a page is replaced.
func (p *Tab) Wait(script string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		result, err := p.call(script, args)
		if result == "true" {
			return
		}
		if time.Now().After(deadline) {
			page, _ := p.call(`() => location.href + ' ' + document.body.innerText.slice(0, 1500)`, nil)
			p.t.Fatalf("waited for %s %v: got %s, %v at %s", script, args, result, err, page)
		}
	}
}

// find is the function that returns the first element that is shown, matches a selector and has a text.
const find = `((selector, text) => [...document.querySelectorAll(selector)].find(e => e.checkVisibility({visibilityProperty: true}) && e.textContent.replaceAll('\u00a0', ' ').includes(text)))`

// See waits until an element that matches the selector shows the text.
func (p *Tab) See(selector, text string) {
	p.t.Helper()
	p.Wait(`(...args) => document.readyState == 'complete' && !!`+find+`(...args)`, selector, text)
}

// Arrive waits until the page at an address has loaded.
func (p *Tab) Arrive(url string) {
	p.t.Helper()
	p.Wait(`url => location.href == url && document.readyState == 'complete'`, url)
}

// Tap presses whatever is on the screen at the middle of the element that See finds.
func (p *Tab) Tap(selector, text string) {
	p.t.Helper()
	p.See(selector, text)
	at := Get[[2]float64](p, `async (...args) => {
		const element = `+find+`(...args);
		const isInSight = box => box.top >= 0 && box.bottom <= innerHeight && element.parentElement.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
		dispatchEvent(new Event('wheel')); // a page may hold its place against any scrolling but a person's
		if (!isInSight(element.getClientRects()[0])) element.scrollIntoView({block: 'center'});
		await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
		const box = element.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector, text)
	p.must(p.click(at[0], at[1]))
}

// Press presses keys, one after another.
func (p *Tab) Press(keys ...Key) {
	p.t.Helper()
	for _, key := range keys {
		p.must(p.press(key))
	}
}

// Fill gives a field the focus and a value.
func (p *Tab) Fill(selector, value string) {
	p.t.Helper()
	p.See(selector, "")
	p.Run(`(selector, value) => {
		const field = document.querySelector(selector);
		field.focus();
		field.value = value;
		for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, {bubbles: true}));
	}`, selector, value)
}

// Upload chooses a file in a file picker.
func (p *Tab) Upload(selector, path string) {
	p.t.Helper()
	p.must(p.upload(selector, path))
}

// Check fails the test if the page is wider than the window, or axe-core finds something serious in it.
// With RFCPIPE_TEST_SCREENSHOTS set to a folder, it also saves a picture there.
func (p *Tab) Check(name string) {
	p.t.Helper()
	if dir := os.Getenv("RFCPIPE_TEST_SCREENSHOTS"); dir != "" {
		p.Screenshot(filepath.Join(dir, strings.ReplaceAll(p.t.Name()+" "+name, "/", " ")+".png"))
	}
	if !Get[bool](p, `() => 'axe' in window`) {
		axe, err := os.ReadFile(filepath.Join(checkout.Root(p.t), ".cache/reader/node_modules/axe-core/axe.min.js"))
		p.must(err)
		_, err = p.evaluate(string(axe) + "\n;''")
		p.must(err)
	}
	for _, found := range Get[[]string](p, `async () => {
		const {violations} = await axe.run({preload: false, resultTypes: ['violations']});
		const found = violations.filter(v => ['serious', 'critical'].includes(v.impact)).map(v => v.id + ': ' + v.nodes.map(n => n.html).join(' '));
		const {scrollWidth, clientWidth} = document.documentElement;
		return scrollWidth > clientWidth ? [...found, 'the page is ' + scrollWidth + ' pixels wide'] : found;
	}`) {
		p.t.Errorf("%s: %s", name, found)
	}
}

// Screenshot saves a picture of the window.
func (p *Tab) Screenshot(path string) {
	p.t.Helper()
	picture, err := p.screenshot()
	p.must(err)
	p.must(os.WriteFile(path, picture, 0o666))
}
