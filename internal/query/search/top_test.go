package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTopKeepsWhatASortWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n, all := 1+random.IntN(20), []scored{}
		best := newTop(n)
		for place, score := range random.Perm(random.IntN(100)) {
			all = append(all, scored{int32(place), float32(score)})
			best.offer(all[place])
		}
		slices.SortFunc(all, bestFirst)
		if got, want := best.sorted(), all[:min(n, len(all))]; !slices.Equal(got, want) {
			t.Fatalf("the best %d are %v, want %v", n, got, want)
		}
	}
}
