package pack_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/schematest"
)

// pulled returns a library with vectors, and no store.
func pulled(t *testing.T) *library.Library {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	h := libtest.Kettles(t).Embed(t, "element heater")
	libtest.Must(0, os.RemoveAll(filepath.Join(h.Store.Dir(), "objects")))(t)
	return h.Open(t)
}

func build(t *testing.T, lib *library.Library, opt pack.Options, ids ...string) string {
	if opt.Path == "" {
		opt.Path = filepath.Join(t.TempDir(), "tea.rfcpack")
	}
	c := &collection.Collection{Name: "tea", Title: "Tea", IDs: ids}
	libtest.Must(pack.Build(t.Context(), lib, c, libtest.Must(c.Resolve(t.Context(), lib))(t), opt))(t)
	return opt.Path
}

type members map[string][]byte

func unzip(t *testing.T, path string) members {
	z := libtest.Must(zip.OpenReader(path))(t)
	defer z.Close()
	m := members{}
	for _, f := range z.File {
		m[f.Name] = libtest.Must(io.ReadAll(libtest.Must(f.Open())(t)))(t)
	}
	return m
}

func (m members) zip(t *testing.T) []byte {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for name, data := range m {
		libtest.Must(libtest.Must(z.Create(name))(t).Write(data))(t)
	}
	libtest.Must(0, z.Close())(t)
	return b.Bytes()
}

// restate makes the manifest agree with the members.
func (m members) restate(t *testing.T) {
	var manifest pack.Manifest
	libtest.Must(0, json.Unmarshal(m["pack.json"], &manifest))(t)
	for i, f := range manifest.Files {
		manifest.Files[i].Sum = checksum.Of(m[f.Path])
	}
	m["pack.json"] = libtest.Must(json.Marshal(manifest))(t)
}

func ask(t *testing.T, path, tool string, args map[string]any) string {
	s := shelf.New(libtest.Must(pack.Library(t.Context(), path))(t))
	defer s.Close()
	return libtest.Must(libtest.Must(tools.Find(tool))(t).Call(t.Context(), s, args))(t).Text()
}

func verify(t *testing.T, path string) error {
	p, err := pack.Open(path)
	if err != nil {
		return err
	}
	defer p.Close()
	return errors.Join(p.Verify(t.Context())...)
}

func TestBuild(t *testing.T) {
	lib := pulled(t)
	path := build(t, lib, pack.Options{Workers: 4}, "8", "5200")
	m := unzip(t, path)
	if got := slices.Sorted(maps.Keys(m)); !slices.Equal(got, []string{"documents/rfc5200.txt", "pack.json", "search.sqlite"}) {
		t.Errorf("the pack holds %v", got)
	}
	if string(m["documents/rfc5200.txt"]) != libtest.KettleDocs(t)[2].Text {
		t.Error("the text is altered")
	}
	if err := errors.Join(schematest.Validate(t, "pack.json", m["pack.json"]), verify(t, path)); err != nil {
		t.Error(err)
	}
	if libtest.File(t, path) != libtest.File(t, build(t, lib, pack.Options{Workers: 1}, "5200", "8")) {
		t.Error("the same library gave other bytes")
	}
	for _, c := range []struct {
		tool string
		args map[string]any
		want string
	}{
		{"status", nil, "documents: 2, 1 with text"},
		{"search", map[string]any{"query": `"heating element"`, "mode": "exact"}, "1. RFC5200§2.1"},
		{"search", map[string]any{"query": "heater", "mode": "semantic"}, "1. RFC5200§2.1"},
		{"errata", map[string]any{"ref": "5200"}, "stops at 100 degrees"},
		{"info", map[string]any{"ref": "5200"}, "RFC10200"},
		{"browse", map[string]any{"subject": "appliances"}, "RFC5200"},
	} {
		if got := ask(t, path, c.tool, c.args); !strings.Contains(got, c.want) {
			t.Errorf("%s %v lacks %q:\n%s", c.tool, c.args, c.want, got)
		}
	}
}

