//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/publish/release"
)

// night measures a night for the builder and for a subscriber, and then the worst kind of night.
func (b *bench) night(ctx context.Context) error {
	published, err := b.publish(ctx)
	if err != nil {
		return err
	}
	row("Publish", published.seconds, "s", "cold build", b.cold.seconds)
	row("Publish, peak memory", published.peakMiB, "MiB", "", 0)
	if _, _, err := b.pull(ctx); err != nil {
		return err
	}

	if err := b.passNight(b.path("site")); err != nil {
		return err
	}
	if err := b.buildNight(ctx, "A night"); err != nil {
		return err
	}
	if err := b.reportWork(); err != nil {
		return err
	}
	if err := b.subscribe(ctx); err != nil {
		return err
	}

	if err := withdrawFirst(b.path("site")); err != nil {
		return err
	}
	return b.buildNight(ctx, "A night that moves every id")
}

func (b *bench) buildNight(ctx context.Context, measure string) error {
	night, err := b.make(ctx, b.path("home"), b.path("site"))
	if err != nil {
		return err
	}
	row(measure, night.seconds, "s", "cold build", b.cold.seconds)
	row(measure+", processor time", night.cpuSeconds, "s", "cold build", b.cold.cpuSeconds)
	row(measure+", peak memory", night.peakMiB, "MiB", "", 0)
	row(measure+", library size", megabytes(b.path("home", "library.db")), "MB", "", 0)
	return nil
}

func (b *bench) reportWork() error {
	data, err := os.ReadFile(b.path("home", "report.json"))
	if err != nil {
		return err
	}
	var changes report.Report
	if err := json.Unmarshal(data, &changes); err != nil {
		return err
	}
	for _, work := range changes.Work {
		row("A night, work of "+work.Stage, float64(work.Done), "documents", "", 0)
	}
	return nil
}

func (b *bench) publish(ctx context.Context, flags ...string) (usage, error) {
	return measure(commandIn(ctx, b.path("home"), append([]string{"rfc-pack", "publish", "--out", b.path("release")}, flags...)...))
}

// subscribe publishes the night, and has the subscriber, who holds the release before, pull it.
func (b *bench) subscribe(ctx context.Context) error {
	if _, err := b.publish(ctx, "--no-seed", "--no-dataset"); err != nil {
		return err
	}
	pulled, downloaded, err := b.pull(ctx)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(b.path("release", release.CatalogName))
	if err != nil {
		return err
	}
	var catalog release.Catalog
	if err := json.Unmarshal(data, &catalog); err != nil {
		return err
	}
	row("A subscriber's download for the night", float64(downloaded)/1e6, "MB", "full file", float64(catalog.Library().Bytes)/1e6)
	row("That pull", pulled.seconds, "s", "cold build", b.cold.seconds)
	row("That pull, peak memory", pulled.peakMiB, "MiB", "", 0)
	return nil
}

// pull returns what a pull over loopback took, and the bytes that it was sent. It fails unless that ends with the builder's digest.
func (b *bench) pull(ctx context.Context) (used usage, downloaded int64, err error) {
	var sent atomic.Int64
	files := http.FileServer(http.Dir(b.path("release")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		files.ServeHTTP(countingWriter{w, &sent}, r)
	}))
	defer server.Close()
	used, err = measure(commandIn(ctx, b.path("subscriber"), "rfc-pack", "pull", server.URL))
	if err != nil {
		return used, 0, err
	}
	var digests []string
	for _, home := range []string{"home", "subscriber"} {
		lib, err := library.Open(ctx, b.path(home, "library.db"))
		if err != nil {
			return used, 0, err
		}
		digests = append(digests, lib.Status.Digest)
		_ = lib.Close()
	}
	if digests[0] != digests[1] {
		return used, 0, fmt.Errorf("the subscriber has the digest %s, and the builder %s", digests[1], digests[0])
	}
	return used, sent.Load(), nil
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	w.sent.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}
