package httpserver

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// A LogWriter never makes its caller wait: a program that starts the server and
// does not read its standard error must not stall it. It is safe for concurrent use.
type LogWriter struct {
	lines   chan []byte // nil is the last
	flushed chan struct{}
	dropped atomic.Int64
}

// NewLogWriter returns a writer that passes each Write on to w, or drops it if w is far behind.
func NewLogWriter(w io.Writer) *LogWriter {
	const backlog = 4096
	l := &LogWriter{lines: make(chan []byte, backlog), flushed: make(chan struct{})}
	go func() {
		defer close(l.flushed)
		for line := range l.lines {
			if dropped := l.dropped.Swap(0); dropped > 0 {
				fmt.Fprintf(w, "warning: %d lines of the log were dropped, since it was not read in time\n", dropped)
			}
			if line == nil {
				return
			}
			_, _ = w.Write(line) // there is nowhere to report a failure
		}
	}()
	return l
}

func (l *LogWriter) Write(line []byte) (int, error) {
	if len(line) == 0 {
		return 0, nil
	}
	select {
	case l.lines <- bytes.Clone(line):
	default:
		l.dropped.Add(1)
	}
	return len(line), nil
}

// Close waits a moment for what was written to pass. Later writes are lost.
func (l *LogWriter) Close() {
	patience := time.After(time.Second)
	select {
	case l.lines <- nil:
	case <-patience:
		return
	}
	select {
	case <-l.flushed:
	case <-patience:
	}
}
