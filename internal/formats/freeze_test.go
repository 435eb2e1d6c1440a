package formats

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

var freeze = flag.Bool("freeze", false, "write the sample of today's format versions, unless there is one")

const frozen = "../../testdata/formats"

// versions is the content of a sample's versions.json.
var versions = versioned.Encode(map[string]int{
	"set": record.Format, "segments": segment.Format, "vectors": embed.Format, "model": model2vec.Format,
	"library": library.Format, "collection": collection.Format, "pack": pack.Format, "catalog": release.Format,
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func samples(t *testing.T) []string {
	return libtest.Must(filepath.Glob(filepath.Join(frozen, "v*")))(t)
}

// TestTodaysFormatsAreFrozen runs first, so that the others try what it writes.
func TestTodaysFormatsAreFrozen(t *testing.T) {
	all := samples(t)
	i := slices.IndexFunc(all, func(dir string) bool { return libtest.File(t, filepath.Join(dir, "versions.json")) == string(versions) })
	switch {
	case i >= 0 && *freeze:
		t.Fatalf("%s has these versions already, and is never written again; raise the Format of what changed", all[i])
	case i < 0 && *freeze:
		must(t, os.CopyFS(filepath.Join(frozen, fmt.Sprintf("v%d", len(all)+1)), os.DirFS(newSample(t)))) // overwrites nothing
	case i < 0:
		t.Fatalf("no sample has the versions %srun: go test ./internal/formats -freeze", versions)
	}
}

// newSample returns a folder with a file or more of each format, as this release writes them.
func newSample(t *testing.T) string {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	h := libtest.Kettles(t).Embed(t, "element heater")
	lib := h.Open(t)
	const chosen = `{"format": 1, "title": "Kettles", "ids": ["STD99"], "selectors": [{"years": "-1970"}], "history": true}` + "\n"
	dir := mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"versions.json": versions,
		"set.jsonl":     set.Encode(libtest.Must(lib.Records(t.Context()))(t)),
		"library.db":    []byte(libtest.File(t, lib.Path())),
		"kettles.json":  []byte(chosen),
	})
	must(t, os.CopyFS(filepath.Join(dir, "store", "objects"), os.DirFS(filepath.Join(h.Store.Dir(), "objects"))))

	site, c := filepath.Join(dir, "site"), libtest.Must(collection.Find(filepath.Join(dir, "kettles.json")))(t)
	libtest.Must(pack.Build(t.Context(), lib, c, libtest.Must(c.Resolve(t.Context(), lib))(t), pack.Options{Path: filepath.Join(site, "kettles.rfcpack")}))(t)
	must(t, release.ListPacks(t.Context(), site))
	_, _, err := release.Publish(t.Context(), lib, release.PublishOptions{Dir: site, Store: h.Store})
	must(t, err)
	return dir
}
