package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/query/codebase"
)

// auditCommand is no tool, since it reads the user's files, which MCP and HTTP must not.
func auditCommand() *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "check the RFC citations and quotations in source and text files",
		ArgsUsage: "PATH...",
		Description: "Reports citations of what does not exist, is obsolete, is changed by an update or has a verified technical erratum, " +
			"and quotations that are not the RFC's words. Passes over binaries, copies of RFCs and what .gitignore lists. " +
			"\"" + codebase.Accept + " KIND\" on a line accepts one finding, and " + codebase.OptOut + " all. " +
			"Exits with status 3 if it finds a kind in --fail-on." + command.Examples(
			"check a project", "rfc-serve audit .",
			"accept today's findings", "rfc-serve audit --write-baseline .rfc-baseline .",
			"then fail on new ones, wrong quotes too", "rfc-serve audit --baseline .rfc-baseline --fail-on default,quotes .",
			"see what --fix would change", "rfc-serve audit --diff .",
			"write a report for code scanning", "rfc-serve audit --format sarif --fail-on none . > rfc.sarif"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "fail-on", Value: audit.DefaultFailOn,
				Usage: "`KINDS` that fail the run: any that a finding names, and default, quotes, obscured, all or none"},
			&cli.StringFlag{Name: "baseline", TakesFile: true, Usage: "fail only on findings that `FILE` does not list"},
			&cli.StringFlag{Name: "write-baseline", TakesFile: true, Usage: "list today's findings in `FILE`"},
			excludeFlag(),
			&cli.BoolFlag{Name: "fix", DisableDefaultText: true, Usage: "rewrite the citations of obsolete RFCs whose successors are sure"},
			&cli.BoolFlag{Name: "diff", Aliases: []string{"dry-run"}, DisableDefaultText: true, Usage: "print what --fix would change, and write nothing"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT` of the report: text, json or sarif"},
			jsonFlag(), command.DBFlag(),
		},
		Action: runAudit,
	}
}

// patterns is the values of a flag that may be repeated. A comma splits none, as "*.{c,h}" has one.
type patterns []string

func (p *patterns) String() string { return strings.Join(*p, " ") }

func (p *patterns) Set(pattern string) error {
	*p = append(*p, pattern)
	return nil
}

func excludeFlag() cli.Flag {
	return &cli.GenericFlag{Name: "exclude", Value: &patterns{}, Usage: "leave out the paths that match `GLOB`, as a .gitignore would; may be repeated"}
}

func filesToRead(c *cli.Context, paths []string) codebase.Options {
	return codebase.Options{Paths: paths, Exclude: *c.Generic("exclude").(*patterns)}
}

// reportFormat returns which of text, json and a command's third format is asked for.
func reportFormat(c *cli.Context, third string) (string, error) {
	format := strings.ToLower(c.String("format"))
	if c.Bool("json") && !c.IsSet("format") {
		format = "json"
	}
	switch {
	case !slices.Contains([]string{"text", "json", third}, format):
		return "", command.Usage(c, "the format is text, json or %s, not %q", third, format)
	case c.Bool("json") && format != "json":
		return "", command.Usage(c, "--json and --format %s disagree", format)
	}
	return format, nil
}

func runAudit(c *cli.Context) error {
	format, err := reportFormat(c, "sarif")
	switch {
	case err != nil:
		return err
	case c.NArg() == 0:
		return command.Usage(c, "audit needs a file or folder; . is the current one")
	case c.Bool("diff") && c.IsSet("write-baseline"):
		return command.Usage(c, "--diff writes nothing, so it cannot go with --write-baseline")
	}
	options := audit.Options{Options: filesToRead(c, c.Args().Slice())}
	options.FailOn, err = audit.ParseFailOn(c.String("fail-on"))
	if err != nil {
		return err
	}
	var baseline *audit.Baseline
	if c.IsSet("baseline") && !c.IsSet("write-baseline") { // with both, it is the new one that counts
		baseline, err = audit.ReadBaseline(c.String("baseline"))
		if err != nil {
			return err
		}
	}
	s, _, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	report, plan, err := auditAndFix(c, s, options)
	if err != nil {
		return err
	}
	if c.IsSet("write-baseline") {
		baseline, err = audit.WriteBaseline(c.String("write-baseline"), report)
		if err != nil {
			return err
		}
	}
	if baseline != nil {
		baseline.Apply(report)
	}
	if err := printReport(c, report, plan, format); err != nil {
		return err
	}
	return report.Err()
}

// auditAndFix returns the report on the files as it leaves them, and the plan of fixes if one is asked for.
func auditAndFix(c *cli.Context, s *shelf.Shelf, options audit.Options) (*audit.Report, *audit.Plan, error) {
	report, err := audit.Run(c.Context, s, options)
	if err != nil || !c.Bool("fix") && !c.Bool("diff") {
		return report, nil, err
	}
	plan, err := audit.PlanFixes(c.Context, s, report)
	if err != nil {
		return nil, nil, err
	}
	if !c.Bool("diff") {
		if err := plan.Write(); err != nil {
			return nil, nil, err
		}
		report, err = audit.Run(c.Context, s, options)
		if err != nil {
			return nil, nil, err
		}
	}
	report.Fixes = plan.Fixes
	return report, plan, nil
}

func printReport(c *cli.Context, report *audit.Report, plan *audit.Plan, format string) (err error) {
	log := progress.From(c.Context)
	switch {
	case format == "json":
		err = printJSON(c, report)
	case format == "sarif":
		err = printJSON(c, report.SARIF())
		if cut := report.SARIFCut(); cut != "" {
			log.Warnf("%s", cut)
		}
	case c.Bool("diff"):
		_, err = fmt.Fprint(c.App.Writer, plan.Diff())
		for _, fix := range plan.Fixes {
			if fix.Reason != "" {
				log.Printf("%s", fix)
			}
		}
	default:
		_, err = fmt.Fprint(c.App.Writer, report.Text())
	}
	if plan != nil {
		log.Printf("citations of obsolete RFCs: %s", plan.Summary())
	}
	report.Tell(log)
	return err
}
