package vectors

import (
	"context"
	"math"

	"rfcpipe/internal/library"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/rfc/record"
)

// A Builder writes the vectors of a library, in order: those of the chunks, then those of the
// documents. Only EncodeChunks and EncodeDocument are safe for concurrent use.
type Builder struct {
	model  *model2vec.Model // the library's copy, which is all that an update has
	common []float32
	old    *library.Library // nil in a cold build
	rows   [][]byte         // of model_rows, in a cold build

	pending []byte // the start of the next row of vectors
	nextRow int
}

// NewBuilder returns a Builder for a new library.
func NewBuilder(model *model2vec.Model) *Builder {
	b := &Builder{rows: make([][]byte, len(model.Vocabulary))}
	rounded := make([]float32, len(b.rows)*model.Dim)
	for token := range b.rows {
		steps, step := model2vec.Quantize(model.Row(token))
		b.rows[token] = append(little.AppendUint32(nil, math.Float32bits(step)), steps...)
		addRow(rounded[token*model.Dim:], b.rows[token])
	}
	b.model = model2vec.New(model.Name, model.Tokenizer, model.Dim, rounded)
	b.common = commonDirection(b.model)
	return b
}

// NewUpdate returns a Builder for a copy of old, which has vectors.
func NewUpdate(ctx context.Context, old *library.Library) (*Builder, error) {
	model, err := Model(ctx, old)
	if err != nil {
		return nil, err
	}
	return &Builder{model: model, common: commonDirection(model), old: old}, nil
}

// Model returns the model as the library holds it.
func (b *Builder) Model() *model2vec.Model { return b.model }

// EncodeChunks returns the stored form of vectors of signed bytes. A nil one stands for a chunk that was not embedded.
func (b *Builder) EncodeChunks(vectors [][]byte) []byte {
	data := make([]byte, 0, len(vectors)*vectorSize(b.model.Dim))
	buffer := make([]float32, b.model.Dim)
	for _, values := range vectors {
		clear(buffer)
		for i, x := range values {
			buffer[i] = float32(int8(x))
		}
		data = appendPlanes(data, without(buffer, b.common))
	}
	return data
}

// About returns the text that stands for a whole document. The title counts twice.
func About(rec *record.Record) string { return rec.Title + "\n" + rec.Title + "\n" + rec.Abstract }

// EncodeDocument returns the stored form of a document's own vector.
func (b *Builder) EncodeDocument(rec *record.Record) []byte {
	return appendPlanes(nil, without(b.model.Embed(About(rec)), b.common))
}

// Add writes encoded vectors, and keeps those that do not fill a row.
func (b *Builder) Add(w *library.Writer, data []byte) error {
	size := perRow(b.model.Dim) * vectorSize(b.model.Dim)
	for len(data) > 0 {
		n := min(len(data), size-len(b.pending))
		b.pending = append(b.pending, data[:n]...)
		data = data[n:]
		if len(b.pending) < size {
			break
		}
		if err := b.flush(w); err != nil {
			return err
		}
	}
	return nil
}

// Keep is Add for vectors of the old library.
func (b *Builder) Keep(ctx context.Context, w *library.Writer, kept Range) error {
	each, size := perRow(b.model.Dim), vectorSize(b.model.Dim)
	for next, end := int(kept.First), int(kept.End); next < end; {
		row, skipped := next/each, next%each
		count := min(each-skipped, end-next)
		next += count
		isInPlace := row == b.nextRow && len(b.pending) == 0 && count == each
		if isInPlace {
			b.nextRow++
			continue
		}
		var data []byte
		if err := b.old.Row(ctx, `SELECT data FROM vectors WHERE id = ?`, row).Scan(&data); err != nil {
			return err
		}
		if len(data) < (skipped+count)*size {
			return b.old.Damaged(errNonsense)
		}
		if err := b.Add(w, data[skipped*size:][:count*size]); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) flush(w *library.Writer) error {
	if len(b.pending) == 0 {
		return nil
	}
	err := w.Exec(`INSERT OR REPLACE INTO vectors VALUES (?, ?)`, b.nextRow, b.pending)
	b.nextRow++
	b.pending = b.pending[:0]
	return err
}

// Finish is the last write.
func (b *Builder) Finish(w *library.Writer) error {
	if err := b.flush(w); err != nil {
		return err
	}
	if b.old != nil {
		return w.Exec(`DELETE FROM vectors WHERE id >= ?`, b.nextRow)
	}
	for token, row := range b.rows {
		if err := w.Exec(`INSERT INTO model_rows VALUES (?, ?)`, token, row); err != nil {
			return err
		}
	}
	var center []byte
	for _, x := range b.common {
		center = little.AppendUint32(center, math.Float32bits(commonShare*x))
	}
	return w.Exec(`INSERT INTO search_arrays VALUES ('tokenizer', ?), ('center', ?)`, b.model.Tokenizer.Encode(), center)
}
