package tools

import (
	"encoding/json"
	"slices"
)

// InputSchema returns the JSON Schema of the tool's arguments. Each has one plain
// type, since some clients reject unions; Call takes a number for a string all the same.
func (t *Tool) InputSchema() map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	var required []string
	for _, a := range t.Args {
		property := map[string]any{"type": a.Type}
		if a.Help != "" && !t.repeats(a) {
			property["description"] = a.Help
		}
		if a.Type == "array" {
			property["items"] = map[string]any{"type": "string"}
		}
		if a.Enum != nil {
			property["enum"] = a.Enum
		}
		if a.Default != "" && a.Type != "string" {
			property["default"] = json.RawMessage(a.Default)
		}
		if a.Max > 0 {
			property["maximum"] = a.Max
		}
		properties[a.Name] = property
		if a.Required {
			required = append(required, a.Name)
			schema["required"] = required
		}
	}
	return schema
}

// repeats reports whether a tool listed earlier describes the argument in the
// same words. A model reads the list whole, and pays for each character of it.
func (t *Tool) repeats(a Arg) bool {
	for _, earlier := range All() {
		if earlier == t {
			break
		}
		if slices.ContainsFunc(earlier.Args, func(b Arg) bool { return b.Name == a.Name && b.Help == a.Help }) {
			return true
		}
	}
	return false
}
