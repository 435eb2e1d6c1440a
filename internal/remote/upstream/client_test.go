package upstream

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/testkit/mirrortest"
)

const file = "the whole file"

func quick() *Client { return New(Options{Backoff: time.Millisecond, Timeout: time.Second}) }

// failing serves file after the given number of faults, and counts the requests.
func failing(t *testing.T, times int32, f mirrortest.Fault) (string, *atomic.Int32) {
	t.Setenv("RFCPIPE_NETWORK", "")
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) <= times {
			f(w, r, []byte(file))
		} else {
			fmt.Fprint(w, file)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, &requests
}

func retryLater(after string) mirrortest.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		w.Header().Set("Retry-After", after)
		w.WriteHeader(http.StatusTooManyRequests)
	}
}

func zipBomb(w http.ResponseWriter, _ *http.Request, _ []byte) {
	w.Header().Set("Content-Encoding", "gzip")
	zipped := gzip.NewWriter(w)
	_, _ = zipped.Write(make([]byte, 1<<16))
	_ = zipped.Close()
}

func hangUp(http.ResponseWriter, *http.Request, []byte) { panic(http.ErrAbortHandler) }

func TestRetries(t *testing.T) {
	isFile := func(body []byte) error {
		if string(body) != file {
			return errors.New("not the file")
		}
		return nil
	}
	for _, c := range []struct {
		name            string
		fault           mirrortest.Fault
		times, requests int32
		err             string
	}{
		{"429", mirrortest.Status(429), 3, 4, ""},
		{"500", mirrortest.Status(500), 1, 2, ""},
		{"half a body", mirrortest.Half, 2, 3, ""},
		{"a challenge", mirrortest.Challenge, 1, 2, ""},
		{"a dropped connection", hangUp, 1, 2, ""},
		{"503 for ever", mirrortest.Status(503), 99, 4, "503 Service Unavailable"},
		{"half a body for ever", mirrortest.Half, 99, 4, "broke off after 7 bytes"},
		{"a challenge for ever", mirrortest.Challenge, 99, 4, "not the file"},
		{"404", mirrortest.Status(404), 99, 1, "404 Not Found"},
		{"403", mirrortest.Status(403), 99, 1, "403 Forbidden"},
		{"an hour's wait", retryLater("3600"), 99, 1, "asks to wait 1h0m0s"},
		{"silence", mirrortest.Silence, 99, 1, "cannot be reached: nothing came for 1s"},
		{"too large once unzipped", zipBomb, 99, 1, "larger than the limit of 1000 bytes"},
	} {
		t.Run(c.name, func(t *testing.T) {
			address, requests := failing(t, c.times, c.fault)
			resp, err := quick().Get(t.Context(), Request{URL: address, Limit: 1000, Check: isFile})
			switch {
			case requests.Load() != c.requests:
				t.Errorf("%d requests, want %d (error %v)", requests.Load(), c.requests, err)
			case c.err == "" && (err != nil || string(resp.Body) != file):
				t.Errorf("got %q, %v", resp.Body, err)
			case c.err != "" && (err == nil || !strings.Contains(err.Error(), c.err) || !strings.Contains(err.Error(), address) || resp.Body != nil):
				t.Errorf("got %q, %v; want no body and an error with the address and %q", resp.Body, err, c.err)
			case errors.Is(err, ErrNotFound) != (c.name == "404"):
				t.Errorf("ErrNotFound is wrong for %v", err)
			}
		})
	}
}

func TestRetryAfterHoldsBackTheHost(t *testing.T) {
	address, requests := failing(t, 1, retryLater("60"))
	client := New(Options{Attempts: 1})
	if _, err := client.Get(t.Context(), Request{URL: address}); fault.KindOf(err) != fault.Unavailable {
		t.Fatalf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := client.Get(ctx, Request{URL: address + "/other"}); !errors.Is(err, context.DeadlineExceeded) || requests.Load() != 1 {
		t.Errorf("%v after %d requests, want the second held back", err, requests.Load())
	}
	if wait := retryAfter(time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)); wait < 50*time.Minute || wait > time.Hour {
		t.Errorf("a date an hour away is a wait of %s", wait)
	}
}

