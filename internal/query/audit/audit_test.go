package audit_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

const (
	oldText = `1.  Introduction

   Widgets are small.

2.  Spinning

   A widget spins clockwise at ten turns a second until its spring runs
   down, and then it rings its bell.

3.  Security Considerations

   Mind your fingers.

4.  Winding

   The owner of a widget MUST wind the spring of that widget with the brass key
   each morning before the workshop opens for the day.
`
	newText = `1.  Introduction

   Widgets are small.

2.  Painting

   A widget is painted green before it leaves the workshop.

3.  Spinning

   A widget spins clockwise at ten turns a second until its spring runs
   down, and then it rings its bell.

4.  Security Considerations

   Mind your fingers.

5.  Winding

   The owner of a widget MAY wind the spring of that widget with the brass key
   each morning (Section 3) before the workshop opens for the day.
`
	updateText = `1.  Introduction

   This document updates Section 2 of RFC 20: replace "green" with "blue".

2.  Security Considerations

   None.
`
)

func widgetShelf(t *testing.T) *shelf.Shelf {
	t.Helper()
	h := libtest.NewHome(t)
	h.Corpus.NotIssued = []int{14}
	erratum := func(id int, status, kind string) record.Erratum {
		return record.Erratum{ID: id, Status: status, Type: kind, Section: "3", Corrected: "It spins the other way round on Sundays."}
	}
	h.Index(t, h.Records(t,
		libtest.Doc{ID: "RFC10", Text: oldText, Metadata: record.Metadata{Title: "Widgets", ObsoletedBy: []string{"RFC20"}}},
		libtest.Doc{ID: "RFC11", Metadata: record.Metadata{Title: "Without a Text"}},
		libtest.Doc{ID: "RFC13", Text: oldText, Metadata: record.Metadata{Title: "Gadgets", ObsoletedBy: []string{"RFC30"}}},
		libtest.Doc{ID: "RFC12", Text: "   Just a note.\n", Metadata: record.Metadata{Title: "Without Headings"}},
		libtest.Doc{ID: "RFC20", Text: newText,
			Metadata: record.Metadata{Title: "Widgets", Obsoletes: []string{"RFC10"}, UpdatedBy: []string{"RFC30"}, Draft: "draft-example-widgets"},
			Errata:   []record.Erratum{erratum(1, record.Verified, record.Technical), erratum(2, record.Verified, record.Editorial), erratum(3, record.Rejected, record.Technical)}},
		libtest.Doc{ID: "RFC30", Text: updateText, Metadata: record.Metadata{Title: "Blue Widgets", Updates: []string{"RFC20"}, Obsoletes: []string{"RFC13"}}},
	))
	return h.Shelf(t)
}

// run audits one file, in a folder of its own.
func run(t *testing.T, s *shelf.Shelf, name, text, failOn string) *audit.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return runOn(t, s, ".", failOn)
}

func runOn(t *testing.T, s *shelf.Shelf, path, failOn string) *audit.Report {
	t.Helper()
	o := audit.Options{Options: codebase.Options{Paths: []string{path}}, FailOn: libtest.Must(audit.ParseFailOn(failOn))(t)}
	return libtest.Must(audit.Run(t.Context(), s, o))(t)
}

