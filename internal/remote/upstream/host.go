package upstream

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/time/rate"
)

// A host is what all requests to one server share.
type host struct {
	limiter  *rate.Limiter
	answered atomic.Bool  // at least once
	resumeAt atomic.Int64 // Unix nanoseconds; a Retry-After holds back every request
}

func (c *Client) host(u *url.URL) *host {
	limit := rate.Limit(c.opt.Rate)
	if u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() {
		limit = rate.Inf
	}
	h, _ := c.hosts.LoadOrStore(u.Host, &host{limiter: rate.NewLimiter(limit, 4)})
	return h.(*host)
}

func (h *host) wait(ctx context.Context) error {
	for {
		pause := time.Until(time.Unix(0, h.resumeAt.Load()))
		if pause <= 0 {
			return h.limiter.Wait(ctx)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// worthRetrying gives a host that has never answered one more try, and only if it took
// the connection and dropped it, so that being unreachable shows within seconds.
func (h *host) worthRetrying(err error, tries int) bool {
	if _, ok := errors.AsType[noAnswer](err); ok {
		dropped := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
		return h.answered.Load() || tries == 1 && dropped
	}
	_, ok := errors.AsType[transient](err)
	return ok
}

// refusal returns the error for an answer other than 200, and notes its Retry-After.
func (h *host) refusal(resp *http.Response, patience time.Duration) error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 4096)) // only for the message
	code := resp.StatusCode
	err := &StatusError{Code: code, Body: body}
	if code != http.StatusTooManyRequests && code != http.StatusRequestTimeout && code < 500 {
		return err
	}
	if err.RetryAfter = retryAfter(resp.Header.Get("Retry-After")); err.RetryAfter > patience {
		return err
	}
	resume := time.Now().Add(err.RetryAfter).UnixNano()
	for old := h.resumeAt.Load(); old < resume && !h.resumeAt.CompareAndSwap(old, resume); {
		old = h.resumeAt.Load()
	}
	return transient{err}
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}
