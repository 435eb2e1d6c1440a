// Package browsertest drives Chromium and Firefox through one small interface.
// Both are started so that they ask nothing of any other machine. .ci/install-reader installs them.
package browsertest

import (
	"encoding/json"
	"testing"
)

// Names are the browsers that Start knows.
var Names = []string{"chromium", "firefox"}

// Options are the settings of a browser.
type Options struct {
	// Quota is about the bytes that one site may store; 0 for the browser's own limit.
	Quota int
}

// A Browser is a running browser with a profile of its own. It ends with the test.
type Browser struct {
	Name    string
	profile string
	options Options
	process
}

// A process is what differs between the browsers.
type process interface {
	newTab() (driver, error)
	// PID returns the id of the browser's first process, which leads its process group.
	PID() int
	// quit returns once the profile is written and released.
	quit()
}

// A driver does the few things that a script in the page cannot.
type driver interface {
	navigate(url string) error
	// evaluate returns the string that an expression, or its promise, gives.
	evaluate(expression string) (string, error)
	resize(width, height int) error
	click(x, y float64) error
	press(key Key) error
	upload(selector, path string) error
	screenshot() ([]byte, error)
	close() error
}

// Start starts a browser with an empty profile.
func Start(t testing.TB, name string, options Options) *Browser {
	t.Helper()
	b := &Browser{Name: name, profile: t.TempDir(), options: options}
	b.start(t)
	t.Cleanup(func() { b.quit() })
	return b
}

// Restart quits the browser, and starts it again with the same profile.
func (b *Browser) Restart(t testing.TB) {
	t.Helper()
	b.quit()
	b.start(t)
}

func (b *Browser) start(t testing.TB) {
	t.Helper()
	start := startChromium
	if b.Name == "firefox" {
		start = startFirefox
	}
	started, err := start(b.profile, b.options)
	if err != nil {
		t.Fatalf("start %s: %v", b.Name, err)
	}
	b.process = started
}

// NewTab opens a tab the size of a small phone's screen.
func (b *Browser) NewTab(t testing.TB) *Tab {
	t.Helper()
	d, err := b.newTab()
	if err != nil {
		t.Fatal(err)
	}
	tab := &Tab{t, d}
	tab.Resize(PhoneWidth, PhoneHeight)
	return tab
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
