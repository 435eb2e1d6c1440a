// Package registrytest has made-up registries in the layout of IANA's, and the RFCs that they cite.
package registrytest

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/registry"
	"rfcpipe/internal/rfc/registry/ianaxml"
	"rfcpipe/internal/testkit/libtest"
)

//go:embed testdata
var testdata embed.FS

func file(t testing.TB, name string) []byte {
	t.Helper()
	return libtest.Must(testdata.ReadFile("testdata/" + name))(t)
}

// Groups returns the XML of each group, by name.
func Groups(t testing.TB) map[string][]byte {
	t.Helper()
	groups := map[string][]byte{}
	for _, entry := range libtest.Must(fs.ReadDir(testdata, "testdata"))(t) {
		if name, isXML := strings.CutSuffix(entry.Name(), ".xml"); isXML {
			groups[name] = file(t, entry.Name())
		}
	}
	return groups
}

// Files returns the groups by their paths at IANA.
func Files(t testing.TB) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for name, data := range Groups(t) {
		files[name+"/"+name+".xml"] = data
	}
	return files
}

// Docs returns RFC3100, which RFC6100 obsoletes, and RFC7100. The registries also cite RFC9900, which is newer.
func Docs(t testing.TB) []libtest.Doc {
	t.Helper()
	return []libtest.Doc{
		{ID: "RFC3100", Text: string(file(t, "rfc3100.txt")), Metadata: record.Metadata{Title: "The Urn Brewing Protocol (UBP)", Date: "2001-04", Status: "PROPOSED STANDARD"}},
		{ID: "RFC6100", Text: string(file(t, "rfc6100.txt")), Metadata: record.Metadata{Title: "The Urn Brewing Protocol (UBP), Revised", Date: "2011-02", Status: "PROPOSED STANDARD", Obsoletes: []string{"RFC3100"}}},
		{ID: "RFC7100", Text: string(file(t, "rfc7100.txt")), Metadata: record.Metadata{Title: "Milk for UBP", Date: "2014-01", Status: "PROPOSED STANDARD"}},
	}
}

// Add stores groups, so that the lines which the home makes from now on name just these.
func Add(t testing.TB, h *libtest.Home, groups map[string][]byte) {
	t.Helper()
	h.Corpus.Registries = nil
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		registries := libtest.Must(ianaxml.Parse(name, groups[name]))(t)
		object := libtest.Must(h.Store.PutCompressed(registry.Encode(registries)))(t)
		h.Corpus.Registries = append(h.Corpus.Registries, record.RegistryGroup{Name: name, Updated: registries[0].Updated, Object: object})
	}
}

// Home returns a home with a library of Docs and Groups.
func Home(t testing.TB) *libtest.Home {
	t.Helper()
	h := libtest.NewHome(t)
	Add(t, h, Groups(t))
	h.Index(t, h.Records(t, Docs(t)...))
	return h
}
