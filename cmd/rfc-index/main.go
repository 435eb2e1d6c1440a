// Command rfc-index builds the library from a set.
package main

import (
	"time"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
)

func main() {
	command.Main(&cli.App{
		Name:      "rfc-index",
		Usage:     "build the library, one SQLite file, from a set",
		UsageText: "rfc-index [SET...] [--db FILE] [--cold] [--allow-shrink] [--report FILE]",
		Description: "Merges the sets (or standard input), updates a copy of the library or else builds it anew,\n" +
			"checks it and renames it into place.\n" +
			"A set without vectors gives a keyword-only library. A running rfc-serve picks it up." + command.Examples(
			"a library of the QUIC RFCs", "rfc-fetch --from 8999 --to 9002 | rfc-segment | rfc-embed | rfc-index --db quic.db",
			"merge shards", "rfc-index shard-*.jsonl"),
		Flags: []cli.Flag{
			command.DBFlag(),
			&cli.BoolFlag{Name: "allow-shrink", Usage: "replace a library even with one that has lost documents, texts, vectors, errata or relations", DisableDefaultText: true},
			&cli.BoolFlag{Name: "cold", Usage: "build the whole library anew, where a copy of the old one would be updated", DisableDefaultText: true},
			&cli.StringFlag{Name: "report", TakesFile: true, Usage: "write what changed, as JSON, to `FILE`, or with - to standard output"},
			command.WorkersFlag(),
		},
		Action: run,
	})
}

func run(c *cli.Context) error {
	st, err := store.Open(c.Context, home.Store()) // first, or gc could come between the end of a pipe and this
	if err != nil {
		return err
	}
	defer st.Close()
	sets, err := set.Load(c.Args().Slice()...)
	if err != nil {
		return err
	}
	index.LimitMemory(set.Lines(sets), c.Int("workers"))
	opt := index.Options{Path: c.String("db"), AllowShrink: c.Bool("allow-shrink"), Cold: c.Bool("cold"), Workers: c.Int("workers")}
	var changes *report.Report
	opt.Built = func(temp string) (err error) {
		changes, err = report.Compare(c.Context, opt.Path, temp)
		if err != nil {
			return err
		}
		return changes.Keep(opt.Path, time.Now())
	}
	status, built, err := index.Run(c.Context, st, sets, opt)
	if err != nil {
		return err
	}
	log := progress.From(c.Context)
	if !built {
		log.Printf("%s is up to date", opt.Path)
		if path := c.String("report"); path != "" && !report.Describes(path, status.Digest) {
			return report.New(status, status.Digest).Write(path)
		}
		return nil
	}
	log.Printf("wrote %s: %s, %d with text, %s, %s, %s", opt.Path, progress.Plural(status.Documents, "document"), status.WithText,
		progress.Plural(status.Sections, "section"), progress.Plural(status.Vectors, "vector"), progress.Plural(status.Errata, "erratum/errata"))
	if status.Vectors == 0 {
		log.Printf("the set has no vectors, so the library is keyword-only")
	}
	changes.Work = append(changes.Work, stage.TakeWork(st, sets)...)
	for _, line := range changes.Lines() {
		log.Printf("%s", line)
	}
	if path := c.String("report"); path != "" {
		return changes.Write(path)
	}
	return nil
}
