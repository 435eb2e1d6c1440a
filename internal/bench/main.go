//go:build unix

// Command bench measures the figures of docs/performance.md on the real corpus,
// as ratios within one run. `make bench` runs it, with the commands on PATH.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/command"
)

// A bench is one run: a scratch folder, and what earlier steps measured.
type bench struct {
	mirror, site, model, peer, previous, scratch string
	questions, rephrased                         []question

	cold usage
}

func main() {
	command.Main(&cli.App{
		Name:  "bench",
		Usage: "measure builds and serving on the real corpus",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "mirror", Required: true, EnvVars: []string{"RFCPIPE_TEST_MIRROR"}, Usage: "the mirror `DIR`, which holds site/, later/ and iana/"},
			&cli.StringFlag{Name: "questions", Required: true, Usage: "a JSON Lines `FILE` of queries"},
			&cli.StringFlag{Name: "rephrased", Required: true, Usage: "a JSON Lines `FILE` of queries, each with other phrasings as also"},
			&cli.StringFlag{Name: "model", Usage: "as for rfc-embed"},
			&cli.StringFlag{Name: "peer", Usage: "the `PATH` of higebu/rfc-mcp, to measure beside it"},
			&cli.StringFlag{Name: "previous", Usage: "the `PATH` of an earlier rfc-serve, to time a new process beside"},
			&cli.BoolFlag{Name: "keep", Usage: "leave the homes and the release in the scratch folder"},
			&cli.StringSliceFlag{Name: "steps", Value: cli.NewStringSlice("search", "load", "night"), Usage: "after the cold build: search, load, night, tenfold"},
		},
		Action: run,
	})
}

func run(c *cli.Context) (err error) {
	b := &bench{model: c.String("model"), peer: c.String("peer"), previous: c.String("previous")}
	b.questions, err = readQuestions(c.String("questions"))
	if err != nil {
		return err
	}
	b.rephrased, err = readQuestions(c.String("rephrased"))
	if err != nil {
		return err
	}
	b.mirror, err = filepath.Abs(c.String("mirror"))
	if err != nil {
		return err
	}
	b.site = filepath.Join(b.mirror, "site")
	b.scratch, err = os.MkdirTemp("", "rfcpipe-bench-")
	if err != nil {
		return err
	}
	if c.Bool("keep") {
		fmt.Fprintln(os.Stderr, "bench: keeping", b.scratch)
	} else {
		defer os.RemoveAll(b.scratch)
	}
	fmt.Println("| Measure | rfcpipe | Beside | Ratio |\n|---|---|---|---|")
	for _, step := range []struct {
		name string
		run  func(context.Context) error
	}{{"", b.coldBuild}, {"", b.buildBesidePeer}, {"search", b.searches}, {"load", b.load}, {"night", b.night}, {"tenfold", b.tenfold}} {
		if step.name == "" || slices.Contains(c.StringSlice("steps"), step.name) {
			if err := step.run(c.Context); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) path(elem ...string) string {
	return filepath.Join(append([]string{b.scratch}, elem...)...)
}

// row prints a figure, and its ratio to another where there is one.
func row(measure string, ours float64, unit, besideWhat string, beside float64) {
	if beside == 0 {
		fmt.Printf("| %s | %.4g %s | | |\n", measure, ours, unit)
		return
	}
	fmt.Printf("| %s | %.4g %s | %s: %.4g %s | %.3g |\n", measure, ours, unit, besideWhat, beside, unit, ours/beside)
}
