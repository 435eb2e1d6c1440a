package standing_test

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
	"rfcpipe/internal/testkit/libtest"
)

var liftVerdicts = []struct{ why, ref, want string }{
	{"its words are quoted in a sentence", "RFC1000§2", "updated RFC1000§2<RFC2000§1:quotation"},
	{"it is the old text", "RFC1000§3", "updated RFC1000§3<RFC2000§2:quotation"},
	{"a rule on its subject", "RFC1000§4", "unsure RFC1000§4<RFC2100§1:likeness"},
	{"replaced whole, and said once", "RFC1000§5", "updated RFC1000§5<RFC2000§3:wording"},
	{"inside a replaced section", "RFC1000§5.2", "updated RFC1000§5.2<RFC2000§3:wording"},
	{"the change is stated, and fits it alone", "RFC1000§6", "updated RFC1000§6<RFC2000§4:description"},
	{"untouched", "RFC1000§7", "current"},
	{"a retired document", "RFC900", "dropped says:RFC2900"},
	{"a section of one, though the retirement has its words", "RFC900§1", "dropped says:RFC2900"},
}

// withoutTies returns a library as those were that had only the ties by citation, and here none of those.
func withoutTies(t *testing.T, h *libtest.Home) *shelf.View {
	db := libtest.Must(sql.Open("sqlite", library.DSN(h.Library(), "")))(t)
	defer db.Close()
	libtest.Must(db.Exec(`DROP VIEW amendments; DROP TABLE ties; CREATE TABLE amendments (section, passage, tie, sentence)`))(t)
	return &shelf.View{Main: h.Open(t)}
}

func TestUpdatesAreTiedByWhatTheySay(t *testing.T) {
	for name, v := range map[string]*shelf.View{
		"by the build":                   open(t, libtest.LiftDocs()...),
		"when an older library is asked": withoutTies(t, libtest.Build(t, libtest.LiftDocs()...)),
	} {
		for _, c := range liftVerdicts {
			if got := gist(check(t, v, c.ref)); got != c.want {
				t.Errorf("%s, %s (%s):\n got %s\nwant %s", name, c.ref, c.why, got, c.want)
			}
		}
		a := check(t, v, "RFC1000§7")
		if got := fmt.Sprint(a.Checked, a.Untied, a.Unread); got != "[RFC2000 RFC2100 RFC2200] [RFC2200] []" {
			t.Errorf("%s: checked, untied and unread are %s", name, got)
		}
	}
}

func TestGistsAgreeWithAnswers(t *testing.T) {
	v := open(t, libtest.LiftDocs()...)
	for _, c := range liftVerdicts {
		at := libtest.Must(ref.Parse(c.ref))(t)
		if at.Whole() {
			continue
		}
		want := check(t, v, c.ref).GistOf(at).String()
		all := libtest.Must(standing.Gists(t.Context(), v, at.Doc))(t)
		one := libtest.Must(standing.GistOf(t.Context(), v, at))(t)
		if all[at.Section].String() != want || one.String() != want {
			t.Errorf("%s: Gists has %q and GistOf %q, want %q", at, all[at.Section], one, want)
		}
	}
}

func TestAnUnreadUpdateLeavesADoubtUnlessItIsObsolete(t *testing.T) {
	for missing, want := range map[string]succession.Verdict{"RFC2100": succession.Unsure, "RFC2200": succession.Current} {
		docs := libtest.LiftDocs()
		docs[slices.IndexFunc(docs, func(d libtest.Doc) bool { return d.ID == missing })].Text = ""
		a := check(t, open(t, docs...), "RFC1000§7")
		if a.Verdict != want || !slices.Equal(a.Unread, []string{missing}) || slices.Contains(a.Checked, missing) {
			t.Errorf("without %s: %s, unread %v, checked %v; want %s", missing, a.Verdict, a.Unread, a.Checked, want)
		}
	}
}

func TestSureSuccessor(t *testing.T) {
	v := open(t, libtest.ToasterDocs()...)
	for at, want := range map[string]string{
		"RFC2100§2.2": "RFC3100§2.1",
		"RFC2100§3":   "", // split
		"RFC1100§4":   "", // dropped
		"RFC1100":     "", // two documents
	} {
		if got, sure := check(t, v, at).SureSuccessor(); got.String() != want || sure != (want != "") {
			t.Errorf("%s: got %q, %v; want %q", at, got, sure, want)
		}
	}
}
