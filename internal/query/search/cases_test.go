//go:build corpus

package search

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

// A judged query has right answers: sections, or whole documents.
type judged struct {
	Query   string
	Also    []string
	Kind    string
	Answers []answer
}

type answer struct {
	RFC     int
	Section string
}

func (j judged) bySection() bool {
	return slices.ContainsFunc(j.Answers, func(a answer) bool { return a.Section != "" })
}

// accepts takes a subsection for its section.
func (j judged) accepts(r ref.Ref) bool {
	return slices.ContainsFunc(j.Answers, func(a answer) bool {
		return r.Doc == ref.RFC(a.RFC) && (a.Section == "" || strings.HasPrefix(r.Section+".", a.Section+"."))
	})
}

// rankIn returns the place of the first right hit, or 0 if it is not among ten. Where documents are asked for, each counts once.
func (j judged) rankIn(hits []ref.Ref) int {
	var seen []string
	for _, hit := range hits {
		if !j.bySection() && slices.Contains(seen, hit.Doc) {
			continue
		}
		seen = append(seen, hit.Doc)
		if len(seen) <= 10 && j.accepts(hit) {
			return len(seen)
		}
	}
	return 0
}

// A caseSet is the queries of one source and kind.
type caseSet struct {
	name  string
	cases []judged
}

func byKind(source string, cases []judged) (sets []caseSet) {
	for _, c := range cases {
		name := source + ": " + c.Kind
		i := slices.IndexFunc(sets, func(s caseSet) bool { return s.name == name })
		if i < 0 {
			i = len(sets)
			sets = append(sets, caseSet{name: name})
		}
		sets[i].cases = append(sets[i].cases, c)
	}
	return sets
}

func readCases(t testing.TB, path string) (cases []judged) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		cases = append(cases, judged{})
		if err := json.Unmarshal([]byte(line), &cases[len(cases)-1]); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
	}
	return cases
}

func editorCases(t testing.TB) []judged { return corpus.Cases[judged](t, "rfc-editor-cases.jsonl") }

// halves splits cases by whether their RFC's number is even, so that no document is in both halves.
func halves(cases []judged) (fitting, heldOut []judged) {
	for _, c := range cases {
		if c.Answers[0].RFC%2 == 0 {
			fitting = append(fitting, c)
		} else {
			heldOut = append(heldOut, c)
		}
	}
	return fitting, heldOut
}

func openCorpus(t testing.TB) *shelf.View {
	t.Helper()
	lib, err := library.Open(t.Context(), corpus.Home(t, "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { lib.Close() })
	return &shelf.View{Main: lib}
}

// A trial is a query with its measured candidates, which any weights can then rank.
type trial struct {
	judged
	*search
	refs []ref.Ref // by section
}

func (tr *trial) refOf(c *candidate) ref.Ref {
	if c.section < 0 {
		return ref.Ref{}
	}
	return tr.refs[c.section]
}

// trials runs the cases as far as ranking, without snippets.
func trials(t testing.TB, v *shelf.View, mode Mode, cases []judged) []*trial {
	t.Helper()
	refs, err := library.Memo(v.Main, "test refs", func() ([]ref.Ref, error) {
		return library.Collect(t.Context(), v.Main, func(r *ref.Ref) []any { return []any{&r.Doc, &r.Section} },
			`SELECT doc, key FROM sections s JOIN documents d ON d.id = document ORDER BY s.id`)
	})
	if err != nil {
		t.Fatal(err)
	}
	all := make([]*trial, len(cases))
	err = parallel.Each(t.Context(), len(cases), 0, func(ctx context.Context, i int) error {
		phrasings, err := rankAll(ctx, v, Request{Query: cases[i].Query, Mode: mode, Limit: 30})
		if err == nil {
			all[i] = &trial{cases[i], phrasings[0], refs}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func (tr *trial) hits(table *weightTable) (hits []ref.Ref) {
	weights := table.forShape(tr.query.shape)
	tr.order(&weights)
	ranked := make([]*candidate, len(tr.ranked))
	for i, c := range tr.ranked { // leading and choosing change scores
		ranked[i] = new(*c)
	}
	if err := tr.lead(context.Background(), ranked); err != nil {
		panic(err)
	}
	for _, c := range tr.choose(ranked) {
		hits = append(hits, tr.refOf(c))
	}
	return hits
}

type figures struct{ top1, top5, mrr float64 }

func measureTrials(all []*trial, table *weightTable) (f figures) {
	for _, tr := range all {
		if rank := tr.rankIn(tr.hits(table)); rank > 0 {
			f = figures{f.top1 + float64(truth(rank == 1)), f.top5 + float64(truth(rank <= 5)), f.mrr + 1/float64(rank)}
		}
	}
	n := float64(len(all))
	return figures{f.top1 / n, f.top5 / n, f.mrr / n}
}
