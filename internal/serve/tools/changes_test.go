package tools_test

import (
	"testing"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

func TestChangesByDateAndDocument(t *testing.T) {
	h := libtest.Kettles(t)
	a := asker{t, h.Shelf(t)}
	a.holds(a.result("changes").Text(), "0 changes", "no history yet")

	digest := h.Open(t).Status.Digest
	libtest.Must(0, history.Merge(h.Library(), []history.Night{
		{Time: time.Date(2020, time.March, 1, 3, 0, 0, 0, time.UTC), PreviousDigest: "a", Digest: "b", Changes: []history.Change{
			{Kind: history.Obsoleted, Doc: "RFC1200", Others: []string{"RFC5200"}, Text: "obsoleted"},
			{Kind: history.NewDraft, Doc: "draft-tea-00", Text: "drafted"},
		}},
		{Time: time.Now().Add(-time.Hour), PreviousDigest: "b", Digest: digest, Changes: []history.Change{{Kind: history.Reissued, Doc: "RFC5200", Text: "reissued"}}},
		{Time: time.Now(), PreviousDigest: digest, Digest: "c", Changes: []history.Change{{Kind: history.New, Doc: "RFC9", Text: "of a build that was killed"}}},
	}))(t)
	for argument, want := range map[string][]string{
		"offset=0":           {"reissued", "obsoleted", "drafted"},
		"since=2020-03-01":   {"reissued", "obsoleted", "drafted"},
		"since=2020-03-02":   {"reissued"},
		"since=7d":           {"reissued"},
		"ref=1200":           {"obsoleted"},
		"ref=STD99":          {"reissued", "obsoleted"},
		"ref=1200 draft-tea": {"obsoleted", "drafted"},
		"ref=RFC 8":          nil,
	} {
		rows(t, argument, a.result("changes", argument).(*tools.ChangesResult).Changes, func(c tools.DatedChange) string { return c.Change.Text }, want...)
	}
	a.holds(a.result("changes", "ref=77777", "since=2019").Text(), "RFC77777 is not in the library", "the history starts on 2020-03-01")
	a.fails(fault.Usage, "2026-03-01", "changes", "since=last week")
}
