package library

import (
	"context"

	"rfcpipe/internal/rfc/document"
)

// Glance is Excerpt for a caller that passes through many documents once. It keeps
// nothing, so the documents that people are reading stay unpacked.
func (l *Library) Glance(ctx context.Context, doc string, span document.Span) (*document.Document, error) {
	if cached, _ := l.documents.get(doc); cached != nil {
		return l.Excerpt(ctx, doc, span)
	}
	entry, err := l.entryWithText(ctx, doc)
	if err != nil {
		return nil, err
	}
	d, err := l.loadStructure(ctx, entry)
	if err != nil {
		return nil, err
	}
	return d, l.fill(ctx, d, entry, span)
}
