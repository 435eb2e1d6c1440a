//go:build corpus

package fetch

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/corpus"
)

func TestTheWholeMirrorIsInTheHome(t *testing.T) {
	records, err := set.Read(corpus.Home(t, "sets", "documents.jsonl"))
	must(t, err)
	texts, xmls := 0, 0
	for _, rec := range records {
		texts, xmls = texts+min(len(rec.Objects.Text), 1), xmls+min(len(rec.Objects.XML), 1)
	}
	if len(records) != len(corpus.Numbers(t, "json")) || texts != len(corpus.Numbers(t, "txt")) || xmls != len(corpus.Numbers(t, "xml")) {
		t.Errorf("%d documents, %d texts and %d XML files are not those of the mirror", len(records), texts, xmls)
	}
}

// All metadata is compared, and the files of the oldest and newest RFCs, where the oddities are.
func TestEverySourceOfTheCorpusAgrees(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(corpus.Mirror(t, "site"))))
	defer server.Close()
	u := newUser(t)
	from := func(source string) []record.Record {
		return append(u.fetch(Options{Source: source}, "1-600", "8640-8700"), u.fetch(Options{Source: source, Content: None})...)
	}
	site := from(server.URL)
	folder := from(corpus.Mirror(t, "site"))
	debian := from(corpus.Mirror(t, "debian"))
	if len(site) != len(folder) || len(site) != len(debian) {
		t.Fatalf("%d lines by HTTP, %d from the folder, %d from Debian", len(site), len(folder), len(debian))
	}
	for i := 0; i < len(site) && !t.Failed(); i++ {
		u.wantSame(folder[i:i+1], site[i:i+1])
		site[i].Objects.Errata = ""
		if debian[i].Stream == "IRTF" && site[i].Stream == "IETF" { // the mirror's index was made from rfcN.json, and misses some research groups
			if !bytes.Contains(corpus.File(t, site[i].Number, "txt")[:1000], []byte("(IRTF)")) {
				t.Errorf("the title page of %s does not name the IRTF", site[i].Doc)
			}
			site[i].Stream = "IRTF"
		}
		u.wantSame(debian[i:i+1], site[i:i+1])
	}
}
