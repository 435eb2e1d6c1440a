// Package command gives the six commands the same manners: flags before or
// after arguments, errors with their fix, exit statuses, Ctrl-C, --version,
// shell completion and manual pages.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/version"
)

// Main runs app on the process's arguments and exits. An action's context ends
// at Ctrl-C, and carries the progress log. A subcommand receives every flag,
// wherever it was typed, so it must declare all that it accepts.
func Main(app *cli.App) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	log := newLog(app.Name)
	err := run(progress.With(ctx, log), app, os.Args)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = fault.Hint(errors.New("interrupted"), "finished work is kept; run it again to go on")
	}
	if err != nil {
		log.Printf("%v", err)
		if hint := fault.HintOf(err); hint != "" {
			log.Printf("hint: %s", hint)
		}
	}
	os.Exit(fault.ExitStatus(err))
}

func run(ctx context.Context, app *cli.App, args []string) error {
	app.Version = version.Release
	app.HelpName = app.Name
	app.HideHelpCommand = len(app.Commands) == 0
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = onUsageError
	for _, sub := range app.Commands {
		sub.HideHelpCommand = true
		sub.OnUsageError = onUsageError
	}
	addSelfDescription(app)
	args, err := reorder(app, args)
	if err != nil {
		return err
	}
	return app.RunContext(ctx, args)
}

func onUsageError(c *cli.Context, err error, _ bool) error {
	return Usage(c, "%s", longFlag.ReplaceAllString(err.Error(), "$1--$2"))
}

// longFlag finds a flag's name where package flag writes it with one dash.
var longFlag = regexp.MustCompile(`(defined: | for (?:flag )?)-(\w[\w-]+)`)

// Usage returns the error for a wrong command line, which exits with status 2.
func Usage(c *cli.Context, format string, args ...any) error {
	return fault.Hint(fault.New(fault.Usage, format, args...), "see %s --help", c.Command.HelpName)
}

// Examples formats pairs of a comment and a command line for a Description.
func Examples(pairs ...string) string {
	var b strings.Builder
	b.WriteString("\n\nExamples:\n")
	for i := 0; i+1 < len(pairs); i += 2 {
		fmt.Fprintf(&b, "\n    # %s\n    %s\n", pairs[i], pairs[i+1])
	}
	return strings.TrimRight(b.String(), "\n")
}
