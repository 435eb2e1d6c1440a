// Package upstream is the one HTTP client through which rfcpipe reaches other
// services. It names itself, bounds its rate, retries what may pass, honours
// Retry-After, and makes no connection when RFCPIPE_NETWORK is offline.
package upstream

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/version"
)

// The defaults of Options and Request.
const (
	DefaultTimeout  = 30 * time.Second
	DefaultRate     = 20
	DefaultAttempts = 4
	DefaultBackoff  = 250 * time.Millisecond
	DefaultPatience = 2 * time.Minute
	DefaultLimit    = 64 << 20
)

const connectTimeout = 5 * time.Second

// slowestTransfer, in bytes a second, is below any link on which the corpus could
// be fetched. Without it a server that drips bytes would never time out.
const slowestTransfer = 1 << 10

// Options tune a Client. A zero field takes its default.
type Options struct {
	Timeout  time.Duration // how long a server may stay silent, or send at under 1 KiB a second
	Rate     float64       // requests a second to each host; loopback has no limit
	Attempts int           // tries of one request
	Backoff  time.Duration // the first pause between tries; each next is three times as long
	Patience time.Duration // the longest Retry-After that is waited out
}

// A Client is safe for concurrent use. Share one, so that its rate holds.
type Client struct {
	opt   Options
	http  *http.Client
	hosts sync.Map // name to *host
}

// New returns a Client, which uses the proxy that the environment names.
func New(opt Options) *Client {
	opt.Timeout = cmp.Or(opt.Timeout, DefaultTimeout)
	opt.Rate = cmp.Or(opt.Rate, DefaultRate)
	opt.Attempts = cmp.Or(opt.Attempts, DefaultAttempts)
	opt.Backoff = cmp.Or(opt.Backoff, DefaultBackoff)
	opt.Patience = cmp.Or(opt.Patience, DefaultPatience)
	return &Client{opt: opt, http: &http.Client{CheckRedirect: redirect, Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout: 2 * connectTimeout,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 32,
		IdleConnTimeout:     time.Minute,
	}}}
}

// redirect is stricter than net/http, which trusts subdomains and other ports with a token.
func redirect(next *http.Request, via []*http.Request) error {
	if len(via) >= 10 {
		return errors.New("stopped after 10 redirects")
	}
	if next.URL.Host != via[0].URL.Host || next.URL.Scheme != via[0].URL.Scheme {
		next.Header.Del("Authorization")
	}
	return nil
}

// A Request is a GET.
type Request struct {
	URL      string
	ETag     string      // of the copy in hand, if any
	Modified string      // its Last-Modified, for a server that sends no ETag
	Limit    int64       // the most bytes to accept, once unzipped
	Header   http.Header // Authorization is dropped at a redirect to another host
	// Check, for Get, says why a whole body is not what was asked for. Such a body is asked for again.
	Check func(body []byte) error
	// Seen, if set, is given the header of the answer and of each redirect before it, ahead of the body.
	Seen func(http.Header)
}

// A Response is a whole answer.
type Response struct {
	Body        []byte // set by Get
	ETag        string
	Modified    string // Last-Modified
	NotModified bool   // the copy in hand is current, and there is no body
}

// Get returns the whole body, never a part of it.
func (c *Client) Get(ctx context.Context, req Request) (Response, error) {
	var body bytes.Buffer
	resp, err := c.Stream(ctx, req, func(r io.Reader, size int64) error {
		body.Reset()
		body.Grow(int(max(size, 0)) + bytes.MinRead)
		if _, err := body.ReadFrom(r); err != nil || req.Check == nil {
			return err
		}
		if err := req.Check(body.Bytes()); err != nil {
			return transient{err}
		}
		return nil
	})
	if err == nil && !resp.NotModified {
		resp.Body = body.Bytes()
	}
	return resp, err
}

