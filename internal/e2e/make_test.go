//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/modeltest"
)

func TestMakeEndsWithLinesThatWork(t *testing.T) {
	u := newWorld(t, 0).user(t)
	output := u.run(`unset SOURCE; make -f "$PIPELINE"`, "first library", "§2", "claude mcp add rfc -- ")
	if strings.Contains(output, "warning") {
		t.Errorf("a healthy build warns:\n%s", output)
	}
	if s := u.status(); s.Documents != 5 || s.WithText != 4 || s.Errata != 3 || s.Vectors == 0 || s.Subjects != 2 {
		t.Errorf("status = %+v", s)
	}
	_, server, _ := strings.Cut(output, "claude mcp add rfc -- ")
	u.run("unset RFCPIPE_HOME; "+strings.TrimSpace(server)+" read 'RFC 9000 section 2'", "whistle 9000 times")
}

func TestMakeRebuildsByHash(t *testing.T) {
	w := newWorld(t, 0)
	u := w.user(t)
	mirrortest.Write(t, filepath.Join(u.dir, "the mirror"), w.Files())
	const fromFolder = build + ` SOURCE="the mirror"`
	u.run(fromFolder)
	before := u.dates()
	if output := u.run(fromFolder); strings.Count(output, "is up to date") != 4 || !maps.Equal(before, u.dates()) {
		t.Errorf("a rerun did something:\n%s", output)
	}
	if output := u.run(`touch "the mirror"/rfc/* "the mirror"/*.xml "$RFCPIPE_HOME"/sets/*; ` + fromFolder); strings.Count(output, "is up to date") != 3 {
		t.Errorf("touching files ran a later stage:\n%s", output)
	}
	u.run(fmt.Sprintf("%s MODEL='%s'", fromFolder, modeltest.Write(t, "steam")), "chunks.jsonl is up to date", "(and skipped): embed 4 (0)\n")
	u.fail(fromFolder+" MODEL=none", "--allow-shrink is ALLOW_SHRINK=1")
	u.run(fromFolder+" MODEL=none ALLOW_SHRINK=1", "keyword-only")
}

// Each variable must reach only commands that take its flag. The shell here leaves tildes alone.
func TestMakeTakesEveryVariable(t *testing.T) {
	w := newWorld(t, 0)
	u := w.user(t)
	mirrortest.Write(t, filepath.Join(u.dir, "mirror"), w.Files())
	u.run(`ln -s "$MODEL" model; ln -s "$(dirname "$(command -v rfc-fetch)")" commands; mkdir elsewhere; cd elsewhere
		make -f "$PIPELINE" 'SOURCE=~/mirror' 'MODEL=~/model' 'DB=~/my.db' 'PLAIN_DIR=~/plain' 'RFCPIPE_HOME=~/home' 'RFCPIPE_BIN=~/commands' \
			DOCS=10001 FROM=20 TO=2100 CONTENT=current WORKERS=2 TIMEOUT=1m REVALIDATE=1 STRICT=1 ALLOW_SHRINK=1
		cd; rmdir elsewhere; ls home/sets plain`, "/commands/rfc-serve", "vectors.jsonl", "rfc2100.txt")
	if s := u.status("--db my.db"); s.Documents != 3 || s.WithText != 2 || s.Vectors == 0 {
		t.Errorf("status = %+v", s)
	}
}

func TestANightsChange(t *testing.T) {
	w := newWorld(t, 0)
	u := w.user(t)
	u.run(build)
	old := u.status().Digest
	w.passNight()
	u.run(build, "3 new documents: RFC9001, RFC9002, RFC9003\n", "RFC2100 by RFC9002", "RFC20 to HISTORIC", "2 new errata", "fetch 3 (4), segment 3 (4), embed 3 (4)")
	got, want := u.report(), report.New(u.status(), old)
	for n := 9001; n <= 9003; n++ {
		want.NewDocuments = append(want.NewDocuments, report.Document{Doc: fmt.Sprint("RFC", n), Title: w.RFC(n).Title})
	}
	want.Obsoleted = []report.Obsoletion{{Doc: "RFC2100", By: []string{"RFC9002"}}}
	want.StatusChanges = []report.StatusChange{{Doc: "RFC20", From: "PROPOSED STANDARD", To: "HISTORIC"}}
	want.NewErrata = []report.Erratum{{Doc: "RFC20", ID: 22, Status: "Verified"}, {Doc: "RFC9003", ID: 21, Status: "Verified"}}
	want.Work = got.Work
	if !reflect.DeepEqual(&got, want) {
		t.Errorf("report = %+v\nwant %+v", got, want)
	}

	w.RFC(9000).Reissue = "It may be copper."
	w.server.Publish(w.Files())
	u.run(build+" REVALIDATE=1", "1 reissued text: RFC9000", "fetch 1 (6), segment 1 (6), embed 1 (6)")
	clean := w.user(t)
	clean.run(build + " WORKERS=1 GOMAXPROCS=1")
	u.wantSameSets(clean)
	u.wantDigest(clean.status().Digest)
	u.run(build+" TO=9002 ALLOW_SHRINK=1", "2 documents removed: RFC9003, RFC10001")
}

