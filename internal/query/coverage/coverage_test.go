package coverage_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/coverage"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
	"rfcpipe/internal/testkit/libtest"
)

const widgets = `1.  Introduction

   Widgets are small, and like to be kept dry at all times.

2.  Spinning

   A widget MUST spin clockwise when wound.  It SHOULD ring its bell once
   the spring has run down.  An owner MAY muffle the bell with a sock.

2.1.  Painting

   A widget MUST be painted green before it leaves the workshop.

3.  Security Considerations

   Mind your fingers.
`

func widgetShelf(t *testing.T) *shelf.Shelf {
	t.Helper()
	h := libtest.NewHome(t)
	erratum := record.Erratum{ID: 7, Status: record.Verified, Type: record.Technical, Section: "2",
		Original: "A widget MUST spin clockwise when wound.", Corrected: "A widget MUST spin anticlockwise when wound."}
	update := "1.  Introduction\n\n   This document updates Section 2.1 of RFC 20: replace \"green\" with \"blue\".\n\n2.  Security Considerations\n\n   None.\n"
	h.Index(t, h.Records(t,
		libtest.Doc{ID: "RFC20", Text: widgets, Metadata: record.Metadata{Title: "Widgets", UpdatedBy: []string{"RFC30"}}, Errata: []record.Erratum{erratum}},
		libtest.Doc{ID: "RFC30", Text: update, Metadata: record.Metadata{Title: "Blue Widgets", Updates: []string{"RFC20"}}},
	))
	return h.Shelf(t)
}

// run measures files that are given as a name and a text in turn.
func run(t *testing.T, s *shelf.Shelf, o coverage.Options, files ...string) *coverage.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		libtest.Must(0, os.WriteFile(file[0], []byte(file[1]), 0o666))(t)
	}
	o.Options = codebase.Options{Paths: []string{"."}}
	return libtest.Must(coverage.Run(t.Context(), s, o))(t)
}

func statuses(r *coverage.Report) string {
	var list []string
	for _, req := range r.Requirements {
		list = append(list, string(req.Status))
	}
	return strings.Join(list, " ")
}

const target = "//= https://www.rfc-editor.org/rfc/rfc20#section-2\n"

var whole = coverage.Options{Ref: ref.Ref{Doc: "RFC20"}}

func TestStatuses(t *testing.T) {
	const (
		spin = "//# A widget MUST spin clockwise when wound.\n"
		ring = `// RFC 20 §2: "It SHOULD ring its bell once"`
	)
	s := widgetShelf(t)
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"a.rs", "// RFC 20\n// RFC 30, Section 2"}, "missing missing missing missing"},
		{[]string{"a.md", ring}, "missing missing missing missing"},
		{[]string{"a.rs", "// RFC 20, Section 2"}, "cited cited cited missing"},
		{[]string{"a.rs", target + spin}, "implemented missing missing missing"}, // though the next starts on its line
		{[]string{"a.rs", target + spin + target + "//= type=test\n" + spin}, "tested missing missing missing"},
		{[]string{"a.rs", target + "//= type=implication\n" + spin}, "tested missing missing missing"},
		{[]string{"a.rs", target + "//= type=exception\n" + spin}, "exception missing missing missing"},
		{[]string{"a.rs", target + spin + target + "//= type=TODO\n" + spin}, "todo missing missing missing"},
		{[]string{"a.rs", target + "//# A widget MUST spin clockwise when it is wound."}, "implemented missing missing missing"},
		{[]string{"a.rs", target + "//# A widget MUST spin clockwise when wound. ... An owner MAY muffle the bell"}, "implemented missing implemented missing"},
		{[]string{"a.rs", target + "//= type=spec\n//= level=SHOULD\n//# like to be kept dry"}, "missing missing missing missing missing"},
		{[]string{"a_test.go", ring}, "missing test-only missing missing"},
		{[]string{"a_test.go", ring, "a.go", ring}, "missing tested missing missing"},
	} {
		if got := statuses(run(t, s, whole, c.files...)); got != c.want {
			t.Errorf("%q: got %s, want %s", c.files, got, c.want)
		}
	}
}

func TestReport(t *testing.T) {
	s := widgetShelf(t)
	source := target + "//= type=exception\n//= reason=<b>Too loud</b>\n//# It SHOULD ring its bell\n\n" + target + "//# Widgets eat cheese on Fridays.\n"
	r := run(t, s, whole, "a.rs", source)
	for _, want := range []string{
		"\nmissing: MUST RFC20§2¶1\n  A widget MUST spin clockwise when wound.\n  ! changed by erratum 7\n",
		"\n  a.rs:1: exception, by quote: <b>Too loud</b>\n",
		"changed by RFC30§1\n",
		"\na.rs:6: unplaced: its quote is not in RFC20\n",
	} {
		if !strings.Contains(r.Text(), want) {
			t.Errorf("the text lacks %q:\n%s", want, r.Text())
		}
	}
	if got, want := fmt.Sprint(r.ByLevel, r.Placed), "[{MUST 2 map[missing:2]} {SHOULD 1 map[exception:1]} {MAY 1 map[missing:1]}] 1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var page strings.Builder
	if err := r.WriteHTML(&page); err != nil || !strings.Contains(page.String(), "&lt;b&gt;Too loud") || !strings.Contains(page.String(), "#show-test-only") {
		t.Errorf("got %v, and the page\n%s", err, page.String())
	}
	if again := run(t, s, whole, "coverage.html", page.String()); again.Files != 0 {
		t.Error("the page is read as the project's own")
	}

	section := coverage.Options{Ref: ref.Ref{Doc: "RFC20", Section: "2"}, Levels: []requirement.Level{requirement.Should}}
	if got := statuses(run(t, s, section, "a.rs", source)); got != "exception" {
		t.Errorf("the SHOULDs of §2 are %s", got)
	}
}

func TestAnchorCoversItsSectionAlone(t *testing.T) {
	r := run(t, widgetShelf(t), whole, "a.go", "// https://www.rfc-editor.org/rfc/rfc20#name-spinning\n")
	if got, want := statuses(r), "cited cited cited missing"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestQuotesAreListedFirst(t *testing.T) {
	r := run(t, widgetShelf(t), whole, "a.go", "// RFC 20, Section 2\n", "b.go", target+"//# A widget MUST spin clockwise when wound.\n")
	if uses := r.Requirements[0].CitedBy; len(uses) != 2 || uses[0].File != "b.go" {
		t.Errorf("got %v, want the quote of b.go and then the citation of a.go", uses)
	}
}
