package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/query/codebase"
)

// auditCommand is no tool, since it reads the user's files, which MCP and HTTP must not.
func auditCommand() *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "check the RFC citations in source and text files",
		ArgsUsage: "PATH...",
		Description: "Reports citations of an RFC or section that does not exist, is obsolete, is changed by an update or has a verified technical erratum. " +
			"Skips binaries and what .gitignore lists, and changes no file. A line that holds " + codebase.OptOut + " is left alone. " +
			"Exits with status 3 if it finds a kind in --fail-on." + command.Examples(
			"check a project", "rfc-serve audit .",
			"fail only on what does not exist", "rfc-serve audit --fail-on no-such-rfc,no-such-section src docs",
			"write a report for code scanning", "rfc-serve audit --format sarif --fail-on none . > rfc.sarif"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "fail-on", Value: audit.DefaultFailOn, Usage: "`KINDS` that fail the run: no-such-rfc, no-such-section, obsoleted, updated, erratum, unknown; or all, or none"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT` of the report: text, json or sarif"},
			jsonFlag(), command.DBFlag(),
		},
		Action: runAudit,
	}
}

func runAudit(c *cli.Context) error {
	format := c.String("format")
	if c.Bool("json") && !c.IsSet("format") {
		format = "json"
	}
	switch {
	case c.NArg() == 0:
		return command.Usage(c, "audit needs a file or folder; . is the current one")
	case format != "text" && format != "json" && format != "sarif":
		return command.Usage(c, "the format is text, json or sarif, not %q", format)
	case c.Bool("json") && format != "json":
		return command.Usage(c, "--json and --format %s disagree", format)
	}
	failOn, err := audit.ParseKinds(c.String("fail-on"))
	if err != nil {
		return err
	}
	s, _, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	report, err := audit.Run(c.Context, s, c.Args().Slice(), failOn)
	if err != nil {
		return err
	}
	if err := printReport(c, report, format); err != nil {
		return err
	}
	log := progress.From(c.Context)
	for _, skipped := range report.Skipped {
		log.Printf("%s: %s", skipped.File, skipped.Reason)
	}
	log.Printf("%s", report.Summary())
	return report.Err()
}

func printReport(c *cli.Context, report *audit.Report, format string) error {
	switch format {
	case "json":
		return printJSON(c, report)
	case "sarif":
		return printJSON(c, report.SARIF())
	}
	_, err := fmt.Fprint(c.App.Writer, report.Text())
	return err
}
