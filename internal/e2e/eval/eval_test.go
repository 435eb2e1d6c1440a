//go:build corpus

package eval

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/checkout"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

var update = flag.Bool("update", false, "write today's grades to testdata/eval/record.tsv")

// casesPerLoss sets what a suite may lose on balance: one case in fifty.
// Another model or a newer corpus moves a few cases either way.
const casesPerLoss = 50

func TestEval(t *testing.T) {
	library := shelf.New(corpus.Home(t, "library.db"))
	defer library.Close()
	ask := func(name string, arguments map[string]any) (answer, error) {
		tool, err := tools.Find(name)
		if err != nil {
			return answer{}, err
		}
		result, err := tool.Call(t.Context(), library, arguments)
		if err != nil {
			return answer{}, fmt.Errorf("%s %v: %w", name, arguments, err)
		}
		return parseAnswer(result)
	}
	path := filepath.Join(checkout.Root(t), "testdata", "eval", "record.tsv")
	recorded := readRecord(t, path)
	var record strings.Builder
	for _, s := range suites {
		outcomes := s.run(t, ask)
		s.summarize(outcomes)
		lost := s.compare(outcomes, recorded)
		if lost > len(outcomes)/casesPerLoss && !*update {
			t.Errorf("%s: %d more cases got worse than better; if that is meant, run: make eval UPDATE=1", s.name, lost)
		}
		for _, o := range outcomes {
			fmt.Fprintf(&record, "%s\t%s\n", o.grade, s.key(o))
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(record.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// readRecord returns the grade of each case by its key. A line is a grade, a tab and a key.
func readRecord(t *testing.T, path string) map[string]string {
	recorded := map[string]string{}
	for line := range strings.Lines(libtest.File(t, path)) {
		grade, key, _ := strings.Cut(strings.TrimSpace(line), "\t")
		recorded[key] = grade
	}
	return recorded
}

func (s suite) key(o outcome) string { return s.name + "\t" + o.subject }

func (s suite) run(t *testing.T, ask asker) []outcome {
	cases := corpus.Labelled[labelled](t, s.file)
	outcomes := make([]outcome, len(cases))
	err := parallel.Each(t.Context(), len(cases), 0, func(_ context.Context, i int) (err error) {
		outcomes[i], err = s.judge(ask, cases[i])
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return o == outcome{} })
}

// summarize prints how many cases of each kind got each grade.
func (s suite) summarize(outcomes []outcome) {
	counts := map[string]map[string]int{}
	for _, o := range outcomes {
		if counts[o.kind] == nil {
			counts[o.kind] = map[string]int{}
		}
		counts[o.kind][o.grade]++
	}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		var parts []string
		for _, grade := range grades {
			if count := counts[kind][grade]; count > 0 {
				parts = append(parts, fmt.Sprint(count, " ", grade))
			}
		}
		fmt.Printf("%s, %s: %s\n", s.name, kind, strings.Join(parts, ", "))
	}
}

// compare prints each case whose grade is not the recorded one, and returns
// how many more got worse than better. A case that the record lacks counts as worse.
func (s suite) compare(outcomes []outcome, recorded map[string]string) (lost int) {
	for _, o := range outcomes {
		before, known := recorded[s.key(o)]
		switch change := slices.Index(grades, o.grade) - slices.Index(grades, before); {
		case !known:
			fmt.Printf("  new     %s: %s\n", o.grade, o.subject)
			lost++
		case change > 0:
			fmt.Printf("  worse   %s, was %s: %s\n", o.grade, before, o.subject)
			lost++
		case change < 0:
			fmt.Printf("  better  %s, was %s: %s\n", o.grade, before, o.subject)
			lost--
		}
	}
	return lost
}
