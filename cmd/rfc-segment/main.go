// Command rfc-segment finds the sections, paragraphs, citations and chunks of each document in a set.
package main

import (
	"io"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/command"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
)

func main() {
	command.Main(&cli.App{
		Name:      "rfc-segment",
		Usage:     "find the sections, paragraphs, citations and chunks of each document",
		UsageText: "rfc-segment [SET...] [-o FILE] [--rows]",
		Description: "Reads a set from SET or standard input, stores each document's segments as a Parquet\n" +
			"object, and writes the set again with those objects named. Work in the store is not redone." + command.Examples(
			"the pipeline for one RFC", "rfc-fetch 9110 | rfc-segment | rfc-embed | rfc-index --db http.db",
			"the chunks of one section", `rfc-fetch 9000 | rfc-segment --rows | jq -r 'select(.section == "9.6").text'`),
		Flags: []cli.Flag{
			command.OutputFlag(),
			&cli.BoolFlag{Name: "rows", Usage: "print the chunks themselves as JSON Lines, in place of the set", DisableDefaultText: true},
			command.WorkersFlag(),
			command.StrictFlag(),
		},
		Action: run,
	})
}

func run(c *cli.Context) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300) // the stage keeps little and discards much
	}
	st, err := store.Open(c.Context, home.Store())
	if err != nil {
		return err
	}
	defer st.Close()
	opt := command.StageOptions(c)
	if !c.Bool("rows") {
		return segment.Stage(st).Run(c.Context, st, opt)
	}
	records, err := set.Read(opt.Inputs...)
	if err != nil {
		return err
	}
	if _, err := segment.Stage(st).Apply(c.Context, records, opt); err != nil {
		return err
	}
	write := func(w io.Writer) error { return segment.WriteRows(c.Context, w, st, records, opt.Workers) }
	if set.IsStdout(opt.Output) {
		return write(os.Stdout)
	}
	return atomicfile.WriteOutput(opt.Output, write)
}
