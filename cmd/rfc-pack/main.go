// Command rfc-pack takes a library elsewhere: as a release, a pack or an export. It also looks after the store.
package main

import (
	"encoding/json"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"rfcpipe/internal/command"
	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/pack"
)

func main() {
	command.Main(&cli.App{
		Name:  "rfc-pack",
		Usage: "publish or install a library, and take RFCs offline as packs, EPUB, HTML, docsets and ZIM",
		UsageText: "rfc-pack build|export COLLECTION [--formats LIST] --out DIR\n" +
			"rfc-pack app|publish --out DIR | pull URL|DIR | verify PATH | list | serve | gc",
		Description: "One machine builds the library and publishes it; others pull it. A collection names\n" +
			"some of its documents, to build into a pack or to export." + command.Examples(
			"install a published library", "rfc-pack pull https://rfc.example.org/",
			"the HTTP RFCs as an e-book", "rfc-pack export http --formats epub --out ."),
		Commands: []*cli.Command{
			listCommand(), buildCommand(), exportCommand(), appCommand(), serveCommand(), publishCommand(), pullCommand(), verifyCommand(), gcCommand(),
		},
	})
}

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Aliases: []string{"o"}, TakesFile: true, Usage: "write into the folder `DIR`"}
}

// outDir returns the value of outFlag, which must be given.
func outDir(c *cli.Context) (string, error) {
	if c.String("out") == "" {
		return "", command.Usage(c, "%s needs --out DIR; . is the current folder", c.Command.Name)
	}
	return c.String("out"), nil
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func jsonFlag() cli.Flag { return switchFlag("json", "print JSON") }

func printJSON(c *cli.Context, value any) error {
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// openLibrary opens the library, or the pack, that --db names.
func openLibrary(c *cli.Context) (*library.Library, error) {
	path, err := pack.Library(c.Context, c.String("db"))
	if err != nil {
		return nil, err
	}
	return library.OpenPinned(c.Context, path)
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
