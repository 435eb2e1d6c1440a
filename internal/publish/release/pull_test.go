package release

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/testkit/libtest"
)

// A host serves a folder under /rfc/, and notes what is asked of it.
type host struct {
	Source
	mu       sync.Mutex
	requests []string // "library bytes=100-"
	noRanges bool
	cutAfter func() int // bytes of a file's body; nil never cuts
}

func serveFolder(t *testing.T, dir string) *host {
	h := new(host)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		role, _, isFile := strings.Cut(strings.TrimPrefix(r.URL.Path, "/rfc/"), "-")
		h.requests = append(h.requests, strings.TrimSpace(role+" "+r.Header.Get("Range")))
		if h.noRanges {
			r.Header.Del("Range")
		}
		answer := httptest.NewRecorder()
		http.StripPrefix("/rfc", http.FileServer(http.Dir(dir))).ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		if isFile && h.cutAfter != nil {
			answer.Body.Truncate(min(h.cutAfter(), answer.Body.Len()))
		}
		_, _ = answer.Body.WriteTo(w)
	}))
	t.Cleanup(server.Close)
	h.Source = Source{Location: server.URL + "/rfc", Client: upstream.New(upstream.Options{Backoff: time.Millisecond})}
	return h
}

// change alters the host's manners, and returns the requests since the last change.
func (h *host) change(noRanges bool, cutAfter func() int) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests := h.requests
	h.requests = nil
	h.noRanges = noRanges
	h.cutAfter = cutAfter
	return requests
}

