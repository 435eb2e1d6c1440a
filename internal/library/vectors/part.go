package vectors

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A builder is the part of rfc-index that writes the vectors and the model.
type builder struct {
	*part.Build
	model  *model2vec.Model // nil if the set has no vectors
	center []float32

	// Only Writes touch the rest.
	pending   []byte // the start of the next row
	rows      int
	documents []byte // their vectors, which follow those of all chunks
}

// NewPart returns the part that writes the vectors of a build.
func NewPart(build *part.Build) (part.Part, error) {
	b := &builder{Build: build}
	embedded := slices.DeleteFunc(slices.Clone(build.Records), func(l record.Record) bool { return l.Objects.Vectors == "" || l.Objects.Model == "" })
	if len(embedded) == 0 {
		return b, nil
	}
	object, err := build.Store.Get(embedded[0].Objects.Model)
	if err == nil {
		b.model, err = model2vec.Decode(object)
	}
	if err != nil {
		return nil, fmt.Errorf("the set's model: %w", err)
	}
	return b, b.findCenter(embedded)
}

// findCenter averages a sample of the chunks. A few chunks say little of
// what is common to all, so their mean is shrunk toward zero.
func (b *builder) findCenter(records []record.Record) error {
	const sample, shrink = 300, 200
	origin, buffer, count := make([]float32, b.model.Dim), make([]float32, b.model.Dim), 0
	b.center = make([]float32, b.model.Dim)
	for i := 0; i < len(records); i += len(records)/sample + 1 {
		vectors, err := b.load(&records[i])
		if err != nil {
			return fmt.Errorf("%s: %w", records[i].Doc, err)
		}
		for _, v := range vectors {
			for j, x := range centered(floats(buffer, v.Values), origin) {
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

var errMismatch = fault.Hint(errors.New("its vectors were made from other chunks, or by another model"), "run rfc-embed on the set again")

func (b *builder) load(rec *record.Record) ([]embed.Vector, error) {
	vectors, err := embed.Load(b.Store, rec.Objects.Vectors)
	if err == nil && slices.ContainsFunc(vectors, func(v embed.Vector) bool { return len(v.Values) != b.model.Dim }) {
		return nil, errMismatch
	}
	return vectors, err
}

// floats returns signed bytes as numbers, in buffer.
func floats(buffer []float32, values []byte) []float32 {
	for i, x := range values {
		buffer[i] = float32(int8(x))
	}
	return buffer
}

func (b *builder) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	if b.model == nil {
		return nil, nil
	}
	chunks, count, err := b.chunks(item)
	about := item.Record.Title + "\n" + item.Record.Title + "\n" + item.Record.Abstract
	own := appendPlanes(nil, centered(b.model.Embed(about), b.center))
	return func(w *part.Writer) error {
		b.Status.Vectors += count
		b.documents = append(b.documents, own...)
		return b.write(w, chunks)
	}, err
}

// chunks returns a vector for each chunk of a document, and how many of them are real.
func (b *builder) chunks(item *part.Item) (data []byte, count int, err error) {
	if item.Document == nil {
		return nil, 0, nil
	}
	chunks := item.Document.Chunks
	if data = make([]byte, len(chunks)*vectorSize(b.model.Dim)); item.Record.Objects.Vectors == "" {
		return data, 0, nil
	}
	vectors, err := b.load(item.Record)
	if err != nil {
		return nil, 0, err
	}
	if !slices.EqualFunc(vectors, chunks, func(v embed.Vector, c document.Chunk) bool { return v.ID == embed.ChunkID(c) }) {
		return nil, 0, errMismatch
	}
	data, buffer := data[:0], make([]float32, b.model.Dim)
	for _, v := range vectors {
		data = appendPlanes(data, centered(floats(buffer, v.Values), b.center))
	}
	return data, len(vectors), nil
}

// write adds vectors to the table, and keeps those that do not fill a row.
func (b *builder) write(w *part.Writer, data []byte) error {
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

func (b *builder) flush(w *part.Writer) (err error) {
	if len(b.pending) > 0 {
		err = w.Exec(`INSERT INTO vectors VALUES (?, ?)`, b.rows, b.pending)
		b.rows, b.pending = b.rows+1, b.pending[:0]
	}
	return err
}

func (b *builder) Finish(context.Context) (part.Write, error) {
	if b.model == nil {
		return nil, nil
	}
	return func(w *part.Writer) error {
		b.Status.Model = b.model.Name
		return errors.Join(b.write(w, b.documents), b.flush(w), b.writeModel(w))
	}, nil
}

func (b *builder) writeModel(w *part.Writer) error {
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
