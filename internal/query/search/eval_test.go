//go:build corpus

package search

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"rfcpipe/internal/library"
)

// floors are the least figures of each set of cases: a little under today's.
var floors = map[string]figures{
	"questions: question":       {top5: 0.775, mrr: 0.63},
	"questions: topic":          {top5: 0.925, mrr: 0.77},
	"questions: identifier":     {top5: 0.925, mrr: 0.80},
	"held out: paraphrase":      {top5: 0.36, mrr: 0.24},
	"RFC Editor, odd: topic":    {top5: 0.98, mrr: 0.925},
	"Go comments: pasted":       {top5: 0.68, mrr: 0.55},
	"errata notes, odd: pasted": {top5: 0.38, mrr: 0.28},
	"fitted: question":          {top5: 0.85, mrr: 0.72},
	"fitted: identifier":        {top5: 0.95, mrr: 0.88},
	"fitted: topic":             {top5: 0.95, mrr: 0.88},
	"fitted, RFC Editor: topic": {top5: 0.98, mrr: 0.925},
}

// keywordOnlyFloors replace those floors that a library without vectors does not reach.
var keywordOnlyFloors = map[string]figures{"Go comments: pasted": {top5: 0.66, mrr: 0.55}}

// heldOutSets are the cases that no weight was fitted to.
func heldOutSets(t *testing.T, lib *library.Library) []caseSet {
	_, editor := halves(editorCases(t))
	_, reports := halves(reportCases(t, lib))
	return slices.Concat(byKind("questions", readCases(t, "../../../testdata/eval/questions.jsonl")),
		byKind("held out", readCases(t, "testdata/held-out.jsonl")), byKind("RFC Editor, odd", editor),
		byKind("Go comments", commentCases(t, lib, map[string]bool{}, goSource(t))), byKind("errata notes, odd", reports))
}

func fittingSets(t *testing.T) []caseSet {
	editor, _ := halves(editorCases(t))
	return slices.Concat(byKind("fitted", readCases(t, "testdata/fitting.jsonl")), byKind("fitted, RFC Editor", editor))
}

// without returns the fitted weights with some signals left out.
func without(left ...signal) *weightTable {
	table := fitted
	for _, s := range left {
		table[s] = [kindCount]float32{semantic: table[s][semantic]}
	}
	return &table
}

// TestEval is `make eval-signals`.
func TestEval(t *testing.T) {
	v := openCorpus(t)
	sets := slices.Concat(heldOutSets(t, v.Main), fittingSets(t))
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer out.Flush()
	fmt.Fprintf(out, "model: %q\ncases\tn\ttop 1\ttop 5\tMRR@10\twithout vectors: top 1\ttop 5\tMRR@10\n", v.Main.Status.Model)
	byKind := map[string][]*trial{}
	for _, set := range sets {
		all := trials(t, v, Hybrid, set.cases)
		byKind[set.cases[0].Kind] = append(byKind[set.cases[0].Kind], all...)
		fmt.Fprintf(out, "%s\t%d", set.name, len(all))
		least := []figures{floors[set.name], cmp.Or(keywordOnlyFloors[set.name], floors[set.name])}
		for i, table := range []*weightTable{&fitted, without(chunkMeaning, documentMeaning)} {
			got, floor := measureTrials(all, table), least[i]
			fmt.Fprintf(out, "\t%.3f\t%.3f\t%.3f", got.top1, got.top5, got.mrr)
			if floor == (figures{}) || got.top5 < floor.top5 || got.mrr < floor.mrr {
				t.Errorf("%s: top 5 is %.3f and MRR %.3f, under the floors of %.3f and %.3f", set.name, got.top5, got.mrr, floor.top5, floor.mrr)
			}
		}
		fmt.Fprintln(out)
	}
	ablate(t, out, byKind)
}

var ablations = []struct {
	name    string
	signals []signal
}{
	{"document titles, keywords, abstracts", []signal{title, titlePairs, titleCovered, keywords, keywordPairs, abstract, described}},
	{"words that cite a document", []signal{name, nameShare, namePairs, namePairShare, citingShare}},
	{"words that cite a section", []signal{citedWords, referredWords}},
	{"counts of citations", []signal{authority, cited, sectionCited}},
	{"text", []signal{documentText, chunkText, sectionText, localText, opening, explained}},
	{"coverage", []signal{coverage, complete}},
	{"proximity", []signal{phrase, near, window}},
	{"headings", []signal{heading, headingCovered, headingNamed, headingPairs, parentHeading}},
	{"defining occurrences", []signal{defined, listed}},
	{"status and age", []signal{standard, historic, updated, recent}},
	{"kind of section", []signal{requirements, runningText, length, overview, example, registry, security, appendix}},
	{"vectors", []signal{chunkMeaning, documentMeaning}},
}

// ablate ranks the same candidates without each group of signals. None may do harm on the whole.
func ablate(t *testing.T, out io.Writer, byKind map[string][]*trial) {
	kinds := []string{"question", "identifier", "topic", "pasted"}
	fmt.Fprintf(out, "\nMRR@10 of all cases\t%s\nall signals", strings.Join(kinds, "\t"))
	whole := map[string]float64{}
	for _, kind := range kinds {
		whole[kind] = measureTrials(byKind[kind], &fitted).mrr
		fmt.Fprintf(out, "\t%.3f", whole[kind])
	}
	for _, a := range ablations {
		fmt.Fprintf(out, "\nwithout %s", a.name)
		gain := 0.0
		for _, kind := range kinds {
			change := measureTrials(byKind[kind], without(a.signals...)).mrr - whole[kind]
			fmt.Fprintf(out, "\t%+.3f", change)
			gain += change / float64(len(kinds))
		}
		if gain > 0.01 {
			t.Errorf("ranking is better by %.3f without %s", gain, a.name)
		}
	}
	fmt.Fprintln(out)
}
