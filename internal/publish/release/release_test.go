package release

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/schematest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func kettles(t *testing.T) *libtest.Home {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	t.Setenv("RFCPIPE_NETWORK", "")
	return libtest.Kettles(t).Embed(t)
}

// firstOf returns a home with a library of the first n kettle documents.
func firstOf(t *testing.T, n int) *libtest.Home {
	return libtest.Build(t, libtest.KettleDocs(t)[:n]...)
}

func publish(t *testing.T, h *libtest.Home, dir string) (*Release, bool) {
	t.Helper()
	r, written, err := Publish(t.Context(), h.Open(t), PublishOptions{Dir: dir, Store: h.Store})
	must(t, err)
	return r, written
}

// contentOf returns the files directly in dir, by name.
func contentOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range libtest.Must(os.ReadDir(dir))(t) {
		if !entry.IsDir() {
			files[entry.Name()] = libtest.File(t, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

func wantWhole(t *testing.T, location string, files int) {
	t.Helper()
	if got, wrong := Verify(t.Context(), location); got != files || len(wrong) > 0 {
		t.Errorf("%s has %d files, want %d; %v", location, got, files, errors.Join(wrong...))
	}
}

func addPack(t *testing.T, h *libtest.Home, dir, name, title string) {
	lib, c := h.Open(t), &collection.Collection{Name: name, Title: title, IDs: []string{"5200"}}
	libtest.Must(pack.Build(t.Context(), lib, c, libtest.Must(c.Resolve(t.Context(), lib))(t), pack.Options{Path: filepath.Join(dir, name+pack.Extension)}))(t)
}

func TestSameLibrarySameBytes(t *testing.T) {
	h := kettles(t)
	dir := t.TempDir()
	other := t.TempDir()
	r, _ := publish(t, h, dir)
	files := contentOf(t, dir)
	must(t, schematest.Validate(t, "catalog.json", []byte(files[CatalogName])))
	wantWhole(t, dir, 9)
	if len(files) != 10 || r.Digest != h.Open(t).Status.Digest {
		t.Errorf("the site has the digest %s and the files %v", r.Digest, slices.Sorted(maps.Keys(files)))
	}
	if _, written := publish(t, h, dir); written {
		t.Error("a site that was up to date was written again")
	}

	seeded := libtest.NewHome(t) // with another history, in another place
	seeded.Records(t, libtest.Doc{ID: "RFC77", Text: "A text that the library does not have.\n"})
	_, _, err := Pull(t.Context(), Source{Location: dir}, seeded.Library(), &Seed{seeded.Store, filepath.Join(seeded.Dir, "sets")})
	must(t, err)
	publish(t, seeded, other)
	if !maps.Equal(contentOf(t, other), files) {
		t.Error("a seeded home published other bytes")
	}

	must(t, os.Truncate(filepath.Join(dir, r.Library().Name), 5))
	if _, wrong := Verify(t.Context(), dir); len(wrong) != 1 || !strings.Contains(wrong[0].Error(), r.Library().Name+": it is cut short at 5 of") {
		t.Errorf("verifying a damaged site gives %v", wrong)
	}
	publish(t, h, dir)
	if !maps.Equal(contentOf(t, dir), files) {
		t.Error("publishing did not mend a damaged site")
	}
}

func TestKeepsTheReleaseBefore(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	addPack(t, h, dir, "tea", "Tea")
	must(t, errors.Join(ListPacks(t.Context(), dir), os.WriteFile(filepath.Join(dir, "library-notes.txt"), nil, 0o666), os.WriteFile(filepath.Join(dir, ".store.tmp-7"), nil, 0o666)))
	must(t, schematest.Validate(t, "catalog.json", []byte(contentOf(t, dir)[CatalogName])))
	first, _ := publish(t, firstOf(t, 2), dir)
	second, _ := publish(t, firstOf(t, 3), dir)
	publish(t, h, dir)
	publish(t, h, dir)
	wantWhole(t, dir, 10)
	wantWhole(t, filepath.Join(dir, previousName), 10) // with the update from the first
	files := contentOf(t, dir)
	for name, want := range map[string]bool{first.Library().Name: false, second.Library().Name: true, "library-notes.txt": true, ".store.tmp-7": false} {
		if _, kept := files[name]; kept != want {
			t.Errorf("%s kept: %t", name, kept)
		}
	}
	must(t, schematest.Validate(t, "catalog.json", []byte(files[CatalogName])))
	must(t, os.Remove(filepath.Join(dir, "tea.rfcpack")))
	publish(t, h, dir)
	wantWhole(t, dir, 9)
}

func TestPublishLeavesAForeignCatalog(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, CatalogName), []byte(`{"products": []}`), 0o666))
	_, _, err := Publish(t.Context(), h.Open(t), PublishOptions{Dir: dir})
	if err == nil || ListPacks(t.Context(), dir) == nil || !maps.Equal(contentOf(t, dir), map[string]string{CatalogName: `{"products": []}`}) {
		t.Errorf("got %v and the files %v", err, contentOf(t, dir))
	}
}

func TestPublishRefusesADamagedLibrary(t *testing.T) {
	h, dir := kettles(t), t.TempDir()
	data := []byte(libtest.File(t, h.Library()))
	data[len(data)-100] ^= 1
	must(t, os.WriteFile(h.Library(), data, 0o666))
	if _, _, err := Publish(t.Context(), h.Open(t), PublishOptions{Dir: dir}); !errors.Is(err, library.ErrDamaged) || len(contentOf(t, dir)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestPublishWithoutObjects(t *testing.T) {
	h := kettles(t)
	dir := t.TempDir()
	empty := libtest.NewHome(t)
	_, _, err := Publish(t.Context(), h.Open(t), PublishOptions{Dir: dir, Store: empty.Store})
	must(t, err)
	wantWhole(t, dir, 8)
	_, _, err = Pull(t.Context(), Source{Location: dir}, empty.Library(), &Seed{empty.Store, t.TempDir()})
	if err == nil || !strings.Contains(err.Error(), "without a seed") {
		t.Errorf("seeding gives %v", err)
	}
}
