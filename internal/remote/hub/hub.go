// Package hub downloads models from Hugging Face into its usual cache, where
// the Python tools find them too:
//
//	models--OWNER--NAME/snapshots/COMMIT/FILE
//	models--OWNER--NAME/refs/REVISION         holds the commit
//
// What is in the cache is used without asking the hub, so a build does not
// change when a model's branch moves.
package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/remote/upstream"
)

// A Repo is a model on the hub.
type Repo struct {
	Name     string            // "minishlab/potion-base-8M"
	Revision string            // a commit, branch or tag
	SHA256   map[string]string // by file; a pinned file with another hash is never used
}

var (
	repoPattern   = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?$`)
	commitPattern = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// Parse reads OWNER/NAME or OWNER/NAME@REVISION.
func Parse(name string) (repo Repo, ok bool) {
	match := repoPattern.FindStringSubmatch(name)
	if match == nil {
		return Repo{}, false
	}
	return Repo{Name: match[1], Revision: cmp.Or(match[2], "main")}, true
}

// Cache returns the folder of the Hugging Face cache.
func Cache() string {
	if dir := os.Getenv("HF_HUB_CACHE"); dir != "" {
		return dir
	}
	if dir := os.Getenv("HF_HOME"); dir != "" {
		return filepath.Join(dir, "hub")
	}
	user, _ := os.UserHomeDir() // without one, the cache is under the working folder
	return filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(user, ".cache")), "huggingface", "hub")
}

// offlineBy returns the variable that forbids the network, or "".
func offlineBy() string {
	switch {
	case home.Offline():
		return "RFCPIPE_NETWORK"
	case slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE"))):
		return "HF_HUB_OFFLINE"
	}
	return ""
}

func (r Repo) path(elem ...string) string {
	return filepath.Join(Cache(), "models--"+strings.ReplaceAll(r.Name, "/", "--"), filepath.Join(elem...))
}

// cachedCommit returns the commit that the revision is known to mean, or "".
func (r Repo) cachedCommit() string {
	if commitPattern.MatchString(r.Revision) {
		return r.Revision
	}
	data, _ := os.ReadFile(r.path("refs", r.Revision)) // absent until the first download
	return commitPattern.FindString(strings.TrimSpace(string(data)))
}

// holds reports whether the cache has a sound copy of the file.
func (r Repo) holds(commit, file string) bool {
	f, err := os.Open(r.path("snapshots", commit, file))
	if err != nil {
		return false
	}
	defer f.Close()
	return r.SHA256[file] == "" || r.copyChecked(io.Discard, f, file) == nil
}

var errWrongHash = errors.New("it does not have the pinned SHA-256")

func (r Repo) copyChecked(to io.Writer, from io.Reader, file string) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash), from); err != nil {
		return err
	}
	if want := r.SHA256[file]; want != "" && want != hex.EncodeToString(hash.Sum(nil)) {
		return errWrongHash
	}
	return nil
}

// Fetch returns a folder that holds all the files of one of the layouts,
// downloading those of the first that the repo has if the cache lacks them.
func (r Repo) Fetch(ctx context.Context, layouts [][]string) (dir string, err error) {
	commit := r.cachedCommit()
	for _, files := range layouts {
		if commit != "" && !slices.ContainsFunc(files, func(file string) bool { return !r.holds(commit, file) }) {
			return r.path("snapshots", commit), nil
		}
	}
	if variable := offlineBy(); variable != "" {
		return "", fault.Hint(fault.New(fault.Unavailable, "model %s is not in %s, and %s forbids downloading it", r.Name, Cache(), variable),
			"unset %s, or give --model a folder that holds a model", variable)
	}
	d := &download{r, commit, upstream.New(upstream.Options{})}
	err = d.firstLayout(ctx, layouts)
	if err == nil && d.commit != r.Revision {
		err = atomicfile.WriteBytes(r.path("refs", r.Revision), []byte(d.commit))
	}
	if err != nil {
		return "", fault.Hint(fmt.Errorf("download model %s: %w", r.Name, err),
			"check the name and the network; HF_ENDPOINT names a mirror, HF_TOKEN opens a private model, and --model also takes a folder")
	}
	return r.path("snapshots", d.commit), nil
}
