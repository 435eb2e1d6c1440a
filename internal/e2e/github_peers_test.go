//go:build unix && peers

package e2e

import (
	"path/filepath"
	"testing"
)

func TestNightsAsGitHubReleases(t *testing.T) {
	w := newWorld(t, 0)
	releases := t.TempDir()
	runner := func() *user {
		u := w.user(t)
		u.env = append(u.env, "RELEASES="+releases, "SCRIPT="+filepath.Join(root, "deploy", "github-release"), "GH="+filepath.Join(root, "internal", "e2e", "testdata"))
		return u
	}
	const (
		github = `PATH=$GH:$PATH "$SCRIPT" `
		night  = github + `download site; [ ! -e site/catalog.json ] || rfc-pack pull --seed site; ` + build + `; rfc-pack publish --no-dataset --out site; `
	)
	first := runner()
	first.run(night+github+"upload site", "first library")
	first.run(`cd "$RELEASES"; mv library-* library-20200108T000000Z; mkdir v1.0.0; for day in 1 2 3 4 5 6 7; do mkdir "library-2020010${day}T000000Z"; done`)

	w.passNight()
	runner().fail("FAIL=list "+github+"download site", "HTTP 502")
	failed := runner()
	failed.fail(night+"FAIL=upload "+github+"upload site", "3 new documents", "HTTP 502")
	runner().run(github+"download site; rfc-pack pull site", first.status().Digest)

	runner().run(night+github+"upload site", "3 new documents")
	runner().run(github+"download site; rfc-pack pull site; cat site/feed.atom", failed.status().Digest, "RFC9001")
	first.run(`cd "$RELEASES"; test -d v1.0.0; echo "$(ls -d library* | wc -l) releases, from $(ls | head -n 1)"`, "7 releases, from library-20200103T")
}
