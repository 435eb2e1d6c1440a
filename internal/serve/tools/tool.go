// Package tools is the one table of what rfc-serve can be asked. Each tool has a
// typed input, a typed result and a text rendering. MCP, the command line and
// the HTTP API are thin adapters over it.
package tools

import (
	"context"
	"reflect"
	"runtime/debug"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
)

// A Result is the answer of a tool. It marshals to the JSON of --json and the API.
type Result interface {
	// Text renders the result for a person or a model, without a final newline.
	Text() string
}

// A Check is a result that can fail, which the command line reports by its exit status.
type Check interface {
	// Failure returns a fault.CheckFailed, or nil if the check passed.
	Failure() error
}

// A Tool is one row of the table.
type Tool struct {
	Name    string
	Summary string // one line, in lower case
	// Description tells a model when to call the tool. The whole tool list must stay under 12,000 characters.
	Description string
	Examples    []string // pairs of a comment and a command line
	Args        []Arg
	Input       reflect.Type
	Output      reflect.Type // a pointer to a struct

	run func(ctx context.Context, v *shelf.View, input reflect.Value) (Result, error)
}

// define completes a tool from its function. The fields of In are its arguments; see Arg.
func define[In any, Out Result](t Tool, run func(context.Context, *shelf.View, In) (Out, error)) *Tool {
	t.Input, t.Output = reflect.TypeFor[In](), reflect.TypeFor[Out]()
	t.Args = argsOf(t.Input)
	t.run = func(ctx context.Context, v *shelf.View, input reflect.Value) (Result, error) {
		return run(ctx, v, input.Interface().(In))
	}
	return &t
}

// Find returns the tool with this name.
func Find(name string) (*Tool, error) {
	var names []string
	for _, t := range All() {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return nil, fault.Unknown("tool", name, names)
}

// Takes reports whether the tool has the argument.
func (t *Tool) Takes(name string) bool {
	return slices.ContainsFunc(t.Args, func(a Arg) bool { return a.Name == name })
}

// Call runs the tool against one generation of the library. A value may be of the
// argument's own type or a string. No argument is ignored or clamped: an unknown
// one, or a value out of range, is a fault.Usage. A panic becomes an error.
func (t *Tool) Call(ctx context.Context, s *shelf.Shelf, values map[string]any) (result Result, err error) {
	input, err := t.bind(values)
	if err != nil {
		return nil, err
	}
	defer func() {
		if p := recover(); p != nil {
			progress.From(ctx).Printf("%s panicked: %v\n%s", t.Name, p, debug.Stack())
			result, err = nil, fault.Panic(t.Name, p)
		}
	}()
	err = s.Use(ctx, func(v *shelf.View) error {
		result, err = t.run(ctx, v, input)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// CallIn is Call for a caller that holds a view already, such as a page of the reader.
func (t *Tool) CallIn(ctx context.Context, v *shelf.View, values map[string]any) (Result, error) {
	input, err := t.bind(values)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, v, input)
}
