package standing_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
	"rfcpipe/internal/testkit/libtest"
)

func open(t *testing.T, docs ...libtest.Doc) *shelf.View {
	t.Helper()
	lib := libtest.Must(library.Open(t.Context(), libtest.Build(t, docs...).Library()))(t)
	t.Cleanup(func() { _ = lib.Close() })
	return &shelf.View{Main: lib}
}

func check(t *testing.T, lib *shelf.View, at string) succession.Answer {
	t.Helper()
	return libtest.Must(standing.OfRef(t.Context(), lib, libtest.Must(ref.Parse(at))(t)))(t)
}

// gist writes an answer as "moved RFC3§1[RFC2§1] says:RFC2§5¶1 RFC2§1<RFC4§2:wording".
func gist(a succession.Answer) string {
	parts := []string{string(a.Verdict)}
	for _, s := range a.Successors {
		parts = append(parts, strings.TrimSuffix(fmt.Sprint(s.Ref)+fmt.Sprint(s.Via), "[]"))
	}
	for _, s := range a.Statements {
		parts = append(parts, fmt.Sprint("says:", s.Ref))
	}
	for _, m := range slices.Concat(a.Amendments, a.Mentions) {
		parts = append(parts, fmt.Sprintf("%s<%s:%s", m.Amends, m.Ref, m.Tie))
	}
	return strings.Join(parts, " ")
}

func TestCheck(t *testing.T) {
	lib := open(t, libtest.ToasterDocs()...)
	for _, c := range []struct{ why, ref, want string }{
		{"retitled, over two hops, amended on the way", "RFC1100§2", "moved RFC3100§2.2[RFC2100§2.1] RFC2100§2.1<RFC2500§2:wording RFC3100§2.2<RFC4100§3.2:likeness"},
		{"its successor is amended", "RFC2100§2.2", "moved RFC3100§2.1 RFC3100§2.1<RFC4100§3.1:heading"},
		{"split between two documents", "RFC2100§3", "moved RFC3100§3 RFC3101§2 RFC3100§3<RFC4100§2:quotation"},
		{"taken by a document that obsoletes nothing", "RFC2100§2.3", "moved RFC3102§2"},
		{"all its text is in subsections", "RFC2100§2", "moved RFC3100§2 RFC3102§2 RFC2100§2.1<RFC2500§2:wording RFC3100§2.1<RFC4100§3.1:heading RFC3100§2.2<RFC4100§3.2:likeness"},
		{"the middle hop says so", "RFC1100§4", "dropped says:RFC2100§5¶1"},
		{"gone without a word", "RFC1100§5", "dropped"},
		{"a paragraph stands as its section", "RFC1100§5¶1", "dropped"},
		{"old text is quoted", "RFC3100§3", "updated RFC3100§3<RFC4100§2:quotation"},
		{"a subsection is amended", "RFC3100§2", "updated RFC3100§2.1<RFC4100§3.1:heading RFC3100§2.2<RFC4100§3.2:likeness RFC3100§2.3<RFC4100§1:citation"},
		{"only cited", "RFC3100§2.3", "current RFC3100§2.3<RFC4100§1:citation"},
		{"cited within new text", "RFC3100§4", "current RFC3100§4<RFC4100§2:citation"},
		{"untouched", "RFC3101§2", "current"},
		{"an obsolete document", "RFC1100", "moved RFC3100 RFC3101"},
		{"an updated document", "RFC3100", "updated RFC3100<RFC4100:catalog RFC3100<RFC4200:catalog"},
	} {
		if got := gist(check(t, lib, c.ref)); got != c.want {
			t.Errorf("%s (%s):\n got %s\nwant %s", c.ref, c.why, got, c.want)
		}
	}
	if a := check(t, lib, "RFC1100§4"); !slices.Equal(a.LostIn, []string{"RFC2100"}) {
		t.Errorf("the trail ends in %v, want RFC2100", a.LostIn)
	}
	if a := check(t, lib, "RFC3100§2.2"); !slices.Equal(a.Untied, []string{"RFC4200"}) {
		t.Errorf("untied updates are %v, want RFC4200", a.Untied)
	}
}

