// Package progress tells the user, on standard error, what a command is doing:
// with a bar on a terminal, and with plain lines anywhere else.
package progress

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

// A Log writes one command's messages. It is safe for concurrent use.
type Log struct {
	mu     sync.Mutex
	w      io.Writer
	name   string
	newBar NewBar // nil unless w is a terminal
	bar    Bar    // the one on the screen, if any
}

// A Bar shows progress on a terminal.
type Bar interface {
	Set64(done int64) error
	Clear() error
}

// A NewBar starts a bar of items or of bytes.
type NewBar func(label string, total int64, bytes bool) Bar

// NewLog returns a Log that starts each line with the command's name, and shows progress as lines.
func NewLog(w io.Writer, name string) *Log { return &Log{w: w, name: name} }

// NewTerminalLog is NewLog with bars. The caller brings them, since their
// library links net/http, which the packages that only warn must not.
func NewTerminalLog(w io.Writer, name string, newBar NewBar) *Log {
	return &Log{w: w, name: name, newBar: newBar}
}

type logKey struct{}

// With returns a context that carries the log.
func With(ctx context.Context, log *Log) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

// From returns the context's log, or one that discards.
func From(ctx context.Context) *Log {
	if log, ok := ctx.Value(logKey{}).(*Log); ok {
		return log
	}
	return NewLog(io.Discard, "")
}

// Printf writes one line.
func (l *Log) Printf(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		_ = l.bar.Clear()
	}
	fmt.Fprintf(l.w, "%s: %s\n", l.name, fmt.Sprintf(format, args...))
}

// Warnf writes one line about something that did not stop the work.
func (l *Log) Warnf(format string, args ...any) { l.Printf("warning: "+format, args...) }

const (
	quietFor  = 500 * time.Millisecond // short work shows nothing
	lineEvery = 10 * time.Second
)

// A Meter counts work toward a total. It is safe for concurrent use.
type Meter struct {
	log         *Log
	label       string
	bytes       bool
	done, total int64
	shown       time.Time
}

// Count starts a meter of items, such as "segmenting".
func (l *Log) Count(label string, total int) *Meter {
	return &Meter{log: l, label: label, total: int64(total), shown: time.Now()}
}

// Bytes starts a meter of bytes, to use as an io.Writer.
func (l *Log) Bytes(label string, total int64) *Meter {
	return &Meter{log: l, label: label, total: total, bytes: true, shown: time.Now()}
}

// Write counts len(p) bytes.
func (m *Meter) Write(p []byte) (int, error) {
	m.Add(int64(len(p)))
	return len(p), nil
}

// Add counts n more.
func (m *Meter) Add(n int64) {
	l := m.log
	l.mu.Lock()
	defer l.mu.Unlock()
	m.done += n
	switch since := time.Since(m.shown); {
	case l.newBar != nil && since > quietFor:
		if l.bar == nil {
			l.bar = l.newBar(l.name+": "+m.label, m.total, m.bytes)
		}
		_ = l.bar.Set64(m.done)
	case l.newBar == nil && since > lineEvery:
		m.shown = time.Now()
		fmt.Fprintf(l.w, "%s: %s, %s of %s\n", l.name, m.label, m.amount(m.done), m.amount(m.total))
	}
}

func (m *Meter) amount(n int64) string {
	if m.bytes && n >= 0 {
		return humanize.Bytes(uint64(n))
	}
	return strconv.FormatInt(n, 10)
}

// Close takes the meter off the screen.
func (m *Meter) Close() {
	l := m.log
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		_ = l.bar.Clear()
		l.bar = nil
	}
}

// Plural returns "1 document" or "2 documents". A noun that does not add "s" is given as "erratum/errata".
func Plural(n int, noun string) string {
	one, many := noun, noun+"s"
	for i := range noun {
		if noun[i] == '/' {
			one, many = noun[:i], noun[i+1:]
		}
	}
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
