package fetch

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/registrytest"
)

const allGroups = "media-types ports toast-parameters ubp-parameters"

// ianaFolders returns a folder of RFCs and one of registries.
func ianaFolders(t *testing.T) (site, iana string) {
	return mirrortest.Write(t, t.TempDir(), mirrortest.New(0).Files()), mirrortest.Write(t, t.TempDir(), registrytest.Files(t))
}

// wantGroups fetches, and returns the groups if they have the wanted names.
func (u *user) wantGroups(opt Options, want string) []record.RegistryGroup {
	u.Helper()
	groups, err := set.RegistryGroups(u.st, u.fetch(opt))
	must(u.T, err)
	var names []string
	for _, g := range groups {
		names = append(names, g.Name)
	}
	if got := strings.Join(names, " "); got != want {
		u.Fatalf("groups %q, want %q\n%s", got, want, u.log.String())
	}
	return groups
}

// wantNobodyAtHome looks for the people of the registries in every file of the home.
func (u *user) wantNobodyAtHome() {
	u.Helper()
	must(u.T, filepath.WalkDir(home.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if unpacked, err := zstdcodec.Decompress(data); err == nil {
			data = unpacked
		}
		if bytes.Contains(data, []byte("Assignee")) {
			u.Errorf("%s names a person", path)
		}
		return err
	}))
}

func TestRegistriesNightByNight(t *testing.T) {
	site, iana := ianaFolders(t)
	opt := Options{Source: site, IANA: iana}
	u := newUser(t)
	first := u.wantGroups(opt, allGroups)
	u.wantNobodyAtHome()
	u.fetch(opt)
	u.wantLog("is up to date")

	ports := filepath.Join(iana, "ports", "ports.xml")
	clean := registrytest.Groups(t)["ports"]
	must(t, os.WriteFile(ports, bytes.Replace(clean, []byte("ubp-old"), []byte("ubp-older"), 1), 0o666))
	second := u.wantGroups(opt, allGroups)
	for i := range first {
		if changed := first[i] != second[i]; changed != (first[i].Name == "ports") {
			t.Errorf("%s: changed is %v", first[i].Name, changed)
		}
	}

	must(t, os.WriteFile(ports, clean[:len(clean)/2], 0o666))
	mirrortest.Write(t, iana, map[string][]byte{"broken/broken.xml": []byte("<html>Just a moment...</html>")})
	if got := u.wantGroups(opt, allGroups); !slices.Equal(got, second) {
		t.Errorf("a file that was cut short changed the groups")
	}
	u.wantLog("registry broken: it is not a registry of IANA's: its root element is <html>; leaving it out")
	u.wantLog("keeping its last good copy")
	u.wantError(u.try(Options{Source: site, IANA: iana, Strict: true}), "broken, ports could not be read")

	must(t, os.RemoveAll(filepath.Dir(ports)))
	u.wantGroups(opt, "media-types toast-parameters ubp-parameters")

	must(t, os.RemoveAll(iana))
	u.wantGroups(opt, "media-types toast-parameters ubp-parameters")
	u.wantLog("keeping the last good copy")
	must(t, os.RemoveAll(filepath.Join(u.st.Dir(), "fetch"))) // as in a home that a release has seeded
	u.wantGroups(opt, "media-types toast-parameters ubp-parameters")

	u.wantError(newUser(t).try(opt), "read IANA's registries")
	u.wantError(newUser(t).try(Options{Source: site, IANA: "ftp://127.0.0.1/"}), "cannot read registries by ftp")
}

// An ianaSite serves a folder as IANA does: with dates and no ETags, and its one list in a page for people.
type ianaSite struct {
	*httptest.Server
	down, unlisted atomic.Bool
	bodies         atomic.Int32
}

