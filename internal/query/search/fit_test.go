//go:build corpus && fit

package search

import (
	"os"
	"slices"
	"testing"

	"rfcpipe/internal/library/shelf"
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
		candidates := firstOf(tr.ranked, len(tr.ranked), (*candidate).competes)
		for i, c := range candidates {
			group := i
			if !tr.bySection() {
				group = slices.IndexFunc(candidates, c.sameDocument)
			}
			l.signals = append(l.signals, c.signals)
			l.right = append(l.right, tr.accepts(tr.refOf(c)))
			l.groups = append(l.groups, int32(group))
		}
		if slices.Contains(l.right, true) && len(tr.shards[0].named) == 0 {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// lessonsFrom runs the sets. A large set counts for more, but not in proportion.
func lessonsFrom(t *testing.T, v *shelf.View, mode Mode, sets []caseSet) (all []lesson) {
	const usualSize = 300
	for _, set := range sets {
		all = append(all, lessonsOf(trials(t, v, mode, set.cases), sqrt(float32(len(set.cases))/usualSize))...)
	}
	return all
}

// gradient returns the slope of -log(p + slack), where p is the softmax share of the right candidates.
// The slack keeps a query with a wrong label from pulling hard.
func (l *lesson) gradient(weights *signals) (slope signals) {
	const slack, negligible = 0.01, 1e-4
	best := make([]int, len(l.signals)) // by group
	scores := make([]float32, len(l.signals))
	for i := range l.signals {
		scores[i] = weights.dot(l.signals[i][:])
		if l.groups[i] == int32(i) || scores[i] > scores[best[l.groups[i]]] {
			best[l.groups[i]] = i
		}
	}
	var all, right float32
	highest := slices.Max(scores)
	odds := make([]float32, len(scores))
	for i := range scores {
		odds[i] = exp(scores[i]-highest) * truth(best[l.groups[i]] == i)
		all += odds[i]
		right += odds[i] * truth(l.right[i])
	}
	p := right / all
	for i := range odds {
		if odds[i] <= negligible*all {
			continue
		}
		pull := l.weight * odds[i] / all * (p - truth(l.right[i])) / (p + slack)
		for s, x := range &l.signals[i] {
			slope[s] += pull * x
		}
	}
	return slope
}

// slopes returns the slope of the loss by each weight. Every weight is pulled toward zero. The
// kinds of sentence have few cases each, so their weights are pulled toward those for questions too.
func (t *weightTable) slopes(lessons []lesson) (slopes weightTable) {
	const decay, coupling, storyCoupling = 0.002, 0.002, 0.004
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
		slopes[s][question] += pull
		slopes[s][pasted] -= pull
		slopes[s][story] += storyCoupling * (t[s][story] - t[s][question])
		for kind := range kindCount {
			slopes[s][kind] += decay * t[s][kind]
		}
	}
	return slopes
}

// fit moves the weights of the free signals down the slope, by Adam.
func (t *weightTable) fit(lessons []lesson, kinds []int, free func(signal) bool) {
	const steps, rate = 70, 0.12
	var mean, square weightTable
	for step := range steps {
		slopes := t.slopes(lessons)
		stride := rate * (1 - float32(step)/steps)
		for s := range signalCount {
			for _, k := range kinds {
				g := slopes[s][k]
				mean[s][k] = 0.8*mean[s][k] + 0.2*g
				square[s][k] = 0.9*square[s][k] + 0.1*g*g
				t[s][k] -= truth(free(s)) * stride * mean[s][k] / (sqrt(square[s][k]) + 1e-6)
				if !s.isPrior() && k != semantic {
					t[s][k] = max(t[s][k], leastWeight*truth(!s.isMeaning()))
				}
			}
		}
	}
}

// fitWordsFirst fits the words alone, so that a library without vectors ranks as well as it can, and then meaning.
func (t *weightTable) fitWordsFirst(lessons []lesson, kinds ...int) {
	for _, k := range kinds {
		t[chunkMeaning][k], t[documentMeaning][k] = 0, 0
	}
	t.fit(lessons, kinds, func(s signal) bool { return !s.isMeaning() })
	t.fit(lessons, kinds, signal.isMeaning)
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

func openWithVectors(t *testing.T) *shelf.View {
	v := openCorpus(t)
	if v.Main.Status.Model == "" {
		t.Fatal("the library has no vectors: build it with a model")
	}
	return v
}

// TestFitSignals writes the weights for all but long questions anew. `make fit` runs it, and then TestFitStories.
func TestFitSignals(t *testing.T) {
	v := openWithVectors(t)
	seen := map[string]bool{}
	commentCases(t, v.Main, seen, goSource(t)) // held out, also where that source has the same comment
	reports, _ := halves(reportCases(t, v.Main))
	sets := append(fittingSets(t), caseSet{cases: reports}, caseSet{cases: commentCases(t, v.Main, seen, commentedSource(t))})
	hybrid, byMeaning := lessonsFrom(t, v, Hybrid, sets), lessonsFrom(t, v, Semantic, sets)
	fitted.fitWordsFirst(hybrid, terse, question, pasted)
	fitted.fit(byMeaning, []int{semantic}, func(s signal) bool { return s.isMeaning() || s.isPrior() })
	writeWeights(t)
}
