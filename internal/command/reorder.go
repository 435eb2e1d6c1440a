package command

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/fault"
)

// reorder returns args as urfave/cli needs them: the subcommand, the flags, "--", the operands.
func reorder(app *cli.App, args []string) ([]string, error) {
	valued, onByDefault := flagKinds(app)
	var flags, operands []string
	for i := 1; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		beforeBool := i+1 < len(args) && (args[i+1] == "true" || args[i+1] == "false")
		switch {
		case arg == "--":
			operands = append(operands, args[i+1:]...)
			i = len(args)
		case !strings.HasPrefix(arg, "-") || !isFlagName(name):
			operands = append(operands, arg)
		case !hasValue && onByDefault[name] && beforeBool:
			flags = append(flags, arg+"="+args[i+1])
			i++
		case hasValue || !valued[name]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return nil, fault.Hint(fault.New(fault.Usage, "%s needs a value", arg), "see %s --help", app.Name)
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	ordered := []string{args[0]}
	if len(app.Commands) > 0 && len(operands) > 0 {
		if operands[0] == "help" {
			flags = []string{"--help"}
			operands = operands[1:min(2, len(operands))] // the subcommand to explain, if any
		}
		if len(operands) > 0 {
			if app.Command(operands[0]) == nil {
				return nil, unknownSubcommand(app, operands[0])
			}
			ordered = append(ordered, operands[0])
			operands = operands[1:]
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return append(ordered, "--help"), nil
	}
	return slices.Concat(ordered, flags, []string{"--"}, operands), nil
}

// isFlagName tells "--limit" from operands such as "-", "-1" and "-ERR reply".
func isFlagName(name string) bool {
	return name != "" && !ascii.IsDigit(name[0]) && !strings.ContainsAny(name, " \t\n")
}

// flagKinds returns the names of the flags that take a value, and of the switches
// that are on by default, which mean nothing without one.
func flagKinds(app *cli.App) (valued, onByDefault map[string]bool) {
	flags := slices.Clone(app.Flags)
	for _, sub := range app.Commands {
		flags = append(flags, sub.Flags...)
	}
	valued, onByDefault = map[string]bool{}, map[string]bool{}
	for _, flag := range flags {
		for _, name := range flag.Names() {
			if f, ok := flag.(*cli.BoolFlag); ok {
				onByDefault[name] = f.Value
			} else {
				valued[name] = true
			}
		}
	}
	return valued, onByDefault
}

func unknownSubcommand(app *cli.App, name string) error {
	return fault.Hint(fault.New(fault.Usage, "%q is not a command", name), "the commands are %s", strings.Join(subcommandNames(app), ", "))
}

func subcommandNames(app *cli.App) []string {
	var names []string
	for _, sub := range app.VisibleCommands() {
		names = append(names, sub.Name)
	}
	return names
}