func TestETagAndUserAgent(t *testing.T) {
	server := mirrortest.Serve(t, map[string][]byte{"f": []byte(file)})
	first, err := quick().Get(t.Context(), Request{URL: server.URL + "/f"})
	if err != nil {
		t.Fatal(err)
	}
	if again, err := quick().Get(t.Context(), Request{URL: server.URL + "/f", ETag: first.ETag}); err != nil || !again.NotModified {
		t.Errorf("with the ETag %q: %+v, %v", first.ETag, again, err)
	}
	server.Break("f", func(w http.ResponseWriter, r *http.Request, _ []byte) { fmt.Fprint(w, r.UserAgent()) })
	if resp, _ := quick().Get(t.Context(), Request{URL: server.URL + "/f"}); !strings.HasPrefix(string(resp.Body), "rfcpipe/") {
		t.Errorf("User-Agent is %q", resp.Body)
	}
}

func TestConsumersErrorIsFinal(t *testing.T) {
	address, requests := failing(t, 0, nil)
	full := errors.New("disk full")
	_, err := quick().Stream(t.Context(), Request{URL: address}, func(io.Reader, int64) error { return full })
	if !errors.Is(err, full) || requests.Load() != 1 {
		t.Errorf("%v after %d requests", err, requests.Load())
	}
}

func TestOfflineAndUnreachable(t *testing.T) {
	address, requests := failing(t, 0, nil)
	closed := httptest.NewServer(nil)
	closed.Close()
	_, err := quick().Get(t.Context(), Request{URL: strings.Replace(closed.URL, "//", "//user:secret@", 1)})
	if !errors.Is(err, ErrUnreachable) || strings.Contains(err.Error(), "secret") {
		t.Errorf("a closed port gives %v", err)
	}
	t.Setenv("RFCPIPE_NETWORK", "offline")
	if _, err := quick().Get(t.Context(), Request{URL: address}); !errors.Is(err, ErrOffline) || requests.Load() != 0 {
		t.Errorf("offline gives %v after %d requests", err, requests.Load())
	}
}

func TestOnlyLoopbackHasNoRate(t *testing.T) {
	for name, want := range map[string]rate.Limit{"mirror.example": DefaultRate, "127.0.0.1:80": rate.Inf, "[::1]:80": rate.Inf} {
		if got := quick().host(&url.URL{Host: name}).limiter.Limit(); got != want {
			t.Errorf("the rate for %s is %v, want %v", name, got, want)
		}
	}
}

func TestAServerThatDripsIsGivenUp(t *testing.T) {
	t.Setenv("RFCPIPE_NETWORK", "")
	const size = 1 << 20
	server := mirrortest.Serve(t, map[string][]byte{"f": make([]byte, size)})
	server.Break("f", mirrortest.Drip)
	client := New(Options{Timeout: 500 * time.Millisecond, Attempts: 1})
	_, getErr := client.Get(t.Context(), Request{URL: server.URL + "/f"})
	downloadErr := client.Download(t.Context(), server.URL+"/f", filepath.Join(t.TempDir(), "f"), size)
	for _, err := range []error{getErr, downloadErr} {
		if _, stalled := errors.AsType[stall](err); !stalled || fault.KindOf(err) != fault.Unavailable {
			t.Errorf("got %v", err)
		}
	}
	if requests := server.Requests(); len(requests) != 2 {
		t.Errorf("asked for %v", requests)
	}
}

func TestASlowButSteadyTransferOutlastsTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancelCause(t.Context())
		pace := newPace(DefaultTimeout, cancel)
		defer pace.stop()
		for range 600 {
			time.Sleep(time.Second)
			pace.count(2 * slowestTransfer)
		}
		if ctx.Err() != nil {
			t.Error(context.Cause(ctx))
		}
	})
}
