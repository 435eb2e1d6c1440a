package schemas_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/coverage"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry/ianaxml"
	"rfcpipe/internal/serve/ondemand"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/modeltest"
	"rfcpipe/internal/testkit/registrytest"
	"rfcpipe/internal/testkit/schematest"
	"rfcpipe/internal/testkit/trackertest"
)

var update = flag.Bool("update", false, "write the schemas anew from the Go types")

// same fails unless the committed file holds want, so that a change of format shows in review.
func same(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		libtest.Must(0, os.MkdirAll(filepath.Dir(path), 0o777))(t)
		libtest.Must(0, os.WriteFile(path, []byte(want), 0o644))(t)
	}
	if libtest.File(t, path) != want {
		t.Errorf("%s is out of date. Fields may be added, never renamed or removed; then run: go test ./schemas -update", path)
	}
}

// allowAdditions lets a later release add fields without breaking a reader that validates.
func allowAdditions(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Properties != nil {
		s.AdditionalProperties = nil
	}
	for _, property := range s.Properties {
		allowAdditions(property)
	}
	allowAdditions(s.Items)
}

// holds checks the schema at path against the type of the values, and the values against the schema.
func holds[T any](t *testing.T, path, description string, values ...T) {
	t.Helper()
	schema := libtest.Must(jsonschema.ForType(reflect.Indirect(reflect.ValueOf(values[0])).Type(), &jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[ref.Ref](): {Type: "string", Description: "a ref, such as RFC9000§9.6¶2"}},
	}))(t)
	allowAdditions(schema)
	schema.Schema, schema.Description = "https://json-schema.org/draft/2020-12/schema", description
	same(t, path, string(libtest.Must(json.MarshalIndent(schema, "", "  "))(t))+"\n")

	for _, value := range values {
		if err := schematest.Validate(t, path, libtest.Must(json.Marshal(value))(t)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestSetsAndObjects(t *testing.T) {
	h, docs := libtest.Kettles(t), libtest.KettleDocs(t)
	records := h.Records(t, docs...)
	holds(t, "set-line.json", "One line of a set. docs/formats.md explains the fields.", records...)
	holds(t, "objects/errata.json", "The object that objects.errata names.", libtest.Must(set.GetJSON[[]record.Erratum](h.Store, records[2].Objects.Errata))(t))
	holds(t, "objects/corpus.json", "The object that objects.corpus names.", libtest.Must(set.GetJSON[record.Corpus](h.Store, records[2].Objects.Corpus))(t))
	holds(t, "objects/source.json", "The object that objects.source names.", libtest.Must(set.GetJSON[record.Source](h.Store, records[2].Objects.Source))(t))

	registries := libtest.Must(ianaxml.Parse("ubp-parameters", registrytest.Groups(t)["ubp-parameters"]))(t)
	holds(t, "objects/registry.json", "One line of an object that the registries of a corpus name.", registries...)

	d := segment.Parse("RFC5200", []byte(docs[2].Text), nil)
	holds(t, "chunk-row.json", "One line of rfc-segment --rows.", segment.RowOf(d, d.Chunks[0]))
	same(t, "objects/segments.parquet.txt", parquetSchema(t, h, records[2].Objects.Segments))

	model := libtest.Must(embed.OpenModel(t.Context(), modeltest.Write(t, "kettle pot")))(t)
	libtest.Must(embed.Stage(h.Store, model).Apply(t.Context(), records, stage.Options{}))(t)
	same(t, "objects/vectors.parquet.txt", parquetSchema(t, h, records[2].Objects.Vectors))
}

func parquetSchema(t *testing.T, h *libtest.Home, name objectname.Name) string {
	data := libtest.Must(h.Store.Get(name))(t)
	return libtest.Must(parquet.OpenFile(bytes.NewReader(data), int64(len(data))))(t).Schema().String() + "\n"
}

var calls = map[string][]string{
	"search":   {"query=kettle lid", "query=kettle|scope=documents|include_obsolete=true", "query=lids|scope=drafts"},
	"read":     {"ref=5200", "ref=BCP99", "ref=RFC5200§2", "ref=5200|view=code", "ref=5200|view=normative"},
	"outline":  {"ref=5200"},
	"info":     {"ref=5200", "ref=8", "ref=BCP99", "ref=draft-ietf-kettle-lids"},
	"links":    {"ref=5200", "ref=1200|direction=in", "ref=1200|direction=lineage"},
	"errata":   {"ref=5200", "ref=1200"},
	"browse":   {"limit=1", "subject=kettles"},
	"current":  {"ref=RFC1200§2.1", "ref=RFC1200§2.2", "ref=RFC5200§2.1", "ref=1200"},
	"diff":     {"ref=RFC1200§2.1", "ref=1200|to=5200"},
	"verify":   {"ref=5200|quote=The element stops at 110 degrees", "ref=5200|quote=The element stops at 90 degrees", "ref=5200|quote=tea is best served cold"},
	"grammar":  {"ref=5200|rule=command", "ref=5200|rule=command|no_core=true"},
	"ipr":      {"ref=5200"},
	"changes":  {"", "ref=BCP99|since=2026-01"},
	"registry": {"query=UBP option 42", "query=UBP status codes", "query=ubp-parameters"},
	"status":   {""},
}

func TestResults(t *testing.T) {
	trackertest.Start(t)
	h := libtest.Kettles(t)
	registrytest.Add(t, h, registrytest.Groups(t))
	h.Index(t, h.Records(t, libtest.KettleDocs(t)...))
	t.Setenv("RFCPIPE_HOME", h.Dir)
	s := shelf.NewSupplied(h.Library(), ondemand.New(h.Library()))
	defer s.Close()
	for _, tool := range tools.All() {
		var results []tools.Result
		for _, call := range calls[tool.Name] {
			values := map[string]any{}
			for argument := range strings.FieldsFuncSeq(call, func(r rune) bool { return r == '|' }) {
				name, value, _ := strings.Cut(argument, "=")
				values[name] = value
			}
			results = append(results, libtest.Must(tool.Call(t.Context(), s, values))(t))
		}
		if results == nil {
			t.Fatalf("no call of %s is listed", tool.Name)
		}
		holds(t, "results/"+tool.Name+".json", "The result of the tool "+tool.Name+", from --json and the API.", results...)
	}
}

func TestAudit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "kettle.c")
	libtest.Must(0, os.WriteFile(file, []byte("/* RFC 1200, Section 2.1 */\n/* RFC 5200, Section 9 */\n"), 0o644))(t)
	report := libtest.Must(audit.Run(t.Context(), libtest.Kettles(t).Shelf(t), audit.Options{Options: codebase.Options{Paths: []string{file}}}))(t)
	if len(report.Findings) < 2 {
		t.Fatalf("findings = %v", report.Findings)
	}
	holds(t, "results/audit.json", "The result of rfc-serve audit --json.", report)
}

func TestCoverage(t *testing.T) {
	file := filepath.Join(t.TempDir(), "kettle.c")
	libtest.Must(0, os.WriteFile(file, []byte("/* RFC 5200, Section 2.1 */\n/* RFC 5200, Section 9 */\n"), 0o644))(t)
	options := coverage.Options{Options: codebase.Options{Paths: []string{file}}, Ref: ref.Ref{Doc: "RFC5200"}}
	report := libtest.Must(coverage.Run(t.Context(), libtest.Kettles(t).Shelf(t), options))(t)
	if len(report.Requirements) == 0 || len(report.Unplaced) == 0 {
		t.Fatalf("report = %+v", report)
	}
	holds(t, "results/coverage.json", "The result of rfc-serve coverage --json.", report)
}
