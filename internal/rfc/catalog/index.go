package catalog

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// The tags match local names, since the namespace has changed.
type indexXML struct {
	XMLName   xml.Name    `xml:"rfc-index"`
	RFCs      []entryXML  `xml:"rfc-entry"`
	NotIssued []string    `xml:"rfc-not-issued-entry>doc-id"`
	BCPs      []seriesXML `xml:"bcp-entry"`
	STDs      []seriesXML `xml:"std-entry"`
	FYIs      []seriesXML `xml:"fyi-entry"`
}

type seriesXML struct {
	ID      string   `xml:"doc-id"`
	Members []string `xml:"is-also>doc-id"`
}

type entryXML struct {
	ID      string `xml:"doc-id"`
	Title   string `xml:"title"`
	Authors []struct {
		Name string `xml:"name"`
		Role string `xml:"title"`
	} `xml:"author"`
	Year              string   `xml:"date>year"`
	Month             string   `xml:"date>month"`
	Day               string   `xml:"date>day"`
	Formats           []string `xml:"format>file-format"`
	Pages             string   `xml:"page-count"`
	Keywords          []string `xml:"keywords>kw"`
	Abstract          []string `xml:"abstract>p"`
	Draft             string   `xml:"draft"`
	Series            []string `xml:"is-also>doc-id"`
	Obsoletes         []string `xml:"obsoletes>doc-id"`
	ObsoletedBy       []string `xml:"obsoleted-by>doc-id"`
	Updates           []string `xml:"updates>doc-id"`
	UpdatedBy         []string `xml:"updated-by>doc-id"`
	Status            string   `xml:"current-status"`
	PublicationStatus string   `xml:"publication-status"`
	Stream            string   `xml:"stream"`
	Area              string   `xml:"area"`
	WorkingGroup      string   `xml:"wg_acronym"`
	DOI               string   `xml:"doi"`
}

// ParseIndex reads rfc-index.xml. An index that is cut short or lists no RFC is an error.
func ParseIndex(data []byte) (Catalog, error) {
	data, err := decode(data)
	if err != nil {
		return Catalog{}, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(bytes.Map(blankControl, data)))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var index indexXML
	if err := decoder.Decode(&index); errors.Is(err, io.EOF) {
		return Catalog{}, errors.New("it is not XML")
	} else if err != nil {
		return Catalog{}, err
	}
	c := Catalog{Documents: make(map[string]record.Metadata, len(index.RFCs))}
	seriesOf := index.seriesByMember()
	for _, entry := range index.RFCs {
		if doc, _ := ref.ParseDoc(entry.ID); isRFC(doc) {
			entry.Title = cmp.Or(squeeze(entry.Title), doc)
			entry.Series = append(entry.Series, seriesOf[doc]...)
			c.Documents[doc] = tidy(doc, entry.metadata())
		}
	}
	if len(c.Documents) == 0 {
		return Catalog{}, errors.New("it lists no RFC")
	}
	c.SetNotIssued(index.NotIssued)
	return c, nil
}

// blankControl replaces what XML forbids, but abstracts have held.
func blankControl(r rune) rune {
	if r < ' ' && r != '\n' {
		return ' '
	}
	return r
}

func (index indexXML) seriesByMember() map[string][]string {
	seriesOf := map[string][]string{}
	for _, series := range slices.Concat(index.BCPs, index.STDs, index.FYIs) {
		for _, doc := range ids(series.Members, isRFC) {
			seriesOf[doc] = append(seriesOf[doc], series.ID)
		}
	}
	return seriesOf
}

func (e entryXML) metadata() record.Metadata {
	m := record.Metadata{
		Title: e.Title, Date: date(e.Year, e.Month, e.Day), Pages: toNumber(e.Pages),
		Status: e.Status, PublicationStatus: e.PublicationStatus, Stream: e.Stream, Area: e.Area, WorkingGroup: e.WorkingGroup,
		Keywords: e.Keywords, Abstract: strings.Join(squeezeAll(e.Abstract), "\n\n"), Draft: e.Draft, DOI: e.DOI, Formats: e.Formats,
		Obsoletes: e.Obsoletes, ObsoletedBy: e.ObsoletedBy, Updates: e.Updates, UpdatedBy: e.UpdatedBy, Series: e.Series,
	}
	for _, author := range e.Authors {
		name := squeeze(author.Name)
		if strings.HasPrefix(squeeze(author.Role), "Ed") {
			name += ", Ed."
		}
		m.Authors = append(m.Authors, name)
	}
	return m
}

// SetNotIssued notes the numbers that were never used, other than those that the catalog lists.
func (c *Catalog) SetNotIssued(spelled []string) {
	c.NotIssued = nil
	for _, doc := range ids(spelled, isRFC) {
		if _, listed := c.Documents[doc]; !listed {
			c.NotIssued = append(c.NotIssued, ref.Number(doc))
		}
	}
}
