package hub

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"rfcpipe/internal/base/fault"
)

const commit = "0123456789abcdef0123456789abcdef01234567"

var layouts = [][]string{{"weights", "config"}, {"weights", "other-config"}}

// serve starts a hub that, like the real one, redirects to another host for content, and counts its requests.
func serve(t *testing.T, content http.HandlerFunc) *atomic.Int32 {
	t.Helper()
	files := httptest.NewServer(content)
	t.Cleanup(files.Close)
	requests := new(atomic.Int32)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if dir := path.Dir(r.URL.Path); dir != "/example/model/resolve/main" && dir != "/example/model/resolve/"+commit || r.Header.Get("Authorization") != "Bearer test-token" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("X-Repo-Commit", commit)
		http.Redirect(w, r, files.URL+"/"+path.Base(r.URL.Path), http.StatusFound)
	}))
	t.Cleanup(hub.Close)
	for name, value := range map[string]string{"HF_ENDPOINT": hub.URL + "/", "HF_HUB_CACHE": t.TempDir(), "HF_TOKEN": "test-token", "HF_HUB_OFFLINE": "", "RFCPIPE_NETWORK": ""} {
		t.Setenv(name, value)
	}
	return requests
}

func echo(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "content of ", r.URL.Path) }

func pinned() Repo {
	hash := func(file string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte("content of /"+file))) }
	return Repo{"example/model", commit, map[string]string{"weights": hash("weights"), "config": hash("config")}}
}

func mustFetch(t *testing.T, r Repo) string {
	t.Helper()
	dir, err := r.Fetch(t.Context(), layouts)
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(filepath.Join(dir, "weights")); string(data) != "content of /weights" {
		t.Fatalf("weights = %q", data)
	}
	return dir
}

func TestABranchIsDownloadedOnceIntoTheSharedCache(t *testing.T) {
	requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the token went to another host")
		}
		if r.URL.Path == "/config" {
			http.NotFound(w, r)
			return
		}
		echo(w, r)
	})
	repo, _ := Parse("example/model")
	root := filepath.Join(Cache(), "models--example--model")
	if dir := mustFetch(t, repo); dir != filepath.Join(root, "snapshots", commit) {
		t.Errorf("folder = %s", dir)
	}
	if data, _ := os.ReadFile(filepath.Join(root, "refs", "main")); string(data) != commit {
		t.Errorf("refs/main = %q", data)
	}
	mustFetch(t, repo)
	if n := requests.Load(); n != 3 {
		t.Errorf("%d requests, want one each for weights, config and other-config", n)
	}
}

func TestADamagedPinnedFileIsDownloadedAgain(t *testing.T) {
	requests := serve(t, echo)
	if err := os.WriteFile(filepath.Join(mustFetch(t, pinned()), "weights"), []byte("damaged"), 0o666); err != nil {
		t.Fatal(err)
	}
	mustFetch(t, pinned())
	if requests.Load() != 3 {
		t.Errorf("%d requests, want 3", requests.Load())
	}
}

func TestABrokenTransferIsTriedAgain(t *testing.T) {
	var broken atomic.Bool
	serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !broken.Swap(true) {
			w.Header().Set("Content-Length", "1000")
		}
		echo(w, r)
	})
	mustFetch(t, pinned())
}

func TestAWrongAnswerLeavesNothingInTheCache(t *testing.T) {
	for want, content := range map[string]http.HandlerFunc{
		"pinned SHA-256": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "other weights") },
		"web page":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Log in</html>") },
		"403":            func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
	} {
		serve(t, content)
		_, err := pinned().Fetch(t.Context(), layouts)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(fault.HintOf(err), "HF_ENDPOINT") {
			t.Errorf("error = %v, want %q and a hint", err, want)
		}
		if left, _ := os.ReadDir(pinned().path("snapshots", commit)); len(left) > 0 {
			t.Errorf("%s: the cache holds %v", want, left)
		}
	}
}

func TestOfflineUsesOnlyTheCache(t *testing.T) {
	for variable, value := range map[string]string{"HF_HUB_OFFLINE": "1", "RFCPIPE_NETWORK": "offline"} {
		requests := serve(t, echo)
		t.Setenv(variable, value)
		if _, err := pinned().Fetch(t.Context(), layouts); err == nil || !strings.Contains(err.Error(), variable) || requests.Load() > 0 {
			t.Errorf("%s: error = %v after %d requests", variable, err, requests.Load())
		}
		t.Setenv(variable, "")
		mustFetch(t, pinned())
		t.Setenv(variable, value)
		mustFetch(t, pinned())
	}
}

func TestParseRefusesPaths(t *testing.T) {
	for _, name := range []string{"", "model", "./model", "../a/b", "a/..", "/a/b", "a/b/c", "a/b@../c"} {
		if repo, ok := Parse(name); ok {
			t.Errorf("Parse(%q) = %v", name, repo)
		}
	}
	if repo, _ := Parse("a/b@v1.2"); repo.Name != "a/b" || repo.Revision != "v1.2" {
		t.Errorf("Parse = %v", repo)
	}
}
