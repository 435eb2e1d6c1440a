package release

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"rfcpipe/internal/base/objectname"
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
		objects, obstacle := p.objectsOfUpdate(old, oldRecords, records)
		if obstacle != "" {
			progress.From(ctx).Printf("subscribers will download the whole library, since %s", obstacle)
			return nil
		}
		f, err := p.compress(updateRole, ".tar", func(w io.Writer) error {
			return writeUpdate(ctx, w, changesBetween(oldRecords, records), p.Store, objects)
		})
		if err != nil {
			return err
		}
		updates = append(updates, Update{f, from, to})
	}
	p.release.Updates = p.usefulEnd(ctx, updates)
	return nil
}

// objectsOfUpdate returns the objects that an update from the old release must hold, or why there can be none.
func (p publisher) objectsOfUpdate(old *Release, oldRecords, records []record.Record) (objects []objectname.Name, obstacle string) {
	switch {
	case old.Indexer != p.release.Indexer || p.release.Indexer != index.Indexer():
		return nil, "another version of rfcpipe built this library or the one before"
	case oldRecords == nil:
		return nil, "the folder lacks the set of the release before"
	case !index.CanUpdate(oldRecords, records):
		return nil, "its model is another"
	case p.Store == nil:
		return nil, "there is no store to take the new objects from"
	}
	objects, err := index.Needs(p.Store, oldRecords, records)
	if err != nil || !holdsEach(p.Store, objects) {
		return nil, p.Store.Dir() + " lacks the new objects"
	}
	slices.Sort(objects)
	return slices.Compact(objects), ""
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
