package nighttest

import (
	"encoding/json"
	"slices"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

// A Call is a tool and its arguments.
type Call struct {
	Tool string
	Args map[string]any
}

// Calls returns calls that read every group of tables, for some of the words and documents.
func (s *Series) Calls() (calls []Call) {
	for range 3 {
		words := pick(s, Words) + " " + pick(s, Words)
		doc := s.anyDoc().ID
		calls = append(calls,
			Call{"search", map[string]any{"query": words}},
			Call{"search", map[string]any{"query": words, "mode": "semantic"}},
			Call{"search", map[string]any{"query": `"` + words + `" OR title:` + pick(s, Words), "mode": "exact", "limit": 50}},
			Call{"search", map[string]any{"query": pick(s, Words), "mode": "exact", "scope": "documents", "limit": 50}},
			Call{"verify", map[string]any{"ref": doc, "quote": pick(s, s.sections[s.anyDoc().ID])}},
			Call{"read", map[string]any{"ref": doc}},
			Call{"current", map[string]any{"ref": doc + "§1"}},
			Call{"errata", map[string]any{"ref": doc}},
			Call{"links", map[string]any{"ref": doc, "direction": "in"}})
	}
	return calls
}

// WantSame fails the test unless the library at path is whole, and has the digest,
// the rows and the answers of the one at wantPath.
func WantSame(t testing.TB, path, wantPath string, calls []Call) {
	t.Helper()
	got := libtest.Must(library.Open(t.Context(), path))(t)
	defer got.Close()
	want := libtest.Must(library.Open(t.Context(), wantPath))(t)
	defer want.Close()
	if got.Status.Digest != want.Status.Digest {
		t.Errorf("digest = %s, want %s", got.Status.Digest, want.Status.Digest)
	}
	if err := got.Verify(t.Context()); err != nil {
		t.Error(err)
	}
	sums := libtest.Must(got.TableSums(t.Context()))(t)
	for _, sum := range libtest.Must(want.TableSums(t.Context()))(t) {
		if !slices.Contains(sums, sum) {
			t.Errorf("the table %s has other rows", sum.Table)
		}
	}
	for _, word := range Words {
		const query = `SELECT rowid FROM section_text WHERE section_text MATCH ? || '*' ORDER BY rank, 1`
		sections := libtest.Must(library.Column[int](t.Context(), got, query, word))(t)
		wanted := libtest.Must(library.Column[int](t.Context(), want, query, word))(t)
		if !slices.Equal(sections, wanted) {
			t.Errorf("%s is in the sections %v, want %v", word, sections, wanted)
		}
	}
	answers := answer(t, path, calls)
	for i, wanted := range answer(t, wantPath, calls) {
		if answers[i] != wanted {
			t.Errorf("%v gives\n%s\nwant\n%s", calls[i], answers[i], wanted)
		}
	}
}

// answer returns the JSON of each call's result, or its error.
func answer(t testing.TB, path string, calls []Call) (answers []string) {
	s := shelf.New(path)
	defer s.Close()
	failed := 0
	for _, c := range calls {
		result, err := libtest.Must(tools.Find(c.Tool))(t).Call(t.Context(), s, c.Args)
		if err != nil { // as for a document without a text
			answers = append(answers, err.Error())
			failed++
			continue
		}
		answers = append(answers, string(libtest.Must(json.Marshal(result))(t)))
	}
	if failed > len(calls)/2 {
		t.Fatalf("most calls failed: %q", answers)
	}
	return answers
}
