package codebase

import (
	"fmt"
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
		"image.png": "\x89PNG\x1a\x00\x00\x00 RFC 822", "paper.pdf": "%PDF-1.4 RFC 822",
	})
	for paths, want := range map[string]string{
		".":                   ".gitignore a.txt docs/build gen_a.go keep.log out/index.txt src/.gitignore src/debug.log src/top.txt vendor/own.log",
		"src":                 "src/.gitignore src/debug.log src/top.txt",
		"x.log build ./x.log": "x.log build/a.go",
	} {
		var got []string
		survey, err := walk(t.Context(), Options{Paths: strings.Fields(paths)}, func(file string, _ []byte) { got = append(got, filepath.ToSlash(file)) })
		if strings.Join(got, " ") != want || err != nil || len(survey.Skipped) > 0 {
			t.Errorf("%s: got %v, %v, %v; want %s", paths, got, survey.Skipped, err, want)
		}
	}
}

func TestANamedLinkAndItsTargetAreOneFile(t *testing.T) {
	enterTree(t, map[string]string{"src/a.txt": ""})
	if err := os.Symlink(filepath.Join("src", "a.txt"), "link.txt"); err != nil {
		t.Fatal(err)
	}
	survey, err := walk(t.Context(), Options{Paths: []string{"link.txt", "src"}}, func(string, []byte) {})
	if err != nil || survey.Files != 1 {
		t.Errorf("read %d files, with error %v; want 1", survey.Files, err)
	}
}

func TestWalkTellsWhatItCannotRead(t *testing.T) {
	enterTree(t, map[string]string{"big.txt": strings.Repeat("a", document.MaxSize+1), "small.txt": "a"})
	visited := 0
	survey, err := walk(t.Context(), Options{Paths: []string{"."}}, func(string, []byte) { visited++ })
	skipped := survey.Skipped
	if err != nil || visited != 1 || len(skipped) != 1 || skipped[0] != (Skipped{"big.txt", "over the limit of 32 MiB"}) {
		t.Errorf("visited %d, skipped %v, error %v", visited, skipped, err)
	}
	if _, err := walk(t.Context(), Options{Paths: []string{"absent"}}, nil); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v for a path that does not exist", err)
	}
}

func TestEachFileIsAccountedFor(t *testing.T) {
	enterTree(t, map[string]string{
		".gitignore":      "build/\n",
		"build/a.go":      "// RFC 1",
		"image.gif":       "GIF89a\x01\x00\x01\x00\x00\x00 RFC 2",
		"latin.c":         "// caf\xe9, RFC 3",
		"nul.c":           "// RFC 4\x00\n",
		"old.baseline":    "# " + Signature + "\na.go: obsoleted RFC5",
		"specs/2.toml":    "target = 'https://www.rfc-editor.org/rfc/rfc6#section-2'\n[[spec]]\nquote = 'x'",
		"specs/copy.txt":  "\n\nNetwork Working Group        A. Author\nRequest for Comments: 7        Example\n",
		"specs/draft.txt": "Widgets           A. Author\nInternet-Draft       Example\n\nRFC 8",
		"specs/notes.txt": "What an Internet-Draft is, and a Request for Comments.",
		"vendor/x/a.go":   "// RFC 10",
		"wide.cs":         "\xff\xfeR\x00F\x00C\x00 \x001\x001\x00",
	})
	citations, survey, err := Read(t.Context(), Options{Paths: []string{".", "vendor/x/a.go"}, Exclude: []string{"vendor"}})
	if err != nil {
		t.Fatal(err)
	}
	var docs []string
	for _, c := range citations {
		docs = append(docs, c.Ref.Doc)
	}
	const aCopy = "a copy of an RFC or a draft"
	want := "[RFC3 RFC4 RFC11] 5 [{build ignored by Git} {image.gif binary} {old.baseline a report or a baseline} " +
		"{specs/2.toml " + aCopy + "} {specs/copy.txt " + aCopy + "} {specs/draft.txt " + aCopy + "} {vendor excluded} {vendor/x/a.go excluded}] " +
		"[latin.c is not UTF-8, so only its ASCII citations are checked]"
	if got := filepath.ToSlash(fmt.Sprint(docs, survey.Files, survey.PassedOver, survey.Warnings)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestExclude(t *testing.T) {
	enterTree(t, map[string]string{"a.c": "", "a.h": "", "src/b.c": "", "src/gen/c.go": ""})
	for pattern, want := range map[string]string{
		"*.{c,h}":  "src/gen/c.go",
		"src/**":   "a.c a.h",
		"src/*":    "a.c a.h",
		"gen/":     "a.c a.h src/b.c",
		"./a.c":    "a.h src/b.c src/gen/c.go",
		"**/gen/*": "a.c a.h src/b.c",
	} {
		var got []string
		_, err := walk(t.Context(), Options{Paths: []string{"."}, Exclude: []string{pattern}}, func(file string, _ []byte) { got = append(got, filepath.ToSlash(file)) })
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("%s: got %v, %v; want %s", pattern, got, err, want)
		}
	}
	if _, _, err := Read(t.Context(), Options{Paths: []string{"."}, Exclude: []string{"[a"}}); err == nil {
		t.Error("a broken pattern was taken")
	}
}