func TestWholeLibrary(t *testing.T) {
	lib := pulled(t)
	if string(unzip(t, build(t, lib, pack.Options{}, "1-20000"))["search.sqlite"]) != libtest.File(t, lib.Path()) {
		t.Error("a pack of every document does not hold the library as it is")
	}
	if got := ask(t, build(t, lib, pack.Options{KeywordOnly: true}, "1-20000"), "status", nil); !strings.Contains(got, libtest.Kettles(t).Open(t).Status.Digest) {
		t.Errorf("without vectors, the content is not that of a keyword-only build:\n%s", got)
	}
}

func TestUnpacksOnceForEachVersion(t *testing.T) {
	lib := pulled(t)
	path := build(t, lib, pack.Options{Path: filepath.Join(t.TempDir(), "no extension")}, "5200")
	unpacked := func() os.FileInfo { return libtest.Must(os.Stat(libtest.Must(pack.Library(t.Context(), path))(t)))(t) }
	if first := unpacked(); !os.SameFile(first, unpacked()) {
		t.Error("the same pack was unpacked twice")
	}
	build(t, lib, pack.Options{Path: path}, "1200")
	if got := ask(t, path, "status", nil); !strings.Contains(got, "newest RFC: RFC1200") {
		t.Errorf("after the pack was replaced:\n%s", got)
	}
	if got, err := pack.Library(t.Context(), lib.Path()); got != lib.Path() || err != nil {
		t.Errorf("a library's path became %q, %v", got, err)
	}
}

func TestDamage(t *testing.T) {
	const text, db = "documents/rfc5200.txt", "search.sqlite"
	lib := pulled(t)
	good := build(t, lib, pack.Options{}, "5200")
	for _, c := range []struct {
		want   string
		serves bool
		harm   func(members)
	}{
		{"rfc5200.txt: its SHA-256 is", true, func(m members) { m[text][9] ^= 1 }},
		{"its text of RFC5200 is not the one in", true, func(m members) { m[text][9] ^= 1; m.restate(t) }},
		{"search.sqlite: its SHA-256 is", false, func(m members) { m[db][9000] ^= 1 }},
		{"search.sqlite: it runs past its stated size", false, func(m members) { m[db] = append(m[db], make([]byte, 1<<20)...) }},
		{"search.sqlite is not an rfcpipe library", false, func(m members) { m[db] = m[text]; m.restate(t) }},
		{"its digest is", false, func(m members) { m[db] = []byte(libtest.File(t, lib.Path())); m.restate(t) }},
		{`it lacks "documents/rfc5200.txt"`, false, func(m members) { delete(m, text) }},
		{`"extra.txt", which pack.json does not list`, false, func(m members) { m["extra.txt"] = nil }},
		{`"../up.txt" leaves its folder`, false, func(m members) { m["../up.txt"] = nil }},
		{`"/root.txt" leaves its folder`, false, func(m members) { m["/root.txt"] = nil }},
		{"it has no pack.json", false, func(m members) { delete(m, "pack.json") }},
		{"pack.json: line 1 is not JSON", false, func(m members) { m["pack.json"] = []byte("{") }},
		{"it is cut short, or is not a zip file", false, nil},
	} {
		m, path := unzip(t, good), filepath.Join(t.TempDir(), "bad.rfcpack")
		data := []byte(libtest.File(t, good))[:2000]
		if c.harm != nil {
			c.harm(m)
			data = m.zip(t)
		}
		libtest.Must(0, os.WriteFile(path, data, 0o666))(t)
		if err := verify(t, path); !errors.Is(err, library.ErrDamaged) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("verify gives %v; want %q", err, c.want)
		}
		if _, err := pack.Library(t.Context(), path); (err == nil) != c.serves {
			t.Errorf("%s: serving gives %v", c.want, err)
		}
	}
}
