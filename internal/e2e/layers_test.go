package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/checkout"
	"rfcpipe/internal/testkit/libtest"
)

// layers are the folders of internal/, in the order of docs/architecture.md.
// Each may import from itself and from those before it.
var layers = []string{"base", "rfc", "remote", "model", "library", "query", "pipeline",
	"render", "serve", "publish", "command", "testkit", "e2e", "formats", "bench"}

// goList runs `go list` in the repository, and returns the words of each line.
func goList(t *testing.T, args ...string) (lines [][]string) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	list.Dir = checkout.Root(t)
	list.Stderr = os.Stderr
	for line := range strings.Lines(string(libtest.Must(list.Output())(t))) {
		lines = append(lines, strings.Fields(line))
	}
	if len(lines) == 0 {
		t.Fatalf("go list %v found no package", args)
	}
	return lines
}

// layerOf returns "" for a package outside internal/.
func layerOf(importPath string) string {
	inside, ok := strings.CutPrefix(importPath, "rfcpipe/internal/")
	if !ok {
		return ""
	}
	layer, _, _ := strings.Cut(inside, "/")
	return layer
}

func TestEachFolderIsALayer(t *testing.T) {
	for _, entry := range libtest.Must(os.ReadDir(filepath.Join(checkout.Root(t), "internal")))(t) {
		if !slices.Contains(layers, entry.Name()) {
			t.Errorf("internal/%s is no layer: put it in one of %v", entry.Name(), layers)
		}
	}
}

// A package's tests may import from any layer, since they build real libraries.
func TestALayerImportsOnlyFromThoseBeforeIt(t *testing.T) {
	for _, words := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...") {
		importer := words[0]
		for _, imported := range words[1:] {
			from, to := layerOf(importer), layerOf(imported)
			isLater := slices.Index(layers, to) > slices.Index(layers, from)
			passesTheLibrary := from == "pipeline" && to == "query"
			if isLater || passesTheLibrary {
				t.Errorf("%s imports %s, but layer %s must not depend on layer %s", importer, imported, from, to)
			}
		}
	}
}

func TestWhatAPackageMustNotDependOn(t *testing.T) {
	for packages, forbidden := range map[string][]string{
		"./internal/query/search": {"net/http", "github.com/parquet-go/parquet-go"}, // it also runs in a browser
		"./internal/rfc/...":      {"net/http", "modernc.org/sqlite"},
	} {
		for _, words := range goList(t, "-deps", packages) {
			if slices.Contains(forbidden, words[0]) {
				t.Errorf("%s depends on %s", packages, words[0])
			}
		}
	}
}
