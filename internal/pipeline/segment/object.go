package segment

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/rfc/document"
)

// Format is the version of the segments object's layout, kept in the file's
// metadata under formatKey.
const (
	Format    = 1
	formatKey = "rfcpipe.segments.format"
)

// A segments object is a Parquet file of one row: document.Structure, with a
// list for each of its slices. schemas/segments.parquet.txt prints the schema.
type object struct {
	Method     string     `parquet:"method"`
	Confidence int32      `parquet:"confidence"`
	Warnings   []string   `parquet:"warnings,list"`
	Furniture  []span     `parquet:"furniture,list"`
	Sections   []section  `parquet:"sections,list"`
	Blocks     []block    `parquet:"blocks,list"`
	Citations  []citation `parquet:"citations,list"`
	Chunks     []chunk    `parquet:"chunks,list"`
	Names      []name     `parquet:"names,list"`
}

type span struct {
	First int32 `parquet:"first_line,delta"`
	Last  int32 `parquet:"last_line,delta"`
}

type section struct {
	First  int32  `parquet:"first_line,delta"`
	Last   int32  `parquet:"last_line,delta"`
	Body   int32  `parquet:"body_line,delta"`
	Depth  int32  `parquet:"depth,delta"`
	Key    string `parquet:"key"`
	Number string `parquet:"number"`
	Title  string `parquet:"title"`
	Anchor string `parquet:"anchor"`
	Role   string `parquet:"role"`
}

type block struct {
	First     int32  `parquet:"first_line,delta"`
	Last      int32  `parquet:"last_line,delta"`
	Section   int32  `parquet:"section,delta"`
	Kind      string `parquet:"kind"`
	Paragraph string `parquet:"paragraph"`
	Language  string `parquet:"language"`
	Label     string `parquet:"label"`
	Anchor    string `parquet:"anchor"`
}

type citation struct {
	Block       int32  `parquet:"block,delta"`
	StartLine   int32  `parquet:"start_line,delta"`
	StartColumn int32  `parquet:"start_column,delta"`
	EndLine     int32  `parquet:"end_line,delta"`
	EndColumn   int32  `parquet:"end_column,delta"`
	Doc         string `parquet:"to_doc"`
	Section     string `parquet:"to_section"`
	Kind        string `parquet:"kind"`
}

type chunk struct {
	First   int32  `parquet:"first_line,delta"`
	Last    int32  `parquet:"last_line,delta"`
	Section int32  `parquet:"section,delta"`
	ID      uint64 `parquet:"id"`
}

type name struct {
	Anchor string `parquet:"anchor"`
	Line   int32  `parquet:"line,delta"`
}

// Schema returns the Parquet schema of a segments object.
var Schema = sync.OnceValue(func() *parquet.Schema { return parquet.NewSchema("segments", parquet.SchemaOf(object{})) })

// A writer is costly to set up, so each is used for many objects.
var writers = sync.Pool{New: func() any {
	return parquet.NewGenericWriter[object](io.Discard, Schema(), parquet.Compression(&parquet.Snappy),
		parquet.CreatedBy("rfcpipe", "1", "1"), parquet.DataPageStatistics(false))
}}

func convert[From, To any](from []From, each func(*From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = each(&from[i])
	}
	return to
}

// Encode returns the segments object of a structure.
func Encode(s *document.Structure) ([]byte, error) {
	row := object{
		Method: string(s.Method), Confidence: int32(s.Confidence), Warnings: s.Warnings,
		Furniture: convert(s.Furniture, func(f *document.Span) span { return span{int32(f.First), int32(f.Last)} }),
		Sections: convert(s.Sections, func(c *document.Section) section {
			return section{int32(c.First), int32(c.Last), int32(c.Body), int32(c.Depth), c.Key, c.Number, c.Title, c.Anchor, string(c.Role)}
		}),
		Blocks: convert(s.Blocks, func(b *document.Block) block {
			return block{int32(b.First), int32(b.Last), int32(b.Section), string(b.Kind), b.Paragraph, b.Language, b.Label, b.Anchor}
		}),
		Citations: convert(s.Citations, func(c *document.Citation) citation {
			return citation{int32(c.Block), int32(c.Start.Line), int32(c.Start.Column), int32(c.End.Line), int32(c.End.Column), c.Doc, c.Section, string(c.Kind)}
		}),
		Chunks: convert(s.Chunks, func(c *document.Chunk) chunk { return chunk{int32(c.First), int32(c.Last), int32(c.Section), c.ID} }),
		Names:  convert(s.Names, func(n *document.Name) name { return name{n.Anchor, int32(n.Line)} }),
	}
	var b bytes.Buffer
	w := writers.Get().(*parquet.GenericWriter[object])
	defer writers.Put(w)
	w.Reset(&b)
	w.SetKeyValueMetadata(formatKey, strconv.Itoa(Format))
	_, err := w.Write([]object{row})
	err = errors.Join(err, w.Close())
	return b.Bytes(), err
}
