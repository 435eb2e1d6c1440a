package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/store"
)

// updatesFrom returns the updates that lead from a set to the release's, or
// none if there is no such path or the whole library is the smaller download.
func (r *Release) updatesFrom(set string) []Update {
	for first := len(r.Updates) - 1; first >= 0; first-- {
		if path := r.Updates[first:]; path[0].From == set && bytesOf(path) < r.Library().Bytes {
			return path
		}
	}
	return nil
}

func bytesOf(updates []Update) (total int64) {
	for _, u := range updates {
		total += u.Bytes
	}
	return total
}

// errNoUpdates means that nothing was tried.
var errNoUpdates = errors.New("no updates lead from this library")

// updateLibrary makes the file at temp the release's library, by updating a copy of the one at path.
// However many nights were missed, it is one update, to the set that they all lead to.
func (p puller) updateLibrary(ctx context.Context, path, temp string) error {
	old, err := library.Open(ctx, path)
	if err != nil {
		return errNoUpdates
	}
	defer old.Close()
	oldRecords, err := old.Records(ctx)
	if err != nil {
		return errNoUpdates
	}
	updates := p.updatesFrom(setSum(oldRecords))
	if len(updates) == 0 || index.IndexerOf(old) != p.Indexer {
		return errNoUpdates
	}
	if p.Indexer != index.Indexer() {
		return errors.New("they are for another version of rfcpipe")
	}
	progress.From(ctx).Printf("applying %s, %s in all", progress.Plural(len(updates), "update"), humanize.Bytes(uint64(bytesOf(updates))))

	st, err := store.Open(ctx, filepath.Join(p.downloads, "store"))
	if err != nil {
		return err
	}
	defer st.Close()
	records := oldRecords
	for _, u := range updates {
		err := p.readFile(ctx, u.File, func(r io.Reader) error {
			c, err := readUpdate(r, st)
			records = c.apply(records)
			return err
		})
		if err != nil {
			return err
		}
	}
	if setSum(records) != p.setSum() || !index.CanUpdate(oldRecords, records) {
		return errors.New("they do not lead to the release's set")
	}
	if err := index.Update(ctx, temp, old, oldRecords, st, records); err != nil {
		return err
	}
	return library.CheckCopy(ctx, temp, "that the updates made", p.Digest, func(lib *library.Library) error { return p.checkRows(ctx, lib) })
}

// checkRows holds a library that was made here to the one that the publisher made.
func (p puller) checkRows(ctx context.Context, lib *library.Library) error {
	sum, err := lib.RowSum(ctx)
	if err != nil {
		return err
	}
	if sum != p.RowSum {
		return fmt.Errorf("the rows that they give have the SHA-256 %s, not the stated %s", sum, p.RowSum)
	}
	return lib.Check(ctx)
}
