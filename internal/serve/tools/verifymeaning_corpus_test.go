//go:build corpus

package tools_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/corpus"
)

var (
	forceWord = regexp.MustCompile(`(?i)\b(?:must|shall|should|may|required|recommended|optional|not|no|never|neither|nor|cannot|without|unless|except)\b|n't`)
	twoRules  = regexp.MustCompile(`((?:\w+ ){3}MAY \w+) [^.]+\.  [^.]+ MUST NOT \w+ ((?:\w+ ){3}\w+)`)
	rawRule   = regexp.MustCompile(`\n\n +([A-Za-z][\w-]+ += [^;\n]*[*/\[][^;\n]*)\n\n`)
)

// A misquoter cuts quotes of one kind from the text of a file, or returns "".
type misquoter func(file string, random *rand.Rand) string

func sentenceWith(file, word string, random *rand.Rand) []string {
	if !strings.Contains(file, word) {
		return nil
	}
	var found [][]string
	for _, m := range rawSentence.FindAllStringSubmatch(file, 200) {
		if words := strings.Fields(m[1]); slices.Index(words[:len(words)-4], word) > 1 {
			found = append(found, words)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return found[random.IntN(len(found))]
}

func withGap(before, after []string) string {
	return strings.Join(before, " ") + " ... " + strings.Join(after, " ")
}

func harmlessEllipsis(file string, random *rand.Rand) string {
	words := sentenceWith(file, "MUST", random)
	if len(words) < 14 {
		return ""
	}
	first := 3 + random.IntN(len(words)-10)
	if forceWord.MatchString(strings.Join(words[first:first+4], " ")) {
		return ""
	}
	return withGap(words[:first], words[first+4:])
}

func hiddenNegation(file string, random *rand.Rand) string {
	words := sentenceWith(file, "NOT", random)
	not := slices.Index(words, "NOT")
	if not < 3 || words[not-1] != "MUST" {
		return ""
	}
	return withGap(words[:not-1], words[not+1:])
}

// splicedRules gives the start of a permission the end of a prohibition that soon follows it.
func splicedRules(file string, _ *rand.Rand) string {
	var m []string
	for paragraph := range strings.SplitSeq(file, "\n\n") {
		if m == nil && strings.Contains(paragraph, " MAY ") && strings.Contains(paragraph, " MUST NOT ") {
			m = twoRules.FindStringSubmatch(paragraph)
		}
	}
	if m == nil {
		return ""
	}
	return m[1] + " ... " + m[2]
}

func wholeRule(file string, random *rand.Rand) string {
	if !strings.Contains(file, "ABNF") {
		return ""
	}
	found := rawRule.FindAllStringSubmatch(file, 50)
	if len(found) == 0 {
		return ""
	}
	return strings.Join(strings.Fields(found[random.IntN(len(found))][1]), " ")
}

func ruleWithoutASign(file string, random *rand.Rand) string {
	rule := wholeRule(file, random)
	i := strings.IndexAny(rule, "*/[")
	if i < 0 {
		return ""
	}
	return rule[:i] + rule[i+1:]
}

func TestVerifyEllipsesAndSigns(t *testing.T) {
	const quotes, fewest, leastPercent = 100, 50, 95
	verify := onCorpus[*tools.VerifyResult](t, "verify")
	numbers := corpus.Numbers(t, "txt")
	for _, kind := range []struct {
		name    string
		cut     misquoter
		verdict string
	}{
		{"a harmless ellipsis", harmlessEllipsis, tools.Exact},
		{"a hidden MUST NOT", hiddenNegation, tools.Altered},
		{"two rules spliced", splicedRules, tools.Altered},
		{"a grammar rule", wholeRule, tools.Exact},
		{"a grammar rule without one sign", ruleWithoutASign, tools.Altered},
	} {
		random := rand.New(rand.NewPCG(7, 8))
		tried, right := 0, 0
		for _, i := range random.Perm(len(numbers)) {
			if tried == quotes {
				break
			}
			quote := kind.cut(string(corpus.File(t, numbers[i], "txt")), random)
			if quote == "" {
				continue
			}
			tried++
			if r := verify(map[string]any{"ref": strconv.Itoa(numbers[i]), "quote": quote}); r.Verdict == kind.verdict {
				right++
			} else {
				t.Logf("RFC%d %q is %s", numbers[i], quote, r.Verdict)
			}
		}
		t.Logf("%s: %d of %d are %s", kind.name, right, tried, kind.verdict)
		if tried < fewest || right*100 < tried*leastPercent {
			t.Errorf("%s: want at least %d%% of at least %d", kind.name, leastPercent, fewest)
		}
	}
}
