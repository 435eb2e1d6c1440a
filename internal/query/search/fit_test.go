//go:build corpus && fit

package search

import (
	"fmt"
	"go/format"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"
)

// A lesson is what one query teaches: its candidates' signals, and which are right.
type lesson struct {
	signals []signals
	right   []bool
	groups  []int32 // where documents are asked for, only the best of each group competes
	shape   shape
	weight  float32
}

func lessonsOf(all []*trial, weight float32) (lessons []lesson) {
	for _, tr := range all {
		l := lesson{shape: tr.query.shape, weight: weight / float32(len(all))}
		for i, c := range tr.candidates {
			group := int32(slices.IndexFunc(tr.candidates, func(first *candidate) bool { return first.doc == c.doc }))
			if tr.bySection() {
				group = int32(i)
			}
			l.signals, l.right, l.groups = append(l.signals, c.signals), append(l.right, tr.accepts(tr.refs[c])), append(l.groups, group)
		}
		if slices.Contains(l.right, true) && len(tr.shards[0].named) == 0 {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// gradient returns the slope of -log(p + slack), where p is the softmax share of the right candidates.
// The slack keeps a query with a wrong label from pulling hard.
func (l *lesson) gradient(weights *signals) (slope signals) {
	const slack = 0.01
	best, scores := make([]int, len(l.signals)), make([]float32, len(l.signals))
	for i := range l.signals {
		scores[i] = weights.dot(l.signals[i][:])
		if l.groups[i] == int32(i) || scores[i] > scores[best[l.groups[i]]] {
			best[l.groups[i]] = i
		}
	}
	var all, right float32
	highest := slices.Max(scores)
	for i := range scores {
		scores[i] = float32(math.Exp(float64(scores[i]-highest))) * truth(best[l.groups[i]] == i)
		all, right = all+scores[i], right+scores[i]*truth(l.right[i])
	}
	for i, odds := range scores {
		if p := right / all; odds > 1e-4*all {
			pull := l.weight * odds / all * (p - truth(l.right[i])) / (p + slack)
			for s, x := range &l.signals[i] {
				slope[s] += pull * x
			}
		}
	}
	return slope
}

// fit moves the weights of the free signals down the slope, by Adam. They are pulled toward
// zero, and those for questions and for pasted text toward each other, since both have few cases.
func (t *weightTable) fit(lessons []lesson, kinds []int, free func(signal) bool) {
	const steps, decay, coupling, rate = 70, 0.002, 0.002, 0.12
	var mean, square weightTable
	for step := range steps {
		var slopes weightTable
		for i := range lessons {
			weights := t.forShape(lessons[i].shape)
			for s, x := range lessons[i].gradient(&weights) {
				for kind, part := range lessons[i].shape {
					slopes[s][kind] += part * x
				}
			}
		}
		for s := range signalCount {
			pull := coupling * (t[s][question] - t[s][pasted])
			slopes[s][question], slopes[s][pasted] = slopes[s][question]+pull, slopes[s][pasted]-pull
			for _, k := range kinds {
				g := slopes[s][k] + decay*t[s][k]
				mean[s][k], square[s][k] = 0.8*mean[s][k]+0.2*g, 0.9*square[s][k]+0.1*g*g
				t[s][k] -= truth(free(s)) * rate * (1 - float32(step)/steps) * mean[s][k] / (sqrt(square[s][k]) + 1e-6)
				if !s.isPrior() && k != semantic {
					t[s][k] = max(t[s][k], leastWeight*truth(!s.isMeaning()))
				}
			}
		}
	}
}

// leastWeight keeps every match worth something, for libraries in which it is all there is.
const leastWeight = 0.1

func (s signal) isPrior() bool   { return s >= cited && !s.isMeaning() }
func (s signal) isMeaning() bool { return s >= chunkMeaning }

// commentedSource returns the folder of Go source whose comments are fitted to.
func commentedSource(t *testing.T) string {
	dir := os.Getenv("RFCPIPE_TEST_COMMENTS")
	if dir == "" {
		t.Fatal("set RFCPIPE_TEST_COMMENTS to a folder of Go source that cites RFCs; docs/search.md lists what was used")
	}
	return dir
}

// TestFit is `make fit`: it writes weights.go anew. Words are fitted first and
// alone, so that a library without vectors ranks as well as it can.
func TestFit(t *testing.T) {
	v, seen := openCorpus(t), map[string]bool{}
	if v.Main.Status.Model == "" {
		t.Fatal("the library has no vectors: build it with a model")
	}
	commentCases(t, v.Main, seen, goSource(t)) // held out, also where that source has the same comment
	reports, _ := halves(reportCases(t, v.Main))
	sets := append(fittingSets(t), caseSet{cases: reports}, caseSet{cases: commentCases(t, v.Main, seen, commentedSource(t))})
	lessons := func(mode Mode) (all []lesson) {
		for _, set := range sets { // a large set counts for more, but not in proportion
			all = append(all, lessonsOf(trials(t, v, mode, set.cases), sqrt(float32(len(set.cases))/300))...)
		}
		return all
	}
	table, hybrid := without(chunkMeaning, documentMeaning), lessons(Hybrid)
	table.fit(hybrid, []int{terse, question, pasted}, func(s signal) bool { return !s.isMeaning() })
	table.fit(hybrid, []int{terse, question, pasted}, signal.isMeaning)
	table.fit(lessons(Semantic), []int{semantic}, func(s signal) bool { return s.isMeaning() || s.isPrior() })
	writeWeights(t, table)
}

func writeWeights(t *testing.T, table *weightTable) {
	declarations, err := os.ReadFile("signals.go")
	names := regexp.MustCompile(`(?m)^\t(\w+) .*// `).FindAllSubmatch(declarations, -1)
	if err != nil || len(names) != len(table) {
		t.Fatalf("signals.go describes %d signals of %d: %v", len(names), len(table), err)
	}
	source := "// Code generated by `make fit`. DO NOT EDIT.\n\npackage search\n\nvar fitted = weightTable{\n"
	for s, w := range table {
		source += fmt.Sprintf("%s: {%.2f, %.2f, %.2f, %.2f},\n", names[s][1], w[terse], w[question], w[pasted], w[semantic])
	}
	formatted, err := format.Source([]byte(source + "}\n"))
	if err == nil {
		err = os.WriteFile("weights.go", formatted, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
