package catalog

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"

	"golang.org/x/text/encoding/unicode"
)

const oldIndex = `<?xml version="1.0" encoding="UTF-8"?>
<rfc-index xmlns="http://www.rfc-editor.org/rfc-index">
  <bcp-entry><doc-id>BCP0001</doc-id></bcp-entry>
  <rfc-entry>
    <doc-id>RFC0020</doc-id>
    <title> The  Café
       Protocol </title>
    <author><name>E. Example</name><title>Editor</title><organization>Kettle Works</organization></author>
    <author><name>A. Author</name></author>
    <date><month>April</month><day>1</day><year>1990</year></date>
    <format><file-format>ASCII</file-format><file-format>HTML</file-format></format>
    <page-count>9</page-count>
    <keywords><kw>tea</kw><kw> </kw></keywords>
    <abstract><p>One &amp; two.</p><p>Three.</p></abstract>
    <obsoletes><doc-id>NIC0005</doc-id><doc-id>RFC0010</doc-id><doc-id>RFC0003</doc-id></obsoletes>
    <updated-by><doc-id>RFC10001</doc-id></updated-by>
    <current-status>INTERNET STANDARD</current-status><publication-status>UNKNOWN</publication-status>
    <stream>Legacy</stream><wg_acronym>NON WORKING GROUP</wg_acronym><doi>10.17487/RFC0020</doi>
  </rfc-entry>
  <rfc-not-issued-entry><doc-id>RFC0014</doc-id></rfc-not-issued-entry>
  <std-entry><doc-id>STD0080</doc-id><title>Tea</title><is-also><doc-id>RFC0020</doc-id></is-also></std-entry>
</rfc-index>
`

var newIndex = strings.NewReplacer("http:", "https:", "RFC00", "RFC", "STD00", "STD", "ASCII", "TXT", "<doc-id>NIC0005</doc-id>", "",
	"<obsoletes>", "<is-also><doc-id>STD80</doc-id></is-also><obsoletes>").Replace(oldIndex)

const oldRecord = `{"draft":"","doc_id":"RFC0020","title":" The Café Protocol ","authors":["E. Example, Ed.","A. Author"],
"format":["ASCII","HTML"],"page_count":"9","pub_status":"UNKNOWN","status":"INTERNET STANDARD","source":"Legacy",
"abstract":" One &\r\ntwo. \r\n\r\nThree.  ","pub_date":"1 April 1990","keywords":["tea","  "],"obsoletes":["IEN 5"," RFC0010","RFC0003"],
"obsoleted_by":[],"updates":[],"updated_by":["RFC10001"],"see_also":["STD0080","RFC0021"],"doi":"10.17487\/RFC0020","errata_url":null}`

var rfc20 = record.Metadata{
	Title: "The Café Protocol", Authors: []string{"E. Example, Ed.", "A. Author"}, Date: "1990-04-01", Pages: 9,
	Status: "INTERNET STANDARD", PublicationStatus: "UNKNOWN", Stream: "Legacy", Keywords: []string{"tea"}, Abstract: "One & two.\n\nThree.",
	DOI: "10.17487/RFC20", Formats: []string{"HTML", "TXT"}, Obsoletes: []string{"RFC3", "RFC10"}, UpdatedBy: []string{"RFC10001"}, Series: []string{"STD80"},
}

// savedAgain returns a file as editors and other systems save it.
func savedAgain(text string) map[string][]byte {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.Replace(text, "UTF-8", "UTF-16", 1)))
	return map[string][]byte{
		"as it is": []byte(text), "CRLF": []byte(strings.ReplaceAll(text, "\n", "\r\n")), "BOM": []byte("\ufeff" + text),
		"blank lines": []byte("\n\n" + strings.ReplaceAll(text, "\n", "\n\n")), "UTF-16": wide,
	}
}

func TestEveryFormGivesTheSameMetadata(t *testing.T) {
	want := Catalog{Documents: map[string]record.Metadata{"RFC20": rfc20}, NotIssued: []int{14}}
	for form, text := range map[string]string{"old index": oldIndex, "new index": newIndex, "a control character": strings.Replace(newIndex, "The  Caf", "The\fCaf", 1)} {
		for how, data := range savedAgain(text) {
			if got, err := ParseIndex(data); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, %v\nwant %+v", form, how, got, err, want)
			}
		}
	}
	newRecord := strings.NewReplacer("RFC00", "RFC", "ASCII", "TEXT", `"draft":""`, `"draft":null`, `"9"`, `9`).Replace(oldRecord)
	for form, text := range map[string]string{"old record": oldRecord, "new record": newRecord} {
		for how, data := range savedAgain(text) {
			if got, err := ParseRecord("RFC20", data); err != nil || !reflect.DeepEqual(got, rfc20) {
				t.Errorf("%s, %s: got %+v, %v\nwant %+v", form, how, got, err, rfc20)
			}
		}
	}
}

