package library

import (
	"cmp"
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
)

// CurrentDocs returns the documents that stand for doc today: see record.Lookup.CurrentDocs.
// It counts a successor outside the library as current.
func (l *Library) CurrentDocs(ctx context.Context, doc string) ([]string, error) {
	return l.followChain(ctx, doc, func(find record.Lookup) []string { return find.CurrentDocs(doc) })
}

// RetiredBy returns the documents that ended doc and left no successor: see record.Lookup.RetiredBy.
func (l *Library) RetiredBy(ctx context.Context, doc string) ([]string, error) {
	return l.followChain(ctx, doc, func(find record.Lookup) []string { return find.RetiredBy(doc) })
}

// followChain runs a walk that starts at doc, which must be in the library, and reads each record once.
func (l *Library) followChain(ctx context.Context, doc string, walk func(record.Lookup) []string) ([]string, error) {
	start, err := l.Record(ctx, doc)
	if err != nil {
		return nil, err
	}
	var failure error
	read := map[string]*record.Record{doc: start}
	docs := walk(func(doc string) *record.Record {
		if read[doc] != nil {
			return read[doc]
		}
		rec, err := l.Record(ctx, doc)
		if err != nil {
			rec = &record.Record{Doc: doc}
		}
		if fault.KindOf(err) != fault.NotFound {
			failure = cmp.Or(failure, err)
		}
		read[doc] = rec
		return rec
	})
	return docs, failure
}
