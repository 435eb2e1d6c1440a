package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/command"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/module"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// extractCommand is no tool, since it writes the user's files, which MCP and HTTP must not.
func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "write the modules of an RFC or section as the files that their tools expect",
		ArgsUsage: "REF --out DIR",
		Description: "Writes YANG, MIB, ASN.1, CDDL, ABNF, XML schemas, JSON, C and other marked code: whole, unfolded and without markers. " +
			"Verified errata within them are named, not applied." + command.Examples(
			"a YANG module", "rfc-serve extract RFC8343 --type yang --out models",
			"a MIB module", "rfc-serve extract RFC2863 --out mibs"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", TakesFile: true, Usage: "the `DIR` to write to"},
			&cli.StringFlag{Name: "type", Usage: "only one `TYPE`: " + strings.Join(module.Languages(), ", ")},
			jsonFlag(), command.DBFlag(),
		},
		Action: runExtract,
	}
}

func runExtract(c *cli.Context) error {
	if c.NArg() == 0 || c.String("out") == "" {
		return command.Usage(c, "extract needs a ref and --out DIR")
	}
	asked, err := ref.Parse(strings.Join(c.Args().Slice(), " "))
	if err != nil {
		return err
	}
	s, _, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	var result *tools.ExtractResult
	err = s.Use(c.Context, func(v *shelf.View) (err error) {
		result, err = tools.Extract(c.Context, v, asked, c.String("type"), c.String("out"))
		return err
	})
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c, result)
	}
	_, err = fmt.Fprintln(c.App.Writer, result.Text())
	return err
}