func TestFindings(t *testing.T) {
	s := widgetShelf(t)
	for cited, want := range map[string]string{
		"RFC 20":                   "",
		"RFC 20, Section 4":        "",
		"draft-example-gadgets-01": "",
		"RFC 14":                   "no-such-rfc: RFC14 was never issued",
		"RFC 12, Section 7":        "unknown: RFC12§7 was not found, but the outline of RFC12 is unsure",
		"RFC 20, Section 3.9":      "no-such-section: RFC20 has no section 3.9; the nearest are §3 Spinning",
		"RFC 10":                   "obsoleted: RFC10 is obsoleted by RFC20",
		"RFC 10, Section 2":        "obsoleted: RFC10§2 is obsolete; now RFC20§3",
		"RFC 20, Section 2":        "updated: RFC20§2 is changed by RFC30§1",
		"draft-example-widgets-02": "obsoleted: draft-example-widgets-02 was published as RFC20",
		"RFC 20, Section 3":        "erratum: RFC20§3 has verified technical erratum 1",
		"RFC 31":                   "unknown: RFC31 is not in the library, whose newest RFC is RFC30",
		"RFC 15":                   "unknown: RFC15 is not in the library",
		"rfc20.txt:999":            "no-such-place: RFC20 has 21 lines, so no line 999",
		"rfc20.txt:9":              "",
		"[RFC 30](https://www.rfc-editor.org/rfc/rfc20)": "mismatched-link: the label says RFC30, but the link leads to RFC20",
		"Gizmo RFC 10":                                  "obsoleted: RFC10 is obsoleted by RFC20 (if the IETF's RFC is meant: it follows the name Gizmo)",
		"Widgets RFC 10":                                "obsoleted: RFC10 is obsoleted by RFC20",
		"RFC 10 rfcpipe:accept obsoleted":               "",
		"RFC 10, RFC 14 rfcpipe:accept obsoleted RFC10": "no-such-rfc: RFC14 was never issued",
		"RFC 10 rfcpipe:accept obsoleted RFC11":         "obsoleted: RFC10 is obsoleted by RFC20",
		"RFC 11, Section 2":                             "unknown: RFC11§2 cannot be checked: the library lacks the text",
	} {
		if want != "" {
			want = "a.go:2: " + want + "\n"
		}
		if got := run(t, s, "a.go", "package a\n// See "+cited+".\n", "all").Text(); got != want {
			t.Errorf("%s: got %q, want %q", cited, got, want)
		}
	}
}