func serveIANA(t *testing.T, dir string) *ianaSite {
	s := &ianaSite{}
	files := http.StripPrefix("/assignments", http.FileServer(http.Dir(dir)))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.down.Load():
			http.Error(w, "down", http.StatusServiceUnavailable)
		case r.URL.Path == "/protocols" && !s.unlisted.Load():
			for _, name := range strings.Fields(allGroups + " text-only") {
				fmt.Fprintf(w, `<a href="/assignments/%s/%[1]s.xhtml#part">%[1]s</a>`, name)
			}
		case strings.HasSuffix(r.URL.Path, ".xml"):
			if _, err := os.Stat(filepath.Join(dir, strings.TrimPrefix(r.URL.Path, "/assignments"))); err == nil && r.Header.Get("If-Modified-Since") == "" {
				s.bodies.Add(1)
			}
			files.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func TestRegistriesFromASite(t *testing.T) {
	site, iana := ianaFolders(t)
	want := newUser(t).wantGroups(Options{Source: site, IANA: iana}, allGroups)
	server := serveIANA(t, iana)
	opt := Options{Source: site, IANA: server.URL + "/assignments/"}
	u := newUser(t)
	if got := u.wantGroups(opt, allGroups); !slices.Equal(got, want) || strings.Contains(u.log.String(), "registr") {
		t.Errorf("a site gives %v, a folder %v\n%s", got, want, u.log.String())
	}
	u.fetch(opt)
	u.wantLog("is up to date")
	if got := server.bodies.Load(); int(got) != len(want) {
		t.Errorf("two runs asked for %d whole files, want %d", got, len(want))
	}

	server.down.Store(true)
	u.wantGroups(opt, allGroups)
	u.wantLog("keeping the last good copy")
	u = newUser(t)
	u.wantGroups(opt, "")
	u.wantLog("building without registries")

	server.down.Store(false)
	server.unlisted.Store(true)
	newUser(t).wantGroups(opt, "media-types") // the one among commonGroups

	mirror := httptest.NewServer(http.FileServer(http.Dir(iana)))
	defer mirror.Close()
	newUser(t).wantGroups(Options{Source: site, IANA: mirror.URL}, allGroups)
}

func TestIANAIsTheDefaultOnlyBesideTheRFCEditor(t *testing.T) {
	const moved = "http://127.0.0.1:9/assignments"
	for _, c := range []struct{ source, editorURL, ianaURL, want string }{
		{"", "", "", upstream.IANA.Default},
		{"", "", moved, moved},
		{"", "http://127.0.0.1:9", moved, moved},
		{"", "http://127.0.0.1:9", "", ""},
		{"a folder", "", moved, ""},
	} {
		t.Setenv(upstream.RFCEditor.Variable, c.editorURL)
		t.Setenv(upstream.IANA.Variable, c.ianaURL)
		if got := (Options{Source: c.source, IANA: AutoIANA}).resolveIANA(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// A runner that was seeded from a release has the sets and their objects, but no journal.
func TestASeededRunnerLosesNoRegistries(t *testing.T) {
	const extra = 12 // more than may go in a night
	rfcs, iana := ianaFolders(t)
	for n := range extra {
		name := fmt.Sprintf("extra%02d", n)
		mirrortest.Write(t, iana, map[string][]byte{name + "/" + name + ".xml": registrytest.Groups(t)["ports"]})
	}
	files := http.FileServer(http.Dir(iana))
	refuse := func(part string, status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, part) {
				http.Error(w, "no", status)
				return
			}
			files.ServeHTTP(w, r)
		}
	}
	for name, night := range map[string]http.HandlerFunc{
		"one file is a message":  refuse("toast-parameters.xml", http.StatusOK),
		"an outage halfway":      refuse("toast-parameters.xml", http.StatusServiceUnavailable),
		"most files are missing": refuse("extra", http.StatusNotFound),
		"there is no list": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				http.NotFound(w, r)
				return
			}
			files.ServeHTTP(w, r)
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			want, err := set.RegistryGroups(u.st, u.fetch(Options{Source: rfcs, IANA: iana}))
			must(t, err)
			must(t, os.RemoveAll(filepath.Join(u.st.Dir(), "fetch")))
			server := httptest.NewServer(night)
			defer server.Close()
			for range 2 {
				got, err := set.RegistryGroups(u.st, u.fetch(Options{Source: rfcs, IANA: server.URL}))
				must(t, err)
				if !slices.Equal(got, want) {
					t.Errorf("got %d groups, want the %d of the release\n%s", len(got), len(want), u.log.String())
				}
			}
		})
	}
}

func TestAFolderOfRegistriesInheritsOnlyWhatItHolds(t *testing.T) {
	rfcs, iana := ianaFolders(t)
	u := newUser(t)
	u.wantGroups(Options{Source: rfcs, IANA: iana}, allGroups)
	chosen := mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"ports.xml":       registrytest.Groups(t)["ports"],
		"media-types.xml": []byte("<registry"),
	})
	u.wantGroups(Options{Source: rfcs, IANA: chosen}, "media-types ports")
}
