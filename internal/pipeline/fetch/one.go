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
	"rfcpipe/internal/rfc/ref"
)

// One fetches a single document from the source that a library recorded, without
// its catalog, and returns line with the files added. For a document that the
// library lacks, line needs only Doc: its rfcN.json or title page describes it.
// A draft needs its revision. A document with no text is a fault.NotFound.
func One(ctx context.Context, st *store.Store, client *upstream.Client, from set.Source, line set.Line) (set.Line, error) {
	if from.Kind == filesKind || from.Kind == Debian && !isFolder(debianFolder()) { // too much to download for one document
		return line, fault.Hint(fault.New(fault.Unavailable, "the library's source does not hold %s", line.Doc), "build the library from the RFC Editor or a mirror")
	}
	r := newRun(ctx, st, Options{Source: from.Location, Docs: []string{line.Doc}, Client: client})
	r.single, r.journal = true, &journal{entries: map[string]entry{}}
	r.previous = func() map[string]set.Line { return nil }
	var err error
	if r.source, err = r.openSource(ctx); err != nil {
		return line, err
	}
	defer r.source.close()
	line.Format, line.Number = set.Format, ref.Number(line.Doc)
	if line.Title == "" && line.Number > 0 {
		if line.Metadata, err = r.readRecord(ctx, line.Doc); errors.Is(err, catalog.ErrNotIssued) {
			return line, fault.New(fault.NotFound, "%s was never issued", line.Doc)
		} else if errors.Is(err, upstream.ErrUnreachable) {
			return line, err
		}
	}
	if line.Objects.Source, err = set.PutJSON(st, r.source.describe()); err != nil {
		return line, err
	}
	line.Objects.Text, line.Objects.XML, line.Problem = "", "", ""
	_, problem, err := r.fetchLine(ctx, &line)
	switch {
	case err != nil || line.Objects.Text != "":
		return line, err
	case problem != nil:
		return line, problem
	}
	return line, fault.New(fault.NotFound, "%s has no text of %s", from.Location, line.Doc)
}

// FromText returns the line of a text that the caller fetched from address, described by its title page.
func FromText(st *store.Store, doc, address string, text []byte) (set.Line, error) {
	if err := checkText(text); err != nil {
		return set.Line{}, fmt.Errorf("%s: %w", address, err)
	}
	line := newLine(catalog.ReadTitlePage(doc, text))
	err := storeBody(st, &line, textBody, address, text)
	return line, err
}
