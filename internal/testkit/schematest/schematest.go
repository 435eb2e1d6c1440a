// Package schematest holds real output to the files in schemas/.
package schematest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"rfcpipe/internal/testkit/checkout"
)

// Read returns the content of a file in schemas/.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(checkout.Root(t), "schemas", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Validate says how a JSON text departs from the named JSON Schema.
func Validate(t testing.TB, name string, data []byte) error {
	t.Helper()
	var schema jsonschema.Schema
	if err := json.Unmarshal(Read(t, name), &schema); err != nil {
		t.Fatalf("schemas/%s: %v", name, err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatalf("schemas/%s: %v", name, err)
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	return resolved.Validate(value)
}
