package dataset

import (
	"bytes"
	"io"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/schematest"
)

func write(t *testing.T, lib *library.Library, workers int) map[string]*bytes.Buffer {
	files, outputs := map[string]*bytes.Buffer{}, map[string]io.Writer{}
	for _, table := range Tables() {
		files[table] = new(bytes.Buffer)
		outputs[table] = files[table]
	}
	libtest.Must(0, Write(t.Context(), lib, libtest.Must(lib.Records(t.Context()))(t), outputs, workers))(t)
	return files
}

func read[Row any](t *testing.T, file *bytes.Buffer) []Row {
	return libtest.Must(parquet.Read[Row](bytes.NewReader(file.Bytes()), int64(file.Len())))(t)
}

func TestSchemasAndBytes(t *testing.T) {
	lib := libtest.Kettles(t).Embed(t).Open(t)
	again, comment := write(t, lib, 1), regexp.MustCompile(`//.*`)
	for table, data := range write(t, lib, 4) {
		file := libtest.Must(parquet.OpenFile(bytes.NewReader(data.Bytes()), int64(data.Len())))(t)
		stated := comment.ReplaceAllString(string(schematest.Read(t, "dataset/"+table+".parquet.txt")), "")
		if got := file.Schema().String(); !slices.Equal(strings.Fields(got), strings.Fields(stated)) {
			t.Errorf("schemas/dataset does not have the schema of %s:\n%s", table, got)
		}
		if digest, _ := file.Lookup(DigestKey); digest != lib.Status.Digest || file.NumRows() == 0 {
			t.Errorf("%s has the digest %q and %d rows", table, digest, file.NumRows())
		}
		if !bytes.Equal(data.Bytes(), again[table].Bytes()) {
			t.Errorf("%s depends on the number of workers", table)
		}
	}
}

func wantRow[Row any](t *testing.T, rows []Row, count int, want Row) {
	t.Helper()
	if len(rows) != count || !slices.ContainsFunc(rows, func(row Row) bool { return reflect.DeepEqual(row, want) }) {
		t.Errorf("want %d rows with %#v, got %d:\n%+v", count, want, len(rows), rows)
	}
}

func TestRows(t *testing.T) {
	lib := libtest.Kettles(t).Open(t)
	files := write(t, lib, 0)
	documents := read[documentRow](t, files["documents"])
	if d := documents[1]; len(documents) != 4 || d.Doc != "RFC1200" || d.Year != 1991 || !d.Obsolete || d.ObsoletedBy[0] != "RFC5200" || documents[0].Lines != 0 {
		t.Errorf("the documents are %+v", documents)
	}
	wantRow(t, read[sectionRow](t, files["sections"]), lib.Status.Sections, sectionRow{"RFC5200", "2.1", "RFC5200§2.1", "2.1", "The BOIL Command", "2", 2, "body", 31, 45})
	wantRow(t, read[citationRow](t, files["citations"]), lib.Status.Citations, citationRow{"RFC5200", "2.1", "RFC5200§2.1¶2", "body", 44, "RFC5200", "2.2", "mention"})
	wantRow(t, read[erratumRow](t, files["errata"]), 3, erratumRow{ID: 71, Doc: "RFC5200", Section: "2.1", Ref: "RFC5200§2.1¶2", Status: "Verified", Type: "Technical",
		Reported: "2.1", Original: "The element stops at 110 degrees.", Corrected: "The element stops at 100 degrees."})
	wantRow(t, read[requirementRow](t, files["requirements"]), 4,
		requirementRow{"RFC5200", "2.1", "RFC5200§2.1¶2", []string{"MAY"}, 43, 44, "A client MAY ask for less, as Section 2.2 explains."})
	if chunks := read[chunkRow](t, files["chunks"]); len(chunks) != lib.Status.Chunks || len(chunks[0].Vector) != 0 {
		t.Errorf("a keyword-only library of %d chunks gives %+v", lib.Status.Chunks, chunks)
	}
}

func TestVectorsAreThoseOfTheModel(t *testing.T) {
	h := libtest.Kettles(t).Embed(t, "kettle pot", "element heater")
	lib := h.Open(t)
	var want []embed.Vector
	for _, rec := range libtest.Must(lib.Records(t.Context()))(t)[1:] {
		want = append(want, libtest.Must(embed.Load(h.Store, rec.Objects.Vectors))(t)...)
	}
	chunks := read[chunkRow](t, write(t, lib, 0)["chunks"])
	if len(chunks) != len(want) || len(want) == 0 {
		t.Fatalf("%d chunks, want %d", len(chunks), len(want))
	}
	for i, chunk := range chunks {
		var dot, squares float64
		for j, x := range chunk.Vector {
			y := float64(int8(want[i].Values[j]))
			dot, squares = dot+float64(x)*y, squares+y*y
		}
		if cosine := dot / math.Sqrt(squares); chunk.ID != want[i].ID || !(math.Abs(cosine-1) < 0.01) {
			t.Errorf("chunk %s of %s has the cosine %f with %s", chunk.ID, chunk.Ref, cosine, want[i].ID)
		}
	}
}
