package libtest

import (
	"embed"
	"testing"

	"rfcpipe/internal/rfc/record"
)

//go:embed testdata/*.txt
var texts embed.FS

// KettleDocs returns a made-up series: RFC1200, obsoleted by RFC5200, which has
// errata and is updated by RFC10200; and RFC8, which has no text.
func KettleDocs(t testing.TB) []Doc {
	t.Helper()
	text := func(name string) string { return string(Must(texts.ReadFile("testdata/" + name))(t)) }
	return []Doc{
		{ID: "RFC8", Metadata: record.Metadata{Title: "Notes on Tea", Date: "1969-05", Status: "UNKNOWN", Stream: "Legacy", Formats: []string{"PDF"}, Series: []string{"BCP99"}}},
		{ID: "RFC1200", Text: text("rfc1200.txt"), Metadata: record.Metadata{Title: "The Kettle Control Protocol", Date: "1991-03", Status: "HISTORIC", Stream: "Legacy",
			Authors: []string{"E. Editor"}, Subjects: []string{"kettles"}}},
		{ID: "RFC5200", Text: text("rfc5200.txt"), Metadata: record.Metadata{Title: "The Kettle Control Protocol, Version 2", Date: "2008-05", Status: "INTERNET STANDARD",
			Stream: "IETF", Area: "app", WorkingGroup: "kettle", Authors: []string{"E. Editor, Ed."}, Obsoletes: []string{"RFC1200"}, Series: []string{"STD99"},
			Draft: "draft-ietf-kettle-control-07", Subjects: []string{"kettles"}, Abstract: "The second version of the kettle protocol."},
			Errata: []record.Erratum{
				{ID: 71, Status: record.Verified, Type: record.Technical, Section: "2.1", Original: "The element stops at 110 degrees.", Corrected: "The element stops at 100 degrees."},
				{ID: 72, Status: record.Held, Type: record.Editorial, Section: "2.1", Original: "starts the heating element", Corrected: "starts the element"},
				{ID: 73, Status: record.Rejected, Type: record.Technical, Section: "GLOBAL", Original: "coffee", Corrected: "tea"},
			}},
		{ID: "RFC10200", Text: text("rfc10200.txt"), Metadata: record.Metadata{Title: "Descaling a Kettle", Date: "2026-07", Status: "BEST CURRENT PRACTICE", Stream: "IETF",
			Area: "ops", WorkingGroup: "scale", Authors: []string{"É. Wríter"}, Updates: []string{"RFC5200"}, Series: []string{"BCP99"}, Subjects: []string{"descaling"}}},
	}
}

// Kettles returns a home with a library of KettleDocs, a subject tree, and RFC14 never issued.
func Kettles(t testing.TB) *Home {
	t.Helper()
	h := NewHome(t)
	h.Corpus = record.Corpus{NotIssued: []int{14}, Subjects: []record.Subject{
		{Slug: "appliances", Name: "Appliances"},
		{Slug: "descaling", Name: "Descaling", Parent: "kettles"},
		{Slug: "kettles", Name: "Kettles", Parent: "appliances", Description: "Boiling water"},
	}}
	h.Index(t, h.Records(t, KettleDocs(t)...))
	return h
}
