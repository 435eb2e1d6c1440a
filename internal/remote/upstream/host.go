package upstream

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/time/rate"
)

// A host is what all requests to one server share.
type host struct {
	limiter  *rate.Limiter
	answered atomic.Bool // at least once
	mu       sync.Mutex
	resumeAt time.Time // a Retry-After holds back every request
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
		pause := h.pause()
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
	mayPass := code == http.StatusTooManyRequests || code == http.StatusRequestTimeout || code >= http.StatusInternalServerError
	if !mayPass {
		return err
	}
	err.RetryAfter = retryAfter(resp.Header.Get("Retry-After"))
	if err.RetryAfter > patience {
		return err
	}
	h.holdBack(err.RetryAfter)
	return transient{err}
}

// holdBack delays every request by at least pause.
func (h *host) holdBack(pause time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if resume := time.Now().Add(pause); resume.After(h.resumeAt) {
		h.resumeAt = resume
	}
}

func (h *host) pause() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Until(h.resumeAt)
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
