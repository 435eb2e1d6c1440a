// Package mirrortest makes up a small RFC series for tests, and offers it as the
// RFC Editor does: as files, and from a server that can be made to misbehave.
package mirrortest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An RFC is what varies between the made-up documents.
type RFC struct {
	Number    int
	Title     string
	Status    string
	Obsoletes int    // a number, or 0
	BCP       int    // a number, or 0
	Subject   string // "Kettles", "Whistles" or ""
	Errata    []int  // ids
	NoText    bool
	XML       bool
	Reissue   string // a sentence that the first issue lacked
}

// A Mirror is a series of RFCs.
type Mirror struct{ RFCs []RFC }

// NotIssued is the number that no Mirror uses.
const NotIssued = 14

// New returns a series with one of each kind of document, and extra plain ones numbered from 5000.
func New(extra int) *Mirror {
	m := &Mirror{[]RFC{
		{Number: 8, Title: "Notes Kept Only on Paper", Status: "UNKNOWN", NoText: true},
		{Number: 20, Title: "The Kettle Protocol", Status: "PROPOSED STANDARD", Subject: "Kettles", Errata: []int{7, 3}},
		{Number: 2100, Title: "Words for Degrees of Heat", Status: "BEST CURRENT PRACTICE", BCP: 5},
		{Number: 9000, Title: "The Kettle Protocol, Version 2", Status: "PROPOSED STANDARD", Obsoletes: 20, Subject: "Whistles", XML: true, Errata: []int{11}},
		{Number: 10001, Title: "More Words for Degrees of Heat", Status: "BEST CURRENT PRACTICE", BCP: 5, XML: true},
	}}
	for i := range extra {
		m.Add(5000 + i)
	}
	return m
}

// Add publishes a plain RFC, and returns it for editing.
func (m *Mirror) Add(number int) *RFC {
	m.RFCs = append(m.RFCs, RFC{Number: number, Title: fmt.Sprintf("Kettle Extension %d", number), Status: "INFORMATIONAL"})
	return &m.RFCs[len(m.RFCs)-1]
}

// RFC returns a document for editing.
func (m *Mirror) RFC(number int) *RFC {
	return &m.RFCs[slices.IndexFunc(m.RFCs, func(r RFC) bool { return r.Number == number })]
}

// Files returns the site's files by path, without the leading slash.
func (m *Mirror) Files() map[string][]byte {
	files := map[string][]byte{"rfc-index.xml": m.index(), "api/v1/errata.json": m.errata(), "taxonomy.yaml": []byte(taxonomy), "rfc-tags.json": m.tags()}
	for _, r := range m.RFCs {
		stem := fmt.Sprintf("rfc/rfc%d.", r.Number)
		files[stem+"json"] = m.record(r)
		if !r.NoText {
			files[stem+"txt"] = r.Text()
		}
		if r.XML {
			files[stem+"xml"] = r.xml()
		}
	}
	return files
}

// Write puts files in dir, and returns dir.
func Write(t testing.TB, dir string, files map[string][]byte) string {
	t.Helper()
	for name, data := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (r RFC) formats() []string {
	switch {
	case r.NoText:
		return []string{"PDF"}
	case r.XML:
		return []string{"TXT", "XML"}
	}
	return []string{"TXT"}
}

// ids returns the ids of the numbers that are not 0.
func ids(series string, numbers ...int) []string {
	docs := []string{}
	for _, n := range numbers {
		if n != 0 {
			docs = append(docs, series+strconv.Itoa(n))
		}
	}
	return docs
}

func (m *Mirror) obsoletedBy(old RFC) []string {
	docs := []string{}
	for _, r := range m.RFCs {
		if r.Obsoletes == old.Number {
			docs = append(docs, ids("RFC", r.Number)...)
		}
	}
	return docs
}

func elements(outer, inner string, values []string) string {
	if len(values) == 0 {
		return ""
	}
	return fmt.Sprintf("<%[1]s><%[2]s>%[3]s</%[2]s></%[1]s>", outer, inner, strings.Join(values, "</"+inner+"><"+inner+">"))
}

func (m *Mirror) index() []byte {
	b := fmt.Appendf(nil, "<?xml version='1.0' encoding='utf-8'?>\n<rfc-index xmlns=\"https://www.rfc-editor.org/rfc-index\">\n%s\n",
		elements("rfc-not-issued-entry", "doc-id", ids("RFC", NotIssued)))
	for _, r := range m.RFCs {
		b = fmt.Appendf(b, "<rfc-entry><doc-id>RFC%d</doc-id><title>%s</title><author><name>E. Example</name><title>Editor</title></author>\n"+
			"<date><month>June</month><year>2020</year></date>%s<page-count>2</page-count><abstract><p>%s</p></abstract>\n%s%s%s"+
			"<current-status>%s</current-status><publication-status>%[8]s</publication-status><stream>IETF</stream></rfc-entry>\n",
			r.Number, r.Title, elements("format", "file-format", r.formats()), abstract, elements("is-also", "doc-id", ids("BCP", r.BCP)),
			elements("obsoletes", "doc-id", ids("RFC", r.Obsoletes)), elements("obsoleted-by", "doc-id", m.obsoletedBy(r)), r.Status)
	}
	return append(b, "</rfc-index>\n"...)
}

type object = map[string]any

func encode(value any) []byte {
	data, _ := json.MarshalIndent(value, "", " ") // maps of strings always encode
	return data
}

func (m *Mirror) record(r RFC) []byte {
	return encode(object{"doc_id": fmt.Sprintf("RFC%04d", r.Number), "title": " " + r.Title + " ", "authors": []string{"E. Example, Ed."},
		"pub_date": "June 2020", "format": r.formats(), "page_count": "2", "abstract": abstract, "draft": nil, "source": "Kettle Working Group",
		"status": r.Status, "pub_status": r.Status, "obsoletes": ids("RFC", r.Obsoletes), "obsoleted_by": m.obsoletedBy(r), "see_also": ids("BCP", r.BCP)})
}

func (m *Mirror) errata() []byte {
	records := []object{}
	for _, r := range append(slices.Clone(m.RFCs), RFC{Number: 77777, Errata: []int{1}}) { // one is for an RFC outside the index
		for _, id := range r.Errata {
			records = append(records, object{"errata_id": strconv.Itoa(id), "doc-id": ids("RFC", r.Number)[0], "errata_status_code": "Verified",
				"errata_type_code": "Technical", "section": "2", "orig_text": "MUST whistle\r\n", "correct_text": "SHOULD whistle\r\n", "notes": "",
				"submit_date": "2021-01-05", "submitter_name": "Example Reporter", "verifier_name": nil})
		}
	}
	return encode(records)
}

const taxonomy = `version: 2.0.0
tags:
- {id: Kettles, slug: kettles, kind: topic, desc: Boiling water}
- {id: Whistles, slug: whistles, parent: Kettles, kind: technology, desc: Signals of steam}
`

func (m *Mirror) tags() []byte {
	tags := object{}
	for _, r := range m.RFCs {
		tags[ids("RFC", r.Number)[0]] = object{"tags": strings.Fields(r.Subject), "summary": nil}
	}
	return encode(tags)
}
