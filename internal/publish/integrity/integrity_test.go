package integrity_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/publish/integrity"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

func TestHome(t *testing.T) {
	h := libtest.Kettles(t)
	records := libtest.Must(h.Open(t).Records(t.Context()))(t)
	mirrortest.Write(t, h.Dir, map[string][]byte{"sets/vectors.jsonl": set.Encode(records)})
	verdicts := func() (all []string) {
		for _, r := range libtest.Must(integrity.Path(t.Context(), h.Dir))(t) {
			all = append(append(all, r.Kind+", "+r.Checked), r.Findings...)
		}
		return all
	}
	if got := strings.Join(verdicts(), "; "); got != "library, 4 documents; store, 9 objects" {
		t.Errorf("a whole home: %s", got)
	}
	name := string(records[1].Objects.Segments)
	libtest.Must(0, os.Truncate(filepath.Join(h.Store.Dir(), "objects", name[:2], name), 7))(t)
	for _, want := range []string{"was damaged, and is now removed", "is missing"} {
		if got := verdicts(); len(got) != 3 || got[2] != "object "+name+" of RFC1200 "+want {
			t.Errorf("got %q, want an object that %s", got, want)
		}
	}
}

func TestFindingsAndErrors(t *testing.T) {
	dir := mirrortest.Write(t, t.TempDir(), map[string][]byte{
		"empty.db": nil, "empty.rfcpack": nil, "cut/catalog.json": []byte(`{"format": 1, "dig`), "newer/catalog.json": []byte(`{"format": 99}`), "other/notes.txt": nil,
	})
	for name, kind := range map[string]string{"empty.db": "library", "empty.rfcpack": "pack", "cut": "site", "cut/catalog.json": "site"} {
		if r, err := integrity.Path(t.Context(), filepath.Join(dir, name)); err != nil || r[0].Kind != kind || len(r[0].Findings) != 1 || r[0].Hint == "" {
			t.Errorf("%s gives %+v, %v; want one finding in a %s", name, r, err, kind)
		}
	}
	for _, name := range []string{"newer", "other", "nothing"} {
		if r, err := integrity.Path(t.Context(), filepath.Join(dir, name)); err == nil || errors.Is(err, versioned.ErrNewer) != (name == "newer") {
			t.Errorf("%s gives %+v, %v; want no verdict", name, r, err)
		}
	}
}