const errataFile = `[
{"errata_id":"9","doc-id":"RFC0020","errata_status_code":"Held for Document Update","errata_type_code":"Editorial","section":null,
 "orig_text":"  café\r\ntea","correct_text":null,"notes":"Why.\r\n","submit_date":"9999-04-13","submitter_name":"Example Reporter","verifier_name":null,"update_date":"2019-09-10 16:09:03"},
{"doc-id":"RFC20","errata_id":3,"errata_status_code":"verified","errata_type_code":"Technical","section":"4.2 ","new_key":[]},
{"doc-id":"RFC20","errata_id":"3"},
{"doc-id":"IEN5","errata_id":"4"}
]`

func TestErrata(t *testing.T) {
	want := Errata{Skipped: 1, ByDoc: map[string][]record.Erratum{"RFC20": {
		{ID: 3, Status: record.Verified, Type: record.Technical, Section: "4.2"},
		{ID: 9, Status: record.Held, Type: record.Editorial, Original: "  café\ntea", Notes: "Why.", Submitter: "Example Reporter", Submitted: "9999-04-13", Updated: "2019-09-10"},
	}}}
	for how, data := range savedAgain(errataFile) {
		if got, err := ParseErrata(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v\nwant %+v", how, got, err, want)
		}
	}
}

func TestSubjects(t *testing.T) {
	taxonomy, err := ParseTaxonomy([]byte(`tags:
- {id: TCP/IP tea, parent: drinks, kind: technology, desc: "Tea: hot", stats: {direct: 2}}
- {id: drinks, slug: drinks, parent: TCP/IP tea}
- {id: 6, slug: six, parent: nowhere}
`))
	want := Taxonomy{{Slug: "drinks", Name: "drinks", Parent: "tcp-ip-tea"}, {Slug: "six", Name: "6"}, {Slug: "tcp-ip-tea", Name: "TCP/IP tea", Kind: "technology", Description: "Tea: hot"}}
	if err != nil || !reflect.DeepEqual(taxonomy, want) {
		t.Fatalf("got %+v, %v\nwant %+v, with the cycle cut", taxonomy, err, want)
	}
	tags, err := ParseTags([]byte(`{"version": "3", "RFC0020": {"tags": ["TCP/IP tea", "unknown", "drinks"], "paths": [["drinks"]]}}`))
	if got := taxonomy.Slugs(tags)["RFC20"]; err != nil || !slices.Equal(got, []string{"drinks", "tcp-ip-tea"}) {
		t.Errorf("RFC20 has %q, %v", got, err)
	}
}

func errorOf[T any](parse func([]byte) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse([]byte(text))
		return err
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	index, errata := errorOf(ParseIndex), errorOf(ParseErrata)
	record := errorOf(func(data []byte) (record.Metadata, error) { return ParseRecord("RFC21", data) })
	for _, c := range []struct {
		err  error
		want string
	}{
		{index(" \n"), "empty"},
		{index("<rfc-index/>"), "lists no RFC"},
		{index(oldIndex[:len(oldIndex)-20]), "line 21: unexpected EOF"},
		{index("Service unavailable"), "not XML"},
		{index("<!-- x -->\n<HTML><body>Wait</body></HTML>"), "HTML page"},
		{errata(errataFile[:300]), "line 3: unexpected end"},
		{errata(`{"error": "busy"}`), "unexpected object"},
		{errata(`[{"id": 1}]`), "errata_id"},
		{record(oldRecord), "describes RFC20"},
		{record(`{}`), "no title"},
		{errorOf(ParseTaxonomy)("version: 2"), "no subject"},
		{errorOf(ParseTags)("{}"), "no RFC"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", c.err, c.want)
		}
	}
	if IsHTML([]byte("Network Working Group\n\n   <html> opens a page.")) {
		t.Error("a text that quotes HTML is taken for a page")
	}
}