// Stream hands the body to consume, with its size or -1. If the body breaks off,
// consume is called again with a new one, and must start over. An error of its own is final.
func (c *Client) Stream(ctx context.Context, req Request, consume func(body io.Reader, size int64) error) (Response, error) {
	if home.Offline() {
		return Response{}, Offline(req.URL)
	}
	u, err := url.Parse(req.URL)
	isHTTP := err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
	if !isHTTP {
		return Response{}, fault.Hint(fault.New(fault.Usage, "%q is not an HTTP address", req.URL), "write it as https://host/path")
	}
	h := c.host(u)
	policy := backoff.NewExponentialBackOff()
	policy.InitialInterval, policy.Multiplier = c.opt.Backoff, 3
	tries := 0
	resp, err := backoff.Retry(ctx, func() (Response, error) {
		tries++
		resp, err := c.try(ctx, h, req, consume)
		if err != nil && !h.worthRetrying(err, tries) {
			err = backoff.Permanent(err)
		}
		return resp, err
	}, backoff.WithBackOff(policy), backoff.WithMaxTries(uint(c.opt.Attempts)), backoff.WithMaxElapsedTime(0))
	if err != nil {
		return Response{}, cmp.Or(ctx.Err(), explain(u, err))
	}
	return resp, nil
}

func (c *Client) try(ctx context.Context, h *host, req Request, consume func(io.Reader, int64) error) (Response, error) {
	if err := h.wait(ctx); err != nil {
		return Response{}, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pace := newPace(c.opt.Timeout, cancel)
	defer pace.stop()
	resp, err := c.send(ctx, req)
	if err != nil {
		return Response{}, noAnswer{cmp.Or(context.Cause(ctx), err)}
	}
	defer resp.Body.Close()
	h.answered.Store(true)
	for r := resp; r != nil && req.Seen != nil; r = r.Request.Response {
		req.Seen(r.Header)
	}
	limit := cmp.Or(req.Limit, DefaultLimit)
	isAskedRange := resp.StatusCode == http.StatusPartialContent && req.Header.Get("Range") != ""
	switch {
	case resp.StatusCode == http.StatusNotModified && req.ETag+req.Modified != "":
		return Response{ETag: req.ETag, Modified: req.Modified, NotModified: true}, nil
	case resp.StatusCode != http.StatusOK && !isAskedRange:
		return Response{}, h.refusal(resp, c.opt.Patience)
	case resp.ContentLength > limit:
		return Response{}, tooLarge(limit)
	}
	pace.restart()
	body := &watchedBody{ctx: ctx, r: resp.Body, limit: limit, pace: pace}
	if err := consume(body, resp.ContentLength); err != nil {
		return Response{}, cmp.Or(body.err, err)
	}
	return Response{ETag: resp.Header.Get("ETag"), Modified: resp.Header.Get("Last-Modified")}, body.err
}

func (c *Client) send(ctx context.Context, req Request) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, req.URL, nil)
	if err != nil {
		return nil, err
	}
	if req.Header != nil {
		r.Header = req.Header.Clone()
	}
	r.Header.Set("User-Agent", "rfcpipe/"+version.Release)
	if req.Modified != "" {
		r.Header.Set("If-Modified-Since", req.Modified)
	}
	if req.ETag != "" {
		r.Header.Set("If-None-Match", req.ETag)
	}
	resp, err := c.http.Do(r)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // explain names the address
	}
	return resp, err
}

// A watchedBody enforces the limit, and keeps a fault of the transfer apart from one of its consumer.
type watchedBody struct {
	ctx         context.Context
	r           io.Reader
	read, limit int64
	pace        *pace
	err         error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.r.Read(p)
	b.pace.count(n)
	b.read += int64(n)
	switch {
	case b.read > b.limit:
		b.err = tooLarge(b.limit)
	case err != nil && !errors.Is(err, io.EOF):
		b.err = transient{fmt.Errorf("the answer broke off after %d bytes: %w", b.read, cmp.Or(context.Cause(b.ctx), err))}
	}
	return n, cmp.Or(b.err, err)
}
