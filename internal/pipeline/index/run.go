package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// A run is a Run that has something to write.
type run struct {
	Options
	store   *store.Store
	input   string // see Library.Input
	temp    string // the new library, until it is renamed
	records []record.Record

	old        *library.Library // nil if there is none that opens
	oldRecords []record.Record  // nil if they cannot be read
	isCopied   bool             // temp is a copy of old
}

// write makes temp the new library.
func (r *run) write(ctx context.Context, sets []set.File) (library.Status, error) {
	if old, err := library.Open(ctx, r.Path); err == nil {
		r.old = old
		defer old.Close()
	}
	if err := r.read(ctx, sets); err != nil {
		return library.Status{}, err
	}
	shrink := newShrinkCheck(r)
	if err := shrink.beforeBuild(); err != nil {
		return library.Status{}, err
	}
	status, err := r.updateOrBuild(ctx)
	if err != nil {
		return status, explainWrite(r.Path, err)
	}
	return status, shrink.afterBuild(status.Errata)
}

// read parses the sets, and meanwhile reads and copies the old library.
func (r *run) read(ctx context.Context, sets []set.File) error {
	var group errgroup.Group
	group.Go(func() (err error) {
		r.records, err = set.Parse(sets...)
		if err != nil {
			return err
		}
		for i := range r.records {
			if err := segment.Require(&r.records[i]); err != nil {
				return fmt.Errorf("%s: %w", r.records[i].Doc, err)
			}
		}
		completeRelations(r.records)
		return nil
	})
	if r.old == nil {
		return group.Wait()
	}
	group.Go(func() error {
		if records, err := r.old.Records(ctx); err == nil {
			r.oldRecords = records
		}
		return nil
	})
	if !r.Cold && IndexerOf(r.old) == Indexer() {
		err := r.old.CopyTo(ctx, r.temp)
		r.isCopied = err == nil
		if errors.Is(err, library.ErrDamaged) {
			progress.From(ctx).Warnf("%v; replacing it", err)
		}
	}
	return group.Wait()
}

// updateOrBuild falls back on a cold build, which depends on nothing but the store.
func (r *run) updateOrBuild(ctx context.Context) (library.Status, error) {
	if b := r.planUpdate(); b != nil {
		err := write(ctx, r.temp, b, r.input)
		if err == nil && r.old.Replaced() {
			err = library.ErrReplaced
		}
		wouldFailAgain := ctx.Err() != nil || fault.HintOf(err) != "" && !errors.Is(err, library.ErrDamaged)
		if err == nil || wouldFailAgain {
			return *b.Status, err
		}
		progress.From(ctx).Warnf("could not update %s, so building it anew: %v", r.Path, err)
	}
	r.oldRecords = nil
	if err := os.Truncate(r.temp, 0); err != nil {
		return library.Status{}, err
	}
	b := part.NewBuild(r.store, r.records, nil, nil)
	b.Workers = r.Workers
	err := write(ctx, r.temp, b, r.input)
	return *b.Status, err
}

// planUpdate returns nil if an update is impossible, or would be slower than a cold build.
func (r *run) planUpdate() *part.Build {
	if !r.isCopied || r.oldRecords == nil || !CanUpdate(r.oldRecords, r.records) {
		return nil
	}
	b := part.NewBuild(r.store, r.records, r.old, r.oldRecords)
	b.Workers = r.Workers
	const workPerReplaced = 3 // a text that goes is read, analyzed and deleted
	if workPerReplaced*len(b.Replaced()) > len(r.records) {
		return nil
	}
	return b
}

func (r *run) checkAndSeal(ctx context.Context, want library.Status) error {
	var checkErr error
	err := library.Seal(r.temp, func() error {
		checkErr = r.check(ctx, want)
		return checkErr
	})
	return cmp.Or(checkErr, explainWrite(r.Path, err))
}

// check reads the finished file back before anyone depends on it. The caller's look
// only reads too, and the disk has all the while to take the file, so they share the time.
func (r *run) check(ctx context.Context, want library.Status) error {
	var beside errgroup.Group
	beside.Go(func() error {
		if err := atomicfile.Flush(r.temp); err != nil {
			return cannotWrite(r.Path, err)
		}
		return nil
	})
	if r.Built != nil {
		beside.Go(func() error { return r.Built(r.temp) })
	}
	err := library.CheckCopy(ctx, r.temp, r.temp, want.Digest, func(lib *library.Library) error { return lib.Check(ctx) })
	besideErr := beside.Wait()
	if err != nil {
		return fmt.Errorf("check the new library: %w", err)
	}
	return besideErr
}
