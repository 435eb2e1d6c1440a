package vectors

import (
	_ "embed"
	"strconv"
	"strings"
)

// usage has a line for each of the commonest tokens of RFCs: the token, and how many of
// 100,000 in a chunk are that one. TestCommonDirection holds it to the corpus.
//
//go:embed usage.txt
var usage string

// commonShare is about how much of a text's vector lies in the common direction.
// Since no stored vector has any of that direction left, it changes no ranking.
const commonShare = 0.74

// commonDirection returns the vector of a typical RFC text, of length 1, or zeros if the model
// knows none of its words. It comes from a fixed list and not from the library's own
// texts, so that no stored vector has to change when a document is added.
func (model roundedModel) commonDirection() []float32 {
	counts := map[string]int{}
	for line := range strings.Lines(usage) {
		token, count, _ := strings.Cut(strings.TrimSpace(line), " ")
		counts[token], _ = strconv.Atoi(count)
	}
	sum := make([]float32, model.dim)
	for id, token := range model.Vocabulary {
		count := float32(counts[token])
		if count == 0 {
			continue
		}
		row := make([]float32, model.dim)
		addRow(row, model.rows[id])
		for i, x := range row {
			sum[i] += float32(count * x)
		}
	}
	return centered(sum, make([]float32, model.dim))
}

// without takes from a vector, in place, all that lies in a direction of length 1.
func without(vector, direction []float32) []float32 {
	var share float32
	for i, x := range vector {
		share += float32(x * direction[i])
	}
	for i, x := range direction {
		vector[i] -= float32(share * x)
	}
	return vector
}
