//go:build corpus

package vectors

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/testkit/corpus"
)

// TestShortlistRecall holds the shortlist by signs to a scan of all the bits of every chunk.
func TestShortlistRecall(t *testing.T) {
	lib, err := library.Open(t.Context(), corpus.Home(t, "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer lib.Close()
	space, err := Open(t.Context(), lib)
	if space == nil {
		t.Fatalf("the library has no vectors (%v): build it with a model", err)
	}
	rows, err := library.Column[[]byte](t.Context(), lib, `SELECT data FROM vectors ORDER BY id`)
	if err != nil {
		t.Fatal(err)
	}
	dim, all := len(space.center), slices.Concat(rows...)
	vector := func(n int32) []byte { return all[int(n)*vectorSize(dim):][:vectorSize(dim)] }
	lengths := make([]float64, lib.Status.Chunks)
	for n := range lengths {
		lengths[n] = math.Sqrt(float64(dot(vector(int32(n)), vector(int32(n)), dim)))
	}
	var found, wanted int
	for i, c := range corpus.Labelled[struct{ Query string }](t, "questions.jsonl") {
		if i%6 != 0 {
			continue
		}
		query, err := space.Embed(t.Context(), c.Query)
		if err != nil {
			t.Fatal(err)
		}
		shortlist, err := space.Shortlist(t.Context(), query, []Range{{0, int32(len(lengths))}}, 600)
		if err != nil || len(shortlist) != 600 {
			t.Fatalf("a shortlist of %d: %v", len(shortlist), err)
		}
		for _, n := range bestTen(len(lengths), func(n int32) float64 { return float64(dot(query.planes, vector(n), dim)) / lengths[n] }) {
			wanted++
			if slices.Contains(shortlist, n) {
				found++
			}
		}
	}
	t.Logf("the shortlist has %d of the %d nearest", found, wanted)
	if found < wanted*9/10 {
		t.Error("that is under nine in ten")
	}
}

func bestTen(count int, score func(int32) float64) (best []int32) {
	floor := math.Inf(-1)
	for n := range int32(count) {
		if score(n) > floor {
			best = append(best, n)
			slices.SortFunc(best, func(a, b int32) int { return cmp.Compare(score(b), score(a)) })
			if len(best) > 10 {
				best, floor = best[:10], score(best[9])
			}
		}
	}
	return best
}
