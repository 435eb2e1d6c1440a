// Command rfc-embed gives each chunk of each document in a set a vector.
package main

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
)

func main() {
	command.Main(&cli.App{
		Name:      "rfc-embed",
		Usage:     "give each chunk a vector, for search by meaning",
		UsageText: "rfc-embed [SET...] [-o FILE] [--model NAME|DIR|none] [--rows]",
		Description: "Reads a segmented set from SET or standard input, stores each document's vectors as a\n" +
			"Parquet object, and writes the set again with those objects named. Work in the store is not redone.\n\n" +
			"A model is downloaded once, into the Hugging Face cache. If the default one cannot be had, the set\n" +
			"goes on without vectors, for a keyword-only library, and the next run tries again." + command.Examples(
			"the pipeline for one RFC", "rfc-fetch 9110 | rfc-segment | rfc-embed | rfc-index --db http.db",
			"with a model in a folder", "rfc-embed segmented.jsonl --model ./my-model -o embedded.jsonl",
			"vectors for your own texts", `echo '{"text": "path MTU discovery"}' | rfc-embed --rows`),
		Flags: []cli.Flag{
			command.OutputFlag(),
			&cli.StringFlag{Name: "model", TakesFile: true, DefaultText: embed.DefaultModel,
				Usage: "a model2vec `MODEL`: OWNER/NAME[@REVISION] on Hugging Face, a folder, or none"},
			&cli.BoolFlag{Name: "rows", Usage: `add "vector" to any JSON Lines with "text", in place of reading a set`, DisableDefaultText: true},
			command.WorkersFlag(),
		},
		Action: run,
	})
}

func run(c *cli.Context) error {
	if c.NArg() == 0 && term.IsTerminal(int(os.Stdin.Fd())) { // before a download is started for nothing
		return command.Usage(c, "nothing to read: name a file, or pipe one in")
	}
	if c.Bool("rows") {
		return runRows(c)
	}
	st, err := store.Open(c.Context, home.Store()) // first, or gc could take a piped set's objects during a download
	if err != nil {
		return err
	}
	defer st.Close()
	model, err := openOrGoWithout(c.Context, c.String("model"))
	if err != nil {
		return err
	}
	return embed.Stage(st, model).Run(c.Context, st, command.StageOptions(c))
}

// openOrGoWithout returns a nil model for "none", and for a default that cannot be had.
func openOrGoWithout(ctx context.Context, name string) (*model2vec.Model, error) {
	if name == embed.NoModel {
		return nil, nil
	}
	model, err := embed.OpenModel(ctx, cmp.Or(name, embed.DefaultModel))
	if err != nil && name == "" && ctx.Err() == nil {
		log := progress.From(ctx)
		log.Warnf("%v", err)
		log.Warnf("going on without vectors: the library will be keyword-only until a run can get the model")
		return nil, nil
	}
	return model, err
}

func runRows(c *cli.Context) error {
	name := cmp.Or(c.String("model"), embed.DefaultModel)
	if name == embed.NoModel {
		return command.Usage(c, "--rows needs a model, not %s", name)
	}
	model, err := embed.OpenModel(c.Context, name)
	if err != nil {
		return err
	}
	opt := command.StageOptions(c)
	if len(opt.Inputs) == 0 {
		opt.Inputs = []string{"-"}
	}
	write := func(w io.Writer) error {
		for _, path := range opt.Inputs {
			if err := writeRows(c.Context, w, path, model, opt.Workers); err != nil {
				return err
			}
		}
		return nil
	}
	if set.IsStdout(opt.Output) {
		return write(os.Stdout)
	}
	return atomicfile.WriteOutput(opt.Output, write)
}

func writeRows(ctx context.Context, w io.Writer, path string, model *model2vec.Model, workers int) error {
	if path == "-" {
		return embed.WriteRows(ctx, w, "standard input", os.Stdin, model, workers)
	}
	f, err := os.Open(path)
	if err != nil {
		return fault.Hint(err, `name a file of JSON Lines with "text"`)
	}
	defer f.Close()
	return embed.WriteRows(ctx, w, path, f, model, workers)
}