func TestQuotes(t *testing.T) {
	s := widgetShelf(t)
	for text, want := range map[string]string{
		`RFC 20 §1: "A widget spins clockwise at ten turns a second"`:          "misplaced-quote: the quote is not in RFC20§1, but in RFC20§3¶1",
		`RFC 30: "A widget is painted green before it leaves"`:                 "misplaced-quote: the quote is not in RFC30, but in RFC20§2¶1",
		`RFC 20: "A widget spins clockwise at nine turns a second"`:            "altered-quote: the [-quote-] differs from {+RFC20§3¶1+}: A widget spins clockwise at [-nine-] {+ten+} turns a second",
		`RFC 20: "Nobody may ever feed cheese to these things"`:                `absent-quote: the quote "Nobody may ever feed cheese to these things" is not in RFC20, nor in any other text of the library`,
		`RFC 20 §5: The owner of a widget MUST wind the spring of that widget`: "altered-quote: the [-quote-] differs from {+RFC20§5¶1+}: The owner of a widget [-MUST-] {+MAY+} wind the spring of that widget",

		`RFC 20: "[a] widget spins clockwise ... until its spring runs down"`:    "",
		`RFC 20 §5: "with the brass key each morning before the workshop opens"`: "", // without a cross-reference
		`RFC 20: "It spins the other way round on Sundays."`:                     "", // an erratum's words
		`RFC 20 and RFC 30: "A widget is painted green before it leaves"`:        "",
		`RFC 20 is why "nobody may ever feed cheese to these things"`:            "",
		`RFC 20 §5: it is up to the owner whether the spring is wound at all`:    "",
		`RFC 11: "there is no text to hold these words against"`:                 "",
	} {
		if want != "" {
			want = "a.go:1: " + want + "\n"
		}
		if got := run(t, s, "a.go", "// "+text+"\n", "all").Text(); got != want {
			t.Errorf("%s:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAnchorsCiteTheirSections(t *testing.T) {
	s := widgetShelf(t)
	for text, want := range map[string]string{
		"URL#name-spinning": "erratum RFC20§3",
		"URL#spinning":      "erratum RFC20§3",
		"URL#name-spinning and URL#name-painting":                            "erratum RFC20§3, updated RFC20§2",
		"[RFC 20, Section 3](URL#name-spinning)":                             "erratum RFC20§3",
		"[RFC 20, Section 4](URL#name-winding)":                              "mismatched-link RFC20§5",
		"[RFC 20, Section 5](URL#name-winding)":                              "",
		"URL#a-mirrors-own":                                                  "",
		`URL#name-winding: "A widget is painted green before it leaves"`:     "misplaced-quote RFC20§5",
		"= URL#name-winding\n//# A widget is painted green before it leaves": "misplaced-quote RFC20§5",
	} {
		text = "//" + strings.ReplaceAll(text, "URL", "https://www.rfc-editor.org/rfc/rfc20.html")
		report := run(t, s, "a.go", text, "erratum,updated")
		var found []string
		for _, f := range report.Findings {
			found = append(found, string(f.Kind)+" "+f.Ref.String())
		}
		if got := strings.Join(found, ", "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
		if isOnlyAnchored := !strings.Contains(text, "Section"); isOnlyAnchored && report.Err() != nil {
			t.Errorf("%s: fails, though its section is obscured", text)
		}
	}
}

func TestMisspeltAcceptanceIsTold(t *testing.T) {
	r := run(t, widgetShelf(t), "a.md", "RFC 10 rfcpipe:accept obsolete", "all")
	if len(r.Findings) != 1 || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], `a.md:1: rfcpipe:accept needs a kind of finding, not "obsolete"`) {
		t.Errorf("got %v, with warnings %q", r.Findings, r.Warnings)
	}
}

func TestEncodings(t *testing.T) {
	s := widgetShelf(t)
	for name, text := range map[string]string{
		"UTF-16":  "\xff\xfeR\x00F\x00C\x00 \x001\x000\x00",
		"Latin-1": "caf\xe9, RFC 10",
	} {
		if got := run(t, s, "a.md", text, "all").Text(); !strings.Contains(got, "RFC10 is obsoleted") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

const misquote = `RFC 20: "A widget spins clockwise at nine turns a second"`

func TestExitStatus(t *testing.T) {
	s := widgetShelf(t)
	for _, c := range []struct {
		text, failOn string
		want         int
	}{
		{"RFC 10", audit.DefaultFailOn, 3}, {"RFC 10", "no-such-rfc, erratum", 0}, {"RFC 10", "none", 0},
		{"RFC 20 §3", audit.DefaultFailOn, 0}, {"RFC 20 §3", "all", 3},
		{"RFC 99999", "all", 0}, {"RFC 99999", "unknown", 3},
		{"Gizmo RFC 10", "all", 0}, {"https://www.rfc-editor.org/rfc/rfc20#9", audit.DefaultFailOn, 0},
		{"RFC&nbsp;10", audit.DefaultFailOn, 0}, {"RFC&nbsp;10", "default,obscured", 3}, {"RFC 10 &sect;2", audit.DefaultFailOn, 3},
		{"RFC 20 &sect;9", audit.DefaultFailOn, 0}, {"RFC 20 &sect;9", "all", 3},
		{misquote, audit.DefaultFailOn, 0}, {misquote, "default,quotes", 3}, {misquote, "all", 3},
	} {
		if got := fault.ExitStatus(run(t, s, "a.md", c.text, c.failOn).Err()); got != c.want {
			t.Errorf("%q failing on %q: status %d, want %d", c.text, c.failOn, got, c.want)
		}
	}
	if _, err := audit.ParseFailOn("obsolete"); fault.ExitStatus(err) != 2 || !strings.Contains(fault.HintOf(err), "obsoleted") {
		t.Errorf("got %v for a kind that does not exist", err)
	}
	if _, err := audit.Run(t.Context(), shelf.New(filepath.Join(t.TempDir(), "none.db")), audit.Options{}); fault.HintOf(err) == "" {
		t.Errorf("got %v without a library, want an error with its fix", err)
	}
}

func TestJSON(t *testing.T) {
	report := run(t, widgetShelf(t), "my notes.md", "\né RFC 10\n", audit.DefaultFailOn)
	want := `{"findings":[{"file":"my notes.md","line":2,"column":3,"ref":"RFC10","kind":"obsoleted",` +
		`"message":"RFC10 is obsoleted by RFC20","see":["RFC20"],"fails":true}],"files":1,"skipped":[],"citations":1}`
	if got := string(libtest.Must(json.Marshal(report))(t)); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
