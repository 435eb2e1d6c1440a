package upstream

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"

	"rfcpipe/internal/base/fault"
)

// What errors.Is can find in a Client's errors.
var (
	ErrNotFound    = errors.New("not found")                  // 404 or 410
	ErrUnreachable = errors.New("cannot be reached")          // no answer came
	ErrOffline     = errors.New("RFCPIPE_NETWORK is offline") // no connection was tried
)

// Offline returns the error for a connection to address that RFCPIPE_NETWORK forbids.
func Offline(address string) error {
	return fault.Hint(fault.New(fault.Unavailable, "cannot ask for %s: %w", Redact(address), ErrOffline), "unset RFCPIPE_NETWORK to allow connections")
}

// Redact returns an address without its user and password, for messages and records.
func Redact(address string) string {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		u.User = nil
		return u.String()
	}
	return address
}

// A StatusError is an answer other than 200 or 304.
type StatusError struct {
	Code       int
	Body       []byte // its start
	RetryAfter time.Duration
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
	if e.RetryAfter > 0 {
		text += fmt.Sprintf(" and asks to wait %s", e.RetryAfter.Round(time.Second))
	}
	return text
}

// Is matches ErrNotFound.
func (e *StatusError) Is(target error) bool {
	return target == ErrNotFound && (e.Code == http.StatusNotFound || e.Code == http.StatusGone)
}

// transient wraps a fault that another try may not meet.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

// noAnswer wraps a fault before the answer's header.
type noAnswer struct{ error }

func (n noAnswer) Unwrap() error { return n.error }

func tooLarge(limit int64) error {
	return fmt.Errorf("the answer is larger than the limit of %d bytes", limit)
}

// explain adds the address, the kind and the fix to a request's last error.
func explain(u *url.URL, err error) error {
	if last, ok := errors.AsType[*backoff.PermanentError](err); ok {
		err = last.Err
	}
	address := Redact(u.String())
	_, unanswered := errors.AsType[noAnswer](err)
	_, passing := errors.AsType[transient](err)
	_, refused := errors.AsType[*StatusError](err)
	switch {
	case unanswered:
		return fault.Hint(fault.New(fault.Unavailable, "%s %w: %w", address, ErrUnreachable, err), "check the address, the network and any proxy setting")
	case errors.Is(err, ErrNotFound):
		return fault.New(fault.NotFound, "%s: %w", address, err)
	case passing || refused:
		return fault.Hint(fault.New(fault.Unavailable, "%s: %w", address, err), "try again later")
	}
	return fault.Hint(fmt.Errorf("%s: %w", address, err), "%s", fault.HintOf(err))
}
