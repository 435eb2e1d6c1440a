package command

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
)

// reorder returns args as urfave/cli needs them: the subcommand, the flags, "--", the operands.
func reorder(app *cli.App, args []string) ([]string, error) {
	valued, onByDefault := flagKinds(app)
	var flags, operands []string
	for i := 1; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case !strings.HasPrefix(arg, "-") || !isFlagName(name):
			operands = append(operands, arg)
		case !hasValue && onByDefault[name] && i+1 < len(args) && (args[i+1] == "true" || args[i+1] == "false"):
			flags, i = append(flags, arg+"="+args[i+1]), i+1
		case hasValue || !valued[name]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return nil, fault.Hint(fault.New(fault.Usage, "%s needs a value", arg), "see %s --help", app.Name)
		default:
			flags, i = append(flags, arg, args[i+1]), i+1
		}
	}
	ordered := []string{args[0]}
	if len(app.Commands) > 0 && len(operands) > 0 {
		if operands[0] == "help" {
			flags, operands = []string{"--help"}, operands[1:min(2, len(operands))]
		}
		if len(operands) > 0 {
			if app.Command(operands[0]) == nil {
				return nil, unknownSubcommand(app, operands[0])
			}
			ordered, operands = append(ordered, operands[0]), operands[1:]
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return append(ordered, "--help"), nil
	}
	return slices.Concat(ordered, flags, []string{"--"}, operands), nil
}

// isFlagName tells "--limit" from operands such as "-", "-1" and "-ERR reply".
func isFlagName(name string) bool {
	return name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsAny(name, " \t\n")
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
