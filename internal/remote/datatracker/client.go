// Package datatracker asks the IETF Datatracker about Internet-Drafts and patent
// disclosures: politely, within a deadline, and through a cache on disk.
package datatracker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/remote/upstream"
)

const (
	freshFor = time.Hour
	keptFor  = 30 * 24 * time.Hour
	deadline = 15 * time.Second // of one request, with its retries
	pageSize = 100
)

// A Client is safe for concurrent use.
type Client struct {
	base, cache string
	http        *upstream.Client
	swept       atomic.Int64 // when the cache was last swept, in Unix seconds
}

// New returns a client of the Datatracker at base that keeps answers in the folder cache.
func New(base, cache string) *Client {
	return &Client{base: base, cache: cache, http: upstream.New(upstream.Options{Timeout: 10 * time.Second, Rate: 8, Attempts: 3, Patience: 5 * time.Second})}
}

// get reads one answer into value: from the cache while that is fresh, and also
// when it is not but the Datatracker cannot be asked.
func (c *Client) get(ctx context.Context, resource string, query url.Values, value any) error {
	query.Set("format", "json")
	address := c.base + "/api/v1/" + resource + "/?" + query.Encode()
	file := filepath.Join(c.cache, string(objectname.Of([]byte(address)))+".json")
	cached := func() bool {
		data, err := os.ReadFile(file)
		return err == nil && json.Unmarshal(data, value) == nil
	}
	if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) < freshFor && cached() {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	answer, err := c.http.Get(limited, upstream.Request{URL: address, Limit: 16 << 20, Check: func(body []byte) error { return json.Unmarshal(body, value) }})
	switch {
	case err == nil:
		c.remember(file, answer.Body)
		return nil
	case errors.Is(err, upstream.ErrNotFound):
		return err
	case cached():
		progress.From(ctx).Warnf("using an earlier answer of the Datatracker: %v", err)
		return nil
	case errors.Is(err, upstream.ErrOffline):
		return fault.Hint(fault.New(fault.Unavailable, "this needs the Datatracker, but %w", upstream.ErrOffline), "unset RFCPIPE_NETWORK and ask again")
	}
	return fault.Hint(fault.New(fault.Unavailable, "the Datatracker did not answer: %w", err), "try again later")
}

// remember caches an answer if it can, and now and then drops those long out of date.
func (c *Client) remember(file string, body []byte) {
	_ = atomicfile.WriteBytes(file, body)
	if time.Since(time.Unix(c.swept.Load(), 0)) < freshFor {
		return
	}
	c.swept.Store(time.Now().Unix())
	entries, _ := os.ReadDir(c.cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(c.cache, entry.Name()))
		}
	}
}

// list returns the objects of up to the given number of pages, and whether more
// remain. It counts offsets itself, so that no answer chooses the next address.
func list[T any](ctx context.Context, c *Client, resource string, query url.Values, pages int) (all []T, more bool, err error) {
	query.Set("limit", strconv.Itoa(pageSize))
	for range pages {
		var page struct {
			Meta    struct{ Next string }
			Objects []T
		}
		query.Set("offset", strconv.Itoa(len(all)))
		if err := c.get(ctx, resource, query, &page); err != nil {
			return nil, false, fmt.Errorf("list %s: %w", resource, err)
		}
		all = append(all, page.Objects...)
		if page.Meta.Next == "" || len(page.Objects) == 0 {
			return all, false, nil
		}
	}
	return all, true, nil
}

// valueOf returns what a reference such as "/api/v1/doc/document/rfc9000/" names.
func valueOf(reference string) string {
	if reference == "" {
		return ""
	}
	return path.Base(reference)
}

// day returns the date of a timestamp.
func day(timestamp string) string { return timestamp[:min(len(timestamp), len(time.DateOnly))] }
