// Package fault gives errors the two things a user needs beyond the cause:
// the fix, and the exit status that a script can act on.
package fault

import (
	"errors"
	"fmt"
)

// A Kind says whose move it is after an error.
type Kind int

const (
	// Failed means that the work could not be done.
	Failed Kind = iota
	// Usage means that the request itself was wrong.
	Usage
	// NotFound means that the request was well formed but names nothing.
	NotFound
	// CheckFailed means that a check ran to its end and found something.
	CheckFailed
	// Unavailable means that the request can succeed once something is built or reachable.
	Unavailable
)

type fault struct {
	err  error
	kind Kind
	hint string
}

func (f *fault) Error() string { return f.err.Error() }
func (f *fault) Unwrap() error { return f.err }

// New returns an error of the given kind, formatted as by fmt.Errorf.
func New(kind Kind, format string, args ...any) error {
	return &fault{err: fmt.Errorf(format, args...), kind: kind}
}

// Hint attaches the fix to err. The hint of a nil error is dropped.
func Hint(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return &fault{err: err, kind: KindOf(err), hint: fmt.Sprintf(format, args...)}
}

// KindOf returns the kind of err, Failed if none was given.
func KindOf(err error) Kind {
	if f, ok := errors.AsType[*fault](err); ok {
		return f.kind
	}
	return Failed
}

// HintOf returns the outermost hint of err, or "".
func HintOf(err error) string {
	for {
		f, ok := errors.AsType[*fault](err)
		if !ok {
			return ""
		}
		if f.hint != "" {
			return f.hint
		}
		err = f.err
	}
}

// Message returns err with its hint on a second line.
func Message(err error) string {
	if hint := HintOf(err); hint != "" {
		return err.Error() + "\nhint: " + hint
	}
	return err.Error()
}

// ExitStatus returns the process exit status that reports err.
func ExitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case KindOf(err) == Usage:
		return 2
	case KindOf(err) == CheckFailed:
		return 3
	}
	return 1
}
