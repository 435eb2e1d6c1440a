package shelf

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
)

// An overlay holds the open files of what was fetched on demand.
type overlay struct {
	mu    sync.Mutex
	slots map[string]*slot // by path
}

// A lease is a generation that a view must give back.
type lease struct {
	slot       *slot
	generation *generation
}

// acquire opens the files that list names now, and lets go of all others. One that cannot be read only costs fetching again.
func (o *overlay) acquire(ctx context.Context, list func() []string) ([]lease, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	paths := list()
	for path, s := range o.slots {
		if !slices.Contains(paths, path) {
			s.retire()
			delete(o.slots, path)
		}
	}
	var leases []lease
	for _, path := range paths {
		if o.slots[path] == nil {
			o.slots[path] = &slot{path: path}
		}
		g, err := o.slots[path].acquire(ctx)
		switch {
		case err == nil:
			leases = append(leases, lease{o.slots[path], g})
		case errors.Is(err, library.ErrReplaced):
			return leases, err
		case !errors.Is(err, fs.ErrNotExist):
			progress.From(ctx).Warnf("ignoring some texts that were fetched on demand: %v", err)
		}
	}
	return leases, nil
}

func (o *overlay) retire() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, s := range o.slots {
		s.retire()
	}
}

// takeOverlay gives the view the overlay as it is now.
func (v *View) takeOverlay(ctx context.Context) error {
	if v.shelf.supplier == nil {
		return nil
	}
	leases, err := v.shelf.overlay.acquire(ctx, v.shelf.supplier.Overlay)
	v.leases = append(v.leases, leases...)
	v.Overlay = nil
	for _, l := range leases {
		v.Overlay = append(v.Overlay, l.generation.Library)
	}
	return err
}

func (v *View) releaseOverlay() {
	for _, l := range v.leases {
		l.slot.release(l.generation)
	}
}
