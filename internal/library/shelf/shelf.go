// Package shelf gives each call one generation of the library and of its
// overlay, and follows the files when they are replaced.
package shelf

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
)

// A Supplier gets what the library lacks.
type Supplier interface {
	// Overlay returns the paths of the libraries that Supply has written. No document is in two.
	Overlay() []string
	// Supply puts the text of doc, an RFC of main's catalog or a revision of a draft, into the overlay.
	Supply(ctx context.Context, main *library.Library, doc string) error
	// LatestRevision returns the id of the newest revision of a draft that is named without one.
	LatestRevision(ctx context.Context, draft string) (string, error)
	// Missing may add to the error for a library that does not exist.
	Missing(err error) error
}

// A Shelf holds the library at a path, which need not exist yet. It is safe for concurrent use.
type Shelf struct {
	main     *slot
	overlay  *overlay
	supplier Supplier
	turns    *turns
}

// New returns a shelf for the library at path alone. It opens nothing until the first call.
func New(path string) *Shelf {
	return &Shelf{main: &slot{path: path}, overlay: &overlay{slots: map[string]*slot{}}, turns: newTurns()}
}

// NewSupplied returns a shelf that turns to supplier for what the library lacks.
func NewSupplied(path string, supplier Supplier) *Shelf {
	s := New(path)
	s.supplier = supplier
	return s
}

// Pin makes each generation outlast its file, at the cost of a slower opening. A server calls it before its first call.
func (s *Shelf) Pin() { s.main.pinned = true }

// Close releases the libraries once the calls in progress end.
func (s *Shelf) Close() {
	s.main.retire()
	s.overlay.retire()
}

// Status describes the library and says when it was written, without waiting for a turn.
func (s *Shelf) Status(ctx context.Context) (library.Status, time.Time, error) {
	main, err := s.main.acquire(ctx)
	if err != nil {
		return library.Status{}, time.Time{}, err
	}
	defer s.main.release(main)
	return main.Status, main.FileInfo().ModTime(), nil
}

// Use calls use with a view whose Main stays the same throughout. If a file is
// replaced before use could read it, use is called again with the new one.
func (s *Shelf) Use(ctx context.Context, use func(*View) error) error {
	t := &turn{of: s.turns}
	if err := t.take(ctx); err != nil {
		return err
	}
	defer t.giveUp()
	const maxTries = 10
	var err error
	for range maxTries {
		err = s.useOnce(ctx, t, use)
		if !errors.Is(err, library.ErrReplaced) {
			return err
		}
	}
	return fault.Hint(fault.New(fault.Unavailable, "%w, by a file that cannot be read yet", err), "try again once it is whole; to replace a library, rename the new file over it")
}

func (s *Shelf) useOnce(ctx context.Context, t *turn, use func(*View) error) error {
	main, err := s.main.acquire(ctx)
	if errors.Is(err, fs.ErrNotExist) && s.supplier != nil {
		return s.supplier.Missing(err)
	} else if err != nil {
		return err
	}
	defer s.main.release(main)
	v := &View{Main: main.Library, shelf: s, turn: t}
	defer v.releaseOverlay()
	if err := v.takeOverlay(ctx); err != nil {
		return err
	}
	return use(v)
}
