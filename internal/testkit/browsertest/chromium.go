package browsertest

import (
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// InsecureHost leads to loopback in both browsers, which do not know that, and so treat it as any host on plain HTTP.
const InsecureHost = "lan.test"

type chromium struct {
	*launcher.Launcher
	browser *rod.Browser
	profile string
	quota   int
}

func startChromium(profile string, options Options) (process, error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	// The launcher's own flags turn off background networking and sync.
	l := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).UserDataDir(profile).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("hide-scrollbars").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	address, err := l.Launch()
	if err != nil {
		return nil, err
	}
	c := &chromium{l, rod.New().ControlURL(address).NoDefaultDevice(), profile, options.Quota}
	return c, c.browser.Connect()
}

func (c *chromium) quit() {
	if c.browser.Close() != nil {
		return // it has quit already
	}
	// The lock is the last thing that it lets go of.
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Lstat(filepath.Join(c.profile, "SingletonLock")); err != nil {
			break
		}
	}
	c.Kill()
}

func (c *chromium) newTab() (driver, error) {
	page, err := c.browser.Page(proto.TargetCreateTarget{})
	return chromiumTab{page, c.quota}, err
}

type chromiumTab struct {
	page  *rod.Page
	quota int
}

func (p chromiumTab) navigate(address string) error {
	if to, err := url.Parse(address); err == nil && p.quota > 0 {
		quota := float64(p.quota)
		if err := (proto.StorageOverrideQuotaForOrigin{Origin: to.Scheme + "://" + to.Host, QuotaSize: &quota}).Call(p.page); err != nil {
			return err
		}
	}
	result, err := proto.PageNavigate{URL: address}.Call(p.page)
	if err == nil && result.ErrorText != "" {
		return errors.New(result.ErrorText)
	}
	return err
}

func (p chromiumTab) evaluate(expression string) (string, error) {
	result, err := proto.RuntimeEvaluate{Expression: expression, AwaitPromise: true, ReturnByValue: true}.Call(p.page.Timeout(patience))
	switch {
	case err != nil:
		return "", err
	case result.ExceptionDetails != nil:
		return "", errors.New(result.Result.Description)
	}
	return result.Result.Value.Str(), nil
}

func (p chromiumTab) resize(width, height int) error {
	return proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}.Call(p.page)
}

func (p chromiumTab) click(x, y float64) error {
	if err := p.page.Mouse.MoveTo(proto.Point{X: x, Y: y}); err != nil {
		return err
	}
	return p.page.Mouse.Click(proto.InputMouseButtonLeft, 1)
}

func (p chromiumTab) press(key Key) error {
	named := map[Key]input.Key{TabKey: input.Tab, Enter: input.Enter, Escape: input.Escape, ArrowUp: input.ArrowUp, ArrowDown: input.ArrowDown}
	if own, ok := named[key]; ok {
		return p.page.Keyboard.Type(own)
	}
	return p.page.Keyboard.Type(input.Key(key))
}

func (p chromiumTab) upload(selector, path string) error {
	field, err := proto.RuntimeEvaluate{Expression: "document.querySelector(" + toJSON(selector) + ")"}.Call(p.page)
	if err != nil {
		return err
	}
	return proto.DOMSetFileInputFiles{Files: []string{path}, ObjectID: field.Result.ObjectID}.Call(p.page)
}

func (p chromiumTab) screenshot() ([]byte, error) { return p.page.Screenshot(false, nil) }

func (p chromiumTab) close() error { return p.page.Close() }
