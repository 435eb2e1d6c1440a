//go:build corpus

package search

import (
	"slices"
	"testing"
	"time"
)

// BenchmarkSearch runs the questions with ten hits each, snippets and all, and reports their median and 95th percentile.
func BenchmarkSearch(b *testing.B) {
	v := openCorpus(b)
	questions := readCases(b, "../../../testdata/eval/questions.jsonl")
	for _, bench := range []struct {
		name  string
		mode  Mode
		cases []judged
	}{
		{"hybrid", Hybrid, questions}, {"keyword", Keyword, questions}, {"semantic", Semantic, questions},
		{"pasted", Hybrid, commentCases(b, v.Main, map[string]bool{}, goSource(b))},
	} {
		b.Run(bench.name, func(b *testing.B) {
			best := slices.Repeat([]time.Duration{time.Hour}, len(bench.cases)) // of each query, which a busy machine spoils least
			for b.Loop() {
				for i, c := range bench.cases {
					start := time.Now()
					if _, err := Search(b.Context(), v, Request{Query: c.Query, Mode: bench.mode, Limit: 10}); err != nil {
						b.Fatal(err)
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			slices.Sort(best)
			b.ReportMetric(best[len(best)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(best[len(best)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
