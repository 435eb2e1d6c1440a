package codebase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
)

// enterTree writes files in a new folder, and makes it the working one.
func enterTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWalk(t *testing.T) {
	enterTree(t, map[string]string{
		".git/info/exclude": "private.txt\n",
		".gitignore":        "# built\r\n*.log\r\n!keep.log\n/top.txt\nbuild/\ndocs/**/draft.md\nout/**\n!out/index.txt\n{a,b}.txt\n\\#hash  \n",
		"src/.gitignore":    "gen_*.go\n!debug.log\n",
		"vendor/.git/HEAD":  "", "vendor/own.log": "",
		"a.txt": "", "{a,b}.txt": "", "#hash": "", "private.txt": "", "x.log": "", "keep.log": "", "top.txt": "", "gen_a.go": "",
		"build/a.go": "", "docs/build": "", "docs/draft.md": "", "docs/x/y/draft.md": "", "out/index.txt": "", "out/other.txt": "",
		"src/top.txt": "", "src/gen_a.go": "", "src/debug.log": "", "src/x.log": "", "src/build/a.go": "",
		"image.png": "\x89PNG\x00 RFC 822", "paper.pdf": "%PDF-1.4 RFC 822",
	})
	for paths, want := range map[string]string{
		".":                   ".gitignore a.txt docs/build gen_a.go keep.log out/index.txt src/.gitignore src/debug.log src/top.txt vendor/own.log",
		"src":                 "src/.gitignore src/debug.log src/top.txt",
		"x.log build ./x.log": "x.log build/a.go",
	} {
		var got []string
		skipped, err := Walk(t.Context(), strings.Fields(paths), func(file string, _ []byte) { got = append(got, filepath.ToSlash(file)) })
		if strings.Join(got, " ") != want || err != nil || len(skipped) > 0 {
			t.Errorf("%s: got %v, %v, %v; want %s", paths, got, skipped, err, want)
		}
	}
}

func TestWalkTellsWhatItCannotRead(t *testing.T) {
	enterTree(t, map[string]string{"big.txt": strings.Repeat("a", document.MaxSize+1), "small.txt": "a"})
	visited := 0
	skipped, err := Walk(t.Context(), []string{"."}, func(string, []byte) { visited++ })
	if err != nil || visited != 1 || len(skipped) != 1 || skipped[0] != (Skipped{"big.txt", "over the limit of 32 MiB"}) {
		t.Errorf("visited %d, skipped %v, error %v", visited, skipped, err)
	}
	if _, err := Walk(t.Context(), []string{"absent"}, nil); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v for a path that does not exist", err)
	}
}
