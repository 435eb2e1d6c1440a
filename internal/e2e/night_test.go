//go:build unix

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/mirrortest"
)

func TestALossAtTheSourceStopsTheNight(t *testing.T) {
	w := newWorld(t, 0)
	for id := 100; id < 150; id++ {
		w.RFC(2100).Errata = append(w.RFC(2100).Errata, id)
	}
	w.server.Publish(w.Files())
	builder, runner := w.user(t), w.user(t)
	builder.run(build + "; rfc-pack publish --no-dataset --out site")
	runner.run("rfc-pack pull --seed '" + builder.dir + "/site'")
	digest := builder.status().Digest

	renamed := w.Files()
	renamed["rfc-index.xml"] = bytes.ReplaceAll(renamed["rfc-index.xml"], []byte("current-status"), []byte("state"))
	w.server.Publish(renamed)
	builder.fail(build, "0 RFCs with a status in place of 5")

	w.RFC(2100).Errata = nil
	w.server.Publish(w.Files())
	runner.fail(build, "3 errata in place of 53")
	runner.wantDigest(digest)
	for _, no := range []string{"False", "NO", " off"} {
		builder.fail(build+" ALLOW_SHRINK='"+no+"'", "3 errata in place of 53")
	}
	for _, name := range []string{"ALLOW_SHRINK", "STRICT", "REVALIDATE"} {
		builder.wantStatus(build+" "+name+"=never", 2, name+"=never is neither yes nor no")
	}
	builder.wantDigest(digest)
	builder.run(build+" ALLOW_SHRINK=Yes", "50 withdrawn errata")
}

func TestEachNightIsReportedAndKept(t *testing.T) {
	w := newWorld(t, 0)
	u, subscriber := w.user(t), w.user(t)
	draft := func(doc, sentence string) {
		mirrortest.Write(t, filepath.Join(u.dir, "my drafts"), map[string][]byte{doc + ".txt": mirrortest.Draft(doc, "Lids", sentence)})
	}
	const withDrafts = build + ` DRAFTS="my drafts"`
	draft("draft-example-lids-00", "A lid MAY rattle.")
	draft("draft-example-toast-00", "Toast MUST NOT burn.")
	w.server.Break("rfc/rfc2100.txt", mirrortest.Status(404))
	u.run(withDrafts)

	draft("draft-example-lids-01", "A lid MUST NOT rattle.")
	must(t, os.Remove(filepath.Join(u.dir, "my drafts", "draft-example-toast-00.txt")))
	w.RFC(20).Errata = []int{3}
	w.RFC(9000).Obsoletes = 0
	w.server.Publish(w.Files())
	must(t, os.Remove(filepath.Join(u.dir, "my drafts", "draft-example-lids-00.txt")))
	u.run(withDrafts, "1 withdrawn erratum: 7 on RFC20 (Verified)", "1 text that has arrived: RFC2100", "1 lost relation: RFC9000 obsoletes RFC20",
		"1 revised draft: draft-example-lids-01", "1 draft no longer active: draft-example-toast-00")
	u.run("RFCPIPE_NETWORK=offline rfc-serve diff draft-example-lids-00§2 draft-example-lids§2", "MAY", "MUST NOT")
	w.passNight()
	u.run(withDrafts + "; rfc-pack publish --no-dataset --out site")
	u.run("cat site/feed.atom", "no longer has erratum 7", "is obsoleted by RFC9002")

	subscriber.run("rfc-pack pull '" + u.dir + "/site'")
	news := subscriber.run("rfc-serve changes 20 --since 1d", "RFC20 no longer has erratum 7", "RFC9000 no longer obsoletes RFC20", "RFC20 went from PROPOSED STANDARD to HISTORIC")
	if strings.Contains(news, "RFC9001") {
		t.Errorf("the changes of RFC20 are\n%s", news)
	}
	subscriber.run("RFCPIPE_NETWORK=offline rfc-serve read draft-example-lids§2", "draft-example-lids-01§2", "MUST NOT rattle", "work in progress")
}