func TestMarks(t *testing.T) {
	lib := open(t, libtest.ToasterDocs()...)
	for at, want := range map[ref.Ref]string{
		{Doc: "RFC1100", Section: "4"}:   "dropped",
		{Doc: "RFC1100", Section: "5"}:   "apparently dropped",
		{Doc: "RFC2100", Section: "2.1"}: "now RFC3100§2.2; changed by RFC2500§2",
		{Doc: "RFC2100", Section: "3"}:   "now RFC3100§3, RFC3101§2",
		{Doc: "RFC3100", Section: "3"}:   "changed by RFC4100§2",
		{Doc: "RFC3100", Section: "2.3"}: "",
		{Doc: "RFC4200", Section: "2"}:   "",
		{Doc: "RFC9", Section: "1"}:      "",
	} {
		all, one := libtest.Must(standing.Gists(t.Context(), lib, at.Doc))(t), libtest.Must(standing.GistOf(t.Context(), lib, at))(t)
		if all[at.Section].String() != want || one.String() != want {
			t.Errorf("%s: Gists has %q and GistOf %q, want %q", at, all[at.Section], one, want)
		}
	}
}

func withoutText(doc string) []libtest.Doc {
	docs := libtest.ToasterDocs()
	docs[slices.IndexFunc(docs, func(d libtest.Doc) bool { return d.ID == doc })].Text = ""
	return docs
}

func TestMissingTexts(t *testing.T) {
	for _, c := range []struct{ missing, ref, want string }{
		{"RFC2100", "RFC1100§2", "moved RFC3100§2.2 RFC3100§2.2<RFC4100§3.2:likeness"}, // the current documents are compared directly
		{"RFC3101", "RFC1100§5", "unsure"},                                             // it may be in the missing one
		{"RFC1100", "RFC1100§2", "unsure"},
		{"RFC3100", "RFC3100§3", "unsure"},
		{"RFC3101", "RFC3101§2", "current"},
	} {
		if got := gist(check(t, open(t, withoutText(c.missing)...), c.ref)); got != c.want {
			t.Errorf("%s without the text of %s: got %s, want %s", c.ref, c.missing, got, c.want)
		}
	}
}

func TestFaultyRelationsDoNotStopABuild(t *testing.T) {
	text := libtest.Memo(70, "# 1.  Loops", "This document updates Section 1 of RFC 3.", "# 2.  More", "Round and round it goes, for ever and ever.")
	lib := open(t,
		libtest.Doc{ID: "RFC1", Text: text, Metadata: record.Metadata{ObsoletedBy: []string{"RFC2", "RFC1"}}},
		libtest.Doc{ID: "RFC2", Text: text, Metadata: record.Metadata{ObsoletedBy: []string{"RFC1"}}},
		libtest.Doc{ID: "RFC3", Text: text, Metadata: record.Metadata{ObsoletedBy: []string{"RFC99"}, UpdatedBy: []string{"RFC2", "RFC2", "RFC3", "RFC98"}}})
	for at, want := range map[string]string{"RFC1§2": "unsure", "RFC2§2": "unsure", "RFC3§1": "unsure RFC3§1<RFC2§1:wording"} {
		if got := gist(check(t, lib, at)); got != want {
			t.Errorf("%s: got %s, want %s", at, got, want)
		}
	}
}

func TestAlignAgreesWithTheBuild(t *testing.T) {
	lib := open(t, libtest.ToasterDocs()[:2]...)
	old, later := libtest.Must(lib.Document(t.Context(), "RFC1100"))(t), libtest.Must(lib.Document(t.Context(), "RFC2100"))(t)
	answers := succession.Align(old, "The Toaster Protocol", later)
	if len(answers) != 8 {
		t.Fatalf("%d answers, want one for the title page and each of 7 sections", len(answers))
	}
	for i, answer := range answers {
		got, want := libtest.Must(json.Marshal(answer))(t), libtest.Must(json.Marshal(check(t, lib, old.SectionRef(i).String())))(t)
		if string(got) != string(want) {
			t.Errorf("%s:\n got %s\nwant %s", old.SectionRef(i), got, want)
		}
	}
}
