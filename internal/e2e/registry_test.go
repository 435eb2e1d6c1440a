package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/registrytest"
)

func TestRegistriesGoThroughEveryStage(t *testing.T) {
	w := newWorld(t, 0)
	iana := mirrortest.Write(t, filepath.Join(t.TempDir(), "IANA's files"), registrytest.Files(t))
	withIANA := build + ` IANA="` + iana + `"`

	u := w.user(t)
	u.run(build)
	u.fail(`rfc-serve registry "port 4180"`, "has none of IANA's registries", "IANA=")
	u.run(withIANA)
	u.run(`rfc-serve registry "port 4180"`, "4180 ubp, udp")

	// A night changes one file and drops another. The library is then that of a cold build, and gc takes only the old objects.
	u.run(`cd "` + iana + `"; sed 's/Too Cold/Too Cool/' ubp-parameters/*.xml >new; mv new ubp-parameters/ubp-parameters.xml; rm -r toast-parameters`)
	u.run(withIANA)
	u.run(`rfc-serve registry "UBP status 418"`, "Too Cool")
	u.run(`rfc-serve registry "TTP status 418"`, "nothing matches")
	digest := u.status().Digest
	u.run(`rfc-pack gc; rfc-pack verify "$RFCPIPE_HOME/store"`)

	// Each shard names the registries.
	u.run(`split -l 2 "$RFCPIPE_HOME/sets/vectors.jsonl" shard-; rfc-index --db one.db shard-aa; rfc-index --db all.db shard-*`)
	u.run(`rfc-serve --db one.db registry "UBP status 418"`, "Too Cool")
	u.wantDigest(digest, "--db all.db")

	// A subscriber's first night finds IANA down, and has the release's copy.
	site := filepath.Join(t.TempDir(), "site")
	u.run(`rfc-pack publish --out "` + site + `"`)
	subscriber := w.user(t)
	subscriber.run(`rfc-pack pull --seed "` + site + `"; rfc-pack verify "$RFCPIPE_HOME/store"`)
	subscriber.run(`rfc-serve registry "UBP status 418"`, "Too Cool")
	must(t, os.RemoveAll(iana))
	subscriber.run(withIANA, "keeping the last good copy")
	subscriber.wantDigest(digest)
}
