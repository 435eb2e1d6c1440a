package tools_test

import (
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

func TestTheLibrarysDraftsAreSearchedOfflineAndOnlyWhenAsked(t *testing.T) {
	t.Setenv("RFCPIPE_NETWORK", "offline")
	const draft = "draft-example-limescale-02"
	a := askOnline(t, libtest.Build(t, append(libtest.KettleDocs(t), libtest.Doc{
		ID:       draft,
		Metadata: record.Metadata{Title: "Limescale", Status: record.DraftStatus, Date: "2026-01"},
		Text:     string(mirrortest.Draft(draft, "Limescale", "Limescale MUST be scraped, since limescale squeaks.")),
	})...))
	rows(t, "by its text", a.hits("scope=drafts", "query=squeaks", "mode=exact"), hitRef, draft+"§2")
	for _, hit := range a.hits("scope=drafts", "query=limescale") {
		if hit.Doc != draft {
			t.Errorf("scope drafts finds %s", hit.Ref)
		}
	}
	if first := a.hits("query=limescale")[0]; ref.IsDraft(first.Doc) {
		t.Errorf("%s outranks the RFCs", first.Ref)
	}
	a.holds(a.result("search", "scope=drafts", "query=squeaks", "include_obsolete=true").Text(), "1 Internet-Draft", "no longer active were not", draft+"§2")
	a.holds(a.result("status").Text(), "Internet-Drafts among them: 1")
}
