//go:build corpus && peers

package export_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/publish/export"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

func output(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

func TestEPUBCheck(t *testing.T) {
	t.Parallel()
	dir := run(t, open(t, corpus.Home(t, "library.db")), []string{"RFC1", "RFC791", "RFC2119", "RFC9112"}, export.Options{Formats: []string{"epub"}, ExternalLinks: true})
	// Debian's epubcheck is a link to its jar, which runs by itself only where the kernel is set up for that.
	jar := libtest.Must(exec.LookPath("epubcheck"))(t)
	if out := output(t, "java", "-XX:TieredStopAtLevel=1", "-jar", jar, filepath.Join(dir, "lamps.epub")); !strings.Contains(out, "0 fatals / 0 errors / 0 warnings") {
		t.Error(out)
	}
}

func TestZIM(t *testing.T) {
	t.Parallel()
	file := filepath.Join(run(t, open(t, corpus.Home(t, "library.db")), realRFCs, export.Options{Formats: []string{"zim"}}), "lamps.zim")
	if out := output(t, "zimcheck", file); !strings.Contains(out, "Overall Test Status: Pass") || strings.Contains(out, "[ERROR]") {
		t.Error(out)
	}
	if out := output(t, "zimsearch", file, "self destruct time limit"); !strings.Contains(out, "RFC 791") {
		t.Errorf("a phrase from the body of RFC 791 finds:\n%s", out)
	}
}
