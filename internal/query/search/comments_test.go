//go:build corpus

package search

import (
	"bytes"
	goparser "go/parser"
	gotoken "go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
)

func goCommand(t testing.TB, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func goSource(t testing.TB) string { return filepath.Join(goCommand(t, "env", "GOROOT"), "src") + "/" }

// commentCases makes a query of each Go comment that cites a section of a current RFC,
// with the citation taken out. Programmers labelled these, by citing. It skips
// those in seen, and takes few enough of each section and document that none decides the figure.
func commentCases(t testing.TB, lib *library.Library, seen map[string]bool, dirs ...string) (cases []judged) {
	t.Helper()
	const perSection, perDocument = 3, 60
	counts := map[answer]int{}
	for _, comment := range commentsIn(t, dirs) {
		c := caseOf(t, lib, comment)
		if len(c.Answers) == 0 || len(c.Answers) > 2 || !hasPastedLength(c.Query) || seen[c.Query] {
			continue
		}
		section, whole := c.Answers[0], answer{RFC: c.Answers[0].RFC}
		seen[c.Query] = true
		if counts[section] < perSection && counts[whole] < perDocument {
			counts[section]++
			counts[whole]++
			cases = append(cases, c)
		}
	}
	if len(cases) < 50 {
		t.Fatalf("only %d comments in %v cite a section", len(cases), dirs)
	}
	return cases
}

func commentsIn(t testing.TB, dirs []string) (comments []string) {
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		if source, _ := os.ReadFile(path); bytes.Contains(source, []byte("RFC")) || bytes.Contains(source, []byte("/rfc")) {
			file, _ := goparser.ParseFile(gotoken.NewFileSet(), path, source, goparser.ParseComments|goparser.SkipObjectResolution) // test data may not parse
			for _, group := range file.Comments {
				comments = append(comments, document.Squeeze(group.Text()))
			}
		}
		return nil
	}
	for _, dir := range dirs {
		if err := filepath.WalkDir(dir, visit); err != nil {
			t.Fatal(err)
		}
	}
	return comments
}

func caseOf(t testing.TB, lib *library.Library, comment string) judged {
	c := judged{Query: withoutCitations(comment), Kind: "pasted"}
	for _, m := range cite.Scan(comment, cite.Context{}) {
		var exists bool
		err := lib.Row(t.Context(), `SELECT EXISTS (SELECT 1 FROM documents d JOIN sections s ON s.id BETWEEN first_section AND first_section + 1000
			AND document = d.id WHERE doc = ? AND key = ? AND NOT obsolete)`, m.Doc, m.Section).Scan(&exists)
		if err != nil {
			t.Fatal(err)
		}
		if a := (answer{ref.Number(m.Doc), m.Section}); exists && !slices.Contains(c.Answers, a) {
			c.Answers = append(c.Answers, a)
		}
	}
	return c
}

// withoutCitations takes out of a text all that would give its answer away.
func withoutCitations(text string) string {
	rest := []byte(text)
	for _, m := range cite.Scan(text, cite.Context{}) {
		copy(rest[m.Start:m.End], strings.Repeat(" ", m.End-m.Start))
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(string(rest)), func(word string) bool {
		return strings.Contains(strings.ToLower(word), "rfc") || strings.Contains(word, "://") || strings.Trim(word, ".,:()[]") == ""
	}), " ")
}

func hasPastedLength(query string) bool {
	words := len(strings.Fields(query))
	return words >= 10 && words <= 60
}

// reportCases makes a query of the notes of verified technical errata on current RFCs, which are
// real bug reports, and which search does not index. It takes three of each RFC at most.
func reportCases(t testing.TB, lib *library.Library) (cases []judged) {
	t.Helper()
	type report struct {
		notes string
		place ref.Ref
	}
	counts := map[string]int{}
	for _, r := range libtest.Must(library.Collect(t.Context(), lib, func(r *report) []any { return []any{&r.notes, &r.place.Doc, &r.place.Section} },
		`SELECT erratum ->> 'notes', doc, key FROM errata e JOIN documents d ON d.id = e.document
		JOIN sections s ON s.id BETWEEN first_section AND first_section + 1000 AND s.document = d.id AND erratum ->> '$.places[0].lines[0]' BETWEEN first_line AND last_line
		WHERE NOT obsolete AND erratum ->> 'status' = 'Verified' AND erratum ->> 'type' = 'Technical' AND erratum ->> 'notes' != '' ORDER BY e.id`))(t) {
		if query := withoutCitations(r.notes); hasPastedLength(query) && ref.IsSectionNumber(r.place.Section) && counts[r.place.Doc] < 3 {
			counts[r.place.Doc]++
			cases = append(cases, judged{Query: query, Kind: "pasted", Answers: []answer{{ref.Number(r.place.Doc), r.place.Section}}})
		}
	}
	return cases
}
