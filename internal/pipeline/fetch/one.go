package fetch

import (
	"context"
	"errors"
	"fmt"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// One fetches a single document from the source that a library recorded, without
// its catalog, and returns line with the files added. For a document that the
// library lacks, line needs only Doc: its rfcN.json or title page describes it.
// A draft needs its revision. A document with no text is a fault.NotFound.
func One(ctx context.Context, st *store.Store, client *upstream.Client, from record.Source, rec record.Record) (record.Record, error) {
	if from.Kind == filesKind || from.Kind == Debian && !isFolder(debianFolder()) { // too much to download for one document
		return rec, fault.Hint(fault.New(fault.Unavailable, "the library's source does not hold %s", rec.Doc), "build the library from the RFC Editor or a mirror")
	}
	r := newRun(ctx, st, Options{Source: from.Location, Docs: []string{rec.Doc}, Client: client})
	r.single, r.journal = true, &journal{entries: map[string]entry{}}
	r.previous = func() map[string]record.Record { return nil }
	var err error
	if r.source, err = r.openSource(ctx); err != nil {
		return rec, err
	}
	defer r.source.close()
	rec.Format, rec.Number = record.Format, ref.Number(rec.Doc)
	if rec.Title == "" && rec.Number > 0 {
		if rec.Metadata, err = r.readRecord(ctx, rec.Doc); errors.Is(err, catalog.ErrNotIssued) {
			return rec, fault.New(fault.NotFound, "%s was never issued", rec.Doc)
		} else if errors.Is(err, upstream.ErrUnreachable) {
			return rec, err
		}
	}
	if rec.Objects.Source, err = set.PutJSON(st, r.source.describe()); err != nil {
		return rec, err
	}
	rec.Objects.Text, rec.Objects.XML, rec.Problem = "", "", ""
	_, problem, err := r.fetchLine(ctx, &rec)
	switch {
	case err != nil || rec.Objects.Text != "":
		return rec, err
	case problem != nil:
		return rec, problem
	}
	return rec, fault.New(fault.NotFound, "%s has no text of %s", from.Location, rec.Doc)
}

// FromText returns the line of a text that the caller fetched from address, described by its title page.
func FromText(st *store.Store, doc, address string, text []byte) (record.Record, error) {
	if err := checkText(text); err != nil {
		return record.Record{}, fmt.Errorf("%s: %w", address, err)
	}
	rec := newLine(catalog.ReadTitlePage(doc, text))
	err := storeBody(st, &rec, textBody, address, text)
	return rec, err
}
