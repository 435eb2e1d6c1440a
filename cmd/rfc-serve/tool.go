package main

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/command"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// toolCommands returns a subcommand for each tool.
func toolCommands() []*cli.Command {
	var commands []*cli.Command
	for _, t := range tools.All() {
		sub := &cli.Command{Name: t.Name, Usage: t.Summary, Description: t.Description + command.Examples(t.Examples...),
			Action: func(c *cli.Context) error { return callTool(c, t) }}
		for _, a := range t.Args {
			switch {
			case a.Required:
				sub.ArgsUsage += strings.ToUpper(a.Name) + " "
			case a.Operand:
				sub.ArgsUsage += "[" + strings.ToUpper(a.Name) + "] "
			}
			sub.Flags = append(sub.Flags, flagOf(a))
		}
		sub.Flags = append(sub.Flags, jsonFlag(), command.DBFlag())
		commands = append(commands, sub)
	}
	return commands
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print the result as JSON", DisableDefaultText: true}
}

// flagOf returns an argument's flag; an operand has one too. The tool checks the value and supplies the default.
func flagOf(a tools.Arg) cli.Flag {
	usage := a.Help
	if a.Enum != nil {
		usage = strings.TrimSuffix(strings.Join(a.Enum, ", ")+"; "+usage, "; ")
	}
	if a.Type == "array" {
		return &cli.GenericFlag{Name: a.Flag(), Usage: usage + "; repeat the flag for each", Value: &repeated{}}
	}
	if a.Type == "boolean" {
		if a.Default == "true" {
			usage = strings.TrimPrefix(usage+"; --"+a.Flag()+"=false turns it off", "; ")
		}
		return &cli.BoolFlag{Name: a.Flag(), Usage: usage, Value: a.Default == "true", DisableDefaultText: a.Default == ""}
	}
	return &cli.StringFlag{Name: a.Flag(), Usage: usage, DefaultText: a.Default}
}

// repeated collects the values of a flag. Unlike a cli.StringSlice, it splits none at its commas.
type repeated []string

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

func (r *repeated) Get() any       { return []string(*r) }
func (r *repeated) String() string { return strings.Join(*r, "; ") }

func callTool(c *cli.Context, t *tools.Tool) error {
	debug.SetGCPercent(800) // one call is over before its garbage matters
	if t.Name == "search" {
		reserveHeap()
	}
	values := map[string]any{}
	var open []string // the operands not given as flags
	for _, a := range t.Args {
		if c.IsSet(a.Flag()) {
			values[a.Name] = c.Value(a.Flag())
		} else if a.Operand {
			open = append(open, a.Name)
		}
	}
	words := c.Args().Slice()
	if len(words) > 0 && len(open) == 0 {
		return command.Usage(c, "%s does not take %q", t.Name, words[0])
	}
	for i, operand := range splitOperands(words, len(open)) {
		values[open[i]] = operand
	}
	s, _, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	result, err := t.Call(c.Context, s, values)
	if err != nil {
		return err
	}
	if err := printResult(c, result); err != nil {
		return err
	}
	if check, ok := result.(tools.Check); ok {
		return check.Failure()
	}
	return nil
}

// splitOperands joins words into at most count operands, so that quotes are
// optional: the last takes the rest, and "RFC 9000" stays together as the first.
func splitOperands(words []string, count int) []string {
	var operands []string
	for ; count > 1 && len(words) > 0; count-- {
		n := 1
		if len(words) > 1 && isSplitName(words[0], words[1]) {
			n = 2
		}
		operands = append(operands, strings.Join(words[:n], " "))
		words = words[n:]
	}
	if len(words) > 0 {
		operands = append(operands, strings.Join(words, " "))
	}
	return operands
}

// isSplitName reports whether two words are the halves of a ref, as "RFC" and "9000§2" are.
func isSplitName(first, second string) bool {
	if _, err := ref.Parse(first); err == nil {
		return false
	}
	start := second[:min(1, len(second))]
	_, ok := ref.ParseDoc(first + start + "1") // a digit is added, since "RFC0" is no name and "RFC 0793" is
	return ok
}

func printResult(c *cli.Context, result tools.Result) error {
	if !c.Bool("json") {
		_, err := fmt.Fprintln(c.App.Writer, result.Text())
		return err
	}
	return printJSON(c, result)
}

func printJSON(c *cli.Context, value any) error {
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
