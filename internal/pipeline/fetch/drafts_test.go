package fetch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
)

func draftFiles(docs ...string) map[string][]byte {
	files := map[string][]byte{}
	for _, doc := range docs {
		files[doc+".txt"] = mirrortest.Draft(doc, "Lids", "A lid MUST fit.")
	}
	return files
}

func listLine(doc, state, group, title string) string {
	return strings.Join([]string{doc, "-1", state, "", "", "", "2026-02-01", group, "art", "", "", "", ".txt", title, "E. Example <e@example.org>"}, "\t") + "\r\n"
}

func TestDraftsComeAndGo(t *testing.T) {
	u := newUser(t)
	dir := mirrortest.Write(t, t.TempDir(), draftFiles("draft-ietf-kettle-lids-00", "draft-ietf-kettle-lids-01", "draft-example-toast-04"))
	opt := Options{Source: mirrortest.Serve(t, mirrortest.New(0).Files()).URL, Drafts: dir, Content: None}
	want := func(drafts string) []record.Record {
		t.Helper()
		records := u.fetch(opt, "20")
		if got := outline(records); got != strings.TrimSpace("RFC20 "+drafts) {
			t.Errorf("got %s, want %s", got, drafts)
		}
		return records
	}
	lids := want("draft-example-toast-04+t draft-ietf-kettle-lids-01+t")[2]
	if lids.Title != "Lids" || lids.Status != record.DraftStatus || lids.WorkingGroup != "kettle" || lids.Date != "2026-01-03" {
		t.Errorf("got %+v", lids.Metadata)
	}
	want("draft-example-toast-04+t draft-ietf-kettle-lids-01+t")
	u.wantLog("is up to date")

	mirrortest.Write(t, dir, map[string][]byte{"draft-ietf-kettle-lids-02.txt": nil})
	want("draft-example-toast-04+t draft-ietf-kettle-lids-01+t")
	u.wantLog("draft-ietf-kettle-lids-02: it is empty")

	mirrortest.Write(t, dir, draftFiles("draft-ietf-kettle-lids-02"))
	mirrortest.Write(t, dir, map[string][]byte{draftListFile: []byte("# a comment\n" +
		listLine("draft-example-toast-04", "Expired", "", "Toast") + listLine("draft-ietf-kettle-lids-02", "Active", "pots", "Lids That Fit"))})
	lids = want("draft-ietf-kettle-lids-02+t")[1]
	if lids.Title != "Lids That Fit" || lids.WorkingGroup != "pots" || lids.Area != "art" || lids.Date != "2026-02-01" {
		t.Errorf("with %s: %+v", draftListFile, lids.Metadata)
	}

	mirrortest.Write(t, dir, draftFiles("draft-example-toast-05"))
	want("draft-example-toast-05+t draft-ietf-kettle-lids-02+t")

	must(t, os.RemoveAll(dir))
	u.wantError(u.try(opt), filepath.Base(dir))
	must(t, os.Mkdir(dir, 0o777))
	want("")
	u.wantLog("holds no active draft")
	u.wantError(u.try(Options{Source: opt.Source, Drafts: opt.Source}), "cannot list drafts by http")
}

func TestADraftInBothSourcesHasOneRecord(t *testing.T) {
	u, dir := newUser(t), mirrortest.Write(t, t.TempDir(), draftFiles("draft-example-toast-04"))
	if got := outline(u.fetch(Options{Source: dir, Drafts: dir})); got != "draft-example-toast-04+t" {
		t.Errorf("got %s", got)
	}
}

func TestAnotherRevisionNeedsNoConnection(t *testing.T) {
	u, dir := newUser(t), mirrortest.Write(t, t.TempDir(), draftFiles("draft-example-toast-03", "draft-example-toast-04"))
	u.fetch(Options{Source: mirrortest.Write(t, t.TempDir(), mirrortest.New(0).Files()), Drafts: dir})
	must(t, os.Remove(filepath.Join(dir, "draft-example-toast-04.txt")))
	for doc, isHere := range map[string]bool{"draft-example-toast-02": false, "draft-example-toast-03": true, "draft-example-toast-04": true} {
		rec, err := LocalDraft(u.context(), u.st, record.Source{Kind: record.DraftsKind, Location: dir}, doc)
		if (err == nil) != isHere || u.st.Has(rec.Objects.Text) != isHere {
			t.Errorf("%s: %+v, %v", doc, rec, err)
		}
	}
}
