package model2vec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
)

// Layouts are the ways in which a folder holds a model: its tensors, tokenizer and configuration.
var Layouts = [][]string{
	{"model.safetensors", "tokenizer.json", "config.json"},
	{"model.safetensors", "tokenizer.json", "config_sentence_transformers.json"},
	{"0_StaticEmbedding/model.safetensors", "0_StaticEmbedding/tokenizer.json", "config_sentence_transformers.json"},
}

// Load reads the model in a folder, as the Python package saves it. It is named
// by its content, so that moving the folder changes nothing downstream.
func Load(dir string) (*Model, error) {
	files, err := readLayout(dir)
	var m *Model
	if err == nil {
		m, err = parse(files[0], files[1], files[2])
	}
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("model in %s: %w", dir, err),
			"use a model2vec model with a WordPiece tokenizer: a folder with model.safetensors, tokenizer.json and config.json")
	}
	return m, nil
}

// readLayout returns the files of the first layout that is complete.
func readLayout(dir string) (files [][]byte, first error) {
	for _, layout := range Layouts {
		files = files[:0]
		for _, name := range layout {
			data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
			if err != nil {
				first = cmp.Or(first, err)
				break
			}
			files = append(files, data)
		}
		if len(files) == len(layout) {
			return files, nil
		}
	}
	return nil, first
}

func parse(tensorFile, tokenizerFile, configFile []byte) (*Model, error) {
	usual := 512
	config := struct {
		Teacher   string `json:"tokenizer_name"`
		Normalize bool   `json:"normalize"`
		MaxTokens *int   `json:"max_length"` // null for no limit
	}{MaxTokens: &usual}
	if err := json.Unmarshal(configFile, &config); err != nil {
		return nil, fmt.Errorf("its configuration: %w", err)
	}
	rules, vocabulary, err := parseTokenizer(tokenizerFile)
	if err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	rules.MaxTokens = 1 << 20
	if config.MaxTokens != nil && *config.MaxTokens > 0 {
		rules.MaxTokens = min(rules.MaxTokens, *config.MaxTokens)
	}
	rules.MaxText = min(rules.MaxTokens*medianLength(vocabulary), math.MaxInt32)

	m := &Model{Tokenizer: NewTokenizer(rules, vocabulary), Name: "a local model", Normalize: config.Normalize}
	if config.Teacher != "" {
		m.Name += " distilled from " + config.Teacher
	}
	tensors, err := readTensors(tensorFile)
	if err == nil {
		err = m.takeRows(tensors)
	}
	if err != nil {
		return nil, fmt.Errorf("model.safetensors: %w", err)
	}
	return m, nil
}

func medianLength(vocabulary []string) int {
	lengths := make([]int, len(vocabulary))
	for i, token := range vocabulary {
		lengths[i] = utf8.RuneCountInString(token)
	}
	slices.Sort(lengths)
	return (lengths[(len(lengths)-1)/2] + lengths[len(lengths)/2]) / 2
}

// takeRows gives each token a row of its own, with its weight multiplied in.
func (m *Model) takeRows(tensors map[string]tensor) error {
	table, ok := tensors["embeddings"]
	if !ok {
		table = tensors["embedding.weight"]
	}
	if len(table.shape) != 2 {
		return errors.New("it has no table of embeddings, so it is not a static model")
	}
	tokens := len(m.Vocabulary)
	mapping := tensors["mapping"].values // lets tokens share a row
	weights := tensors["weights"].values
	rowsFit := mapping == nil && table.shape[0] == tokens || mapping != nil && len(mapping) == tokens
	weightsFit := weights == nil || len(weights) == tokens
	if !rowsFit || !weightsFit {
		return fmt.Errorf("it does not have a row for each of the tokenizer's %d tokens", tokens)
	}
	m.Dim = table.shape[1]
	m.rows = make([]float32, tokens*m.Dim)
	for id := range tokens {
		from := id
		if mapping != nil {
			from = int(mapping[id])
		}
		weight := float32(1)
		if weights != nil {
			weight = weights[id]
		}
		if from < 0 || from >= table.shape[0] {
			return fmt.Errorf("token %d is mapped to row %d, which does not exist", id, from)
		}
		for i, x := range table.values[from*m.Dim:][:m.Dim] {
			m.rows[id*m.Dim+i] = x * weight
		}
	}
	return nil
}

// A step is a normalizer or pre-tokenizer of tokenizer.json.
type step struct {
	Type          string
	Clean         bool  `json:"clean_text"`
	SpaceCJK      bool  `json:"handle_chinese_chars"`
	StripAccents  *bool `json:"strip_accents"`
	Lowercase     bool
	Normalizers   []step
	Pretokenizers []step
}

// only unwraps a sequence of one step.
func (s step) only() step {
	if inner := slices.Concat(s.Normalizers, s.Pretokenizers); len(inner) == 1 {
		return inner[0].only()
	}
	return s
}

type tokenizerJSON struct {
	Normalizer   step
	PreTokenizer step `json:"pre_tokenizer"`
	Added        []struct {
		ID         int32
		Content    string
		Normalized bool
	} `json:"added_tokens"`
	Model struct {
		Type    string
		Unknown string `json:"unk_token"`
		Prefix  string `json:"continuing_subword_prefix"`
		MaxWord int    `json:"max_input_chars_per_word"`
		Vocab   json.RawMessage
	}
}

func parseTokenizer(data []byte) (Rules, []string, error) {
	var file tokenizerJSON
	if err := json.Unmarshal(data, &file); err != nil {
		return Rules{}, nil, err
	}
	normalizer, splitter := file.Normalizer.only(), file.PreTokenizer.only()
	if file.Model.Type != "WordPiece" || normalizer.Type != "BertNormalizer" || splitter.Type != "BertPreTokenizer" {
		return Rules{}, nil, fmt.Errorf("only BERT's WordPiece is supported, not %q with normalizer %q and pre-tokenizer %q",
			file.Model.Type, normalizer.Type, splitter.Type)
	}
	rules := Rules{
		Clean: normalizer.Clean, SpaceCJK: normalizer.SpaceCJK, Lowercase: normalizer.Lowercase,
		StripAccents: *cmp.Or(normalizer.StripAccents, &normalizer.Lowercase),
		Prefix:       file.Model.Prefix, MaxWord: file.Model.MaxWord,
	}
	var ids map[string]int32
	if err := json.Unmarshal(file.Model.Vocab, &ids); err != nil || len(ids) == 0 {
		return Rules{}, nil, errors.New("it has no vocabulary")
	}
	for _, added := range file.Added {
		ids[added.Content] = added.ID
		if added.Normalized {
			rules.Normal = append(rules.Normal, added.ID)
		} else {
			rules.Raw = append(rules.Raw, added.ID)
		}
	}
	vocabulary := make([]string, len(ids))
	for token, id := range ids {
		if id < 0 || int(id) >= len(ids) || vocabulary[id] != "" {
			return Rules{}, nil, errors.New("its token ids repeat or have gaps")
		}
		vocabulary[id] = token
	}
	rules.Unknown = int32(slices.Index(vocabulary, file.Model.Unknown))
	return rules, vocabulary, nil
}
