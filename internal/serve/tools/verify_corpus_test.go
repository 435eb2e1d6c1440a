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
	"rfcpipe/internal/testkit/libtest"
)

// onCorpus returns a function that calls a tool on the whole library.
func onCorpus[T tools.Result](t *testing.T, name string) func(values map[string]any) T {
	a := askCorpus(t)
	return func(values map[string]any) T {
		t.Helper()
		return libtest.Must(libtest.Must(tools.Find(name))(t).Call(t.Context(), a.shelf, values))(t).(T)
	}
}

// rawSentence is a sentence as a plain search of the file finds it, with no help from the segmenter.
var rawSentence = regexp.MustCompile(`\.  ([A-Z](?:[\w,;'"()\[\]/-]+(?: |\n +)){7,50}[a-z]{2,}\.)\s`)

func TestVerifySeededSentences(t *testing.T) {
	const sentences, perDocument = 1000, 2
	var (
		verify                             = onCorpus[*tools.VerifyResult](t, "verify")
		random                             = rand.New(rand.NewPCG(1, 2))
		numbers                            = corpus.Numbers(t, "txt")
		tried, exact, stillExact, restored int
	)
	for tried < sentences {
		number := numbers[random.IntN(len(numbers))]
		file := string(corpus.File(t, number, "txt"))
		found := rawSentence.FindAllStringSubmatchIndex(file, 200)
		for range min(len(found), perDocument, sentences-tried) {
			at := found[random.IntN(len(found))]
			words, line := strings.Fields(file[at[2]:at[3]]), 1+strings.Count(file[:at[2]], "\n")
			check := func() (verdict string, here bool) {
				r := verify(map[string]any{"ref": strconv.Itoa(number), "quote": strings.Join(words, " ")})
				return r.Verdict, slices.ContainsFunc(r.Found, func(f tools.Finding) bool {
					return f.Ref.Doc == r.Ref.Doc && f.Lines[0] <= line+1 && f.Lines[1] >= line
				}) || r.More > 0
			}
			tried++
			if verdict, here := check(); verdict == tools.Exact && here {
				exact++
			}
			i := random.IntN(len(words))
			words[i] = []string{"never", "gateway", "seven", "rarely"}[(len(words[i])+i)%4]
			if verdict, here := check(); verdict == tools.Exact {
				stillExact++
			} else if verdict == tools.Altered && here {
				restored++
			}
		}
	}
	t.Logf("of %d sentences, %d are exact; with a word changed, %d are exact and %d altered at the right place", tried, exact, stillExact, restored)
	if exact < 995 || stillExact > 0 || restored < 980 {
		t.Error("want at least 995, none, and at least 980")
	}
}

func TestVerifyHardCases(t *testing.T) {
	verify := onCorpus[*tools.VerifyResult](t, "verify")
	lines := func(number, first, last int) string {
		return strings.Join(strings.Split(string(corpus.File(t, number, "txt")), "\n")[first-1:last], "\n")
	}
	unwrapped := strings.NewReplacer("- ", "-", "| ", "")
	for _, c := range []struct{ ref, quote, verdict, want string }{
		{"RFC793", "be conservative in what you send, be liberal in what you accept from others", tools.Altered, "[-send,-] {+do,+}"},
		{"RFC793", "be conservative in what you send, be liberal in what you accept from others", tools.Altered, "are in RFC793§2.10"},
		{"RFC9113§6.9.1", "count the padding", tools.Absent, "RFC9113§6.9.1"},
		{"RFC9293", unwrapped.Replace(strings.Join(strings.Fields(lines(9293, 1305, 1306)), " ")), tools.Exact, "lines 1305-1306"},
		{"RFC9110", unwrapped.Replace(strings.Join(strings.Fields(lines(9110, 1229, 1231)), " ")), tools.Exact, "lines 1229-1231"},
		{"RFC8470§6.1", lines(8470, 444, 456), tools.Exact, "RFC8470§6.1¶"},
		{"RFC9000", lines(9114, 450, 452), tools.Elsewhere, "but in RFC9114§3.3"},
	} {
		if r := verify(map[string]any{"ref": c.ref, "quote": c.quote}); r.Verdict != c.verdict || !strings.Contains(r.Text(), c.want) {
			t.Errorf("verify %s %q:\n%s\nwant %s and %q", c.ref, c.quote, r.Text(), c.verdict, c.want)
		}
	}
}
