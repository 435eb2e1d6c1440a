//go:build unix && peers

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestJqInTheMiddle(t *testing.T) {
	u := newWorld(t, 0).user(t)
	u.run(`rfc-fetch | jq -S 'select(.obsoleted_by | not)' | rfc-segment | rfc-embed --model "$MODEL" | rfc-index`, "4 documents, 3 with text")
	u.run(`rfc-fetch 9000 | rfc-segment --rows | jq -r 'select(.section == "2") | .doc, .text'`, "RFC9000", "whistle 9000 times")
}

// Each shard has a home of its own, as it would on another machine.
func TestShardsGiveTheDigestOfOneRun(t *testing.T) {
	w := newWorld(t, 20)
	u := w.user(t)
	u.run(`rfc-fetch --content none | jq -r .doc | split -l 9 - shard-
		parallel 'export RFCPIPE_HOME=home-{}; rfc-fetch $(cat {}) | rfc-segment | rfc-embed --model "$MODEL" -o {}.jsonl' ::: shard-??
		for home in home-*; do cp -R "$home/store" "$RFCPIPE_HOME/"; done
		cat shard-*.jsonl | rfc-index`)
	u.wantDigest(w.cleanDigest(t))
	w.server.Requests()
	u.run(build, "rfc-fetch: 25 documents: 0 done", "rfc-segment: 25 documents: 0 done", "rfc-embed: 25 documents: 0 done", "library.db is up to date")
	if asked := w.server.Requests(); slices.ContainsFunc(asked, func(path string) bool { return strings.HasPrefix(path, "rfc/") }) {
		t.Errorf("after the merge, fetch asked for %q", asked)
	}
}

// withoutCommands returns a user who has Go's caches and settings, but no rfcpipe on PATH.
func withoutCommands(t *testing.T, w *world) *user {
	u := w.user(t)
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "RFCPIPE_") || strings.HasPrefix(v, "MAKE") || strings.HasPrefix(v, "MFLAGS") || strings.HasPrefix(v, "PREFIX")
	})
	u.env = slices.Concat(inherited, u.env, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "CHECKOUT=" + root})
	return u
}

func TestFromACloneAnInstallationAndAnArchive(t *testing.T) {
	w := newWorld(t, 0)
	u, want := withoutCommands(t, w), w.cleanDigest(t)
	u.run(`git clone -q "file://$CHECKOUT" clone; cd clone; make; test -z "$(git status --porcelain)"
		TO=2100 deploy/bake ../baked; bin/rfc-serve --db ../baked/library.db status --json | jq -e '.documents == 3'
		make install dist PREFIX="$PWD/../my prefix" PLATFORMS=`+runtime.GOOS+"/"+runtime.GOARCH+`
		cd dist; sha256sum -c SHA256SUMS; tar xzf *.tar.gz -C ../..; cd ../..; rm -rf clone`, "claude mcp add")
	for _, prefix := range []string{"'my prefix'", "rfcpipe-*"} {
		u.run(`rm -r "$RFCPIPE_HOME"; make -f `+prefix+`/share/rfcpipe/pipeline.mk`, "claude mcp add")
		u.run(prefix+"/bin/rfc-serve status", want)
		u.run(prefix+"/bin/rfc-pack app --out site; ls site site/app/*", "app.webmanifest", "engine.wasm.gzip")
		u.run(`cd ` + prefix + `/share; ls doc/rfcpipe/LICENSE doc/rfcpipe/NOTICE rfcpipe/skills/rfc/SKILL.md; test -z "$(find . -name '*.go')"`)
		u.run(`cd ` + prefix + `/share; for c in ../bin/*; do c=${c##*/}; grep -q "$c" "man/man1/$c.1" "zsh/site-functions/_$c"; bash -n "bash-completion/completions/$c"; done`)
	}
}

func TestNightlyEvaluation(t *testing.T) {
	u := newWorld(t, 0).user(t)
	u.run(build)
	evaluate := func(questions ...string) string {
		must(t, os.WriteFile(filepath.Join(u.dir, "questions"), []byte(strings.Join(questions, "\n")), 0o666))
		return `"${PIPELINE%/*}/deploy/evaluate" questions`
	}
	const (
		answered  = `{"query": "whistle 9000 times", "answers": [{"rfc": 77}, {"rfc": 9000}]}`
		missed    = `{"query": "whistle 2100 times", "answers": [{"rfc": 8}]}`
		obsoleted = `{"query": "whistle 20 times", "answers": [{"rfc": 20}]}`
	)
	u.run(evaluate(answered, obsoleted), "1 of 1 questions")
	u.fail(evaluate(answered, missed), "missed: whistle 2100 times", "1 of 2 questions")
	u.fail(evaluate(obsoleted), "0 of 0 questions")
}

func TestSystemdUnits(t *testing.T) {
	u := newWorld(t, 0).user(t)
	units, _ := filepath.Glob(filepath.Join(root, "deploy", "systemd", "*"))
	if len(units) == 0 {
		t.Fatal("no units")
	}
	for _, unit := range units {
		data, err := os.ReadFile(unit)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(u.dir, filepath.Base(unit)), []byte(strings.ReplaceAll(string(data), "/usr/local/bin", bin)), 0o644))
	}
	if output := u.run("systemd-analyze verify --man=no ./*"); strings.Contains(output, "rfcpipe") {
		t.Errorf("systemd-analyze warns:\n%s", output)
	}
}
