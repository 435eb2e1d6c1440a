package release

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/schematest"
)

func TestServe(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	if _, err := Handler(t.Context(), dir); err == nil {
		t.Error("an empty folder is served")
	}
	addPack(t, h, dir, "tea", "Tea <script>")
	for _, name := range []string{"diary.txt", "broken.rfcpack"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("private"), 0o666))
	}
	server := httptest.NewServer(libtest.Must(Handler(t.Context(), dir))(t))
	defer server.Close()
	get := func(path, ranges string, status int, want string) string {
		t.Helper()
		req := libtest.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+path, nil))(t)
		req.Header.Set("Range", ranges)
		resp, err := server.Client().Do(req)
		must(t, err)
		defer resp.Body.Close()
		body := string(libtest.Must(io.ReadAll(resp.Body))(t))
		if resp.StatusCode != status || !strings.Contains(body, want) {
			t.Errorf("GET %s: %d %.300q; want %d with %.40q", path, resp.StatusCode, body, status, want)
		}
		return body
	}
	get("/", "", 200, `<a href="/tea.rfcpack">Tea &lt;script&gt;</a> (1 document,`)
	get("/tea.rfcpack", "", 200, libtest.File(t, filepath.Join(dir, "tea.rfcpack")))
	get("/tea.rfcpack", "bytes=0-1", 206, "PK")
	for _, path := range []string{"/diary.txt", "/broken.rfcpack", "/previous.json", "/..%2f" + filepath.Base(dir) + "%2fdiary.txt"} {
		get(path, "", 404, "not found")
	}
	from, path := Source{Location: server.URL, Client: upstream.New(upstream.Options{})}, filepath.Join(t.TempDir(), "library.db")
	if _, _, err := Pull(t.Context(), from, path, nil); !strings.Contains(fault.HintOf(err), server.URL+"/tea.rfcpack") {
		t.Errorf("pulling from a folder of packs gives %v", err)
	}

	addPack(t, h, dir, "more tea", "More")
	before, _ := publish(t, firstOf(t, 2), dir)
	publish(t, h, dir)
	must(t, schematest.Validate(t, "catalog.json", []byte(get("/catalog.json", "", 200, `"more tea.rfcpack"`))))
	get("/", "", 200, "rfc-pack pull "+server.URL)
	get("/"+before.Library().Name, "", 200, "")
	wantPulled(t, from, path, h.Library(), true)
}
