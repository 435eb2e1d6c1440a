//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// What a night brings.
const (
	nightlyRFCs   = 20
	nightlyErrata = 10
)

// passNight publishes the first RFCs of the mirror's later/, some errata for older ones, and one change of status.
func (b *bench) passNight(site string) error {
	descriptions, err := filepath.Glob(filepath.Join(b.mirror, "later", "rfc*.json"))
	if err != nil || len(descriptions) < nightlyRFCs {
		return fmt.Errorf("a night needs %d RFCs in %s, which has %d", nightlyRFCs, filepath.Join(b.mirror, "later"), len(descriptions))
	}
	var entries []byte
	for _, path := range descriptions[:nightlyRFCs] {
		entry, err := indexEntry(path)
		if err != nil {
			return err
		}
		entries = append(entries, entry...)
		from, to := filepath.Dir(path), filepath.Join(site, "rfc")
		if err := errors.Join(copyBody(from, to, numberIn(entry), 0, "txt"), copyBody(from, to, numberIn(entry), 0, "xml")); err != nil {
			return err
		}
	}
	return editCatalog(site, site, func(index []byte, errata []erratum) ([]byte, []erratum) {
		for _, e := range errata[:nightlyErrata] {
			added := e.copy(copyStride)
			added["doc-id"] = e["doc-id"]
			errata = append(errata, added)
		}
		index = bytes.Replace(index, []byte("<current-status>EXPERIMENTAL"), []byte("<current-status>HISTORIC"), 1)
		return addEntries(index, entries), errata
	})
}

// withdrawFirst takes the first RFC out of the index, so that every other gets another id.
func withdrawFirst(site string) error {
	return editCatalog(site, site, func(index []byte, errata []erratum) ([]byte, []erratum) {
		return bytes.Replace(index, rfcEntry.Find(index), nil, 1), errata
	})
}

// indexEntry returns the entry of rfc-index.xml for an RFC's JSON file.
func indexEntry(path string) ([]byte, error) {
	type author struct {
		Name string `xml:"name"`
	}
	var rfc struct {
		XMLName   xml.Name `json:"-" xml:"rfc-entry"`
		Doc       string   `json:"doc_id" xml:"doc-id"`
		Title     string   `json:"title" xml:"title"`
		Names     []string `json:"authors" xml:"-"`
		Authors   []author `json:"-" xml:"author"`
		Date      string   `json:"pub_date" xml:"-"`
		Month     string   `json:"-" xml:"date>month"`
		Year      string   `json:"-" xml:"date>year"`
		Formats   []string `json:"-" xml:"format>file-format"`
		Pages     string   `json:"page_count" xml:"page-count"`
		Keywords  []string `json:"keywords" xml:"keywords>kw"`
		Abstract  string   `json:"abstract" xml:"abstract>p"`
		Draft     string   `json:"draft" xml:"draft"`
		Obsoletes []string `json:"obsoletes" xml:"obsoletes>doc-id"`
		Updates   []string `json:"updates" xml:"updates>doc-id"`
		Status    string   `json:"status" xml:"current-status"`
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &rfc); err != nil || ref.Number(rfc.Doc) == 0 {
		return nil, errors.Join(fmt.Errorf("%s describes no RFC", path), err)
	}
	for _, name := range rfc.Names {
		rfc.Authors = append(rfc.Authors, author{name})
	}
	rfc.Month, rfc.Year, _ = strings.Cut(rfc.Date, " ")
	rfc.Formats = []string{"TXT", "XML"}
	return xml.Marshal(rfc)
}
