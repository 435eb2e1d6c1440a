//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
)

// A night is a user with yesterday's library, and an upstream that has moved on.
type night struct {
	*world
	yesterday *user
	old, new  string // digests
}

func newNight(t *testing.T, extra int) night {
	w := newWorld(t, 0)
	u := w.user(t)
	u.run(build)
	for i := range extra {
		w.Add(5000 + i)
	}
	w.passNight()
	return night{w, u, u.status().Digest, w.cleanDigest(t)}
}

// wantServing checks that a whole library answers: the old one or, if it was renamed into place, the new.
func (n night) wantServing(u *user) {
	u.Helper()
	u.run("rfc-serve read RFC9000§2", "whistle 9000 times")
	if got := u.status().Digest; got != n.old && got != n.new {
		u.Errorf("the digest %s is neither the old nor the new", got)
	}
}

func (n night) wantRecovery(u *user) {
	u.Helper()
	n.wantServing(u)
	u.run(build)
	u.wantDigest(n.new)
}

var stages = []string{
	`exec rfc-fetch -o "$RFCPIPE_HOME/sets/documents.jsonl"`,
	`cd "$RFCPIPE_HOME/sets"; exec rfc-segment documents.jsonl -o chunks.jsonl`,
	`cd "$RFCPIPE_HOME/sets"; exec rfc-embed --model "$MODEL" chunks.jsonl -o vectors.jsonl`,
	`exec rfc-index "$RFCPIPE_HOME/sets/vectors.jsonl"`,
}

// Each round kills each stage once. The seed fixes at what share of the stage's time.
func TestKilledAtRandom(t *testing.T) {
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("RFCPIPE_TEST_KILLS"), "2"))
	must(t, err)
	n := newNight(t, 60)
	random := rand.New(rand.NewPCG(1, 2))
	took := make([]time.Duration, len(stages))
	timed := n.yesterday.clone(n.world)
	for i, stage := range stages {
		start := time.Now()
		timed.run(stage)
		took[i] = time.Since(start)
	}
	killed := 0
	for range rounds {
		u := n.yesterday.clone(n.world)
		for i, stage := range stages {
			cmd := u.command(stage)
			must(t, cmd.Start())
			timer := time.AfterFunc(time.Duration(random.Float64()*float64(took[i])), func() { _ = cmd.Process.Kill() })
			if cmd.Wait() != nil {
				killed++
			}
			timer.Stop()
			n.wantServing(u)
			u.run(stage)
		}
		u.wantDigest(n.new)
		u.wantSameSets(timed)
	}
	t.Logf("%d of %d runs died before their end", killed, rounds*len(stages))
}

// A limit on the size of files fails writes as a full disk does, and needs no root.
func TestFullDisk(t *testing.T) {
	n := newNight(t, 0)
	u := n.yesterday.clone(n.world)
	for _, stage := range stages {
		for _, blocks := range []int{0, 2} {
			u.fail(fmt.Sprintf("ulimit -f %d; %s", blocks, stage), "hint:")
			u.wantDigest(n.old)
		}
		if stage != stages[len(stages)-1] {
			u.run(stage)
		}
	}
	if output := u.run(`find "$RFCPIPE_HOME" -name '*.tmp-*'`); output != "" {
		t.Errorf("failed writes left files:\n%s", output)
	}
	n.wantRecovery(u)
}

func TestDamagedObjectsAreMendedInOneMake(t *testing.T) {
	n := newNight(t, 0)
	records, err := set.Read(filepath.Join(n.yesterday.home, "sets", "vectors.jsonl"))
	must(t, err)
	objects := records[slices.IndexFunc(records, func(l record.Record) bool { return l.Doc == "RFC9000" })].Objects
	harms := map[string]func([]byte) []byte{
		"truncated": func(data []byte) []byte { return data[:len(data)/2] },
		"flipped":   func(data []byte) []byte { data[len(data)/2] ^= 4; return data },
	}
	for _, c := range []struct {
		harm   string
		names  []objectname.Name
		unread bool // by a night, which takes an unchanged text from the library
	}{
		{"truncated", objects.Names(), false},
		{"flipped", objects.Names(), false},
		{"flipped", []objectname.Name{objects.Text}, true},
		{"truncated", []objectname.Name{objects.Segments}, false},
	} {
		u := n.yesterday.clone(n.world)
		for _, name := range c.names {
			path := strings.TrimSpace(u.run(fmt.Sprintf(`find "$RFCPIPE_HOME/store/objects" -name '%s*'`, name)))
			data, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, harms[c.harm](data), 0o666))
		}
		output := u.run(build)
		if c.unread {
			u.wantDigest(n.new)
			output = u.run(`rfc-pack verify "$RFCPIPE_HOME/library.db"; rm "$RFCPIPE_HOME/library.db"; ` + build)
		}
		for _, name := range c.names {
			if !strings.Contains(output, string(name)) {
				t.Errorf("%s was %s, and is not named:\n%s", name, c.harm, output)
			}
		}
		u.wantDigest(n.new)
	}
	u := n.yesterday.clone(n.world)
	u.run(build + `; rm -r "$RFCPIPE_HOME/store/objects" "$RFCPIPE_HOME/library.db"; ` + build)
	u.wantDigest(n.new)
}

