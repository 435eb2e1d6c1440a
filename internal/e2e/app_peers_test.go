//go:build unix && peers

package e2e

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

// In the source folder, rfc-pack has the app's engine whether or not make built it.
func TestTheAppIsServedWithItsPacks(t *testing.T) {
	u := withoutCommands(t, newWorld(t, 0))
	u.env = append(u.env, "PATH="+bin+":"+os.Getenv("PATH"))
	const writeApp = `here=$PWD; cd "$CHECKOUT"; rfc-pack app --out "$here/site"`
	u.run(writeApp, "no packs to offer yet", "site/index.html")
	u.run(`rfc-fetch | rfc-segment | rfc-index`)

	site := u.serveFolder("site")
	u.run(`rfc-pack build bcp --out site`)
	for path, want := range map[string]string{"": "<h1>Packs</h1>", "sw.js": "serve(", "catalog.json": "bcp.rfcpack", "downloads": "RFCs to download"} {
		response, err := http.Get(site + path)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		if !strings.Contains(string(body), want) {
			t.Errorf("/%s lacks %q: %.200s", path, want, body)
		}
	}
}
