package embed

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/columns"
	"rfcpipe/internal/pipeline/store"
)

// Format is the version of the vectors object's layout, kept in the file's
// metadata under formatKey.
const (
	Format    = 1
	formatKey = "rfcpipe.vectors.format"
)

// A Vector is a row of a vectors object: a Parquet file with one row for each
// chunk of a document, in the order of the chunks. Its columns are these, in this order, with no dictionary.
type Vector struct {
	ID     string `parquet:"id"`     // the chunk's, as rfc-segment --rows prints it
	Input  uint64 `parquet:"input"`  // xxhash of the text that was embedded
	Values []byte `parquet:"vector"` // signed bytes, the largest at ±127: a direction, of no set length
}

// Schema returns the Parquet schema of a vectors object.
var Schema = sync.OnceValue(func() *parquet.Schema { return parquet.NewSchema("vectors", parquet.SchemaOf(Vector{})) })

// A writer is costly to set up, so each is used for many objects.
var writers = sync.Pool{New: func() any {
	return parquet.NewGenericWriter[Vector](io.Discard, Schema(), parquet.CreatedBy("rfcpipe", "1", "1"),
		parquet.DataPageStatistics(false), parquet.SkipPageBounds("vector"))
}}

// Encode returns the vectors object of a document.
func Encode(vectors []Vector) ([]byte, error) {
	var b bytes.Buffer
	w := writers.Get().(*parquet.GenericWriter[Vector])
	defer writers.Put(w)
	w.Reset(&b)
	w.SetKeyValueMetadata(formatKey, strconv.Itoa(Format))
	_, err := w.Write(vectors)
	err = errors.Join(err, w.Close())
	return b.Bytes(), err
}

// Load returns the rows of the named vectors object.
func Load(st *store.Store, name objectname.Name) ([]Vector, error) {
	data, err := st.Get(name)
	if err != nil {
		return nil, err
	}
	vectors, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("vectors object %s: %w", name, err)
	}
	return vectors, nil
}

func decode(data []byte) ([]Vector, error) {
	f, err := columns.Open(data)
	if err != nil {
		return nil, err
	}
	if format, _ := f.Lookup(formatKey); format != strconv.Itoa(Format) {
		return nil, fault.Hint(fmt.Errorf("format %q is not format %d, which this release reads", format, Format),
			"upgrade rfcpipe, or run rfc-embed on the set again")
	}
	vectors, err := readVectors(f, len(data))
	return vectors, fault.Hint(err, "run rfc-embed on the set again")
}

func readVectors(f *parquet.File, size int) ([]Vector, error) {
	if !slices.EqualFunc(f.Schema().Columns(), Schema().Columns(), slices.Equal) {
		return nil, columns.ErrOtherColumns
	}
	vectors := make([]Vector, 0, f.NumRows())
	values := make([]byte, 0, size)
	for _, group := range f.RowGroups() {
		first := len(vectors)
		row := func(i int) *Vector {
			if first+i == len(vectors) {
				vectors = append(vectors, Vector{})
			}
			return &vectors[first+i]
		}
		r := &columns.Reader{Left: group.ColumnChunks()}
		r.Bytes(func(i int, id []byte) { row(i).ID = string(id) })
		r.Hashes(func(i int, input uint64) { row(i).Input = input })
		r.Bytes(func(i int, vector []byte) {
			values = append(values, vector...)
			row(i).Values = slices.Clip(values[len(values)-len(vector):])
		})
		if r.Err != nil {
			return nil, r.Err
		}
	}
	if int64(len(vectors)) != f.NumRows() {
		return nil, io.ErrUnexpectedEOF
	}
	return vectors, nil
}
