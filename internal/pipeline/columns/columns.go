// Package columns reads a stage's Parquet object column by column, a page at a
// time, which is several times as fast as rebuilding its rows.
package columns

import (
	"bytes"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
)

// Open opens an object, without the indexes that only a query would use.
func Open(object []byte) (*parquet.File, error) {
	return parquet.OpenFile(bytes.NewReader(object), int64(len(object)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
}

// A Reader reads columns in the order of their schema, and keeps the first error.
// Each method visits the values of the next column that are not null, with their index.
type Reader struct {
	Left []parquet.ColumnChunk // nil for one to skip
	Err  error
}

// Ints reads a column of 32-bit numbers.
func (r *Reader) Ints(visit func(i, value int)) {
	i := 0
	r.next(encoding.Int32, func(page encoding.Values) {
		for _, value := range page.Int32() {
			visit(i, int(value))
			i++
		}
	})
}

// Hashes reads a column of 64-bit numbers.
func (r *Reader) Hashes(visit func(i int, value uint64)) {
	i := 0
	r.next(encoding.Int64, func(page encoding.Values) {
		for _, value := range page.Uint64() {
			visit(i, value)
			i++
		}
	})
}

// Bytes reads a column of strings or bytes. It only lends each value.
func (r *Reader) Bytes(visit func(i int, value []byte)) {
	i := 0
	r.next(encoding.ByteArray, func(page encoding.Values) {
		data, offsets := page.ByteArray()
		for end := 1; end < len(offsets); end++ {
			visit(i, data[offsets[end-1]:offsets[end]])
			i++
		}
	})
}

// ErrOtherColumns is the error for an object that no stage wrote.
var ErrOtherColumns = errors.New("it does not have the columns of its format")

func (r *Reader) next(kind encoding.Kind, visit func(encoding.Values)) {
	if r.Err == nil && len(r.Left) == 0 {
		r.Err = ErrOtherColumns
	}
	if r.Err != nil {
		return
	}
	column := r.Left[0]
	r.Left = r.Left[1:]
	if column != nil {
		r.Err = readPages(column, kind, visit)
	}
}

func readPages(column parquet.ColumnChunk, kind encoding.Kind, visit func(encoding.Values)) error {
	pages := column.Pages()
	defer pages.Close()
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		values := page.Data()
		holdsValues := values.Kind() == kind && page.Dictionary() == nil // a dictionary's page holds indexes
		if !holdsValues {
			return ErrOtherColumns
		}
		visit(values)
		parquet.Release(page)
	}
}
