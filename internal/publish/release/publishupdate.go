package release

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/rfc/record"
)

// mostUpdates is how many releases a subscriber may miss and still be spared the whole library.
const mostUpdates = 90

// writeUpdates gives the release, whose other files are written, the updates of the one before
// and a new one from that. old and oldRecords are nil if the folder lacks them.
func (p publisher) writeUpdates(ctx context.Context, old *Release, oldRecords, records []record.Record) error {
	if old == nil {
		return nil
	}
	from, to := old.setSum(), p.release.setSum()
	updates := slices.Clone(old.Updates)
	if from != to || old.Indexer != p.release.Indexer {
		if err := p.whyNoUpdate(old, oldRecords, records); err != nil {
			progress.From(ctx).Printf("subscribers will download the whole library, since %v", err)
			return nil
		}
		objects, err := index.Needs(p.Store, oldRecords, records)
		if err != nil || !holdsEach(p.Store, objects) {
			progress.From(ctx).Printf("subscribers will download the whole library, since %s lacks the new objects", p.Store.Dir())
			return nil
		}
		slices.Sort(objects)
		f, err := p.compress(updateRole, ".tar", func(w io.Writer) error {
			return writeUpdate(ctx, w, changesBetween(oldRecords, records), p.Store, slices.Compact(objects))
		})
		if err != nil {
			return err
		}
		updates = append(updates, Update{f, from, to})
	}
	p.release.Updates = p.usefulEnd(ctx, updates)
	return nil
}

func (p publisher) whyNoUpdate(old *Release, oldRecords, records []record.Record) error {
	switch {
	case old.Indexer != p.release.Indexer || p.release.Indexer != index.Indexer():
		return errors.New("another version of rfcpipe built this library or the one before")
	case oldRecords == nil:
		return errors.New("the folder lacks the set of the release before")
	case !index.CanUpdate(oldRecords, records):
		return errors.New("its model is another")
	case p.Store == nil:
		return errors.New("there is no store to take the new objects from")
	}
	return nil
}

// usefulEnd returns the last updates, as far back as they are whole and together smaller than the library.
func (p publisher) usefulEnd(ctx context.Context, updates []Update) []Update {
	first := len(updates)
	budget := p.release.Library().Bytes
	for first > 0 && len(updates)-first < mostUpdates {
		u := updates[first-1]
		budget -= u.Bytes
		if budget <= 0 || checksum.CheckFile(ctx, filepath.Join(p.Dir, u.Name), u.Sum) != nil {
			break
		}
		first--
	}
	return updates[first:]
}
