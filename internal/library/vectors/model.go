package vectors

import (
	"context"
	"math"

	"rfcpipe/internal/library"
	"rfcpipe/internal/model/model2vec"
)

// Model returns the library's copy of its model, whose rows are rounded to bytes,
// or nil if the library is keyword-only. It embeds new text where there is no store.
func Model(ctx context.Context, lib *library.Library) (*model2vec.Model, error) {
	s, err := Open(ctx, lib)
	if s == nil {
		return nil, err
	}
	dim, tokens := len(s.center), make([]int32, len(s.Vocabulary))
	for i := range tokens {
		tokens[i] = int32(i)
	}
	rows := make([]float32, len(tokens)*dim)
	return model2vec.New(lib.Status.Model, s.Tokenizer, dim, rows), s.addRows(ctx, tokens, func(i int) []float32 { return rows[i*dim:][:dim] })
}

// addRows adds the row of each token to the vector that sum returns for its index.
func (s *Space) addRows(ctx context.Context, tokens []int32, sum func(i int) []float32) error {
	return s.each(ctx, tokens, 4+len(s.center), func(i int, row []byte) { addRow(sum(i), row) },
		`SELECT key, data FROM json_each(?) CROSS JOIN model_rows ON token = value`)
}

// addRow adds a row of model_rows to sum.
func addRow(sum []float32, row []byte) {
	step := math.Float32frombits(little.Uint32(row))
	for i, x := range row[4:] {
		sum[i] += float32(step * float32(int8(x)))
	}
}
