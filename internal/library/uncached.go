package library

import (
	"context"

	"rfcpipe/internal/rfc/document"
)

// Uncached returns a document just as rfc-index was given it, and keeps nothing
// of it. It suits one who reads many documents once each.
func (l *Library) Uncached(ctx context.Context, doc string) (*document.Document, error) {
	entry, err := l.entryWithText(ctx, doc)
	if err != nil {
		return nil, err
	}
	d, err := l.loadStructure(ctx, entry)
	if err != nil {
		return nil, err
	}
	file, err := l.File(ctx, doc)
	if err != nil {
		return nil, err
	}
	d.Lines = document.Decode(file)
	return d, nil
}