func TestTwoBuildsAtOnce(t *testing.T) {
	n := newNight(t, 30)
	u := n.yesterday.clone(n.world)
	u.run(build + " & first=$!; " + build + "; wait $first")
	u.wantDigest(n.new)
	u.run(build, "library.db is up to date")
}

func TestClosedPipe(t *testing.T) {
	n := newNight(t, 0)
	u := n.yesterday.clone(n.world)
	for _, script := range []string{"exec rfc-fetch", `exec rfc-segment --rows "$RFCPIPE_HOME/sets/documents.jsonl"`, `exec rfc-embed --model "$MODEL" "$RFCPIPE_HOME/sets/chunks.jsonl"`} {
		reader, writer, err := os.Pipe()
		must(t, err)
		must(t, reader.Close())
		var stderr strings.Builder
		cmd := u.command(script)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		if err := cmd.Run(); err == nil || strings.Contains(stderr.String(), "pipe") && !strings.Contains(stderr.String(), "rfcpipe") {
			t.Errorf("%s: %v, want a quiet failure\n%s", script, err, &stderr)
		}
		must(t, writer.Close())
	}
	u.fail(`head -c 2500 "$RFCPIPE_HOME/sets/vectors.jsonl" | rfc-index`, "cut short")
	n.wantRecovery(u)
}

func TestCtrlC(t *testing.T) {
	n := newNight(t, 0)
	u := n.yesterday.clone(n.world)
	asked := make(chan struct{})
	notify := sync.OnceFunc(func() { close(asked) })
	n.server.Break("rfc/rfc9002", func(w http.ResponseWriter, r *http.Request, file []byte) {
		notify()
		mirrortest.Silence(w, r, file)
	})
	var output strings.Builder
	cmd := u.command("exec " + build)
	cmd.Stderr = &output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, cmd.Start())
	<-asked
	must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)) // to the whole job, as a terminal does
	if err := cmd.Wait(); err == nil || !strings.Contains(output.String(), "rfc-fetch: interrupted") {
		t.Errorf("%v\n%s", err, &output)
	}
	n.server.Publish(n.Files())
	n.wantRecovery(u)
}

// Package fetch tries each fault on each kind of file.
func TestBadUpstream(t *testing.T) {
	n := newNight(t, 0)
	u := n.yesterday.clone(n.world)
	u.fail("unset SOURCE; RFCPIPE_RFC_EDITOR_URL="+nowhere+" "+build, "cannot be reached", "SOURCE=debian") // and no turning to Debian
	n.server.Break("rfc-index", mirrortest.Silence)
	u.fail(build+" TIMEOUT=0.2", "nothing came")
	n.server.Publish(n.Files())
	n.server.Break("rfc/rfc9001", mirrortest.Status(http.StatusForbidden))
	n.server.Break("rfc/rfc20.txt", mirrortest.Status(http.StatusNotFound))
	u.fail(build+" STRICT=1", "RFC9001")
	u.wantDigest(n.old)
	u.run(build+" REVALIDATE=1", "2 unreadable in fetch: RFC20, RFC9001")
	u.run("rfc-serve read RFC20§2; rfc-serve read RFC9002§2", "whistle 20 times", "whistle 9002 times")
	n.server.Publish(n.Files())
	u.run(build)
	u.wantDigest(n.new)
}

func TestDamagedLibraryIsBuiltAgain(t *testing.T) {
	u := newWorld(t, 0).user(t)
	u.run(build)
	want := u.status().Digest
	must(t, os.Truncate(filepath.Join(u.home, "library.db"), 20000))
	u.fail("rfc-serve status", "damaged", "hint:")
	u.run(build, "is damaged", "replacing it")
	u.wantDigest(want)
}
