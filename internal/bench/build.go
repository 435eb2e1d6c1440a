//go:build unix

package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"rfcpipe/internal/remote/upstream"
)

// usage is what a process took, with its children.
type usage struct{ seconds, cpuSeconds, peakMiB float64 }

// environment points a command at a home, and every upstream at a closed port.
func environment(home string) []string {
	env := append(os.Environ(), "RFCPIPE_HOME="+home, "MAKEFLAGS=", "PORT=", "RFC_MCP_DISABLE_DRAFTS=1", "XDG_CACHE_HOME="+filepath.Join(home, "cache"))
	for _, service := range []upstream.Service{upstream.RFCEditor, upstream.Datatracker, upstream.Drafts, upstream.IANA} {
		env = append(env, service.Variable+"=http://127.0.0.1:9")
	}
	return env
}

func commandIn(ctx context.Context, home string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = environment(home)
	return cmd
}

func measure(cmd *exec.Cmd) (usage, error) {
	start := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return usageOf(cmd.ProcessState, time.Since(start)), nil
}

func usageOf(state *os.ProcessState, ran time.Duration) usage {
	return usage{ran.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMiB(state)}
}

func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // counts bytes, not KiB
		return peak / 1024
	}
	return peak
}

func (b *bench) make(ctx context.Context, home, source string) (usage, error) {
	syscall.Sync() // so that no build pays for the writes before it
	return measure(b.makeCommand(ctx, home, source))
}

func (b *bench) makeCommand(ctx context.Context, home, source string) *exec.Cmd {
	return commandIn(ctx, home, "make", "-f", "pipeline.mk", "rfc-library", "SOURCE="+source, "MODEL="+b.model, "IANA="+filepath.Join(b.mirror, "iana"))
}

func megabytes(path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return float64(info.Size()) / 1e6
}

// coldBuild runs alone, as do the builds that later steps divide by it.
func (b *bench) coldBuild(ctx context.Context) (err error) {
	b.cold, err = b.buildCopies(ctx, "", 1)
	if err != nil {
		return err
	}
	row("Cold build", b.cold.seconds, "s", "", 0)
	row("Cold build, peak memory", b.cold.peakMiB, "MiB", "", 0)

	home, site := b.path("home"), b.path("site")
	before := fileTimes(home)
	rerun, err := b.make(ctx, home, site)
	after := fileTimes(home)
	maps.DeleteFunc(after, func(path string, changed time.Time) bool { return changed.Equal(before[path]) })
	row("Rerun, nothing changed", rerun.seconds, "s", "cold build", b.cold.seconds)
	row("Rerun, files written", float64(len(after)), "files", "", 0)
	return err
}

func fileTimes(dir string) map[string]time.Time {
	times := map[string]time.Time{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var info fs.FileInfo
			info, err = entry.Info()
			if err == nil {
				times[path] = info.ModTime()
			}
		}
		return err
	})
	return times
}

// buildBesidePeer has a second cold build take turns with the peer's.
// The peer gets its catalog on loopback and its texts on disk.
func (b *bench) buildBesidePeer(ctx context.Context) error {
	if b.peer == "" {
		return nil
	}
	server := httptest.NewServer(http.FileServer(http.Dir(b.site)))
	defer server.Close()
	raw := b.path("peer-raw")
	if err := b.copyBodies(raw, 1); err != nil {
		return err
	}
	home := b.path("home-in-turns")
	// The peer takes about three times as long, so with these turns both end at about the same time.
	own := &contender{turn: time.Second, cmd: b.makeCommand(ctx, home, b.path("site"))}
	peer := &contender{turn: 3 * time.Second,
		cmd: commandIn(ctx, b.path("peer"), b.peer, "build", "--db", b.path("peer.db"), "--base-url", server.URL, "--raw-dir", raw)}
	syscall.Sync()
	if err := takeTurns(own, peer); err != nil {
		return err
	}
	ours, peers := own.usage(), peer.usage()
	row("Cold build in turns", ours.seconds, "s", "peer", peers.seconds)
	row("Cold build in turns, processor time", ours.cpuSeconds, "s", "peer", peers.cpuSeconds)
	row("Peak memory of any stage", ours.peakMiB, "MiB", "peer", peers.peakMiB)
	row("Library size", megabytes(filepath.Join(home, "library.db")), "MB", "peer", megabytes(b.path("peer.db")))
	return nil
}

// tenfold divides by the mean of a cold build just before it and one just after, since the machine drifts meanwhile.
func (b *bench) tenfold(ctx context.Context) error {
	before, err := b.buildCopies(ctx, "before", 1)
	if err != nil {
		return err
	}
	build, err := b.buildCopies(ctx, "10", 10)
	if err != nil {
		return err
	}
	after, err := b.buildCopies(ctx, "after", 1)
	if err != nil {
		return err
	}
	row("Cold build, just after ten times the corpus", after.seconds, "s", "just before", before.seconds)
	row("Ten times the corpus, build", build.seconds, "s", "their mean", (before.seconds+after.seconds)/2)
	row("Ten times the corpus, peak memory", build.peakMiB, "MiB", "cold build", b.cold.peakMiB)
	times, err := b.timeSearches(ctx, b.ours(ctx, "home10"), b.ours(ctx, "home"))
	if err == nil {
		row("Ten times the corpus, search median", times[0].quantile(0.5), "ms", "the corpus", times[1].quantile(0.5))
	}
	return err
}

// buildCopies builds so many copies of the corpus, in a site and a home whose names end with suffix.
func (b *bench) buildCopies(ctx context.Context, suffix string, copies int) (usage, error) {
	site := b.path("site" + suffix)
	if err := b.copySite(site, copies); err != nil {
		return usage{}, err
	}
	return b.make(ctx, b.path("home"+suffix), site)
}
