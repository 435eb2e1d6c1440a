// Package model2vec embeds text with a static model: the mean of one row per token.
//
// It gives the vectors of the Python package of that name, and the same bits on
// every processor: rows are only ever added, in the order of the text.
package model2vec

import (
	"math"

	"rfcpipe/internal/base/parallel"
)

// A Model is a tokenizer and a row for each of its tokens. It is safe for concurrent use.
type Model struct {
	*Tokenizer
	Name      string // for people
	Dim       int
	Normalize bool      // whether vectors have length 1
	rows      []float32 // Dim values for each token, already weighted
	scratch   parallel.Spares[scratch]
}

// New returns a model of dim values in rows for each of the tokenizer's tokens. Its vectors have length 1.
func New(name string, tokenizer *Tokenizer, dim int, rows []float32) *Model {
	return &Model{Tokenizer: tokenizer, Name: name, Dim: dim, Normalize: true, rows: rows}
}

type scratch struct {
	words wordCache // first, which aligns its entries with those of the processor's cache
	ids   []int32
}

// Row returns the row of a token. The caller must not change it.
func (m *Model) Row(id int) []float32 { return m.rows[id*m.Dim : (id+1)*m.Dim] }

// Embed returns the vector of a text, all zeros if the model knows none of its words.
func (m *Model) Embed(text string) []float32 {
	s := m.scratch.Take()
	defer m.scratch.Put(s)
	s.ids = m.appendTokens(s.ids[:0], text, &s.words)

	vector := make([]float32, m.Dim)
	if len(s.ids) == 0 {
		return vector
	}
	addRows(vector, m.rows, s.ids)
	divisor := float64(len(s.ids))
	if length := length(vector); m.Normalize && length > 0 {
		divisor = length
	}
	for i, x := range vector {
		vector[i] = float32(float64(x) / divisor)
	}
	return vector
}

func length(vector []float32) float64 {
	var sum float64
	for _, x := range vector {
		sum += float64(float64(x) * float64(x)) // the conversion forbids a fused multiply-add
	}
	return math.Sqrt(sum)
}

// Quantize returns a vector as signed bytes, its largest value at ±127, and
// the size of one step, by which they multiply back.
func Quantize(vector []float32) (steps []byte, step float32) {
	var largest float32
	for _, x := range vector {
		if size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31)); size > largest {
			largest = size
		}
	}
	steps = make([]byte, len(vector))
	if largest == 0 {
		return steps, 0
	}
	factor := 127 / float64(largest)
	for i, x := range vector {
		steps[i] = byte(int8(math.RoundToEven(float64(x) * factor)))
	}
	return steps, largest / 127
}

// addRowsPortable adds to sum the rows with the given ids, one after the other.
func addRowsPortable(sum, rows []float32, ids []int32) {
	for _, id := range ids {
		row := rows[int(id)*len(sum):][:len(sum)]
		for i, x := range row {
			sum[i] += x
		}
	}
}