func TestTitlePages(t *testing.T) {
	for _, c := range []struct {
		text, doc string
		want      record.Metadata
	}{
		{`
Internet Research Task Force (IRTF)                      E. Example, Ed.
Request for Comments: 10001                                 Kettle Works
BCP: 5                                                      JP. Le Tiers
Obsoletes: 20, 21,                                             June 2026
           22
Updates: RFC 2100
Category: Best Current Practice

          Tea and the Internet Research Task Force (IRTF) in Self-
                            Boiling Kettles

Abstract

   One self-
   boiling
   paragraph.

   Another.

Status of This Memo
`, "RFC10001", record.Metadata{Title: "Tea and the Internet Research Task Force (IRTF) in Self-Boiling Kettles", Authors: []string{"E. Example, Ed.", "JP. Le Tiers"},
			Date: "2026-06", Status: "BEST CURRENT PRACTICE", PublicationStatus: "BEST CURRENT PRACTICE", Stream: "IRTF", Abstract: "One self-boiling paragraph.\n\nAnother.",
			Obsoletes: []string{"RFC20", "RFC21", "RFC22"}, Updates: []string{"RFC2100"}, Series: []string{"BCP5"}}},
		{`
Kettles                                                       E. Example
Internet-Draft                                          December 1, 2025
Obsoletes: 20 (if approved)
Expires: 4 June 2026

                              Quiet Kettles
                     <draft-example-quiet-kettles-03.txt>
`, "draft-example-quiet-kettles-03", record.Metadata{Title: "Quiet Kettles", Authors: []string{"E. Example"}, Date: "2025-12-01", Status: record.DraftStatus}},
		{"NWG/RFC# 99\nTitle:   Kettle Software\nDate:    7 April 1969\n\nWater is wet.\n", "RFC99",
			record.Metadata{Title: "Kettle Software", Date: "1969-04-07", Status: "UNKNOWN", PublicationStatus: "UNKNOWN"}},
		{"Shopping list\n\nTea.\n", "", record.Metadata{Title: "Shopping list", Status: "UNKNOWN", PublicationStatus: "UNKNOWN"}},
	} {
		if doc, got := ReadTitlePage("", []byte(c.text)); doc != c.doc || !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %q %+v\nwant %q %+v", doc, got, c.doc, c.want)
		}
	}
}

func FuzzTitlePage(f *testing.F) {
	f.Add([]byte("RFC: 1\nObsoletes: 2,\n   3\n\n Title-\n x\n\nAbstract\n\n a.\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, m := ReadTitlePage("RFC1", text); m.Title == "" {
			t.Error("no title")
		}
	})
}

func TestListing(t *testing.T) {
	const text = `   For example:
  0020 Not this. N. Example. May 1969. (Status: UNKNOWN)

0014 Not Issued.

0020 The Café Protocol. E. Example, Ed., A. Author. 1 April
     1990. (Format: TXT, HTML) (Obsoletes NIC0005, RFC0003, RFC0010) (Updated
     by RFC10001) (Also STD0080) (Status: INTERNET STANDARD) (Stream: Legacy) (DOI:
     10.17487/RFC0020)
`
	listing, _ := ParseListing([]byte(strings.ReplaceAll(text, "\n", "\r\n")))
	want := rfc20
	want.Pages = 0
	want.Keywords, want.Formats = nil, nil
	got, ok := listing.Amend("RFC20", record.Metadata{Title: "wrong", Abstract: want.Abstract, PublicationStatus: "UNKNOWN"})
	if !ok || !reflect.DeepEqual(got, want) || !slices.Equal(listing.NotIssued(), []string{"RFC14"}) {
		t.Errorf("got %+v, with %q not issued\nwant %+v", got, listing.NotIssued(), want)
	}
}

// BenchmarkListingOfOneLongCitation must take four times as long for four times the lines.
func BenchmarkListingOfOneLongCitation(b *testing.B) {
	for _, lines := range []int{25_000, 100_000} {
		data := []byte("0020 Tea.\n" + strings.Repeat("     and more tea\n", lines))
		b.Run(strconv.Itoa(lines), func(b *testing.B) {
			for b.Loop() {
				ParseListing(data)
			}
		})
	}
}

func TestAnEndlessCitationCostsOnlyItself(t *testing.T) {
	data := []byte("0020 Tea.\n" + strings.Repeat("     and more tea\n", 20_000) + "0014 Not Issued.\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	listing, tooLong := ParseListing(data)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 50*uint64(len(data)) {
		t.Errorf("%d bytes were allocated for a file of %d", allocated, len(data))
	}
	if len(listing) != 1 || len(listing.NotIssued()) != 1 || !slices.Equal(tooLong, []string{"RFC20"}) {
		t.Errorf("got %.100q, and %q too long", listing, tooLong)
	}
}

func TestTheStreamOfARecord(t *testing.T) {
	for _, c := range []struct{ source, draft, want string }{
		{"Kettle Research Group", "", "IRTF"},
		{"Steam Aware Networking RG", "draft-example-steam", "IRTF"},
		{"Kettle-to-Kettle", "draft-irtf-k2krg-lids", "IRTF"},
		{"Kettle-to-Kettle", "draft-ietf-k2k-lids", "IETF"},
		{"IETF - NON WORKING GROUP", "draft-irtf-k2krg-lids", "IETF"},
		{"INDEPENDENT", "draft-irtf-k2krg-lids", "INDEPENDENT"},
	} {
		m, err := ParseRecord("RFC20", fmt.Appendf(nil, `{"title": "Tea", "source": %q, "draft": %q}`, c.source, c.draft))
		if err != nil || m.Stream != c.want {
			t.Errorf("%+v: got %q, %v", c, m.Stream, err)
		}
	}
}