func TestIncludedInAnotherMakefile(t *testing.T) {
	w := newWorld(t, 0)
	u := w.user(t)
	must(t, os.WriteFile(filepath.Join(u.dir, "Makefile"), []byte(`
mine: rfc-library
	@echo and then my own recipe
include pipeline.mk
NAME = heat
RFCPIPE_HOME = $(CURDIR)/my home
DB = $(NAME) words.db
DOCS = BCP5 20
CONTENT = current
PLAIN_DIR = plain files
`), 0o666))
	u.run(`unset RFCPIPE_HOME; cp "$PIPELINE" .; make -j4; ls "my home/sets" "plain files"`, "and then my own recipe", "vectors.jsonl", "rfc10001.xml")
	if s := u.status("--db 'heat words.db'"); s.Documents != 3 || s.WithText != 2 {
		t.Errorf("status = %+v", s)
	}
}

func TestLibrariesShareAHome(t *testing.T) {
	u := newWorld(t, 0).user(t)
	u.run(build)
	u.run("mkdir a b; (cd a; " + build + " DB=one.db DOCS=20) & first=$!; (cd b; " + build + " DB=one.db DOCS='2100 9000'); wait $first")
	if a, b := u.status("--db a/one.db"), u.status("--db b/one.db"); a.Documents != 1 || b.Documents != 2 {
		t.Errorf("the libraries have %d and %d documents, want 1 and 2", a.Documents, b.Documents)
	}
	u.run("rfc-pack gc", "removed 0 objects")
	if output := u.run(build + "; cd a; " + build + " DB=one.db DOCS=20"); strings.Count(output, "is up to date") != 8 {
		t.Errorf("one library's build made work for another:\n%s", output)
	}
}

func TestPipesAndSetsSavedAgain(t *testing.T) {
	w := newWorld(t, 0)
	u, want := w.user(t), w.cleanDigest(t)
	u.run(`rfc-fetch | rfc-segment | rfc-embed --model "$MODEL" | tee set | rfc-index --db piped.db
		{ printf '\357\273\277'; sort -r set set | awk '{ printf "%s\r\n\r\n", $0 }'; } | rfc-index --db saved.db`)
	u.wantDigest(want, "--db piped.db")
	u.wantDigest(want, "--db saved.db")
	u.fail(`rfc-fetch 14 | rfc-segment | rfc-embed --model none | rfc-index --db empty.db`, "never issued", "holds no documents")
	u.fail("test -e empty.db")
}

func TestWrongUsage(t *testing.T) {
	u := newWorld(t, 0).user(t)
	for _, args := range []string{"--content some", "--from x", "--to 0", "--from 9 --to 8", "--workers 0", "--timeout soon", "--source ''", "--source ftp://localhost", "kettle"} {
		if output, status := u.try("rfc-fetch " + args); status != 2 || !strings.Contains(output, "hint:") {
			t.Errorf("rfc-fetch %s: status %d\n%s", args, status, output)
		}
	}
	for args, flag := range map[string]string{"--workers x": " --workers:", "--strict=x": " --strict:", "--stric": " --stric\n", "-x": " -x\n"} {
		u.wantStatus("rfc-segment "+args, 2, flag)
	}
}

func TestBuildFromAPublishedSeed(t *testing.T) {
	w := newWorld(t, 0)
	publisher, u := w.user(t), w.user(t)
	publisher.run(build + "; rfc-pack publish --no-dataset --out site")
	u.run(fmt.Sprintf("rfc-pack pull --seed '%s/site'", publisher.dir))
	w.passNight()
	w.server.Requests()
	u.run(build+"; rfc-pack gc", "3 new documents", "fetch 3 (4), segment 3 (4), embed 3 (4)")
	if got := strings.Join(w.server.Requests(), " "); strings.Count(got, "rfc/") != 3 {
		t.Errorf("asked for %s; want 3 texts", got)
	}
	u.run(build, "library.db is up to date")
	publisher.run(build)
	u.wantSameSets(publisher)
}
