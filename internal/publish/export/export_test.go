package export_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/export"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/rendertest"
)

var madeUp = []string{"RFC90003", "RFC90001", "RFC90002", "RFC90004"}

func open(t *testing.T, path string) *library.Library {
	t.Helper()
	lib := libtest.Must(library.Open(t.Context(), path))(t)
	t.Cleanup(func() { _ = lib.Close() })
	return lib
}

// run exports a collection called "lamps" into a new folder, and returns that.
func run(t *testing.T, lib *library.Library, docs []string, o export.Options) string {
	t.Helper()
	o.Name = "lamps"
	o.Title = "Lamps & <horns>, with a title too long for ZIM"
	o.Dir = filepath.Join(t.TempDir(), "a #b")
	libtest.Must(export.Run(t.Context(), lib, docs, o))(t)
	return o.Dir
}

// checkSite fails unless the folder's pages are well formed and have at least so many links, all of which resolve.
func checkSite(t *testing.T, folder fs.FS, least int) rendertest.Site {
	t.Helper()
	site := libtest.Must(rendertest.ReadSite(folder))(t)
	if links := libtest.Must(site.CheckAll())(t); links < least {
		t.Errorf("the site has %d links, want at least %d", links, least)
	}
	return site
}

// checkDocset checks the pages and the entries, and returns the entries' names.
func checkDocset(t *testing.T, dir string, least int) (names []string) {
	t.Helper()
	resources := filepath.Join(dir, "lamps.docset", "Contents", "Resources")
	site := checkSite(t, os.DirFS(filepath.Join(resources, "Documents")), least)
	db := libtest.Must(sql.Open("sqlite", library.DSN(filepath.Join(resources, "docSet.dsidx"), "mode=ro")))(t)
	defer db.Close()
	rows := libtest.Must(db.Query(`SELECT type || ' ' || name, path FROM searchIndex`))(t)
	defer rows.Close()
	for rows.Next() {
		var name, path string
		if err := rows.Scan(&name, &path); err != nil {
			t.Fatal(err)
		}
		if err := site.Check("docSet.dsidx", path); err != nil {
			t.Error(err)
		}
		names = append(names, name)
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return names
}

func TestHTML(t *testing.T) {
	lib := open(t, rendertest.Home(t).Library())
	for _, fixed := range []bool{false, true} {
		site := checkSite(t, os.DirFS(filepath.Join(run(t, lib, madeUp, export.Options{Formats: []string{"html"}, Fixed: fixed}), "lamps-html")), 30)
		page := site["rfc90001.html"]
		if !slices.Contains(page.Links, "rfc90002.html#section-2") || !strings.Contains(site["index.html"].Text, rendertest.Markup) {
			t.Errorf("fixed %v: want a link across documents in %q, and a title as text in %q", fixed, page.Links, site["index.html"].Text)
		}
		if got := strings.Contains(page.Text, "[Page 1]"); got != fixed {
			t.Errorf("fixed %v: page footer shown = %v", fixed, got)
		}
	}
}

func TestLinksOutOfTheCollection(t *testing.T) {
	lib := open(t, rendertest.Home(t).Library())
	checkSite(t, os.DirFS(filepath.Join(run(t, lib, []string{"RFC90001"}, export.Options{Formats: []string{"html"}}), "lamps-html")), 10)

	dir := run(t, lib, []string{"RFC90001"}, export.Options{Formats: []string{"html"}, ExternalLinks: true})
	links := libtest.Must(rendertest.ReadSite(os.DirFS(filepath.Join(dir, "lamps-html"))))(t)["rfc90001.html"].Links
	if !slices.Contains(links, "https://www.rfc-editor.org/rfc/rfc90002.html#section-2") {
		t.Errorf("links = %q, want one to the RFC Editor", links)
	}
}

func TestEPUB(t *testing.T) {
	dir := run(t, open(t, rendertest.Home(t).Library()), madeUp, export.Options{Formats: []string{"epub"}})
	data := []byte(libtest.File(t, filepath.Join(dir, "lamps.epub")))
	if got := string(data[30:58]); got != "mimetypeapplication/epub+zip" {
		t.Errorf("the first member is %q", got)
	}
	archive := libtest.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
	site := checkSite(t, libtest.Must(fs.Sub(archive, "EPUB"))(t), 30)
	if links := site["nav.xhtml"].Links; !slices.Contains(links, "rfc90003.xhtml#section-3") {
		t.Errorf("the navigation has %q, want sections", links)
	}
}

func TestDocset(t *testing.T) {
	dir := run(t, open(t, rendertest.Home(t).Library()), madeUp, export.Options{Formats: []string{"docset"}})
	names := checkDocset(t, dir, 30)
	for _, want := range []string{"Guide RFC 90001: Lighthouse Protocol", "Section Flashing (RFC 90003 §3)"} {
		if !slices.Contains(names, want) {
			t.Errorf("entries = %q, want %q", names, want)
		}
	}
	libtest.Must(rendertest.Parse([]byte(libtest.File(t, filepath.Join(dir, "lamps.docset", "Contents", "Info.plist")))))(t)
	archive := tar.NewReader(libtest.Must(gzip.NewReader(strings.NewReader(libtest.File(t, filepath.Join(dir, "lamps.tgz")))))(t))
	for libtest.Must(archive.Next())(t).Name != "lamps.docset/Contents/Resources/docSet.dsidx" { // fails at the archive's end
	}
}

func TestSameBytesWhateverTheWorkers(t *testing.T) {
	lib := open(t, rendertest.Home(t).Library())
	serial := run(t, lib, madeUp, export.Options{Formats: []string{"epub", "docset"}, Workers: 1})
	parallel := run(t, lib, madeUp, export.Options{Formats: []string{"epub", "docset"}, Workers: 4})
	for _, name := range []string{"lamps.epub", "lamps.tgz"} {
		if libtest.File(t, filepath.Join(serial, name)) != libtest.File(t, filepath.Join(parallel, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestReplacesOnlyAnExportAndOnlyWhenWhole(t *testing.T) {
	lib := open(t, rendertest.Home(t).Library())
	o := export.Options{Name: "lamps", Formats: []string{"html"}, Dir: t.TempDir()}
	folder := filepath.Join(o.Dir, "lamps-html")
	files := func() (names []string) {
		for _, entry := range libtest.Must(os.ReadDir(folder))(t) {
			names = append(names, entry.Name())
		}
		return names
	}
	libtest.Must(export.Run(t.Context(), lib, madeUp, o))(t)
	libtest.Must(export.Run(t.Context(), lib, []string{"RFC90002"}, o))(t)
	want := []string{"index.html", "rfc90002.html", "style.css"}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.Run(cancelled, lib, madeUp, o); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v, want a cancellation", err)
	}
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := export.Run(t.Context(), lib, madeUp, o); err == nil || !strings.Contains(fault.Message(err), "is in the way") {
		t.Errorf("err = %v, want a refusal", err)
	}
	if !slices.Equal(files(), want) || len(libtest.Must(os.ReadDir(o.Dir))(t)) != 1 {
		t.Errorf("files = %q, want %q and nothing beside their folder", files(), want)
	}
}

func TestBadRequestsWriteNothing(t *testing.T) {
	lib := open(t, rendertest.Home(t).Library())
	t.Setenv("PATH", t.TempDir())
	for _, c := range []struct{ name, formats, doc, want string }{
		{"lamps", "html,pdf", "RFC90001", `unknown format "pdf"`},
		{"lamps", "html,zim", "RFC90001", "hint: install zim-tools"},
		{"../lamps", "html", "RFC90001", "cannot name a file"},
		{"lamps", "html", "RFC90004", "no text for any document"},
		{"lamps", "html", "RFC5", "RFC5 is not in the library"},
	} {
		dir := t.TempDir()
		_, err := export.Run(t.Context(), lib, []string{c.doc}, export.Options{Name: c.name, Formats: strings.Split(c.formats, ","), Dir: filepath.Join(dir, "out")})
		if err == nil || !strings.Contains(fault.Message(err), c.want) || len(libtest.Must(os.ReadDir(dir))(t)) > 0 {
			t.Errorf("%+v: err = %v, want that and no file", c, err)
		}
	}
}
