//go:build unix && corpus && peers

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/corpus"
)

// examples returns the code blocks of a page of the docs that are in a language.
func examples(t *testing.T, page, language string) (blocks []string) {
	text, err := os.ReadFile(filepath.Join(root, "docs", page))
	must(t, err)
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(text, -1) {
		blocks = append(blocks, string(m[1]))
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s example", page, language)
	}
	return blocks
}

func TestRealRFCsTravel(t *testing.T) {
	w := newWorld(t, 0)
	publisher, u := w.user(t), w.user(t)
	publisher.env = append(publisher.env, "SOURCE="+corpus.Mirror(t, "site"), "DOCS=2308 5246 7231 8446 8999-9002 9110 BCP14")
	publisher.run(build + "; rfc-pack publish --out site; rfc-pack verify site")
	status, site := publisher.status(), publisher.serveFolder("site")
	u.run("rfc-pack pull " + site + "; rfc-pack pull --dataset . " + site)
	u.wantDigest(status.Digest)

	python := filepath.Join(root, ".cache", "dataset", "bin", "python") // from .ci/install-dataset
	script := u.command(`"$@"`)
	script.Args = append(append(script.Args, "sh", python, filepath.Join(root, "internal", "e2e", "testdata", "dataset.py")), examples(t, "publishing.md", "sql")...)
	script.Stderr = t.Output()
	output, err := script.Output()
	must(t, err)
	var got struct {
		Rows    map[string]int
		Answers []string
	}
	must(t, json.Unmarshal(output, &got))
	for table, want := range map[string]int{"documents": status.Documents, "sections": status.Sections, "chunks": status.Chunks, "citations": status.Citations, "errata": status.Errata} {
		if got.Rows[table] != want {
			t.Errorf("pyarrow reads %d %s, want %d", got.Rows[table], table, want)
		}
	}
	if answers := strings.Join(got.Answers, " "); !regexp.MustCompile(`^RFC(5246|7231) RFC9110§\S+ RFC\d+§\S+ RFC7231§6\.5\.4$`).MatchString(answers) {
		t.Errorf("the example queries start with %s", answers)
	}

	u.env = append(u.env, "PYTHON="+python, "COLLECTION="+examples(t, "packs.md", "json")[0], "QUERY="+examples(t, "packs.md", "sql")[0])
	u.run(`echo "$COLLECTION" > quic.json; rfc-pack list quic.json`, "RFC9000", "RFC8174", "RFC5246")
	u.run(`rfc-pack build dns --out .; "$PYTHON" -m zipfile -e dns.rfcpack dns; cmp dns/documents/rfc2308.txt '`+corpus.Mirror(t, "site", "rfc", "rfc2308.txt")+`'
		"$PYTHON" -c 'import sqlite3, sys; print(sqlite3.connect("dns/search.sqlite").execute(sys.argv[1]).fetchall())' "$QUERY"`, "[('RFC2308', ")
}
