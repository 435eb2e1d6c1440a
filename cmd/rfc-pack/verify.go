package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/publish/integrity"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check a pack, release, library or store against its hashes",
		ArgsUsage: "[PATH...]",
		Description: "Without a path, checks the library and the store in RFCPIPE_HOME. Exits with status 3 if it\n" +
			"finds damage. A damaged object is removed from a store, so that the next build makes it again." + command.Examples(
			"check a download", "rfc-pack verify http.rfcpack"),
		Flags:  []cli.Flag{jsonFlag()},
		Action: runVerify,
	}
}

func runVerify(c *cli.Context) error {
	paths := c.Args().Slice()
	if len(paths) == 0 {
		paths = []string{home.Dir()}
	}
	var (
		results  []integrity.Result
		findings int
		hint     string
	)
	for _, path := range paths {
		more, err := integrity.Path(c.Context, path)
		if err != nil {
			return err
		}
		for _, r := range more {
			results = append(results, r)
			findings += len(r.Findings)
			hint = cmp.Or(hint, r.Hint)
			if !c.Bool("json") {
				printVerdict(c, r)
			}
		}
	}
	if c.Bool("json") {
		if err := printJSON(c, map[string]any{"results": results}); err != nil {
			return err
		}
	}
	if findings > 0 {
		return fault.Hint(fault.New(fault.CheckFailed, "found %s", progress.Plural(findings, "fault")), "%s", hint)
	}
	return nil
}

func printVerdict(c *cli.Context, r integrity.Result) {
	if len(r.Findings) == 0 {
		fmt.Fprintf(c.App.Writer, "ok: %s %s, %s\n", r.Kind, r.Path, r.Checked)
	}
	for _, finding := range r.Findings {
		fmt.Fprintln(c.App.Writer, "bad: "+finding)
	}
}
