package catalog

import (
	"errors"
	"fmt"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

type recordJSON struct {
	ID                string   `json:"doc_id"`
	Title             string   `json:"title"`
	Authors           []string `json:"authors"`
	Date              string   `json:"pub_date"`
	Pages             scalar   `json:"page_count"`
	Status            string   `json:"status"`
	PublicationStatus string   `json:"pub_status"`
	Source            string   `json:"source"`
	Keywords          []string `json:"keywords"`
	Abstract          string   `json:"abstract"`
	Draft             string   `json:"draft"`
	DOI               string   `json:"doi"`
	Formats           []string `json:"format"`
	Obsoletes         []string `json:"obsoletes"`
	ObsoletedBy       []string `json:"obsoleted_by"`
	Updates           []string `json:"updates"`
	UpdatedBy         []string `json:"updated_by"`
	SeeAlso           []string `json:"see_also"`
}

// ErrNotIssued is the error for the record of a number that was never used.
var ErrNotIssued = errors.New("it was never issued")

var blankLine = lazy.Regexp(`\n\s*\n`)

// ParseRecord reads the rfcN.json of doc. It has no area or working group's acronym, and only implies the stream.
func ParseRecord(doc string, data []byte) (record.Metadata, error) {
	var r recordJSON
	if err := decodeJSON(data, &r); err != nil {
		return record.Metadata{}, err
	}
	switch id, ok := ref.ParseDoc(r.ID); {
	case ok && id != doc:
		return record.Metadata{}, fmt.Errorf("it describes %s", id)
	case strings.EqualFold(squeeze(r.Status), "Not Issued") || strings.EqualFold(squeeze(r.Title), "Not Issued"):
		return record.Metadata{}, ErrNotIssued
	case squeeze(r.Title) == "":
		return record.Metadata{}, errors.New("it has no title")
	}
	return tidy(doc, record.Metadata{
		Title: r.Title, Authors: r.Authors, Date: findDate(r.Date), Pages: toNumber(string(r.Pages)),
		Status: r.Status, PublicationStatus: r.PublicationStatus, Stream: r.stream(),
		Keywords: r.Keywords, Abstract: strings.Join(squeezeAll(blankLine().Split(r.Abstract, -1)), "\n\n"), Draft: r.Draft, DOI: r.DOI, Formats: r.Formats,
		Obsoletes: r.Obsoletes, ObsoletedBy: r.ObsoletedBy, Updates: r.Updates, UpdatedBy: r.UpdatedBy, Series: r.SeeAlso,
	}), nil
}

// stream infers the stream, of which the record gives only the group's name.
// Some research groups are named like working groups, but their drafts are not.
func (r recordJSON) stream() string {
	source := squeeze(r.Source)
	stream := streamOf(source)
	isGroup := stream == "IETF" && !strings.HasPrefix(source, "IETF")
	if isGroup && strings.HasPrefix(squeeze(r.Draft), "draft-irtf-") {
		return "IRTF"
	}
	return stream
}

// streamOf returns the stream of a group or body, spelled as in the index.
func streamOf(source string) string {
	switch lower := strings.ToLower(source); {
	case source == "" || source == "Legacy":
		return source
	case lower == "independent" || strings.HasPrefix(lower, "independent s"):
		return "INDEPENDENT"
	case lower == "iab" || strings.HasPrefix(lower, "internet architecture board"):
		return "IAB"
	case strings.HasPrefix(lower, "editorial") || lower == "rfc series working group":
		return "Editorial"
	case strings.Contains(source, "IRTF") || strings.Contains(lower, "research group") || strings.HasSuffix(source, " RG"):
		return "IRTF"
	}
	return "IETF"
}
