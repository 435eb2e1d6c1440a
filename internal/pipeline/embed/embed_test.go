package embed_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/modeltest"
)

const text = `Example Working Group                                     Example Editor
Request for Comments: 1


                             Pigeon Routing

1.  Introduction

   A router forwards each pigeon to the nearest loft.

2.  Feeding

   A loft MUST offer grain to each pigeon.
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openStore(t *testing.T) *store.Store {
	st := must(store.Open(t.Context(), t.TempDir()))
	t.Cleanup(func() { st.Close() })
	return st
}

func openModel(t *testing.T, groups ...string) *model2vec.Model {
	return must(embed.OpenModel(t.Context(), modeltest.Write(t, groups...)))
}

func segmented(t *testing.T, st *store.Store, text string) []record.Record {
	records := []record.Record{{Doc: "RFC1", Objects: record.Objects{Text: must(st.PutCompressed([]byte(text)))}}, {Doc: "RFC2"}}
	must(segment.Stage(st).Apply(t.Context(), records, stage.Options{}))
	return records
}

func apply(t *testing.T, st *store.Store, model *model2vec.Model, records []record.Record) (done int) {
	return must(embed.Stage(st, model).Apply(t.Context(), records, stage.Options{})).Done
}

func TestOnlyTextAndModelDecideTheWork(t *testing.T) {
	st := openStore(t)
	records := segmented(t, st, text)
	if done := apply(t, st, openModel(t, "pigeon"), records); done != 1 || records[1].Objects != (record.Objects{}) {
		t.Fatalf("%d documents embedded, and the one without text has %v", done, records[1].Objects)
	}
	d, _ := segment.Load(st, &records[0])
	stored := must(model2vec.Decode(must(st.Get(records[0].Objects.Model))))
	if got := must(embed.Load(st, records[0].Objects.Vectors)); len(got) == 0 || !reflect.DeepEqual(got, embed.Chunks(stored, d, nil)) {
		t.Errorf("stored vectors = %v", got)
	}
	records[0].Title = "Another Title"
	if apply(t, st, openModel(t, "pigeon"), records) != 0 {
		t.Error("new metadata, or the same model in another folder, embedded the document again")
	}
	if apply(t, st, openModel(t, "loft"), records) != 1 {
		t.Error("another model did not embed the document again")
	}
	apply(t, st, nil, records)
	if records[0].Objects.Vectors != "" || records[0].Objects.Model != "" {
		t.Errorf("without a model the line has %v", records[0].Objects)
	}
}

func TestUnchangedChunksKeepTheirVectors(t *testing.T) {
	st, model := openStore(t), openModel(t, "pigeon")
	first, second := segmented(t, st, text), segmented(t, st, strings.Replace(text, "grain", "seed", 1))
	apply(t, st, model, first)
	// Marking the earlier vectors shows which are taken over.
	earlier, mark := must(embed.Load(st, first[0].Objects.Vectors)), bytes.Repeat([]byte{7}, modeltest.Dim)
	for i := range earlier {
		earlier[i].Values = mark
	}
	latest := store.NewKey("embed-latest", embed.Version, string(first[0].Objects.Model), "RFC1")
	if err := st.Record(latest, must(st.Put(must(embed.Encode(earlier))))); err != nil {
		t.Fatal(err)
	}
	apply(t, st, model, second)
	got := must(embed.Load(st, second[0].Objects.Vectors))
	if len(got) != 2 || !bytes.Equal(got[0].Values, mark) || bytes.Equal(got[1].Values, mark) {
		t.Errorf("vectors = %v, want only the first reused", got)
	}
}

func TestAnUnsegmentedSetIsRefused(t *testing.T) {
	st := openStore(t)
	records := segmented(t, st, text)
	records[0].Objects.Segments = ""
	if _, err := embed.Stage(st, nil).Apply(t.Context(), records, stage.Options{}); err == nil || !strings.Contains(err.Error(), "no segments") {
		t.Errorf("error = %v", err)
	}
}

func TestModelsComeFromTheHubAndPinnedOnesMustMatch(t *testing.T) {
	dir := modeltest.Write(t)
	var asked []string
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.Path)
		_, _ = w.Write(must(os.ReadFile(filepath.Join(dir, path.Base(r.URL.Path)))))
	}))
	defer hub.Close()
	for name, value := range map[string]string{"HF_ENDPOINT": hub.URL, "HF_HUB_CACHE": t.TempDir(), "HF_TOKEN": "", "HF_HUB_OFFLINE": "", "RFCPIPE_NETWORK": ""} {
		t.Setenv(name, value)
	}
	if _, err := embed.OpenModel(t.Context(), embed.DefaultModel); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("other files under the default's name: error = %v", err)
	}
	if want := "/minishlab/potion-base-8M/resolve/bf8b056651a2c21b8d2565580b8569da283cab23/model.safetensors"; !slices.Equal(asked, []string{want}) {
		t.Errorf("asked for %v, want %s", asked, want)
	}
	if model, err := embed.OpenModel(t.Context(), "example/tiny"); err != nil || model.Name != "example/tiny" {
		t.Errorf("a model on the hub: error = %v", err)
	}
	if _, err := embed.OpenModel(t.Context(), filepath.Join(dir, "absent")); err == nil || !strings.Contains(err.Error(), "neither a folder") {
		t.Errorf("a missing folder: error = %v", err)
	}
}

func TestRowsKeepTheirFieldsAndOrder(t *testing.T) {
	model := openModel(t, "pigeon")
	input := "\ufeff{\"z\": 12345678901234567890,\r\n \"text\": \"pigeon <1>\"}\n\n" + `{"vector": [1], "text": ""}`
	for i := range 600 {
		input += fmt.Sprintf("\n{\"text\":\"%d\"}", i)
	}
	var out strings.Builder
	if err := embed.WriteRows(t.Context(), &out, "in", strings.NewReader(input), model, 4); err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	for i, want := range map[int]string{0: `{"z":12345678901234567890,"text":"pigeon <1>","vector":[`, 1: `{"text":"","vector":[0,0,`, 601: `{"text":"599",`} {
		if !strings.HasPrefix(rows[i], want) {
			t.Errorf("row %d = %.70s, want %s", i, rows[i], want)
		}
	}
	var first struct{ Vector []float32 }
	if err := json.Unmarshal([]byte(rows[0]), &first); err != nil || !slices.Equal(first.Vector, model.Embed("pigeon <1>")) {
		t.Errorf("vector = %v, %v", first.Vector, err)
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	for input, want := range map[string]string{
		"":                           "in holds no rows",
		`{"text":"a"} {"text":null}`: `in, row 2: it has no string "text"`,
		`["text"]`:                   `in, row 1: it has no string "text"`,
		`{"text":"a"} {"text":`:      "in, row 2: unexpected EOF",
	} {
		if err := embed.WriteRows(t.Context(), new(bytes.Buffer), "in", strings.NewReader(input), openModel(t), 1); err == nil || err.Error() != want {
			t.Errorf("%s: error = %v, want %s", input, err, want)
		}
	}
}
