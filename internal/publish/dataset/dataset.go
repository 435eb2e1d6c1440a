// Package dataset writes a library as Parquet tables, for analysis and for
// other search engines. schemas/dataset has the schema of each.
package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// Extension ends the name of a table's file.
const Extension = ".parquet"

// DigestKey is where each file's metadata has the digest of its library.
const DigestKey = "rfcpipe.digest"

// The rows to a group keep each group at some tens of megabytes.
var tables = []table{
	define("documents", 1<<16, documentRows),
	define("sections", 1<<18, sectionRows),
	define("chunks", 1<<14, chunkRows),
	define("citations", 1<<18, citationRows),
	define("errata", 1<<14, erratumRows),
	define("requirements", 1<<16, requirementRows),
}

// Tables returns the names of the tables.
func Tables() []string {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.name
	}
	return names
}

type table struct {
	name string
	open func(w io.Writer, digest string) writer
}

// A writer makes a document's rows on any goroutine, and returns what writes them in their turn.
type writer struct {
	prepare func(item) (write func() error)
	close   func() error
}

func define[Row any](name string, rowsToAGroup int64, rowsOf func(item) []Row) table {
	return table{name, func(w io.Writer, digest string) writer {
		file := parquet.NewGenericWriter[Row](w, parquet.NewSchema(name, parquet.SchemaOf(new(Row))), parquet.Compression(&parquet.Zstd),
			parquet.MaxRowsPerRowGroup(rowsToAGroup), parquet.PageBufferSize(1<<20), parquet.CreatedBy("rfcpipe", "1", "1"),
			parquet.KeyValueMetadata(DigestKey, digest), parquet.DataPageStatistics(false), parquet.SkipPageBounds("text"))
		return writer{close: file.Close, prepare: func(it item) func() error {
			rows := rowsOf(it)
			return func() error {
				_, err := file.Write(rows)
				return err
			}
		}}
	}}
}

// Write writes each table to its output. It reads nothing but lib, whose lines are given,
// and the same library gives the same bytes.
func Write(ctx context.Context, lib *library.Library, records []record.Record, outputs map[string]io.Writer, workers int) error {
	model, err := vectors.Model(ctx, lib)
	if err != nil {
		return err
	}
	writers := make([]writer, len(tables))
	for i, t := range tables {
		writers[i] = t.open(outputs[t.name], lib.Status.Digest)
	}
	meter := progress.From(ctx).Count("writing the data set", len(records))
	defer meter.Close()
	err = parallel.InOrder(ctx, len(records), workers, func(ctx context.Context, i int) (writes []func() error, err error) {
		it, err := load(ctx, lib, &records[i], model)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", records[i].Doc, err)
		}
		for _, w := range writers {
			writes = append(writes, w.prepare(it))
		}
		return writes, nil
	}, func(writes []func() error) (err error) {
		for _, write := range writes {
			err = errors.Join(err, write())
		}
		meter.Add(1)
		return err
	})
	for _, w := range writers {
		if err == nil {
			err = w.close()
		}
	}
	return err
}

func load(ctx context.Context, lib *library.Library, rec *record.Record, model *model2vec.Model) (it item, err error) {
	it = item{rec: rec, text: &document.Document{ID: rec.Doc}}
	if rec.Objects.Vectors != "" {
		it.model = model
	}
	it.errata, err = lib.Errata(ctx, rec.Doc)
	if err == nil && rec.Objects.Segments != "" {
		it.text, err = lib.Document(ctx, rec.Doc)
	}
	return it, err
}
