package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/query/coverage"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// coverageCommand is no tool, for the same reason as auditCommand.
func coverageCommand() *cli.Command {
	return &cli.Command{
		Name:      "coverage",
		Usage:     "list an RFC's requirements with the code and tests that cite them",
		ArgsUsage: "REF PATH...",
		Description: "Lists each requirement of an RFC or section, with the comments that quote it or cite its section, and the updates and errata that change it. " +
			"Reads the files as audit does, and the annotations of duvet." + command.Examples(
			"see what a project lacks", "rfc-serve coverage RFC9000 .",
			"one section's strongest rules", "rfc-serve coverage RFC9113§6.5 --level must src tests",
			"write a page", "rfc-serve coverage RFC9000 . --format html > coverage.html"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "level", Usage: "only requirements of these `LEVELS`: must, should, may", DefaultText: "all"},
			excludeFlag(),
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT` of the report: text, json or html"},
			jsonFlag(), command.DBFlag(),
		},
		Action: runCoverage,
	}
}

func runCoverage(c *cli.Context) error {
	format, err := reportFormat(c, "html")
	if err != nil {
		return err
	}
	if c.NArg() < 2 {
		return command.Usage(c, "coverage needs a ref, and then a file or folder; . is the current one")
	}
	options := coverage.Options{Options: filesToRead(c, c.Args().Tail())}
	options.Ref, err = ref.Parse(c.Args().First())
	if err != nil {
		return err
	}
	if c.IsSet("level") {
		options.Levels, err = requirement.ParseLevels(c.String("level"))
		if err != nil {
			return err
		}
	}
	s, _, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	report, err := coverage.Run(c.Context, s, options)
	if err != nil {
		return err
	}
	switch format {
	case "json":
		err = printJSON(c, report)
	case "html":
		err = report.WriteHTML(c.App.Writer)
	default:
		_, err = fmt.Fprint(c.App.Writer, report.Text())
	}
	if err != nil {
		return err
	}
	log := progress.From(c.Context)
	report.Tell(log)
	log.Printf("%s", report.Summary())
	return report.Incomplete()
}
