package command

import (
	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/pipeline/stage"
)

// OutputFlag is -o, for a command that writes a set.
func OutputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, TakesFile: true,
		Usage: "replace `FILE` with the set, unless it is up to date", DefaultText: "standard output"}
}

// WorkersFlag is --workers, for work that is bound by the processor.
func WorkersFlag() cli.Flag {
	return &cli.IntFlag{Name: "workers", Usage: "work on `N` documents at once", DefaultText: "one per processor",
		Action: func(c *cli.Context, n int) error {
			if n < 1 {
				return Usage(c, "--workers must be 1 or more, not %d", n)
			}
			return nil
		}}
}

// StrictFlag is --strict.
func StrictFlag() cli.Flag {
	return &cli.BoolFlag{Name: "strict", Usage: "fail on a document that cannot be read, in place of a warning", DisableDefaultText: true}
}

// DBFlag is --db.
func DBFlag() cli.Flag {
	return &cli.StringFlag{Name: "db", TakesFile: true, Value: home.Library(), Usage: "the library `FILE`", DefaultText: "library.db in RFCPIPE_HOME"}
}

// StageOptions reads the operands as sets, with OutputFlag, WorkersFlag and StrictFlag.
func StageOptions(c *cli.Context) stage.Options {
	return stage.Options{Inputs: c.Args().Slice(), Output: c.String("output"), Workers: c.Int("workers"), Strict: c.Bool("strict")}
}
