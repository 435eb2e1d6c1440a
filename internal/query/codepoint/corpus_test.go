//go:build corpus

package codepoint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codepoint"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

// A question is a model-labelled case.
type question struct {
	Query   string
	Name    string
	Answers []struct {
		RFC     int
		Section string
	}
}

// isAnswer reports whether the first of the refs is, or lies in, a place that the case wants.
func (q question) isAnswer(refs []ref.Ref) bool {
	for _, want := range q.Answers {
		if len(refs) == 0 || refs[0].Doc != ref.RFC(want.RFC) {
			continue
		}
		if want.Section == "" || strings.HasPrefix(refs[0].Section+".", want.Section+".") {
			return true
		}
	}
	return false
}

func corpusView(t testing.TB) *shelf.View {
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	t.Cleanup(func() { _ = lib.Close() })
	libtest.Must(0, codepoint.Require(lib))(t)
	return &shelf.View{Main: lib}
}

func TestCodePointsOfTheCorpus(t *testing.T) {
	v := corpusView(t)
	for name, questions := range map[string][]question{
		"codepoints": corpus.Labelled[question](t, "codepoints.jsonl"),
		"tuning":     corpus.Local[question](t, "testdata/tuning.jsonl"),
		"held-out":   corpus.Local[question](t, "testdata/held-out.jsonl"),
	} {
		var named, defined, searched float64
		for _, q := range questions {
			answer := libtest.Must(codepoint.Lookup(t.Context(), v.Main, q.Query))(t)
			if len(answer.Matches) == 0 {
				continue
			}
			first := answer.Matches[0]
			if strings.Contains(strings.ToLower(first.Entry.Name), strings.ToLower(q.Name)) {
				named++
			}
			if !q.isAnswer(libtest.Must(codepoint.NewDefiner(v).Define(t.Context(), first))(t).Refs) {
				continue
			}
			defined++
			asked, isAsked, err := codepoint.Asked(t.Context(), v.Main, q.Query)
			libtest.Must(0, err)(t)
			if isAsked && asked.Entry.Name == first.Entry.Name {
				searched++
			}
		}
		n := float64(len(questions))
		figures := fmt.Sprintf("%s (%d): named %.2f, defined %.2f, searched %.2f", name, len(questions), named/n, defined/n, searched/n)
		t.Log(figures)
		if named/n < 0.95 || defined/n < 0.85 || searched/n < 0.85 {
			t.Errorf("%s; want 0.95, 0.85 and 0.85", figures)
		}
	}
}

func otherQuestions(t testing.TB) []question {
	return slices.Concat(corpus.Labelled[question](t, "questions.jsonl"), corpus.Labelled[question](t, "plain-words.jsonl"))
}

func TestOtherSearchesAreLedOnlyToTheirAnswer(t *testing.T) {
	v := corpusView(t)
	for _, q := range otherQuestions(t) {
		match, isAsked, err := codepoint.Asked(t.Context(), v.Main, q.Query)
		libtest.Must(0, err)(t)
		if !isAsked {
			continue
		}
		if refs := libtest.Must(codepoint.NewDefiner(v).Define(t.Context(), match))(t).Refs; !q.isAnswer(refs) {
			t.Errorf("%q is led to %s, %v", q.Query, match.Entry.Name, refs)
		}
	}
}

// BenchmarkAsked gives what the registries add to a search, as a mean over questions of all kinds.
func BenchmarkAsked(b *testing.B) {
	v := corpusView(b)
	questions := otherQuestions(b)
	for i := 0; b.Loop(); i++ {
		if _, _, err := codepoint.Asked(b.Context(), v.Main, questions[i%len(questions)].Query); err != nil {
			b.Fatal(err)
		}
	}
}
