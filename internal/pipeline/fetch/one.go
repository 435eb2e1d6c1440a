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
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// One fetches a single document from the source that a library recorded, without
// its catalog, and returns rec with the files added. For a document that the
// library lacks, rec needs only Doc: its rfcN.json or title page describes it.
// A draft needs its revision. A document with no text is a fault.NotFound.
func One(ctx context.Context, st *store.Store, client *upstream.Client, from record.Source, rec record.Record) (record.Record, error) {
	needsAllOfDebian := from.Kind == Debian && !isFolder(debianFolder()) // too much to download for one document
	if from.Kind == filesKind || needsAllOfDebian {
		return rec, fault.Hint(fault.New(fault.Unavailable, "the library's source does not hold %s", rec.Doc), "build the library from the RFC Editor or a mirror")
	}
	r := newRun(ctx, st, Options{Source: from.Location, Docs: []string{rec.Doc}, Client: client})
	r.single = true
	r.journal = &journal{entries: map[string]entry{}}
	r.previous = func() map[string]record.Record { return nil }
	var err error
	r.source, err = r.openSource(ctx)
	if err != nil {
		return rec, err
	}
	defer r.source.close()
	one := newRecord(rec.Doc, rec.Metadata)
	one.Objects.Errata, one.Objects.Corpus = rec.Objects.Errata, rec.Objects.Corpus
	if one.Title == "" && one.Number > 0 {
		one.Metadata, err = r.readRecord(ctx, one.Doc)
		if errors.Is(err, catalog.ErrNotIssued) {
			return one, fault.New(fault.NotFound, "%s was never issued", one.Doc)
		}
		if errors.Is(err, upstream.ErrUnreachable) {
			return one, err
		}
	}
	one.Objects.Source, err = set.PutJSON(st, r.source.describe())
	if err != nil {
		return one, err
	}
	got, err := r.fetchDocument(ctx, &one)
	switch {
	case err != nil || one.Objects.Text != "":
		return one, err
	case got.problem != nil:
		return one, got.problem
	}
	return one, fault.New(fault.NotFound, "%s has no text of %s", from.Location, one.Doc)
}

// FromText returns the record of a text that the caller fetched from address, described by its title page.
func FromText(st *store.Store, doc, address string, text []byte) (record.Record, error) {
	if err := checkText(text); err != nil {
		return record.Record{}, fmt.Errorf("%s: %w", address, err)
	}
	rec := newRecord(catalog.ReadTitlePage(doc, withLineFeeds(text)))
	err := storeBody(st, &rec, textBody, address, text)
	return rec, err
}

// LocalDraft returns the record of a revision that a library lacks, with no connection:
// if it lies in the library's folder of drafts, or the store still has it from an earlier night.
func LocalDraft(ctx context.Context, st *store.Store, from record.Source, doc string) (record.Record, error) {
	file := textBody.file(doc)
	if !isRsync(from.Location) {
		f, err := newRun(ctx, st, Options{}).openFolder(from.Location)
		if err == nil && f.has(file) {
			got, err := f.read(ctx, request{file: file, limit: document.MaxSize, check: checkText})
			if err != nil {
				return record.Record{}, err
			}
			return FromText(st, doc, f.address(file), got.data)
		}
	}
	known, _ := openDraftJournal(st, from).get(file)
	if !st.Has(known.SHA256) {
		return record.Record{}, fault.New(fault.NotFound, "%s has no text of %s", from.Location, doc)
	}
	text, err := st.Get(known.SHA256)
	if err != nil {
		return record.Record{}, err
	}
	return FromText(st, doc, from.Location+"/"+file, text)
}
