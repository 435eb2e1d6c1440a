package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/pipeline/gc"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/publish/release"
)

func gcCommand() *cli.Command {
	return &cli.Command{
		Name:      "gc",
		Usage:     "remove the objects that no kept set names from the store",
		ArgsUsage: "[SET...]",
		Description: "Keeps what the sets in RFCPIPE_HOME/sets name, and what each SET names. Waits for a\n" +
			"running build, and refuses to run with no set at all. The library is not touched." + command.Examples(
			"see what would go", "rfc-pack gc --dry-run"),
		Flags:  []cli.Flag{switchFlag("dry-run", "only count"), jsonFlag()},
		Action: runGC,
	}
}

func runGC(c *cli.Context) (err error) {
	opt := gc.Options{Store: home.Store(), Sets: home.Sets(), DryRun: c.Bool("dry-run")}
	if c.NArg() > 0 { // before the lock, which a stage that pipes a set here still holds
		opt.Keep, err = set.Load(c.Args().Slice()...)
		if err != nil {
			return err
		}
	}
	if !opt.DryRun {
		if err := release.DropDownloads(c.Context, home.Library()); err != nil {
			return err
		}
	}
	r, err := gc.Run(c.Context, opt)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c, r)
	}
	verb := "removed"
	if opt.DryRun {
		verb = "would remove"
	}
	_, err = fmt.Fprintf(c.App.Writer, "%s %s, %s and %s (%s); %s kept\n", verb, progress.Plural(r.Objects, "object"), progress.Plural(r.Keys, "key"),
		progress.Plural(r.Unfinished, "unfinished file"), size(r.Bytes), progress.Plural(r.Kept, "object"))
	return err
}
