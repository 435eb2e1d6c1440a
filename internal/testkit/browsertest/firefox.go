package browsertest

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
)

// firefoxPreferences keep Firefox to this machine. It turns off most of its own traffic when it is
// driven; these end the rest, and any name that it still looks up leads to loopback.
var firefoxPreferences = map[string]any{
	"network.dns.forceResolve":                   "127.0.0.1",
	"network.proxy.type":                         0,
	"network.trr.mode":                           5,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"app.update.disabledForTesting":              true,
	"app.normandy.enabled":                       false,
	"browser.newtabpage.enabled":                 false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"browser.startup.page":                       0,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"dom.push.connection.enabled":                false,
	"dom.security.https_first":                   false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
	"toolkit.telemetry.enabled":                  false,
	// These spare the processor, and make the window a phone's.
	"dom.ipc.processPrelaunch.enabled":      false,
	"fission.autostart":                     false,
	"widget.gtk.overlay-scrollbars.enabled": true,
}

// firefox speaks WebDriver BiDi, one command at a time.
type firefox struct {
	command *exec.Cmd
	socket  cdp.WebSocket
	lastID  int
}

type object = map[string]any

func startFirefox(profile string, options Options) (process, error) {
	var preferences strings.Builder
	for name, value := range firefoxPreferences {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, toJSON(value))
	}
	if options.Quota > 0 {
		const sitesInAll = 5 // each may have a fifth of this limit, which is in KiB
		fmt.Fprintf(&preferences, "user_pref(\"dom.quotaManager.temporaryStorage.fixedLimit\", %d);\n", sitesInAll*options.Quota/1024)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o666); err != nil {
		return nil, err
	}
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	f := &firefox{command: exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")}
	f.command.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, err := f.command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := f.command.Start(); err != nil {
		return nil, err
	}
	if err := f.connect(log); err != nil {
		return nil, errors.Join(err, f.command.Process.Kill(), f.command.Wait())
	}
	return f, nil
}

func (f *firefox) connect(log io.Reader) error {
	for lines := bufio.NewScanner(log); lines.Scan(); {
		address, listens := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
		if !listens {
			continue
		}
		go func() { _, _ = io.Copy(io.Discard, log) }() // a full pipe would stop it
		key := base64.StdEncoding.EncodeToString(make([]byte, 16))
		if err := f.socket.Connect(context.Background(), address+"/session", http.Header{"Sec-WebSocket-Key": {key}}); err != nil {
			return err
		}
		return f.call("session.new", object{"capabilities": object{}}, nil)
	}
	return errors.New("it ended before it listened")
}

// call runs a command, and decodes its result into result unless that is nil.
func (f *firefox) call(method string, params object, result any) error {
	f.lastID++
	if err := f.socket.Send([]byte(toJSON(object{"id": f.lastID, "method": method, "params": params}))); err != nil {
		return err
	}
	watchdog := time.AfterFunc(patience, func() { _ = f.socket.Close() })
	defer watchdog.Stop()
	data, err := f.socket.Read()
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	if err := json.Unmarshal(data, &reply); err != nil || reply.Error == "" {
		return err
	}
	return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
}

func (f *firefox) PID() int { return f.command.Process.Pid }

func (f *firefox) quit() {
	if f.call("browser.close", object{}, nil) != nil {
		_ = f.command.Process.Kill() // fails if it has ended already
	}
	_ = f.command.Wait()
}

func (f *firefox) newTab() (driver, error) {
	var created struct{ Context string }
	err := f.call("browsingContext.create", object{"type": "tab"}, &created)
	return firefoxTab{f, created.Context}, err
}

type firefoxTab struct {
	*firefox
	context string
}

func (p firefoxTab) navigate(url string) error {
	return p.call("browsingContext.navigate", object{"context": p.context, "url": url, "wait": "interactive"}, nil)
}

type evaluation struct {
	Result struct {
		Value    any
		SharedID string
	}
	ExceptionDetails *struct{ Text string }
}

func (p firefoxTab) evaluation(expression string) (e evaluation, err error) {
	err = p.call("script.evaluate", object{"expression": expression, "target": object{"context": p.context}, "awaitPromise": true}, &e)
	if e.ExceptionDetails != nil {
		return e, errors.New(e.ExceptionDetails.Text)
	}
	return e, err
}

func (p firefoxTab) evaluate(expression string) (string, error) {
	e, err := p.evaluation(expression)
	text, _ := e.Result.Value.(string)
	return text, err
}

func (p firefoxTab) resize(width, height int) error {
	return p.call("browsingContext.setViewport", object{"context": p.context, "viewport": object{"width": width, "height": height}}, nil)
}

func (p firefoxTab) perform(device string, actions ...object) error {
	return p.call("input.performActions", object{"context": p.context, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (p firefoxTab) click(x, y float64) error {
	return p.perform("pointer", object{"type": "pointerMove", "x": math.Round(x), "y": math.Round(y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (p firefoxTab) press(key Key) error {
	return p.perform("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
}

func (p firefoxTab) upload(selector, path string) error {
	field, err := p.evaluation("document.querySelector(" + toJSON(selector) + ")")
	if err != nil {
		return err
	}
	return p.call("input.setFiles", object{"context": p.context, "element": object{"sharedId": field.Result.SharedID}, "files": []string{path}}, nil)
}

func (p firefoxTab) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := p.call("browsingContext.captureScreenshot", object{"context": p.context}, &picture)
	return picture.Data, err
}

func (p firefoxTab) close() error {
	return p.call("browsingContext.close", object{"context": p.context}, nil)
}
