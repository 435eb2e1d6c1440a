package formats

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/publish/integrity"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

// homeOf returns a home that is a copy of a sample, since reading a store can change it.
func homeOf(t *testing.T, sample string) *libtest.Home {
	h := libtest.NewHome(t)
	t.Setenv("RFCPIPE_HOME", h.Dir)
	must(t, os.CopyFS(h.Dir, os.DirFS(sample)))
	return h
}

type args = map[string]any

// wantAnswers reads each group of tables of a library or pack.
func wantAnswers(t *testing.T, path string) {
	t.Helper()
	s := shelf.New(libtest.Must(pack.Library(t.Context(), path))(t))
	defer s.Close()
	for _, c := range []struct {
		tool string
		args args
		want string
	}{
		{"read", args{"ref": "RFC5200§2.1¶2"}, "The element stops at 110 degrees."},
		{"outline", args{"ref": "RFC5200"}, "The WARM Command"},
		{"info", args{"ref": "STD99"}, "RFC5200"},
		{"errata", args{"ref": "RFC5200"}, "stops at 100 degrees"},
		{"links", args{"ref": "RFC1200", "direction": "in"}, "RFC5200§1"},
		{"browse", args{"subject": "kettles"}, "RFC5200"},
		{"current", args{"ref": "RFC1200§2.1"}, "RFC5200§2.1"},
		{"search", args{"query": "heating element", "mode": "keyword"}, "RFC5200§2.1"},
		{"search", args{"query": `"at one temperature"`, "mode": "exact"}, "RFC5200§2.2"},
		{"search", args{"query": "heater", "mode": "semantic", "limit": 1}, "RFC5200§2.1"},
	} {
		result, err := libtest.Must(tools.Find(c.tool))(t).Call(t.Context(), s, c.args)
		if err != nil {
			t.Errorf("%s: %s %v: %v", filepath.Base(path), c.tool, c.args, err)
		} else if !strings.Contains(result.Text(), c.want) {
			t.Errorf("%s: %s %v lacks %q:\n%s", filepath.Base(path), c.tool, c.args, c.want, result.Text())
		}
	}
}

func TestEverySampleOpensAndAnswers(t *testing.T) {
	all := samples(t)
	if len(all) == 0 {
		t.Fatalf("%s holds no sample", frozen)
	}
	for _, sample := range all {
		t.Run(filepath.Base(sample), func(t *testing.T) {
			h := homeOf(t, sample)
			site := filepath.Join(h.Dir, "site")
			wantAnswers(t, h.Library())
			wantAnswers(t, filepath.Join(site, "kettles.rfcpack"))
			for _, dir := range []string{h.Dir, site} {
				if r := libtest.Must(integrity.Path(t.Context(), dir))(t); len(r) != 2 || len(r[0].Findings)+len(r[1].Findings) > 0 {
					t.Errorf("verify gives %+v", r)
				}
			}
			c := libtest.Must(collection.Find(filepath.Join(h.Dir, "kettles.json")))(t)
			if records := libtest.Must(c.Resolve(t.Context(), h.Open(t)))(t); len(records) != 3 {
				t.Errorf("the collection has %d documents, want 3", len(records))
			}

			rebuilt := &libtest.Home{Dir: t.TempDir(), Store: h.Store}
			rebuilt.Index(t, libtest.Must(set.Read(filepath.Join(h.Dir, "set.jsonl")))(t))
			wantAnswers(t, rebuilt.Library())

			pulled := libtest.NewHome(t)
			_, _, err := release.Pull(t.Context(), release.Source{Location: site}, pulled.Library(), &release.Seed{Store: pulled.Store, Sets: pulled.Dir})
			must(t, err)
			wantAnswers(t, pulled.Library())
		})
	}
}

var statedFormat = regexp.MustCompile(`("(?:format|model2vec)": ?)\d+`)

func jsonAt99(data []byte) []byte { return statedFormat.ReplaceAll(data, []byte("${1}99")) }

// parquetAt99 edits the footer, where a value follows its key as a tag, a length and the digits.
func parquetAt99(data []byte) []byte {
	edited := regexp.MustCompile(`(\.format\x18)\x01\d`).ReplaceAll(data, []byte("${1}\x0299"))
	size := edited[len(edited)-8:]
	binary.LittleEndian.PutUint32(size, binary.LittleEndian.Uint32(size)+1)
	return edited
}

func TestFormat99IsRefusedByName(t *testing.T) {
	h := homeOf(t, newSample(t))
	rec := libtest.Must(set.Read(filepath.Join(h.Dir, "set.jsonl")))(t)[1]
	file := func(name string) []byte { return []byte(libtest.File(t, filepath.Join(h.Dir, name))) }
	object := func(name objectname.Name) []byte { return libtest.Must(h.Store.Get(name))(t) }
	db := file("library.db")
	db[63] = 99 // PRAGMA user_version
	var zipped bytes.Buffer
	z := zip.NewWriter(&zipped)
	libtest.Must(libtest.Must(z.Create("pack.json"))(t).Write([]byte(`{"format": 99}`)))(t)
	must(t, z.Close())
	dir := mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"set.jsonl": jsonAt99(file("set.jsonl")), "kettles.json": jsonAt99(file("kettles.json")), "catalog.json": jsonAt99(file("site/catalog.json")),
		"library.db": db, "kettles.rfcpack": zipped.Bytes(),
	})
	_, _, pullErr := release.Pull(t.Context(), release.Source{Location: dir}, h.Library(), nil)
	for name, c := range map[string]struct {
		newest int
		err    error
	}{
		"set":        {record.Format, errOf(set.Read(filepath.Join(dir, "set.jsonl")))},
		"segments":   {segment.Format, errOf(segment.Decode(parquetAt99(object(rec.Objects.Segments))))},
		"vectors":    {embed.Format, errOf(embed.Load(h.Store, libtest.Must(h.Store.Put(parquetAt99(object(rec.Objects.Vectors))))(t)))},
		"model":      {model2vec.Format, errOf(model2vec.Decode(jsonAt99(object(rec.Objects.Model))))},
		"library":    {library.Format, errOf(library.Open(t.Context(), filepath.Join(dir, "library.db")))},
		"collection": {collection.Format, errOf(collection.Find(filepath.Join(dir, "kettles.json")))},
		"pack":       {pack.Format, errOf(pack.Library(t.Context(), filepath.Join(dir, "kettles.rfcpack")))},
		"catalog":    {release.Format, pullErr},
	} {
		bothVersions := regexp.MustCompile(fmt.Sprintf(`format "?99\b.*format %d\b`, c.newest))
		if !bothVersions.MatchString(fmt.Sprint(c.err)) || !strings.Contains(fault.HintOf(c.err), "upgrade") {
			t.Errorf("%s: %v, with the hint %q", name, c.err, fault.HintOf(c.err))
		}
	}
}

func errOf[T any](_ T, err error) error { return err }
