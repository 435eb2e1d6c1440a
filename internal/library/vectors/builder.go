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
	model  roundedModel // the library's copy, which is all that an update has
	common []float32
	old    *library.Library // nil in a cold build

	pending []byte // the start of the next row of vectors
	nextRow int
}

// A roundedModel is a model as the library holds it, in a quarter of the memory.
type roundedModel struct {
	*model2vec.Tokenizer
	name string
	dim  int
	rows [][]byte // of model_rows
}

// NewBuilder returns a Builder for a new library.
func NewBuilder(model *model2vec.Model) *Builder {
	rounded := roundedModel{model.Tokenizer, model.Name, model.Dim, make([][]byte, len(model.Vocabulary))}
	for token := range rounded.rows {
		steps, step := model2vec.Quantize(model.Row(token))
		rounded.rows[token] = append(little.AppendUint32(nil, math.Float32bits(step)), steps...)
	}
	return &Builder{model: rounded, common: rounded.commonDirection()}
}

// NewUpdate returns a Builder for a copy of old, which has vectors.
func NewUpdate(ctx context.Context, old *library.Library) (*Builder, error) {
	space, err := Open(ctx, old)
	if err != nil {
		return nil, err
	}
	rows, err := library.Column[[]byte](ctx, old, `SELECT data FROM model_rows ORDER BY token`)
	if err != nil {
		return nil, err
	}
	if space == nil || len(rows) != len(space.Vocabulary) {
		return nil, old.Damaged(errNonsense)
	}
	rounded := roundedModel{space.Tokenizer, old.Status.Model, len(space.center), rows}
	return &Builder{model: rounded, common: rounded.commonDirection(), old: old}, nil
}

// ModelName returns the name of the model, for people.
func (b *Builder) ModelName() string { return b.model.name }

// Dim returns the number of values in a vector.
func (b *Builder) Dim() int { return b.model.dim }

// EncodeChunks returns the stored form of vectors of signed bytes. A nil one stands for a chunk that was not embedded.
func (b *Builder) EncodeChunks(vectors [][]byte) []byte {
	data := make([]byte, 0, len(vectors)*vectorSize(b.model.dim))
	buffer := make([]float32, b.model.dim)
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
	sum := make([]float32, b.model.dim)
	for _, token := range b.model.AppendTokens(nil, About(rec)) {
		addRow(sum, b.model.rows[token])
	}
	return appendPlanes(nil, without(sum, b.common))
}

// Add writes encoded vectors, and keeps those that do not fill a row.
func (b *Builder) Add(w *library.Writer, data []byte) error {
	size := perRow(b.model.dim) * vectorSize(b.model.dim)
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
	each, size := perRow(b.model.dim), vectorSize(b.model.dim)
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
	for token, row := range b.model.rows {
		if err := w.Exec(`INSERT INTO model_rows VALUES (?, ?)`, token, row); err != nil {
			return err
		}
	}
	var center []byte
	for _, x := range b.common {
		center = little.AppendUint32(center, math.Float32bits(commonShare*x))
	}
	return w.Exec(`INSERT INTO search_arrays VALUES ('tokenizer', ?), ('center', ?)`, b.model.Encode(), center)
}
