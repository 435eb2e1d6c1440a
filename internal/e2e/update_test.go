//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// The kills fall at even steps through the time that each command takes.
func TestAKilledUpdateOrPullLeavesALibraryServing(t *testing.T) {
	const kills = 6
	n := newNight(t, 5)
	builder := n.yesterday.clone(n.world)
	site := filepath.Join(builder.dir, "site")
	builder.run("rfc-pack publish --no-dataset --out site; " + build + "; rfc-pack publish --no-dataset --out site")
	builder.run("rfc-pack publish --no-dataset --out 'no updates'")
	yesterday := n.yesterday.read("library.db")

	for _, c := range []struct{ script, says string }{
		{`exec rfc-index "$RFCPIPE_HOME/sets/vectors.jsonl"`, "wrote"},
		{"exec rfc-pack pull '" + site + "'", "applying 1 update"},
		{"exec rfc-pack pull '" + builder.dir + "/no updates'", "installed"},
	} {
		u := builder.clone(n.world)
		goBack := func() { must(t, os.WriteFile(filepath.Join(u.home, "library.db"), yesterday, 0o644)) }
		goBack()
		start := time.Now()
		u.run(c.script, c.says)
		took := time.Since(start)
		for i := range kills {
			goBack()
			cmd := u.command(c.script)
			must(t, cmd.Start())
			timer := time.AfterFunc(took*time.Duration(i+1)/(kills+1), func() { _ = cmd.Process.Kill() })
			_ = cmd.Wait() // it may have been quicker this time
			timer.Stop()
			n.wantServing(u)
		}
		u.run(c.script)
		u.wantDigest(n.new)
		u.run(`rfc-pack verify "$RFCPIPE_HOME/library.db"`)
		if left := u.run(`find "$RFCPIPE_HOME" -name '.library.db.tmp-*' -o -name '*.downloads'`); left != "" {
			t.Errorf("%s left:\n%s", c.script, left)
		}
	}
}
