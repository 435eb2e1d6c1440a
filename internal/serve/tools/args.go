package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// MaxValueLength bounds each argument, in bytes, and so the work that one call can ask for.
const MaxValueLength = 8000

// An Arg is an argument of a tool: a string, []string, int, bool or ref.Ref field of its
// input, or of a struct embedded there, described by these tags. A
// *string is a string for which "" and " " are values too, and is nil if none is given.
//
//	json:"name"             the name; "-" replaces "_" in its flag
//	help:"..."              what it means
//	operand:"required"      or "optional": given by position on the command line
//	enum:"a,b"              the values that it takes
//	default:"a"             its value when absent
//	min:"1" max:"100"       the range of an int; min is 0 unless given
type Arg struct {
	Name     string
	Type     string // as in JSON Schema: "string", "array" (of strings), "integer" or "boolean"
	Help     string
	Operand  bool
	Required bool
	Enum     []string
	Default  string
	Min, Max int // Max is 0 for no limit

	field []int
}

// Flag returns the argument's name on the command line, without dashes in front.
func (a Arg) Flag() string { return strings.ReplaceAll(a.Name, "_", "-") }

func argsOf(input reflect.Type) []Arg {
	var args []Arg
	for _, f := range reflect.VisibleFields(input) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		a := Arg{Name: name, Type: "string", Help: f.Tag.Get("help"), Default: f.Tag.Get("default"), field: f.Index,
			Operand: f.Tag.Get("operand") != "", Required: f.Tag.Get("operand") == "required"}
		switch f.Type.Kind() {
		case reflect.Int:
			a.Type = "integer"
			a.Min, _ = strconv.Atoi(f.Tag.Get("min"))
			a.Max, _ = strconv.Atoi(f.Tag.Get("max"))
		case reflect.Bool:
			a.Type = "boolean"
		case reflect.Slice:
			a.Type = "array"
		}
		if enum := f.Tag.Get("enum"); enum != "" {
			a.Enum = strings.Split(enum, ",")
		}
		args = append(args, a)
	}
	return args
}

// bind returns the tool's input with the values set.
func (t *Tool) bind(values map[string]any) (reflect.Value, error) {
	input := reflect.New(t.Input).Elem()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !t.Takes(name) {
			return input, t.unknownArg(name)
		}
	}
	for _, a := range t.Args {
		value := values[a.Name]
		field := input.FieldByIndex(a.field)
		isVerbatim := field.Kind() == reflect.Pointer && value != nil
		if IsAbsent(value) && !isVerbatim {
			if a.Required {
				return input, fault.Hint(fault.New(fault.Usage, "%s needs a %s", t.Name, a.Name), "%s: %s", a.Name, a.Help)
			}
			if a.Default == "" {
				continue
			}
			value = a.Default
		}
		if err := a.bind(field, value); err != nil {
			return input, err
		}
	}
	return input, nil
}

func (a Arg) bind(field reflect.Value, value any) error {
	if a.Type != "array" {
		text, err := asText(a.Name, value)
		if err != nil {
			return err
		}
		return a.set(field, text)
	}
	var texts []string
	for _, item := range itemsOf(value) {
		text, err := asText(a.Name, item)
		if err != nil {
			return err
		}
		texts = append(texts, text)
	}
	field.Set(reflect.ValueOf(texts))
	return nil
}

// itemsOf returns the items of a list. Any other value is a list of one, whatever commas it has,
// unless it spells a JSON list of strings, as some MCP clients send one.
func itemsOf(value any) []any {
	var texts []string
	switch v := value.(type) {
	case []any:
		return v
	case []string:
		texts = v
	case string:
		if json.Unmarshal([]byte(v), &texts) != nil {
			texts = []string{v}
		}
	default:
		return []any{value}
	}
	items := make([]any, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

func (t *Tool) unknownArg(name string) error {
	if len(t.Args) == 0 {
		return fault.Hint(fault.New(fault.Usage, "unknown argument %.100q", name), "%s takes none", t.Name)
	}
	names := make([]string, len(t.Args))
	for i, a := range t.Args {
		names[i] = a.Name
	}
	return fault.Unknown("argument", name, names)
}

// IsAbsent reports whether a value stands for none, as null, "" and [] do.
func IsAbsent(value any) bool {
	text, err := asText("", value)
	return err == nil && strings.TrimSpace(text) == ""
}

// asText spells a JSON value as the command line would; a list has commas.
func asText(name string, value any) (text string, err error) {
	switch v := value.(type) {
	case nil:
	case float64:
		text = strconv.FormatFloat(v, 'f', -1, 64)
	case string, bool, int, json.Number, ref.Ref:
		text = fmt.Sprint(v)
	case []any, []string:
		var parts []string
		for _, item := range itemsOf(v) {
			part, err := asText(name, item)
			if err != nil {
				return "", err
			}
			parts = append(parts, part)
		}
		text = strings.Join(parts, ",")
	default:
		return "", fault.Hint(fault.New(fault.Usage, "%s cannot be an object", name), "give it as a string, a number or a boolean")
	}
	if len(text) > MaxValueLength {
		return "", fault.Hint(fault.New(fault.Usage, "%s has %d bytes, over the limit of %d", name, len(text), MaxValueLength), "keep the sentence or two that matter")
	}
	return strings.ToValidUTF8(text, "\ufffd"), nil
}

func (a Arg) set(field reflect.Value, text string) error {
	switch field := field.Addr().Interface().(type) {
	case **string:
		*field = &text
	case *ref.Ref:
		return field.UnmarshalText([]byte(text))
	case *bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return fault.Hint(fault.New(fault.Usage, "%s cannot be %.100q", a.Name, text), "use true or false")
		}
		*field = value
	case *int:
		value, err := strconv.Atoi(strings.TrimSpace(text))
		inRange := value >= a.Min && (a.Max == 0 || value <= a.Max)
		if err != nil || !inRange {
			err := fault.New(fault.Usage, "%s cannot be %.100s", a.Name, text)
			if a.Max > 0 {
				return fault.Hint(err, "use a whole number from %d to %d", a.Min, a.Max)
			}
			return fault.Hint(err, "use a whole number, %d or more", a.Min)
		}
		*field = value
	case *string:
		if a.Enum != nil {
			i := slices.IndexFunc(a.Enum, func(value string) bool { return ref.Slug(value) == ref.Slug(text) })
			if i < 0 {
				return fault.Unknown(a.Name, text, a.Enum)
			}
			text = a.Enum[i]
		}
		*field = text
	}
	return nil
}
