package index

import (
	"context"
	"strings"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/record"
)

func catalogWords(rec *record.Record) string {
	return strings.Join(rec.Keywords, " ") + " " + rec.Abstract
}

// prepareCatalogText writes catalog_text. It is small and its rows are numbered as the documents are, so any change rewrites it.
func prepareCatalogText(_ context.Context, b *part.Build) (part.Write, error) {
	changed := b.Differ(func(rec *record.Record) string { return rec.Title + "\n" + catalogWords(rec) })
	if len(changed) == 0 {
		return nil, nil
	}
	return func(w *part.Writer) error {
		if err := w.Exec(`INSERT INTO catalog_text (catalog_text) VALUES ('delete-all')`); err != nil {
			return err
		}
		for i := range b.Records {
			rec := &b.Records[i]
			if err := w.Exec(`INSERT INTO catalog_text (rowid, title, content) VALUES (?, ?, ?)`, i+1, rec.Title, catalogWords(rec)); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
