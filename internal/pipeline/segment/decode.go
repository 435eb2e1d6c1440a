package segment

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
	"rfcpipe/internal/rfc/document"
)

type value = parquet.Value

// Decode returns the structure in a segments object. It reads column by column,
// in the order of the schema, which is three times as fast as rebuilding the row.
func Decode(data []byte) (document.Structure, error) { return decode(data, nil) }

// chunkColumns are those that give each chunk its id, its text and its section's title.
var chunkColumns = []string{
	"furniture.first_line", "furniture.last_line", "sections.last_line", "sections.title", "blocks.first_line", "blocks.last_line",
	"chunks.first_line", "chunks.last_line", "chunks.section", "chunks.id",
}

// decode reads only the wanted columns, or all if wanted is nil.
func decode(data []byte, wanted []string) (s document.Structure, err error) {
	f, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return s, err
	}
	if format, _ := f.Lookup(formatKey); format != strconv.Itoa(Format) || f.NumRows() != 1 {
		return s, fault.Hint(fmt.Errorf("segments format %q is not format %d, which this release reads", format, Format),
			"upgrade rfcpipe, or run rfc-segment on the set again")
	}
	buffer := buffers.Get().(*[256]value)
	defer buffers.Put(buffer)
	c := &columns{left: f.RowGroups()[0].ColumnChunks(), buffer: buffer[:]}
	if wanted != nil {
		c.left = keepOnly(wanted, f.Schema().Columns(), c.left)
	}
	c.next(func(_ int, v value) { s.Method = document.Method(v.ByteArray()) })
	c.next(func(_ int, v value) { s.Confidence = int(v.Int32()) })
	c.next(func(_ int, v value) { s.Warnings = append(s.Warnings, string(v.ByteArray())) })
	s.Furniture = list(c, func(f *document.Span) fields { return fields{&f.First, &f.Last} })
	s.Sections = list(c, func(e *document.Section) fields {
		return fields{&e.First, &e.Last, &e.Body, &e.Depth, &e.Key, &e.Number, &e.Title, &e.Anchor, (*string)(&e.Role)}
	})
	s.Blocks = list(c, func(e *document.Block) fields {
		return fields{&e.First, &e.Last, &e.Section, (*string)(&e.Kind), &e.Paragraph, &e.Language, &e.Label, &e.Anchor}
	})
	s.Citations = list(c, func(e *document.Citation) fields {
		return fields{&e.Block, &e.Start.Line, &e.Start.Column, &e.End.Line, &e.End.Column, &e.Doc, &e.Section, (*string)(&e.Kind)}
	})
	s.Chunks = list(c, func(e *document.Chunk) fields { return fields{&e.First, &e.Last, &e.Section, &e.ID} })
	if len(c.left) > 0 { // version 1 of the stage wrote no more
		s.Names = list(c, func(e *document.Name) fields { return fields{&e.Anchor, &e.Line} })
	}
	return s, c.err
}

// keepOnly returns the columns, which have the given paths, with nil for each that is not wanted.
func keepOnly(wanted []string, paths [][]string, all []parquet.ColumnChunk) []parquet.ColumnChunk {
	kept := make([]parquet.ColumnChunk, len(all))
	for i, path := range paths {
		if slices.Contains(wanted, path[0]+"."+path[len(path)-1]) {
			kept[i] = all[i]
		}
	}
	return kept
}

var buffers = sync.Pool{New: func() any { return new([256]value) }}

// fields points to the fields of one element of a list, in the order of their columns.
type fields [9]any

// columns reads a file's columns one after the other, and keeps the first error.
type columns struct {
	left   []parquet.ColumnChunk // nil for one to skip
	buffer []value
	err    error
}

// list reads as many columns as an element has fields.
func list[T any](c *columns, fieldsOf func(*T) fields) []T {
	var elements []T
	count := 0
	for column, field := range fieldsOf(new(T)) {
		if field == nil {
			break
		}
		if elements == nil && len(c.left) > 0 && c.left[0] != nil {
			elements = make([]T, c.left[0].NumValues()) // an empty list has one null value
		}
		previous := "" // most strings repeat the one before, and can share its memory
		c.next(func(i int, v value) {
			if i >= len(elements) {
				return
			}
			count = i + 1
			switch field := fieldsOf(&elements[i])[column].(type) {
			case *int:
				*field = int(v.Int32())
			case *uint64:
				*field = v.Uint64()
			case *string:
				if text := v.ByteArray(); string(text) != previous {
					previous = string(text)
				}
				*field = previous
			}
		})
	}
	if count == 0 {
		return nil
	}
	return elements
}

// next calls visit with each value of the next column that is not null.
func (c *columns) next(visit func(i int, v value)) {
	if c.err == nil && len(c.left) == 0 {
		c.err = errors.New("too few columns")
	}
	if c.err != nil {
		return
	}
	column := c.left[0]
	c.left = c.left[1:]
	if column == nil {
		return
	}
	reader := parquet.NewColumnChunkValueReader(column)
	defer reader.Close()
	for i := 0; ; {
		n, err := reader.ReadValues(c.buffer)
		for _, v := range c.buffer[:n] {
			if !v.IsNull() {
				visit(i, v)
				i++
			}
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				c.err = err
			}
			return
		}
	}
}
