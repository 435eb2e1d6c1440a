// Package corpus gives tests the real RFCs and case files, which live outside
// the repository. Tests that use it carry the build tag "corpus", and fail, never
// skip, when what they need is missing. `make test-corpus` sets the variables.
package corpus

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/checkout"
)

func folder(t testing.TB, variable string, elem []string) string {
	t.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		t.Fatalf("%s is not set; see docs/development.md", variable)
	}
	path := filepath.Join(append([]string{dir}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return path
}

// Mirror returns a path in the mirror, which holds site/, drafts/ and debian/.
func Mirror(t testing.TB, elem ...string) string {
	t.Helper()
	return folder(t, "RFCPIPE_TEST_MIRROR", elem)
}

// Shared returns a path in the folder that holds eval/ and upstream-samples/.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	return folder(t, "RFCPIPE_TEST_SHARED", elem)
}

// Home returns a path in a home built from the whole mirror. Tests only read it.
func Home(t testing.TB, elem ...string) string {
	t.Helper()
	return folder(t, "RFCPIPE_TEST_HOME", elem)
}

// File returns the content of the mirror's rfcN file with the extension "txt" or "xml".
func File(t testing.TB, number int, extension string) []byte {
	t.Helper()
	data, err := os.ReadFile(Mirror(t, "site", "rfc", "rfc"+strconv.Itoa(number)+"."+extension))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Numbers returns, in order, the RFCs for which the mirror has a file with the extension.
func Numbers(t testing.TB, extension string) []int {
	t.Helper()
	entries, err := os.ReadDir(Mirror(t, "site", "rfc"))
	if err != nil {
		t.Fatal(err)
	}
	var numbers []int
	for _, entry := range entries {
		if n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), "rfc"), "."+extension)); err == nil {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		t.Fatalf("the mirror has no .%s file", extension)
	}
	slices.Sort(numbers)
	return numbers
}

// Cases returns the lines of a JSON Lines file in the shared folder's eval/.
func Cases[T any](t testing.TB, name string) []T {
	t.Helper()
	return readCases[T](t, Shared(t, "eval", name))
}

// Labelled returns the lines of a JSON Lines file in the repository's testdata/eval.
func Labelled[T any](t testing.TB, name string) []T {
	t.Helper()
	return readCases[T](t, filepath.Join(checkout.Root(t), "testdata", "eval", name))
}

// Local returns the lines of a JSON Lines file of the test's own package.
func Local[T any](t testing.TB, path string) []T {
	t.Helper()
	return readCases[T](t, path)
}

func readCases[T any](t testing.TB, name string) []T {
	t.Helper()
	f, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	var cases []T
	for decoder := json.NewDecoder(bufio.NewReader(f)); decoder.More(); {
		var c T
		if err := decoder.Decode(&c); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s holds no cases", name)
	}
	return cases
}
