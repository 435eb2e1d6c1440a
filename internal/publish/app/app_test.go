package app_test

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/publish/app"
	"rfcpipe/internal/testkit/libtest"
)

// engineNamed stands in for a compiled engine where no browser runs it.
func engineNamed(name string) app.Engine {
	return app.Engine{Module: []byte(name), Loader: []byte("// " + name)}
}

func filesIn(t *testing.T, dir string) (names []string) {
	libtest.Must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))(t)
	return names
}

func TestTheAppIsInstallableUnderAnyPath(t *testing.T) {
	dir := t.TempDir()
	listing := libtest.Must(app.Write(dir, engineNamed("one")))(t)
	var manifest struct {
		Display  string
		StartURL string `json:"start_url"`
		Icons    []struct{ Src string }
	}
	libtest.Must(0, json.Unmarshal([]byte(libtest.File(t, filepath.Join(dir, "app.webmanifest"))), &manifest))(t)
	if manifest.Display != "standalone" || manifest.StartURL != "./" || len(manifest.Icons) != 2 {
		t.Errorf("manifest = %+v", manifest)
	}
	page := libtest.File(t, filepath.Join(dir, app.IndexName))
	loaded := []string{manifest.Icons[0].Src, manifest.Icons[1].Src}
	for _, match := range regexp.MustCompile(`(?:href|src)="(?:\./)?([^"]+\.\w+)"`).FindAllStringSubmatch(page, -1) {
		loaded = append(loaded, match[1])
	}
	for _, name := range loaded {
		if !slices.Contains(listing.Files, name) {
			t.Errorf("%s is not among the files %q", name, listing.Files)
		}
	}
	if len(loaded) < 10 || strings.Contains(page, `="/`) {
		t.Errorf("the page loads %q, or has an address from the host's root:\n%s", loaded, page)
	}
}

func TestANewVersionReplacesOnlyTheOldOne(t *testing.T) {
	dir := t.TempDir()
	libtest.Must(0, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o666))(t)
	first := libtest.Must(app.Write(dir, engineNamed("one")))(t)
	again := libtest.Must(app.Write(dir, engineNamed("one")))(t)
	second := libtest.Must(app.Write(dir, engineNamed("two")))(t)
	if again.Version != first.Version || second.Version == first.Version {
		t.Errorf("versions = %s, %s, %s; want only the last to differ", first.Version, again.Version, second.Version)
	}
	want := slices.Sorted(slices.Values(append(second.Files, "app.json", "notes.txt")))
	if got := slices.Sorted(slices.Values(filesIn(t, dir))); !slices.Equal(got, want) {
		t.Errorf("files = %q, want %q", got, want)
	}
}

func TestAnothersFileIsNotReplaced(t *testing.T) {
	for _, name := range []string{"index.html", "app.json"} {
		dir := t.TempDir()
		libtest.Must(0, os.WriteFile(filepath.Join(dir, name), []byte(`{"mine": true}`), 0o666))(t)
		_, err := app.Write(dir, engineNamed("one"))
		if err == nil || !strings.Contains(err.Error(), name) || fault.HintOf(err) == "" || len(filesIn(t, dir)) != 1 {
			t.Errorf("%s: err = %v, files = %q", name, err, filesIn(t, dir))
		}
	}
}

func TestHandlerServesTheAppAndNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	h := app.Handler(dir, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte("next " + r.URL.Path)) }))
	get := func(path string) string {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		return w.Header().Get("Content-Type") + " " + w.Body.String()
	}
	if got := get("/"); !strings.HasSuffix(got, "next /") {
		t.Errorf("without the app, / is %q", got)
	}
	libtest.Must(app.Write(dir, engineNamed("one")))(t)
	libtest.Must(0, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o666))(t)
	for path, want := range map[string]string{
		"/": "<h1>Packs", "/sw.js": "text/javascript", "/app.webmanifest": "application/manifest+json", "/downloads": "next /", "/notes.txt": "next /notes.txt",
	} {
		if got := get(path); !strings.Contains(got, want) {
			t.Errorf("%s is %.80q, want %q in it", path, got, want)
		}
	}
}
