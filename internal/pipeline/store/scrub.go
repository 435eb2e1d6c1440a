package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"rfcpipe/internal/base/objectname"

	"golang.org/x/sync/errgroup"
)

// suspectPath is the file that Get leaves on meeting damage. pipeline.mk looks for it, to try once more.
func (s *Store) suspectPath() string { return filepath.Join(s.dir, "suspect") }

// noteDamage makes the next run of each stage look at its objects, and the next fetch at all of them.
func (s *Store) noteDamage() error {
	return errors.Join(s.ClearStamps(), os.WriteFile(s.suspectPath(), nil, 0o666))
}

// Suspect reports whether an object was found missing or damaged since the last Scrub.
func (s *Store) Suspect() bool {
	_, err := os.Stat(s.suspectPath())
	return err == nil
}

// Scrub reads every object, and removes those that are damaged. It calls found with each, one at a time.
func (s *Store) Scrub(ctx context.Context, found func(objectname.Name)) error {
	var (
		group errgroup.Group
		mu    sync.Mutex
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	err := s.Objects(func(name objectname.Name, _ string) error {
		group.Go(func() error {
			_, err := s.Get(name)
			if !errors.Is(err, ErrDamaged) {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			found(name)
			return nil
		})
		return ctx.Err()
	})
	if err := errors.Join(err, group.Wait()); err != nil {
		return err
	}
	return os.RemoveAll(s.suspectPath())
}
