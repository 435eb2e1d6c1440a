package index_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

func run(t *testing.T, h *libtest.Home, records []record.Record, opt index.Options) (library.Status, bool, error) {
	return index.Run(t.Context(), h.Store, []set.File{{Name: "set", Data: set.Encode(records)}}, opt)
}

func TestTheFileDoesNotDependOnTheWorkers(t *testing.T) {
	h := libtest.NewHome(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	var files [][]byte
	for _, workers := range []int{1, 8} {
		path := filepath.Join(t.TempDir(), "a b?é#%.db")
		if _, _, err := run(t, h, records, index.Options{Path: path, Workers: workers}); err != nil {
			t.Fatal(err)
		}
		files = append(files, libtest.Must(os.ReadFile(path))(t))
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("1 and 8 workers wrote different files")
	}
}

func TestTheDigestCoversContentAndNotItsOrigin(t *testing.T) {
	h := libtest.NewHome(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	first := h.Index(t, records).Digest
	if _, built, err := run(t, h, records, index.Options{Path: h.Library()}); built || err != nil {
		t.Errorf("the same set was built again: %v, %v", built, err)
	}
	records[1].Provenance.Text.URL = "file:///elsewhere"
	if moved := h.Index(t, records).Digest; moved != first {
		t.Error("a source URL changed the digest")
	}
	records[1].Status = "EXPERIMENTAL"
	if changed := h.Index(t, records).Digest; changed == first {
		t.Error("a new status left the digest as it was")
	}
}

func TestARefusedBuildLeavesTheOldFile(t *testing.T) {
	h := libtest.Kettles(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	unsegmented, lost := append([]record.Record{}, records...), append([]record.Record{}, records...)
	unsegmented[1].Objects.Segments = ""
	lost[1].Objects.Text = "0" + lost[1].Objects.Text[1:63] + "0"
	foreign := filepath.Join(h.Dir, "notes.db")
	if err := os.WriteFile(foreign, []byte("someone's notes"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path    string
		records []record.Record
		says    string
	}{
		{h.Library(), records[:2], "2 documents in place of 4, 1 text in place of 3\nhint: write this set to another file with --db"},
		{h.Library(), unsegmented, "run rfc-segment"},
		{h.Library(), lost, "RFC1200: object"},
		{foreign, records, "not an rfcpipe library"},
	} {
		before := libtest.File(t, c.path)
		if _, _, err := run(t, h, c.records, index.Options{Path: c.path}); err == nil || !strings.Contains(fault.Message(err), c.says) {
			t.Errorf("error = %v, want %q", err, c.says)
		}
		if left := libtest.Must(filepath.Glob(filepath.Join(h.Dir, "*.tmp-*")))(t); libtest.File(t, c.path) != before || len(left) > 0 {
			t.Errorf("after %q the file changed, or these were left: %v", c.says, left)
		}
	}
	if status, _, err := run(t, h, records[:2], index.Options{Path: h.Library(), AllowShrink: true}); err != nil || status.Documents != 2 {
		t.Errorf("with AllowShrink: %d documents, %v", status.Documents, err)
	}
}

func TestADamagedLibraryIsRefusedAndThenRebuilt(t *testing.T) {
	h := libtest.NewHome(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	want := h.Index(t, records).Digest
	if err := os.Truncate(h.Library(), 20_000); err != nil {
		t.Fatal(err)
	}
	if _, err := library.Open(t.Context(), h.Library()); !errors.Is(err, library.ErrDamaged) || !strings.Contains(fault.HintOf(err), "make") {
		t.Errorf("opening a cut file gave %v", err)
	}
	if status, built, err := run(t, h, records, index.Options{Path: h.Library()}); !built || status.Digest != want {
		t.Errorf("built %v, digest %s, error %v", built, status.Digest, err)
	}
}

func TestAFlippedBitIsNotUpToDate(t *testing.T) {
	h := libtest.NewHome(t)
	records := h.Records(t, libtest.KettleDocs(t)...)
	h.Index(t, records)
	whole := libtest.File(t, h.Library())
	flipped := []byte(whole)
	flipped[len(flipped)-1] ^= 1
	if err := os.WriteFile(h.Library(), flipped, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, built, err := run(t, h, records[:2], index.Options{Path: h.Library()}); built || !strings.Contains(fault.HintOf(err), "--allow-shrink") {
		t.Errorf("a smaller set: built %v, error %v", built, err)
	}
	if _, built, err := run(t, h, records, index.Options{Path: h.Library()}); !built || libtest.File(t, h.Library()) != whole {
		t.Errorf("the library was not made whole: built %v, error %v", built, err)
	}
}

func TestTheCallersErrorIsNotTakenForOneOfWriting(t *testing.T) {
	h := libtest.NewHome(t)
	own := &os.PathError{Op: "open", Path: "report.json", Err: os.ErrPermission}
	opt := index.Options{Path: h.Library(), Built: func(string) error { return own }}
	_, built, err := run(t, h, h.Records(t, libtest.KettleDocs(t)...), opt)
	if built || err == nil || fault.Message(err) != own.Error() {
		t.Errorf("built: %t; error %v, want %v", built, err, own)
	}
}
