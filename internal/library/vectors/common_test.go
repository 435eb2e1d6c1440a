//go:build corpus

package vectors

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/testkit/corpus"
)

var rewriteUsage = flag.Bool("usage", false, "write usage.txt from the corpus; then raise index.Version")

// TestCommonDirection holds the direction that usage.txt gives to the mean of real chunks.
func TestCommonDirection(t *testing.T) {
	lib, err := library.Open(t.Context(), corpus.Home(t, "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer lib.Close()
	model, err := Model(t.Context(), lib)
	if model == nil {
		t.Fatalf("the library has no vectors (%v): build it with a model", err)
	}
	texts := sampleChunks(t, lib)
	mean := make([]float32, model.Dim)
	shares := make([]float64, len(model.Vocabulary))
	for _, text := range texts {
		for i, x := range model.Embed(text) {
			mean[i] += x / float32(len(texts))
		}
		tokens := model.AppendTokens(nil, text)
		for _, token := range tokens {
			shares[token] += 1 / float64(len(tokens)*len(texts))
		}
	}
	if *rewriteUsage {
		writeUsage(t, model.Vocabulary, shares)
	}
	whole := length(mean)
	if left := length(without(mean, NewBuilder(model).common)); left > whole/4 {
		t.Errorf("of a mean vector of length %.2f, %.2f is left", whole, left)
	}
}

func sampleChunks(t *testing.T, lib *library.Library) (texts []string) {
	const stride = 23
	entries, err := lib.Entries(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(entries); i += stride {
		if entries[i].Lines == 0 {
			continue
		}
		d, err := lib.Uncached(t.Context(), entries[i].Doc)
		if err != nil {
			t.Fatal(err)
		}
		for c := 1; c < len(d.Chunks); c += 2 {
			texts = append(texts, d.Text(d.Chunks[c].Span))
		}
	}
	return texts
}

func writeUsage(t *testing.T, vocabulary []string, shares []float64) {
	const commonest = 1000
	tokens := make([]int, len(shares))
	for i := range tokens {
		tokens[i] = i
	}
	slices.SortStableFunc(tokens, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	var data []byte
	for _, token := range tokens[:commonest] {
		data = fmt.Appendln(data, vocabulary[token], math.Round(shares[token]*100_000))
	}
	if err := os.WriteFile("usage.txt", data, 0o666); err != nil {
		t.Fatal(err)
	}
}
