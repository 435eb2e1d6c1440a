package segment

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/columns"
	"rfcpipe/internal/rfc/document"
)

// Decode returns the structure in a segments object.
func Decode(data []byte) (document.Structure, error) { return decode(data, nil) }

// chunkColumns are those that give each chunk its id, its text and its section's title.
var chunkColumns = []string{
	"furniture.first_line", "furniture.last_line", "sections.last_line", "sections.title", "blocks.first_line", "blocks.last_line",
	"chunks.first_line", "chunks.last_line", "chunks.section", "chunks.id",
}

// decode reads only the wanted columns, or all if wanted is nil.
func decode(data []byte, wanted []string) (s document.Structure, err error) {
	f, err := columns.Open(data)
	if err != nil {
		return s, err
	}
	if format, _ := f.Lookup(formatKey); format != strconv.Itoa(Format) || f.NumRows() != 1 {
		return s, fault.Hint(fmt.Errorf("segments format %q is not format %d, which this release reads", format, Format),
			"upgrade rfcpipe, or run rfc-segment on the set again")
	}
	r := &columns.Reader{Left: f.RowGroups()[0].ColumnChunks()}
	if wanted != nil {
		r.Left = keepOnly(wanted, r.Left)
	}
	s, err = readStructure(r)
	return s, fault.Hint(err, "run rfc-segment on the set again")
}

func readStructure(r *columns.Reader) (s document.Structure, err error) {
	r.Bytes(func(_ int, value []byte) { s.Method = document.Method(value) })
	r.Ints(func(_, value int) { s.Confidence = value })
	r.Bytes(func(_ int, value []byte) { s.Warnings = append(s.Warnings, string(value)) })
	s.Furniture = list(r,
		number(func(e *document.Span) *int { return &e.First }),
		number(func(e *document.Span) *int { return &e.Last }),
	)
	s.Sections = list(r,
		number(func(e *document.Section) *int { return &e.First }),
		number(func(e *document.Section) *int { return &e.Last }),
		number(func(e *document.Section) *int { return &e.Body }),
		number(func(e *document.Section) *int { return &e.Depth }),
		text(func(e *document.Section) *string { return &e.Key }),
		text(func(e *document.Section) *string { return &e.Number }),
		text(func(e *document.Section) *string { return &e.Title }),
		text(func(e *document.Section) *string { return &e.Anchor }),
		text(func(e *document.Section) *string { return (*string)(&e.Role) }),
	)
	s.Blocks = list(r,
		number(func(e *document.Block) *int { return &e.First }),
		number(func(e *document.Block) *int { return &e.Last }),
		number(func(e *document.Block) *int { return &e.Section }),
		text(func(e *document.Block) *string { return (*string)(&e.Kind) }),
		text(func(e *document.Block) *string { return &e.Paragraph }),
		text(func(e *document.Block) *string { return &e.Language }),
		text(func(e *document.Block) *string { return &e.Label }),
		text(func(e *document.Block) *string { return &e.Anchor }),
	)
	s.Citations = list(r,
		number(func(e *document.Citation) *int { return &e.Block }),
		number(func(e *document.Citation) *int { return &e.Start.Line }),
		number(func(e *document.Citation) *int { return &e.Start.Column }),
		number(func(e *document.Citation) *int { return &e.End.Line }),
		number(func(e *document.Citation) *int { return &e.End.Column }),
		text(func(e *document.Citation) *string { return &e.Doc }),
		text(func(e *document.Citation) *string { return &e.Section }),
		text(func(e *document.Citation) *string { return (*string)(&e.Kind) }),
	)
	s.Chunks = list(r,
		number(func(e *document.Chunk) *int { return &e.First }),
		number(func(e *document.Chunk) *int { return &e.Last }),
		number(func(e *document.Chunk) *int { return &e.Section }),
		hash(func(e *document.Chunk) *uint64 { return &e.ID }),
	)
	if len(r.Left) == 0 { // version 1 of the stage wrote no more
		return s, r.Err
	}
	s.Names = list(r,
		text(func(e *document.Name) *string { return &e.Anchor }),
		number(func(e *document.Name) *int { return &e.Line }),
	)
	return s, r.Err
}

// columnNames has the name of each column, as chunkColumns gives them.
var columnNames = sync.OnceValue(func() (names []string) {
	for _, path := range Schema().Columns() {
		names = append(names, path[0]+"."+path[len(path)-1])
	}
	return names
})

// keepOnly returns the columns with nil for each that is not wanted.
func keepOnly(wanted []string, all []parquet.ColumnChunk) []parquet.ColumnChunk {
	kept := make([]parquet.ColumnChunk, len(all))
	for i, name := range columnNames() {
		if i < len(all) && slices.Contains(wanted, name) {
			kept[i] = all[i]
		}
	}
	return kept
}

// A field reads the next column into the elements that element returns by index.
type field[T any] func(r *columns.Reader, element func(i int) *T)

func number[T any](of func(*T) *int) field[T] {
	return func(r *columns.Reader, element func(int) *T) {
		r.Ints(func(i, value int) { *of(element(i)) = value })
	}
}

func hash[T any](of func(*T) *uint64) field[T] {
	return func(r *columns.Reader, element func(int) *T) {
		r.Hashes(func(i int, value uint64) { *of(element(i)) = value })
	}
}

func text[T any](of func(*T) *string) field[T] {
	return func(r *columns.Reader, element func(int) *T) {
		previous := "" // most strings repeat the one before, and can share its memory
		r.Bytes(func(i int, value []byte) {
			if string(value) != previous {
				previous = string(value)
			}
			*of(element(i)) = previous
		})
	}
}

// list reads a column for each field.
func list[T any](r *columns.Reader, fields ...field[T]) (elements []T) {
	var size int64
	element := func(i int) *T {
		if elements == nil {
			elements = make([]T, 0, size)
		}
		if i == len(elements) {
			elements = append(elements, *new(T))
		}
		return &elements[i]
	}
	for _, read := range fields {
		if len(r.Left) > 0 && r.Left[0] != nil {
			size = r.Left[0].NumValues()
		}
		read(r, element)
	}
	return elements
}
