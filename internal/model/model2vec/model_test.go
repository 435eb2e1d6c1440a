package model2vec

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/modeltest"
)

func load(t testing.TB, groups ...string) *Model {
	t.Helper()
	m, err := Load(modeltest.Write(t, groups...))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTokens(t *testing.T) {
	m := load(t, "route ##r ##ing cafe 网 _ ,")
	for text, want := range map[string]string{
		"Route, ROUTER":             "route , route ##r",
		"routes_a":                  "route ##s _ a",
		"CAFÉ cafe\u0301":           "cafe cafe",
		"ro\u200bu\x00te\u00a0a\tb": "route a b",
		"a网b":                       "a 网 b",
		"a routeж b":                "a b",
		"a[UNK]b":                   "a b",
		"\xffa":                     "a",
		strings.Repeat("a", 101):    "",
	} {
		var got []string
		for _, id := range m.AppendTokens(nil, text) {
			got = append(got, m.Vocabulary[id])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("tokens of %q = %q, want %q", text, got, want)
		}
	}
	if n := len(m.AppendTokens(nil, "!!"+strings.Repeat(",", 600))); n != 510 {
		t.Errorf("%d tokens, want the known among the first 512", n)
	}
}

func TestTheLongestPieceWinsAtEveryLength(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	for length := 1; length <= len(letters); length++ {
		vocabulary := []string{"[UNK]", "0", letters[:length], "##" + letters[:length], "##0", letters[:length/2], "##" + letters[:length/2]}
		tokenizer := NewTokenizer(Rules{Prefix: "##", MaxWord: 100, MaxText: 100, MaxTokens: 100}, vocabulary)
		text := letters[:length] + letters[:length] + "0"
		if got, want := tokenizer.AppendTokens(nil, text), []int32{2, 3, 4}; !slices.Equal(got, want) {
			t.Errorf("%q has the tokens %v, want %v", text, got, want)
		}
	}
}

func TestRememberedTokensAreTheSame(t *testing.T) {
	vocabulary := make([]string, math.MaxUint16+2)
	for id := range vocabulary {
		vocabulary[id] = fmt.Sprint("w", id)
	}
	vocabulary[1] = ","
	tokenizer := NewTokenizer(Rules{MaxWord: 100, MaxText: 1000, MaxTokens: 1000}, vocabulary)
	const text = "w2, w65536 w65535\n  ,,,,,,, ,,,,,,,, w3\tw4 w5,w6,w7,w8,w9,w10 none w2,"
	want := tokenizer.AppendTokens(nil, text)
	cache := new(wordCache)
	for range 2 {
		if got := tokenizer.appendTokens(nil, text, cache); !slices.Equal(got, want) || !slices.Contains(got, 65536) {
			t.Errorf("tokens %v, want %v", got, want)
		}
	}
}

func TestEmbedIsTheNormalizedMean(t *testing.T) {
	m := load(t, "router gateway", "mail")
	if !slices.Equal(m.Embed("router"), m.Embed("Gateway gateway")) || slices.Equal(m.Embed("router"), m.Embed("mail")) {
		t.Error("only words with one row should have one vector")
	}
	if l := length(m.Embed("router mail")); math.Abs(l-1) > 1e-6 {
		t.Errorf("length = %v", l)
	}
	if l := length(m.Embed("!?")); l != 0 {
		t.Errorf("length without a known word = %v", l)
	}
	m.Normalize = false
	if got, want := m.Embed("router mail")[0], (m.Row(1)[0]+m.Row(3)[0])/2; got != want {
		t.Errorf("mean = %v, want %v", got, want)
	}
}

func TestVectorInstructionsGiveThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, dim := range []int{7, 64, 256} {
		rows, ids := make([]float32, 50*dim), make([]int32, 300)
		for i := range rows {
			rows[i] = float32(random.NormFloat64())
		}
		for i := range ids {
			ids[i] = random.Int32N(50)
		}
		got, want := make([]float32, dim), make([]float32, dim)
		addRows(got, rows, ids)
		addRowsPortable(want, rows, ids)
		if !slices.Equal(got, want) {
			t.Errorf("%d dimensions: the sums differ", dim)
		}
	}
}

func TestQuantize(t *testing.T) {
	if steps, step := Quantize([]float32{-254, 127, 1, 3, 0}); !bytes.Equal(steps, []byte{0x81, 64, 0, 2, 0}) || step != 2 {
		t.Errorf("Quantize = %v, %v", steps, step)
	}
}

func TestWeightsMappingAndNarrowTypes(t *testing.T) {
	header := `{"__metadata__":{"a":"b"},"embeddings":{"dtype":"F16","shape":[2,1],"data_offsets":[0,4]},
		"mapping":{"dtype":"I32","shape":[3],"data_offsets":[4,16]},"weights":{"dtype":"I8","shape":[3],"data_offsets":[16,19]}}`
	file := append(little.AppendUint64(nil, uint64(len(header))), header+"\x00\x3e\x00\xc0"+"\x01\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00"+"\x01\x02\xfd"...)
	tensors, err := readTensors(file)
	m := &Model{Tokenizer: NewTokenizer(Rules{}, []string{"a", "b", "c"})}
	if err != nil || m.takeRows(tensors) != nil || !slices.Equal(m.rows, []float32{-2, 3, 6}) {
		t.Errorf("rows = %v, %v", m.rows, err)
	}
}

func TestAStoredModelIsTheSameModel(t *testing.T) {
	m := load(t, "router")
	data := m.Encode()
	if again, err := Decode(data); err != nil || !slices.Equal(again.Embed("a Router"), m.Embed("a Router")) || !bytes.Equal(again.Encode(), data) {
		t.Errorf("the decoded model differs: %v", err)
	}
	if _, err := Decode(data[:len(data)-1]); err == nil {
		t.Error("a cut model was decoded")
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"model.safetensors", "embeddings", "attention0", "not a static model"},
		{"model.safetensors", "F32", "F99", "unknown type"},
		{"model.safetensors", fmt.Sprintf(",%d]", modeltest.Dim), ",99]", "do not fit"},
		{"model.safetensors", "\x00\x00\x00{", "\x00\x00\x7f{", "not a safetensors file"},
		{"tokenizer.json", "WordPiece", "Unigram", `not "Unigram"`},
		{"tokenizer.json", `"[UNK]":0`, `"[UNK]":0,"more":73`, "a row for each"},
		{"tokenizer.json", `"[UNK]":0`, `"[UNK]":0,"more":900`, "gaps"},
		{"config.json", "{", "", "configuration"},
	} {
		path := filepath.Join(modeltest.Write(t), c.file)
		data, _ := os.ReadFile(path)
		if err := os.WriteFile(path, bytes.Replace(data, []byte(c.old), []byte(c.new), 1), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: error = %v, want %q", c.file, c.new, err, c.want)
		}
	}
	if _, err := Load(t.TempDir()); err == nil || !strings.Contains(err.Error(), "model.safetensors") {
		t.Errorf("empty folder: error = %v", err)
	}
}
