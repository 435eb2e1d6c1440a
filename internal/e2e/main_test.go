//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/modeltest"
)

// The top of the checkout, and the commands built from it.
var root, bin string

func TestMain(m *testing.M) {
	var err error
	root, err = filepath.Abs("../..")
	if err == nil {
		bin, err = os.MkdirTemp("", "rfcpipe-bin")
	}
	if err == nil {
		build := exec.Command("go", "build", "-ldflags", "-s -w", "-o", bin, "rfcpipe/cmd/...")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, "build the commands:", err)
	}
	_ = os.RemoveAll(bin)
	os.Exit(status)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A world is an upstream and a model, which several users share.
type world struct {
	*mirrortest.Mirror
	server *mirrortest.Server
	model  string
}

func newWorld(t *testing.T, extra int) *world {
	t.Parallel()
	m := mirrortest.New(extra)
	return &world{m, mirrortest.Serve(t, m.Files()), modeltest.Write(t, "kettle pot", "whistle signal", "retry requests")}
}

// passNight publishes 3 new RFCs, one of which obsoletes another, 2 errata and a change of status.
func (w *world) passNight() {
	w.Add(9001)
	w.Add(9002).Obsoletes = 2100
	w.Add(9003).Errata = []int{21}
	w.RFC(20).Errata = append(w.RFC(20).Errata, 22)
	w.RFC(20).Status = "HISTORIC"
	w.server.Publish(w.Files())
}

// A user has a home and a working folder, both with awkward names, and the commands on PATH.
type user struct {
	*testing.T
	home, dir string
	env       []string
}

const nowhere = "http://127.0.0.1:9"

func (w *world) user(t *testing.T) *user {
	u := &user{T: t, home: filepath.Join(t.TempDir(), "l'hôme de $USER"), dir: filepath.Join(t.TempDir(), "mon répertoire")}
	must(t, os.MkdirAll(u.dir, 0o777))
	u.env = []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + u.dir, "RFCPIPE_HOME=" + u.home, "MODEL=" + w.model, "HF_ENDPOINT=" + nowhere,
		upstream.RFCEditor.Variable + "=" + w.server.URL, upstream.Datatracker.Variable + "=" + nowhere, upstream.Drafts.Variable + "=" + nowhere,
		"SOURCE=" + w.server.URL, "PIPELINE=" + filepath.Join(root, "pipeline.mk")}
	return u
}

// command returns a shell that runs the script, and stops at the first command that fails.
func (u *user) command(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

// try returns what the script printed on both streams, and its exit status.
func (u *user) try(script string) (string, int) {
	cmd := u.command(script)
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

func (u *user) run(script string, want ...string) string {
	u.Helper()
	return u.expect(script, true, want)
}

func (u *user) fail(script string, want ...string) string {
	u.Helper()
	return u.expect(script, false, want)
}

func (u *user) expect(script string, succeed bool, want []string) string {
	u.Helper()
	output, status := u.try(script)
	if (status == 0) != succeed || strings.Contains(output, "goroutine ") {
		u.Fatalf("$ %s\n%sexit status %d", script, output, status)
	}
	for _, part := range want {
		if !strings.Contains(output, part) {
			u.Errorf("$ %s\n%slacks %q", script, output, part)
		}
	}
	return output
}

// build is Make without the sample search.
const build = `make -f "$PIPELINE" rfc-library`

func (u *user) status(flags ...string) (status library.Status) {
	u.Helper()
	must(u.T, json.Unmarshal([]byte(u.run("rfc-serve status --json "+strings.Join(flags, " "))), &status))
	return status
}

func (u *user) wantDigest(want string, flags ...string) {
	u.Helper()
	if got := u.status(flags...).Digest; got != want || got == "" {
		u.Errorf("the digest is %s, want %s", got, want)
	}
}

// cleanDigest returns the digest of a new user's build.
func (w *world) cleanDigest(t *testing.T) string {
	u := w.user(t)
	u.run(build)
	return u.status().Digest
}

func (u *user) read(elem ...string) []byte {
	u.Helper()
	data, err := os.ReadFile(filepath.Join(u.home, filepath.Join(elem...)))
	must(u.T, err)
	return data
}

func (u *user) report() (r report.Report) {
	u.Helper()
	must(u.T, json.Unmarshal(u.read("report.json"), &r))
	return r
}

func (u *user) wantSameSets(other *user) {
	u.Helper()
	for _, name := range []string{"documents.jsonl", "chunks.jsonl", "vectors.jsonl"} {
		if a, b := u.read("sets", name), other.read("sets", name); !bytes.Equal(a, b) {
			u.Errorf("%s differs:\n%s\n%s", name, a, b)
		}
	}
}

// dates returns the date of each file in the home.
func (u *user) dates() map[string]time.Time {
	dates := map[string]time.Time{}
	must(u.T, fs.WalkDir(os.DirFS(u.home), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			dates[path] = info.ModTime()
		}
		return err
	}))
	return dates
}

// clone returns another user, with a copy of this one's home.
func (u *user) clone(w *world) *user {
	other := w.user(u.T)
	must(u.T, os.CopyFS(other.home, os.DirFS(u.home)))
	return other
}
