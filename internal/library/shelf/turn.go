package shelf

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"rfcpipe/internal/base/fault"
)

const (
	turnsPerProcessor = 8
	// awayPerTurn is how many more calls may wait for an outside service than may work.
	awayPerTurn = 4
	// queueTimeout is how long a call waits for its turn before it is refused.
	queueTimeout = 10 * time.Second
)

// Turns bound the calls in progress, and so the memory in use. Those that wait for an
// outside service are counted apart, so that a slow one cannot hold up local reads.
type turns struct {
	working, away chan struct{}
	refused       atomic.Int64
}

func newTurns() *turns {
	count := turnsPerProcessor * runtime.GOMAXPROCS(0)
	return &turns{working: make(chan struct{}, count), away: make(chan struct{}, awayPerTurn*count)}
}

func (t *turns) refuse(cause string) error {
	t.refused.Add(1)
	return fault.Hint(fault.New(fault.Unavailable, "%s", cause), "try again in a few seconds")
}

// A turn is one call's leave to work. It is safe for concurrent use.
type turn struct {
	of   *turns
	mu   sync.Mutex
	held bool
}

func (t *turn) take(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.held {
		return nil
	}
	select {
	case t.of.working <- struct{}{}:
		t.held = true
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(queueTimeout):
		return t.of.refuse("the server is busy")
	}
}

func (t *turn) giveUp() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.held {
		<-t.of.working
		t.held = false
	}
}

// Away runs ask, which waits for an outside service, while other calls have this one's turn.
func (v *View) Away(ctx context.Context, ask func() error) error {
	if v.turn == nil {
		return ask()
	}
	select {
	case v.turn.of.away <- struct{}{}:
		defer func() { <-v.turn.of.away }()
	default:
		return v.turn.of.refuse("too many calls are waiting for outside services")
	}
	v.turn.giveUp()
	askErr := ask()
	if err := v.turn.take(ctx); err != nil && askErr == nil {
		return err
	}
	return askErr
}

// A Load says how busy a shelf is.
type Load struct {
	Working int   // calls that have a turn
	Away    int   // calls that wait for an outside service
	Refused int64 // calls so far that found no room
}

// Load returns the shelf's load now.
func (s *Shelf) Load() Load {
	return Load{len(s.turns.working), len(s.turns.away), s.turns.refused.Load()}
}
