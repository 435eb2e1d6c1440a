package upstream

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

// A pace cancels a request when one timeout passes in which too little has come.
type pace struct {
	timeout time.Duration
	timer   *time.Timer
	recent  atomic.Int64 // bytes since the timer was last started
}

func newPace(timeout time.Duration, cancel context.CancelCauseFunc) *pace {
	p := &pace{timeout: timeout}
	p.timer = time.AfterFunc(timeout, func() { cancel(stall{p.recent.Load(), timeout}) })
	return p
}

// count grants another timeout once the bytes due in this one have come.
func (p *pace) count(bytes int) {
	recent := p.recent.Add(int64(bytes))
	if float64(recent) >= p.timeout.Seconds()*slowestTransfer {
		p.restart()
	}
}

func (p *pace) restart() {
	p.recent.Store(0)
	p.timer.Reset(p.timeout)
}

func (p *pace) stop() { p.timer.Stop() }

// A stall is the error for a server that fell silent, or drips.
type stall struct {
	bytes  int64
	within time.Duration
}

func (s stall) Error() string {
	if s.bytes == 0 {
		return fmt.Sprintf("nothing came for %s", s.within)
	}
	return fmt.Sprintf("it is too slow: %d bytes came in %s", s.bytes, s.within)
}
