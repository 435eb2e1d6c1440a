package shelf

import (
	"context"
	"errors"
	"sync"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
)

// A slot holds the newest generation of one file.
type slot struct {
	path    string
	pinned  bool // see Shelf.Pin
	mu      sync.Mutex
	current *generation
	refused string // why the file that replaced current could not be opened
}

// A generation is closed by the last of its users, of which its slot is one.
type generation struct {
	*library.Library
	users int
}

func (s *slot) acquire(ctx context.Context) (*generation, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil || s.current.Replaced() {
		switch next, err := library.Open(ctx, s.path); {
		case err == nil:
			if s.pinned {
				next.Pin(ctx)
			}
			s.drop(s.current)
			s.current = &generation{next, 1}
			s.refused = ""
		case s.current == nil || errors.Is(err, library.ErrReplaced):
			return nil, err
		case err.Error() != s.refused:
			s.refused = err.Error()
			progress.From(ctx).Warnf("still serving the earlier library: %v", err)
		}
	}
	s.current.users++
	return s.current, nil
}

func (s *slot) release(g *generation) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(g)
}

func (s *slot) retire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(s.current)
	s.current = nil
}

func (s *slot) drop(g *generation) {
	if g == nil {
		return
	}
	g.users--
	if g.users == 0 {
		_ = g.Close() // read-only: nothing can be lost
	}
}
