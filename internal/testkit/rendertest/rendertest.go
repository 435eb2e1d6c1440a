// Package rendertest holds what the tests of the renderer, the exports and the
// reader share: a made-up family of documents, and a check of links.
package rendertest

import (
	"embed"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

//go:embed testdata
var texts embed.FS

// Markup is in a query, a title and an erratum, and must stay text everywhere.
const Markup = `<img src=x onerror="document.title='ran'">`

// Subjects is the tree that the Docs are filed under.
var Subjects = []record.Subject{{Slug: "lamps", Name: "Lamps", Parent: "shipping"}, {Slug: "shipping", Name: "Shipping", Description: "All that floats."}}

// Docs returns RFC90001, which cites RFC90002 and is obsoleted by RFC90003, and RFC90004, which updates that and has no text.
func Docs() []libtest.Doc {
	docs := []libtest.Doc{
		{ID: "RFC90001", Metadata: record.Metadata{Title: "Lighthouse Protocol", Date: "1999-03", Status: "PROPOSED STANDARD", ObsoletedBy: []string{"RFC90003"}}, Errata: []record.Erratum{
			{ID: 1, Status: record.Verified, Type: record.Technical, Section: "2", Notes: "Control\x01 characters \uffff and " + Markup,
				Original: "A keeper MUST flash the lamp twice before every message", Corrected: "A keeper MUST flash the lamp thrice before every message"},
			{ID: 2, Status: record.Reported, Type: record.Editorial, Section: "3", Original: "the keeper sounds the horn in place of the lamp", Corrected: "the keeper rings the bell"},
			{ID: 3, Status: record.Rejected, Type: record.Editorial, Section: "3", Original: "The horn carries further than the beam", Corrected: "The horn carries farther"},
			{ID: 4, Status: record.Verified, Type: record.Editorial, Section: "GLOBAL", Notes: "The title lacks a hyphen."},
		}},
		{ID: "RFC90002", Metadata: record.Metadata{Title: "Colours of Lamps " + Markup, Date: "1999-05", Status: "BEST CURRENT PRACTICE", Series: []string{"BCP900"}, Subjects: []string{"lamps"}}},
		{ID: "RFC90003", Metadata: record.Metadata{Title: "Lighthouse Protocol, Version 2", Date: "2020-06", Status: "INTERNET STANDARD", Obsoletes: []string{"RFC90001"}, Subjects: []string{"shipping"}}},
		{ID: "RFC90004", Metadata: record.Metadata{Title: "Electric Lamps", Date: "2021-01", Status: "INFORMATIONAL", Updates: []string{"RFC90003"}, Abstract: "Oil is no longer needed."}},
	}
	for i := range docs {
		text, _ := texts.ReadFile("testdata/" + strings.ToLower(docs[i].ID) + ".txt") // the last has none
		docs[i].Text, docs[i].Authors = string(text), []string{"Example Editor"}
	}
	return docs
}

// Home returns a home whose library holds the Docs.
func Home(t testing.TB) *libtest.Home {
	t.Helper()
	h := libtest.NewHome(t)
	h.Corpus.Subjects = Subjects
	h.Index(t, h.Records(t, Docs()...))
	return h
}
