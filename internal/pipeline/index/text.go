package index

import (
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// textPart writes texts, structures and sections.
type textPart struct {
	*part.Build
	pieces pieceWriter
}

func (p *textPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	d := item.Document
	if d == nil {
		return nil, nil
	}
	structure := library.PackStructure(&d.Structure)
	return func(w *part.Writer) error {
		p.count(d, +1)
		for _, piece := range item.Pieces {
			if err := p.pieces.add(w, pieceRow{item.ID, piece}); err != nil {
				return err
			}
		}
		for i, s := range d.Sections {
			err := w.Exec(`INSERT INTO sections VALUES (?, ?, ?, ?, ?, ?, ?)`, item.FirstSection+i, item.ID, s.Key, s.Title, string(s.Role), s.First, d.Own(i).Last)
			if err != nil {
				return err
			}
		}
		return w.Exec(`INSERT INTO structures VALUES (?, ?)`, item.ID, structure)
	}, nil
}

func (p *textPart) Finish(ctx context.Context) (part.Write, error) {
	return func(w *part.Writer) error {
		for _, doc := range p.Replaced() {
			d, err := p.Old.Excerpt(ctx, doc, document.Span{})
			if err != nil {
				return err
			}
			p.count(d, -1)
		}
		return p.pieces.writeUntil(w, 0)
	}, nil
}

// count adds a document to the library's counts, or with a sign of -1 takes it from them.
func (p *textPart) count(d *document.Document, sign int) {
	p.Status.WithText += sign
	p.Status.Chunks += sign * len(d.Chunks)
	p.Status.Citations += sign * len(d.Citations)
}
