//go:build corpus && peers

package module_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/module"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/checkout"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

var every = flag.Int("every", 5, "take the RFCs whose number is a multiple of this")

func TestOtherParsersTakeTheModules(t *testing.T) {
	dir := t.TempDir()
	files := map[string][]string{}
	for _, number := range corpus.Numbers(t, "txt") {
		if number%*every != 0 {
			continue
		}
		text := corpus.File(t, number, "txt")
		if !bytes.Contains(text, []byte("DEFINITIONS")) && !bytes.Contains(text, []byte("module ")) {
			continue
		}
		for _, m := range module.Find(segment.Parse(ref.RFC(number), text, nil)) {
			path := filepath.Join(dir, ref.RFC(number)+"-"+m.File)
			libtest.Must(0, os.WriteFile(path, []byte(m.Text), 0o644))(t)
			files[m.Language] = append(files[m.Language], path)
		}
	}
	python := filepath.Join(checkout.Root(t), ".cache", "modules", "bin", "python") // from .ci/install-modules
	for language, leastPercent := range map[string]int{module.YANG: 97, module.MIB: 90} {
		parse := exec.CommandContext(t.Context(), python, append([]string{"testdata/parse.py", language}, files[language]...)...)
		parse.Stderr = os.Stderr
		failures := string(libtest.Must(parse.Output())(t))
		all := len(files[language])
		parsed := all - strings.Count(failures, "\n")
		t.Logf("%s: %d of %d parse\n%s", language, parsed, all, failures)
		if all == 0 || 100*parsed < leastPercent*all {
			t.Errorf("%s: want at least %d%%", language, leastPercent)
		}
	}
}
