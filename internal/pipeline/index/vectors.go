package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// vectorPart writes the vectors and the model.
type vectorPart struct {
	*part.Build
	builder    *vectors.Builder // nil if the set has no vectors
	reembedded map[string]bool  // the documents whose chunks' vectors come from the store
	oldLayout  *postings.Layout

	// Only Writes touch the rest.
	next      int            // the position of the first document whose chunks are not yet written
	documents map[int][]byte // the own vectors of the prepared documents, by position
	count     int
}

var errMismatch = fault.Hint(errors.New("its vectors were made from other chunks, or by another model"), "run rfc-embed on the set again")

// modelOf returns the model of a set's vectors, or "" if it has none.
func modelOf(records []record.Record) objectname.Name {
	for i := range records {
		if objects := &records[i].Objects; objects.Vectors != "" && objects.Model != "" {
			return objects.Model
		}
	}
	return ""
}

func vectorsKey(rec *record.Record) string { return part.TextKey(rec) + string(rec.Objects.Vectors) }

func newVectorPart(ctx context.Context, b *part.Build) (*vectorPart, error) {
	p := &vectorPart{Build: b, reembedded: b.Differ(vectorsKey), documents: map[int][]byte{}}
	name := modelOf(b.Records)
	if name == "" {
		return p, nil
	}
	if b.Old != nil {
		index, err := postings.Open(ctx, b.Old)
		if err != nil {
			return nil, err
		}
		p.oldLayout = index.Layout
		p.builder, err = vectors.NewUpdate(ctx, b.Old)
		return p, err
	}
	object, err := b.Store.Get(name)
	if err != nil {
		return nil, fmt.Errorf("the set's model: %w", err)
	}
	model, err := model2vec.Decode(object)
	if err != nil {
		return nil, fmt.Errorf("the set's model: %w", err)
	}
	p.builder = vectors.NewBuilder(model)
	return p, nil
}

func (p *vectorPart) Stale(context.Context) (part.Stale, error) {
	return part.Stale{Docs: p.Differ(func(rec *record.Record) string { return vectorsKey(rec) + vectors.About(rec) })}, nil
}

func (p *vectorPart) Prepare(ctx context.Context, item *part.Item) (part.Write, error) {
	if p.builder == nil {
		return nil, nil
	}
	position := item.ID - 1
	own := p.builder.EncodeDocument(item.Record)
	if !p.reembedded[item.Record.Doc] {
		return func(*part.Writer) error {
			p.documents[position] = own
			return nil
		}, nil
	}
	values, err := p.load(item.Record, item.Document)
	if err != nil {
		return nil, err
	}
	chunks := p.builder.EncodeChunks(values)
	count := len(values)
	if item.Record.Objects.Vectors == "" {
		count = 0
	}
	return func(w *part.Writer) error {
		if err := p.keepChunksUntil(ctx, w, position); err != nil {
			return err
		}
		p.documents[position] = own
		p.next++
		p.count += count
		return p.builder.Add(w, chunks)
	}, nil
}

// load returns the vector of each chunk of d, which is nil where it was not embedded.
func (p *vectorPart) load(rec *record.Record, d *document.Document) ([][]byte, error) {
	if d == nil {
		return nil, nil
	}
	values := make([][]byte, len(d.Chunks))
	if rec.Objects.Vectors == "" {
		return values, nil
	}
	rows, err := embed.Load(p.Store, rec.Objects.Vectors)
	if err != nil {
		return nil, err
	}
	belongs := func(v embed.Vector, c document.Chunk) bool {
		return v.ID == segment.ChunkID(c) && len(v.Values) == p.builder.Dim()
	}
	if !slices.EqualFunc(rows, d.Chunks, belongs) {
		return nil, errMismatch
	}
	for i, row := range rows {
		values[i] = row.Values
	}
	return values, nil
}

// keepChunksUntil takes from the old library the chunks of the documents before a position.
func (p *vectorPart) keepChunksUntil(ctx context.Context, w *part.Writer, end int) error {
	var kept []vectors.Range
	for ; p.next < end; p.next++ {
		rec := &p.Records[p.next]
		oldPosition, _ := p.OldPosition(rec.Doc)
		old := &p.oldLayout.Documents[oldPosition]
		chunks := vectors.Range{First: p.oldLayout.FirstChunk[old.FirstSection], End: p.oldLayout.FirstChunk[old.EndSection]}
		if rec.Objects.Vectors != "" {
			p.count += int(chunks.End - chunks.First)
		}
		kept = appendRange(kept, chunks)
	}
	return p.keep(ctx, w, kept)
}

// appendRange joins ranges that touch.
func appendRange(ranges []vectors.Range, r vectors.Range) []vectors.Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == r.First {
		ranges[last].End = r.End
		return ranges
	}
	return append(ranges, r)
}

func (p *vectorPart) keep(ctx context.Context, w *part.Writer, ranges []vectors.Range) error {
	for _, r := range ranges {
		if err := p.builder.Keep(ctx, w, r); err != nil {
			return err
		}
	}
	return nil
}

func (p *vectorPart) Finish(ctx context.Context) (part.Write, error) {
	if p.builder == nil {
		return nil, nil
	}
	return func(w *part.Writer) error {
		if err := p.keepChunksUntil(ctx, w, len(p.Records)); err != nil {
			return err
		}
		if err := p.writeDocuments(ctx, w); err != nil {
			return err
		}
		p.Status.Model = p.builder.ModelName()
		p.Status.Vectors = p.count
		return p.builder.Finish(w)
	}, nil
}

func (p *vectorPart) writeDocuments(ctx context.Context, w *part.Writer) error {
	var kept []vectors.Range
	for position := range p.Records {
		own, prepared := p.documents[position]
		if !prepared {
			oldPosition, _ := p.OldPosition(p.Records[position].Doc)
			number := int32(p.Old.Status.Chunks + oldPosition)
			kept = appendRange(kept, vectors.Range{First: number, End: number + 1})
			continue
		}
		if err := p.keep(ctx, w, kept); err != nil {
			return err
		}
		kept = nil
		if err := p.builder.Add(w, own); err != nil {
			return err
		}
	}
	return p.keep(ctx, w, kept)
}
