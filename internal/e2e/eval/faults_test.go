//go:build corpus && peers

package eval

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/checkout"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

// A fault is a call that an earlier release got wrong.
type fault struct {
	Kind, Want string
	Argv       []string
	Files      map[string]string // in the folder where it runs
	Check      string            // a jq expression that is true of the right output
}

func TestKnownFaultsStayMended(t *testing.T) {
	serve := filepath.Join(checkout.Root(t), "bin", "rfc-serve") // from `make tools`
	for _, f := range corpus.Labelled[fault](t, "faults.jsonl") {
		dir := t.TempDir()
		for name, content := range f.Files {
			libtest.Must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))(t)
		}
		call := exec.CommandContext(t.Context(), serve, append(f.Argv, "--db", corpus.Home(t, "library.db"))...)
		call.Dir = dir
		call.Env = append(os.Environ(), "RFCPIPE_NETWORK=offline", "RFCPIPE_HOME="+t.TempDir())
		output, status := call.Output() // a check that finds something exits with 3

		jq := exec.CommandContext(t.Context(), "jq", f.Check)
		jq.Stdin = bytes.NewReader(output)
		if holds := libtest.Must(jq.Output())(t); strings.TrimSpace(string(holds)) != "true" {
			t.Errorf("%s: %q gives %.300s (%v); want %s", f.Kind, f.Argv, output, status, f.Want)
		}
	}
}