func wantPulled(t *testing.T, from Source, path, want string, wantChanged bool) {
	t.Helper()
	_, changed, err := Pull(t.Context(), from, path, nil)
	must(t, err)
	if changed != wantChanged || libtest.File(t, path) != libtest.File(t, want) {
		t.Errorf("changed: %t; the same bytes: %t", changed, libtest.File(t, path) == libtest.File(t, want))
	}
	if left := libtest.Must(filepath.Glob(filepath.Join(filepath.Dir(path), ".*.[dt]*[s0-9]")))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestPull(t *testing.T) {
	h := kettles(t)
	dir := t.TempDir()
	path := filepath.Join(t.TempDir(), "new home", "library.db")
	older := firstOf(t, 2)
	publish(t, older, dir)
	r, _ := publish(t, h, dir)
	host := serveFolder(t, dir)
	wantPulled(t, host.Source, path, h.Library(), true)
	host.Digest = r.Digest[:12]
	wantPulled(t, host.Source, path, h.Library(), false)
	if got := host.change(false, nil); !slices.Equal(got, []string{CatalogName, "library", CatalogName}) {
		t.Errorf("two pulls asked for %q", got)
	}

	damaged := []byte(libtest.File(t, path))
	damaged[len(damaged)/2] ^= 1
	must(t, os.WriteFile(path, damaged, 0o666))
	wantPulled(t, Source{Location: "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}, path, h.Library(), true)
	wantPulled(t, Source{Location: host.Location + "/" + previousName, Client: host.Client, AllowShrink: true}, path, older.Library(), true)

	must(t, os.WriteFile(path, []byte("my diary"), 0o666))
	if _, _, err := Pull(t.Context(), host.Source, path, nil); err == nil || libtest.File(t, path) != "my diary" {
		t.Errorf("pulling over another kind of file gives %v", err)
	}
}

func TestResume(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	r, _ := publish(t, h, dir)
	host := serveFolder(t, dir)
	// breakOff leaves 100 bytes of a download, and returns the library's path.
	breakOff := func() string {
		path, allowed := filepath.Join(t.TempDir(), "library.db"), 200
		host.change(false, func() int { allowed = max(allowed-100, 0); return allowed })
		if _, _, err := Pull(t.Context(), host.Source, path, nil); err == nil || !strings.Contains(err.Error(), "broke off") || !strings.Contains(fault.HintOf(err), "to resume") {
			t.Fatalf("a cut download gives %v", err)
		}
		return path
	}
	for _, c := range []struct {
		name     string
		noRanges bool
		start    string
		want     []string
	}{
		{"ranges", false, "", []string{CatalogName, "library bytes=100-"}},
		{"no ranges", true, "", []string{CatalogName, "library bytes=100-"}},
		{"a wrong start", false, "junk", []string{CatalogName, "library bytes=4-", "library"}},
	} {
		path := breakOff()
		if c.start != "" {
			must(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".library.db.downloads", r.Library().SHA256), []byte(c.start), 0o666))
		}
		host.change(c.noRanges, nil)
		wantPulled(t, host.Source, path, h.Library(), true)
		if got := host.change(false, nil); !slices.Equal(got, c.want) {
			t.Errorf("%s: asked for %q, want %q", c.name, got, c.want)
		}
	}
	host.change(false, func() int { return int(r.Library().Bytes) / 10 }) // a line that drops more often than a request is tried
	wantPulled(t, host.Source, filepath.Join(t.TempDir(), "library.db"), h.Library(), true)
}

func TestPullDataset(t *testing.T) {
	h := kettles(t)
	dir := t.TempDir()
	data := t.TempDir()
	r, _ := publish(t, h, dir)
	host := serveFolder(t, dir)
	for _, want := range []bool{true, false} {
		_, changed, err := PullDataset(t.Context(), host.Source, data)
		must(t, err)
		if changed != want || contentOf(t, data)["chunks.parquet"] != contentOf(t, dir)[r.Files["chunks"].Name] {
			t.Errorf("changed: %t; the files are %v", changed, slices.Sorted(maps.Keys(contentOf(t, data))))
		}
	}
}

// A badSite is a copy of a published site, for a test to spoil.
type badSite struct {
	*testing.T
	*Catalog
	dir string
}

func (s badSite) path(role string) string { return filepath.Join(s.dir, s.Files[role].Name) }

// restate replaces the content of a compressed file, and makes the catalog agree with it.
func (s badSite) restate(role string, edit func([]byte) []byte) {
	var content bytes.Buffer
	must(s.T, puller{Release: s.Release, site: openFolder(s.dir)}.read(s.Context(), role, copyTo(&content)))
	must(s.T, publisher{PublishOptions{Dir: s.dir}, s.Release}.writeCompressed(role, ".bad", func(w io.Writer) error {
		_, err := w.Write(edit(content.Bytes()))
		return err
	}))
}

func (s badSite) edit(role string, edit func(*File)) {
	f := s.Files[role]
	edit(&f)
	s.Files[role] = f
}

// prepend puts a member at the start of the store's archive.
func (s badSite) prepend(header tar.Header, content string) {
	s.restate(storeRole, func(archive []byte) []byte {
		var b bytes.Buffer
		w := tar.NewWriter(&b)
		header.Size = int64(len(content))
		must(s.T, w.WriteHeader(&header))
		libtest.Must(io.WriteString(w, content))(s.T)
		must(s.T, w.Flush())
		return append(b.Bytes(), archive...)
	})
}

func TestBadSiteChangesNothing(t *testing.T) {
	h := kettles(t)
	good := t.TempDir()
	older := firstOf(t, 2)
	publish(t, h, good)
	installed, hash := libtest.File(t, older.Library()), string(objectname.Of(nil))
	for want, spoil := range map[string]func(badSite){
		"its SHA-256 is":                   func(s badSite) { must(t, os.WriteFile(s.path(libraryRole), make([]byte, s.Library().Bytes), 0o666)) },
		"cut short at 100 of":              func(s badSite) { must(t, os.Truncate(s.path(libraryRole), 100)) },
		"is missing|404 Not Found":         func(s badSite) { must(t, os.Remove(s.path(storeRole))) },
		"past its stated size|larger than": func(s badSite) { s.edit(libraryRole, func(f *File) { f.Bytes-- }) },
		"past its stated size of 4096":     func(s badSite) { s.edit(libraryRole, func(f *File) { f.Unpacked.Bytes = 4096 }) },
		"past its stated size of 512":      func(s badSite) { s.edit(storeRole, func(f *File) { f.Unpacked.Bytes = 512 }) },
		"not the stated " + hash:           func(s badSite) { s.edit(libraryRole, func(f *File) { f.Unpacked.SHA256 = hash }) },
		`"../library.db" leaves`:           func(s badSite) { s.edit(libraryRole, func(f *File) { f.Name = "../library.db" }) },
		"its digest is":                    func(s badSite) { s.Digest = hash },
		"it is format 99":                  func(s badSite) { s.Format = 99 },
		"it is format 98":                  func(s badSite) { s.LibraryFormat = 98 },
		"it is format 97":                  func(s badSite) { s.restate(libraryRole, func(db []byte) []byte { db[63] = 97; return db }) },
		"is not an rfcpipe library":        func(s badSite) { s.restate(libraryRole, bytes.ToUpper) },
		"lists neither a release":          func(s badSite) { s.Release = nil },
		`"../up" is neither an object`:     func(s badSite) { s.prepend(tar.Header{Name: "../up"}, "x") },
		`" is neither an object nor a key`: func(s badSite) {
			s.prepend(tar.Header{Name: memberPath(objectsFolder, hash), Typeflag: tar.TypeSymlink, Linkname: ".."}, "")
		},
		"does not match its name": func(s badSite) { s.prepend(tar.Header{Name: memberPath(objectsFolder, hash)}, "x") },
		"leads to no object":      func(s badSite) { s.prepend(tar.Header{Name: memberPath(keysFolder, hash)}, hash) },
		"objects of the set":      func(s badSite) { s.restate(storeRole, func([]byte) []byte { return make([]byte, 1024) }) },
	} {
		s := badSite{t, libtest.Must(readCatalog(filepath.Join(good, CatalogName)))(t), t.TempDir()}
		must(t, os.CopyFS(s.dir, os.DirFS(good)))
		spoil(s)
		must(t, s.write(filepath.Join(s.dir, CatalogName)))
		sets := t.TempDir()
		for _, from := range []Source{{Location: s.dir}, serveFolder(t, s.dir).Source} {
			_, _, err := Pull(t.Context(), from, older.Library(), &Seed{older.Store, sets})
			if !slices.ContainsFunc(strings.Split(want, "|"), func(part string) bool { return strings.Contains(fmt.Sprint(err), part) }) || fault.HintOf(err) == "" {
				t.Errorf("from %s: %v; want %q and a hint", from.Location, err, want)
			}
		}
		if files := contentOf(t, older.Dir); files["library.db"] != installed || len(files) != 2 || len(contentOf(t, sets)) > 0 {
			t.Fatalf("%s: the home was changed, and has %v", want, slices.Sorted(maps.Keys(files)))
		}
		if _, err := os.Stat(index.Downloads(older.Library())); err == nil {
			t.Errorf("%s: a download was left behind", want)
		}
		if _, wrong := Verify(t.Context(), s.dir); errors.Join(wrong...) == nil {
			t.Errorf("%s: the site passes verify", want)
		}
	}
	if _, _, err := Pull(t.Context(), Source{Location: good, Digest: hash}, older.Library(), nil); err == nil || libtest.File(t, older.Library()) != installed {
		t.Errorf("with another digest pinned: %v", err)
	}
}
