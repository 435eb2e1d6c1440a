// Package index builds the library from a set.
package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
)

// Version is part of a library's digest. Raise it whenever the same set would give other tables.
const Version = 2

// Options are the settings of one run.
type Options struct {
	Path        string // of the library
	AllowShrink bool
	Cold        bool // build all anew, even where an update would do
	Workers     int  // 0 is one per processor
	// Built, if set, sees the new library under its temporary name, not yet sealed, while the old one is still at Path.
	Built func(temp string) error
}

// Run builds the library from the sets and renames it into place. Where it can, it updates a
// copy of the old one. It leaves the old file untouched if that was built from the same bytes,
// or if anything fails.
func Run(ctx context.Context, st *store.Store, sets []set.File, opt Options) (status library.Status, built bool, err error) {
	if target, err := filepath.EvalSymlinks(opt.Path); err == nil {
		opt.Path = target
	}
	unlock, err := Lock(ctx, opt.Path)
	if err != nil {
		return status, false, err
	}
	defer unlock()
	_ = os.RemoveAll(Downloads(opt.Path)) // whoever builds the library no longer waits for a pull of it
	r := &run{Options: opt, store: st, input: inputOf(sets)}
	old, oldInput, err := Inspect(ctx, opt.Path)
	if err != nil {
		return status, false, err
	}
	if oldInput == r.input && !opt.Cold {
		if isWhole(ctx, opt.Path) {
			return old, false, nil
		}
		r.Cold = true
	}
	temp, err := atomicfile.Temp(opt.Path)
	if err != nil {
		return status, false, cannotWrite(opt.Path, err)
	}
	r.temp = temp.Name()
	defer os.Remove(r.temp)
	if err := temp.Close(); err != nil {
		return status, false, cannotWrite(opt.Path, err)
	}
	status, err = r.write(ctx, sets)
	if err != nil {
		return status, false, err
	}
	if err := r.checkAndSeal(ctx, status); err != nil {
		return status, false, err
	}
	if err := atomicfile.Commit(r.temp, opt.Path); err != nil {
		return status, false, fault.Hint(fmt.Errorf("replace the library: %w", err), "check the free space; on Windows, stop the servers that have it open")
	}
	return status, true, nil
}

// Downloads returns the folder in which a pull of the library at path keeps what it has so far.
func Downloads(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".downloads")
}

// Lock makes writers of the library at path take turns, and clears away the
// unfinished files of any that was killed.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannotWrite(path, err)
	}
	lock := flock.New(filepath.Join(dir, "."+name+".lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		progress.From(ctx).Printf("waiting for another build of %s", path)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "."+name+".tmp-") {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	return func() { _ = lock.Close() }, nil
}

func cannotWrite(path string, err error) error {
	return fault.Hint(fmt.Errorf("write the library %s: %w", path, err), "check the folder's free space and permissions, or name another file with --db; the old library is unchanged")
}

// Inspect reads the library that a build would replace. One that is missing or
// damaged counts as empty; a file that is something else must not be lost.
func Inspect(ctx context.Context, path string) (status library.Status, input string, err error) {
	old, err := library.Open(ctx, path)
	switch {
	case err == nil:
		return old.Status, old.Input, old.Close()
	case errors.Is(err, fs.ErrNotExist):
		return status, "", nil
	case errors.Is(err, library.ErrDamaged):
		progress.From(ctx).Warnf("%v; replacing it", err)
		return status, "", nil
	case errors.Is(err, library.ErrForeign):
		if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() && info.Size() == 0 {
			return status, "", nil
		}
		err = fault.Hint(err, "it is left as it is: name another file with --db, or delete it first")
	}
	return status, "", err
}

// isWhole reads all of a library that a build would keep, and warns if it must be replaced after all.
func isWhole(ctx context.Context, path string) bool {
	lib, err := library.Open(ctx, path)
	if err == nil {
		defer lib.Close()
		err = lib.CheckSeal(ctx)
	}
	if err != nil && ctx.Err() == nil {
		progress.From(ctx).Warnf("%v; replacing it", err)
	}
	return err == nil
}
