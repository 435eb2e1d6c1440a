// Package versioned reads and writes the JSON files that state their own
// format: collections, pack.json and catalog.json.
package versioned

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
)

// ErrNewer is wrapped by the error for a file from a later release.
var ErrNewer = errors.New("newer format")

// Decode reads a JSON object into value, unless its "format" is above the
// newest known, when the error wraps ErrNewer. Line ends, a byte order
// mark and UTF-16 do not matter.
func Decode(data []byte, newest int, value any) error {
	data = usertext.UTF8(data)
	var head struct{ Format int }
	err := json.Unmarshal(data, &head)
	if err == nil {
		err = Check(head.Format, newest)
	}
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fmt.Errorf("it holds a JSON %s, not an object", wrong.Value)
		}
		return fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return err
}

// Check refuses a format above the newest known, with an error that wraps ErrNewer.
func Check(format, newest int) error {
	if format <= newest {
		return nil
	}
	return fault.Hint(fmt.Errorf("it has a %w: it is format %d, and this release reads up to format %d", ErrNewer, format, newest), "upgrade rfcpipe")
}

// Encode returns a value of strings, numbers and lists as indented JSON.
func Encode(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // such values always encode
	return b.Bytes()
}
