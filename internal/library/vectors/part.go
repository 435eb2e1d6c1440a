package vectors

import (
	"errors"
	"fmt"
	"math"

	"rfcpipe/internal/library"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A Builder writes the vectors and the model of a library.
type Builder struct {
	load   Loader
	model  *model2vec.Model
	center []float32

	// Only Writes touch the rest.
	pending   []byte // the start of the next row
	rows      int
	documents []byte // their vectors, which follow those of all chunks
}

// A Loader returns the vectors of a document's chunks, as signed bytes.
type Loader func(*record.Record) ([][]byte, error)

// NewBuilder returns a Builder for a library of which these documents have vectors.
func NewBuilder(model *model2vec.Model, embedded []record.Record, load Loader) (*Builder, error) {
	b := &Builder{model: model, load: load}
	return b, b.findCenter(embedded)
}

// findCenter averages a sample of the chunks. A few chunks say little of
// what is common to all, so their mean is shrunk toward zero.
func (b *Builder) findCenter(records []record.Record) error {
	const sample, shrink = 300, 200
	origin, buffer, count := make([]float32, b.model.Dim), make([]float32, b.model.Dim), 0
	b.center = make([]float32, b.model.Dim)
	for i := 0; i < len(records); i += len(records)/sample + 1 {
		vectors, err := b.load(&records[i])
		if err != nil {
			return fmt.Errorf("%s: %w", records[i].Doc, err)
		}
		for _, v := range vectors {
			for j, x := range centered(floats(buffer, v), origin) {
				b.center[j] += x
			}
		}
		count += len(vectors)
	}
	for j := range b.center {
		b.center[j] /= float32(count + shrink)
	}
	return nil
}

// floats returns signed bytes as numbers, in buffer.
func floats(buffer []float32, values []byte) []float32 {
	for i, x := range values {
		buffer[i] = float32(int8(x))
	}
	return buffer
}

// Prepare encodes a document's vectors, and may be called concurrently. Its results must be run in order of id.
// vectors is nil if the chunks were not embedded.
func (b *Builder) Prepare(rec *record.Record, d *document.Document, vectors [][]byte) func(*library.Writer) error {
	var chunks []byte
	if d != nil && vectors == nil {
		chunks = make([]byte, len(d.Chunks)*vectorSize(b.model.Dim))
	}
	buffer := make([]float32, b.model.Dim)
	for _, v := range vectors {
		chunks = appendPlanes(chunks, centered(floats(buffer, v), b.center))
	}
	about := rec.Title + "\n" + rec.Title + "\n" + rec.Abstract
	own := appendPlanes(nil, centered(b.model.Embed(about), b.center))
	return func(w *library.Writer) error {
		b.documents = append(b.documents, own...)
		return b.write(w, chunks)
	}
}

// write adds vectors to the table, and keeps those that do not fill a row.
func (b *Builder) write(w *library.Writer, data []byte) error {
	size := perRow(b.model.Dim) * vectorSize(b.model.Dim)
	for len(data) > 0 {
		n := min(len(data), size-len(b.pending))
		if b.pending, data = append(b.pending, data[:n]...), data[n:]; len(b.pending) == size {
			if err := b.flush(w); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Builder) flush(w *library.Writer) (err error) {
	if len(b.pending) > 0 {
		err = w.Exec(`INSERT INTO vectors VALUES (?, ?)`, b.rows, b.pending)
		b.rows, b.pending = b.rows+1, b.pending[:0]
	}
	return err
}

// Finish is the last write.
func (b *Builder) Finish(w *library.Writer) error {
	return errors.Join(b.write(w, b.documents), b.flush(w), b.writeModel(w))
}

func (b *Builder) writeModel(w *library.Writer) error {
	for token := range b.model.Vocabulary {
		steps, step := model2vec.Quantize(b.model.Row(token))
		if err := w.Exec(`INSERT INTO model_rows VALUES (?, ?)`, token, append(little.AppendUint32(nil, math.Float32bits(step)), steps...)); err != nil {
			return err
		}
	}
	var center []byte
	for _, x := range b.center {
		center = little.AppendUint32(center, math.Float32bits(x))
	}
	return w.Exec(`INSERT INTO search_arrays VALUES ('tokenizer', ?), ('center', ?)`, b.model.Tokenizer.Encode(), center)
}
