// Package modeltest writes tiny models for tests.
package modeltest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Dim is the length of the models' vectors.
const Dim = 64

// Write returns a folder with a model that spells any word of ASCII letters and
// digits, and knows the given words well. Those in one group, separated by
// spaces, mean the same; different groups are unrelated.
func Write(t testing.TB, groups ...string) string {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	ids := map[string]int{}
	var rows []byte
	add := func(weight int, tokens ...string) {
		var row []byte
		for range Dim {
			row = binary.LittleEndian.AppendUint32(row, math.Float32bits(float32(weight*(random.IntN(201)-100))))
		}
		for _, token := range tokens {
			if _, ok := ids[token]; !ok {
				ids[token] = len(ids)
				rows = append(rows, row...)
			}
		}
	}
	add(1, "[UNK]")
	for _, group := range groups {
		add(1000, strings.Fields(group)...)
	}
	for _, letter := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		add(1, string(letter))
		add(1, "##"+string(letter))
	}
	vocabulary, _ := json.Marshal(ids)
	header := fmt.Sprintf(`{"embeddings":{"dtype":"F32","shape":[%d,%d],"data_offsets":[0,%d]}}`, len(ids), Dim, len(rows))
	dir := t.TempDir()
	for name, content := range map[string]string{
		"model.safetensors": string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + string(rows),
		"config.json":       `{"normalize": true}`,
		"tokenizer.json": `{"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
			"pre_tokenizer": {"type": "BertPreTokenizer"}, "added_tokens": [{"id": 0, "content": "[UNK]"}],
			"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
			"vocab": ` + string(vocabulary) + `}}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
