package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// vectorPart writes the vectors and the model.
type vectorPart struct {
	*part.Build
	model   *model2vec.Model // nil if the set has no vectors
	builder *vectors.Builder
}

var errMismatch = fault.Hint(errors.New("its vectors were made from other chunks, or by another model"), "run rfc-embed on the set again")

func newVectorPart(b *part.Build) (*vectorPart, error) {
	p := &vectorPart{Build: b}
	embedded := slices.DeleteFunc(slices.Clone(b.Records), func(r record.Record) bool { return r.Objects.Vectors == "" || r.Objects.Model == "" })
	if len(embedded) == 0 {
		return p, nil
	}
	object, err := b.Store.Get(embedded[0].Objects.Model)
	if err == nil {
		p.model, err = model2vec.Decode(object)
	}
	if err != nil {
		return nil, fmt.Errorf("the set's model: %w", err)
	}
	p.builder, err = vectors.NewBuilder(p.model, embedded, func(rec *record.Record) ([][]byte, error) { return p.load(rec, nil) })
	return p, err
}

// load returns a document's vectors, having held them to the chunks of d unless that is nil.
func (p *vectorPart) load(rec *record.Record, d *document.Document) ([][]byte, error) {
	rows, err := embed.Load(p.Store, rec.Objects.Vectors)
	if err != nil {
		return nil, err
	}
	if d != nil && !slices.EqualFunc(rows, d.Chunks, func(v embed.Vector, c document.Chunk) bool { return v.ID == embed.ChunkID(c) }) {
		return nil, errMismatch
	}
	values := make([][]byte, len(rows))
	for i, row := range rows {
		if len(row.Values) != p.model.Dim {
			return nil, errMismatch
		}
		values[i] = row.Values
	}
	return values, nil
}

func (p *vectorPart) Prepare(_ context.Context, item *part.Item) (_ part.Write, err error) {
	if p.model == nil {
		return nil, nil
	}
	var values [][]byte
	if item.Document != nil && item.Record.Objects.Vectors != "" {
		values, err = p.load(item.Record, item.Document)
		if err != nil {
			return nil, err
		}
	}
	write := p.builder.Prepare(item.Record, item.Document, values)
	return func(w *part.Writer) error {
		p.Status.Vectors += len(values)
		return write(w)
	}, nil
}

func (p *vectorPart) Finish(context.Context) (part.Write, error) {
	if p.model == nil {
		return nil, nil
	}
	return func(w *part.Writer) error {
		p.Status.Model = p.model.Name
		return p.builder.Finish(w)
	}, nil
}
