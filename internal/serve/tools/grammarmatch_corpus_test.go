//go:build corpus

package tools_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	goabnf "github.com/pandatix/go-abnf"

	"rfcpipe/internal/rfc/grammar"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

// mutated returns text with one byte dropped, replaced or added.
func mutated(random *rand.Rand, text []byte) []byte {
	const alphabet = "aZ09 .:/@%\"\\()[]{},;=-"
	at := random.IntN(len(text) + 1)
	end := min(at+random.IntN(2), len(text))
	return slices.Concat(text[:at], []byte{alphabet[random.IntN(len(alphabet))]}[:random.IntN(2)], text[end:])
}

func TestMatchAgreesWithAnotherLibrary(t *testing.T) {
	const samples, mutations, longest = 60, 4, 40 // the other library takes long over long texts
	closure := onCorpus[*tools.GrammarResult](t, "grammar")
	for _, c := range [][2]string{{"RFC3986", "URI"}, {"RFC9110", "Content-Type"}, {"RFC5322", "addr-spec"}, {"RFC8259", "JSON-text"}, {"RFC3339", "date-time"}} {
		r := closure(map[string]any{"ref": c[0], "rule": c[1]})
		other := libtest.Must(parseABNF(r.ABNF, true))(t)
		var rules []grammar.Rule
		for _, rule := range r.Rules {
			rules = append(rules, grammar.Rule{Name: rule.Name, ABNF: rule.ABNF})
		}
		random := rand.New(rand.NewPCG(1, 2))
		verdicts := map[bool]int{}
		for seed := range int64(samples) {
			generated := libtest.Must(other.Generate(seed, c[1], goabnf.WithRepMax(3), goabnf.WithThreshold(longest)))(t)
			generated = slices.DeleteFunc(generated, func(b byte) bool { return b >= 0x80 }) // on which ABNF is silent
			texts := [][]byte{generated}
			for range mutations {
				texts = append(texts, mutated(random, generated))
			}
			for _, text := range texts {
				want := libtest.Must(other.IsValid(c[1], text))(t)
				got := libtest.Must(grammar.Match(t.Context(), rules, string(text)))(t)
				verdicts[want]++
				if got.Matches != want {
					t.Errorf("%s on %q: %+v, and the other library says %t", c[1], text, got, want)
				}
			}
		}
		t.Logf("%s: %d match, %d do not", c[1], verdicts[true], verdicts[false])
		if min(verdicts[true], verdicts[false]) < samples/4 {
			t.Errorf("%s: the texts are too much alike: %v", c[1], verdicts)
		}
	}
}
