package model2vec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
)

// A tokenizer is stored as its Rules on one line of JSON, then each token after a NUL.
// A model is stored as a header on one line of JSON, its tokenizer, and its
// rows as little-endian float32.
type header struct {
	Format    int    `json:"model2vec"`
	Name      string `json:"name"`
	Dim       int    `json:"dim"`
	Normalize bool   `json:"normalize"`
	Tokenizer int    `json:"tokenizer_bytes"`
}

// Format is the version of the stored model's layout.
const Format = 1

var errDamaged = errors.New("the stored model is damaged")

// Encode returns the tokenizer in the form that DecodeTokenizer reads.
func (t *Tokenizer) Encode() []byte {
	rules, _ := json.Marshal(t.Rules) // cannot fail: plain fields
	return append(rules, "\x00"+strings.Join(t.Vocabulary, "\x00")...)
}

// DecodeTokenizer reads what Tokenizer.Encode wrote.
func DecodeTokenizer(data []byte) (*Tokenizer, error) {
	var rules Rules
	first, tokens, _ := bytes.Cut(data, []byte{0})
	vocabulary := strings.Split(string(tokens), "\x00")
	missing := func(id int32) bool { return id < 0 || int(id) >= len(vocabulary) }
	if json.Unmarshal(first, &rules) != nil || rules.MaxTokens < 0 || slices.ContainsFunc(slices.Concat(rules.Raw, rules.Normal), missing) {
		return nil, errDamaged
	}
	return NewTokenizer(rules, vocabulary), nil
}

// Encode returns the whole model as the one object in which it travels down the pipeline.
func (m *Model) Encode() []byte {
	tokenizer := m.Tokenizer.Encode()
	head, _ := json.Marshal(header{Format, m.Name, m.Dim, m.Normalize, len(tokenizer)}) // cannot fail: plain fields
	data := slices.Grow(slices.Concat(head, []byte{'\n'}, tokenizer), 4*len(m.rows))
	for _, x := range m.rows {
		data = little.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

// Decode reads what Model.Encode wrote.
func Decode(data []byte) (*Model, error) {
	var head header
	line, data, _ := bytes.Cut(data, []byte{'\n'})
	err := json.Unmarshal(line, &head)
	if head.Format > Format {
		return nil, fault.Hint(fmt.Errorf("model format %d is newer than format %d, which this release reads", head.Format, Format), "upgrade rfcpipe")
	}
	if err != nil || head.Format != Format || head.Tokenizer < 0 || head.Tokenizer > len(data) {
		return nil, errDamaged
	}
	tokenizer, err := DecodeTokenizer(data[:head.Tokenizer])
	if err != nil {
		return nil, err
	}
	rows, err := readNumbers(data[head.Tokenizer:], "F32", []int{len(tokenizer.Vocabulary), head.Dim})
	if err != nil {
		return nil, errDamaged
	}
	return &Model{Tokenizer: tokenizer, Name: head.Name, Dim: head.Dim, Normalize: head.Normalize, rows: rows}, nil
}
