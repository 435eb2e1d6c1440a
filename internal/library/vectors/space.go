package vectors

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"math"
	"strconv"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/model/model2vec"
)

// A Space reads the vectors of one library. It is safe for concurrent use.
type Space struct {
	*model2vec.Tokenizer
	lib    *library.Library
	center []float32
}

var errNonsense = errors.New("its vectors cannot be read")

// Open returns the vectors of a library, or nil if it is keyword-only. Only the first call reads anything.
func Open(ctx context.Context, lib *library.Library) (*Space, error) {
	if lib.Status.Model == "" {
		return nil, nil
	}
	return library.Memo(lib, "vectors", func() (*Space, error) {
		tokenizer, err := postings.Array(ctx, lib, "tokenizer")
		if err != nil {
			return nil, err
		}
		center, err := postings.Array(ctx, lib, "center")
		if err != nil {
			return nil, err
		}
		s := &Space{lib: lib, center: make([]float32, len(center)/4)}
		for i := range s.center {
			s.center[i] = math.Float32frombits(little.Uint32(center[4*i:]))
		}
		s.Tokenizer, err = model2vec.DecodeTokenizer(tokenizer)
		if err != nil || len(s.center) == 0 {
			return nil, lib.Damaged(errNonsense)
		}
		return s, nil
	})
}

// OfDocument returns the number of a document's vector.
func (s *Space) OfDocument(place int32) int32 { return int32(s.lib.Status.Chunks) + place }

// A Query is a vector to compare the library's with.
type Query struct {
	planes []byte
	probe  probe
}

// Embed returns the vector of a text, or nil if the model knows none of it. It reads only the rows of its tokens.
func (s *Space) Embed(ctx context.Context, text string) (*Query, error) {
	sum := make([]float32, len(s.center))
	if err := s.addRows(ctx, s.AppendTokens(nil, text), func(int) []float32 { return sum }); err != nil || length(sum) == 0 {
		return nil, err
	}
	centered(sum, s.center)
	return &Query{appendPlanes(nil, sum), newProbe(sum)}, nil
}

// Similarities returns the cosine of the query and each of the numbered vectors, NaN for a text without one.
func (s *Space) Similarities(ctx context.Context, query *Query, numbers []int32) ([]float32, error) {
	dim := len(s.center)
	cosines := make([]float32, len(numbers))
	squared := float64(dot(query.planes, query.planes, dim))
	none := make([]byte, vectorSize(dim))
	return cosines, s.each(ctx, numbers, len(none), func(i int, v []byte) {
		cosines[i] = float32(math.NaN())
		if !bytes.Equal(v, none) {
			cosines[i] = float32(float64(dot(query.planes, v, dim)) / math.Sqrt(squared*float64(dot(v, v, dim))))
		}
	}, `SELECT key, substr(data, value % ?2 * ?3 + 1, ?3) FROM json_each(?1) CROSS JOIN vectors v ON v.id = value / ?2`, perRow(dim), len(none))
}

// each runs a query that gives, for each of the numbers, its index and a blob of the given size.
func (s *Space) each(ctx context.Context, numbers []int32, size int, visit func(i int, data []byte), query string, args ...any) error {
	if len(numbers) == 0 {
		return nil
	}
	list := []byte{'['}
	for _, n := range numbers {
		list = append(strconv.AppendInt(list, int64(n), 10), ',')
	}
	list[len(list)-1] = ']'
	var (
		found int
		i     int64
		data  sql.RawBytes
	)
	err := s.lib.Each(context.WithoutCancel(ctx), func(rows *sql.Rows) error {
		err := rows.Scan(&i, &data)
		if err == nil && len(data) == size {
			visit(int(i), data)
			found++
		}
		return err
	}, query, append([]any{string(list)}, args...)...)
	if err == nil && found != len(numbers) {
		return s.lib.Damaged(errNonsense)
	}
	return err
}
