package postings_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

const documents, sections = 40, 30

// series returns documents with enough text that the list of "pigeon" has a row of its own, and the terms in many rows.
func series() (docs []libtest.Doc) {
	for n := 1; n <= documents; n++ {
		text := fmt.Sprintf("Example Working Group\nRequest for Comments: %d\n\n                    Loft %d\n", n, n)
		for s := 1; s <= sections; s++ {
			text += fmt.Sprintf("\n%d.  Perch\n\n   The ring%dx%d is on a\n%s   as wing beats in Section 2 of RFC 1.\n", s, n, s, strings.Repeat("   pigeon pigeon pigeon pigeon pigeon pigeon pigeon pigeon pigeon,\n", 7))
		}
		docs = append(docs, libtest.Doc{ID: fmt.Sprint("RFC", n), Metadata: record.Metadata{Title: "Loft Design"}, Text: text})
	}
	return docs
}

func read(t *testing.T, path, term string) (*postings.Index, *postings.Lists, error) {
	lib := libtest.Must(library.Open(t.Context(), path))(t)
	t.Cleanup(func() { lib.Close() })
	x, err := postings.Open(t.Context(), lib)
	if err != nil {
		return nil, nil, err
	}
	record, err := x.Find(t.Context(), term)
	if err != nil {
		return nil, nil, err
	}
	lists := new(postings.Lists)
	return x, lists, x.Read(t.Context(), record, lists)
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	path := libtest.Build(t, series()...).Library()
	_, lists, err := read(t, path, "pigeon")
	if last := documents*sections - 1; err != nil || len(lists.Chunks) != last+1 || lists.Chunks[last] != int32(last) || lists.Counts[last] != 63 || lists.Positions(last)[0] != 2 {
		t.Fatalf("pigeon is in %d chunks: %v", len(lists.Chunks), err)
	}
	for term, want := range map[string][]int32{"ring1x1": {0}, "ring7x3": {6*sections + 2}, "ring9x9": {8*sections + 8}, "ring7x": nil, "the": nil, "0": nil, "zzz": nil} {
		if _, lists, err := read(t, path, term); err != nil || !slices.Equal(lists.Chunks, want) {
			t.Errorf("%s is in chunks %v, want %v: %v", term, lists.Chunks, want, err)
		}
	}
	x, lists, _ := read(t, path, postings.Pair("wing", "beat"))
	if len(lists.Documents) != 1 || lists.Documents[0].Place() != 0 || lists.Documents[0].Field() != postings.Name || lists.Documents[0].Count != documents-1 {
		t.Errorf("the words before the citations of RFC 1 are marked %v, want once for each other document", lists.Documents)
	}
	if x.Documents[0].Citers != documents-1 || slices.Max(x.Citers) != documents-1 {
		t.Errorf("RFC 1 has %d citers, and its section %d", x.Documents[0].Citers, slices.Max(x.Citers))
	}
}

func TestTheFileDependsOnNeitherTheWorkersNorTheMemory(t *testing.T) {
	h := libtest.NewHome(t)
	sets := []set.File{{Data: set.Encode(h.Records(t, series()...))}}
	var files [][]byte
	for _, workers := range []int{1, 8} {
		path := filepath.Join(t.TempDir(), "library.db")
		if _, _, err := index.Run(t.Context(), h.Store, sets, index.Options{Path: path, Workers: workers}); err != nil {
			t.Fatal(err)
		}
		files = append(files, libtest.Must(os.ReadFile(path))(t))
		postings.SpillOften(t)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the library of 1 worker is not that of 8, which spilled their lists")
	}
}

func TestDamageIsReported(t *testing.T) {
	whole := libtest.Must(os.ReadFile(libtest.Build(t, series()[:4]...).Library()))(t)
	for _, damage := range []string{
		`UPDATE search_lists SET data = substr(data, 1, length(data) - 1)`,
		`UPDATE search_terms SET data = x'00ffffffffffff'`,
		`UPDATE search_arrays SET data = substr(data, 2) WHERE name = 'chunk_words'`,
		`UPDATE search_arrays SET data = x'ff' WHERE name = 'documents'`,
	} {
		path := filepath.Join(t.TempDir(), "library.db")
		db := libtest.Must(sql.Open("sqlite", library.DSN(path, "")))(t)
		err := os.WriteFile(path, whole, 0o666)
		if err == nil {
			_, err = db.Exec(damage)
		}
		if err := errors.Join(err, db.Close()); err != nil {
			t.Fatal(err)
		}
		if _, _, err := read(t, path, "pigeon"); !errors.Is(err, library.ErrDamaged) {
			t.Errorf("%s: error = %v", damage, err)
		}
	}
}
