// Package record holds what is known of a document apart from its text: its
// metadata, errata and provenance. A record is one line of a set, and one row of a library.
package record

import "rfcpipe/internal/base/objectname"

// Format is the version of a record's layout, and of the JSON objects that it names.
const Format = 1

// A Record is all that is known of one document.
type Record struct {
	Doc    string `json:"doc"` // "RFC9000", "draft-ietf-quic-transport-34"
	Format int    `json:"format"`
	Number int    `json:"number,omitempty"` // of an RFC
	Metadata
	Provenance Provenance `json:"provenance,omitzero"`
	Objects    Objects    `json:"objects"`
	// Problem says why a stage could not do its work on this document.
	Problem string `json:"problem,omitempty"`
}

// Metadata is what the catalog says of a document. Ids are unpadded, as in refs.
type Metadata struct {
	Title             string   `json:"title"`
	Authors           []string `json:"authors,omitempty"` // "R. Fielding, Ed."
	Date              string   `json:"date,omitempty"`    // "2022-06", or "1990-04-01"
	Pages             int      `json:"pages,omitempty"`
	Status            string   `json:"status,omitempty"` // "PROPOSED STANDARD"
	PublicationStatus string   `json:"publication_status,omitempty"`
	Stream            string   `json:"stream,omitempty"`
	Area              string   `json:"area,omitempty"`
	WorkingGroup      string   `json:"working_group,omitempty"`
	Keywords          []string `json:"keywords,omitempty"`
	Abstract          string   `json:"abstract,omitempty"` // paragraphs are separated by a blank line
	Draft             string   `json:"draft,omitempty"`    // the Internet-Draft that became this RFC
	DOI               string   `json:"doi,omitempty"`
	Formats           []string `json:"formats,omitempty"` // published upstream: "TXT", "XML", "PDF"
	Obsoletes         []string `json:"obsoletes,omitempty"`
	ObsoletedBy       []string `json:"obsoleted_by,omitempty"`
	Updates           []string `json:"updates,omitempty"`
	UpdatedBy         []string `json:"updated_by,omitempty"`
	Series            []string `json:"series,omitempty"`   // "BCP14", "STD7"
	Subjects          []string `json:"subjects,omitempty"` // slugs of the Corpus's subjects
}

// Provenance says where each file came from.
type Provenance struct {
	Text Origin `json:"text,omitzero"`
	XML  Origin `json:"xml,omitzero"`
}

// An Origin is the address of a file, and the hash of its content once unzipped.
type Origin struct {
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
}

// Objects names a document's objects in the store. Any may be absent.
type Objects struct {
	Text     objectname.Name `json:"text,omitempty"`     // the .txt file, as fetched
	XML      objectname.Name `json:"xml,omitempty"`      // the RFCXML file, as fetched
	Errata   objectname.Name `json:"errata,omitempty"`   // a JSON array of Erratum, by id
	Corpus   objectname.Name `json:"corpus,omitempty"`   // a Corpus, in JSON
	Source   objectname.Name `json:"source,omitempty"`   // a Source, in JSON
	Segments objectname.Name `json:"segments,omitempty"` // Parquet, from rfc-segment
	Vectors  objectname.Name `json:"vectors,omitempty"`  // Parquet, from rfc-embed
	Model    objectname.Name `json:"model,omitempty"`    // the model that made Vectors
}

// Names returns the names that are present.
func (o Objects) Names() []objectname.Name {
	var names []objectname.Name
	for _, name := range []objectname.Name{o.Text, o.XML, o.Errata, o.Corpus, o.Source, o.Segments, o.Vectors, o.Model} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Logical returns the record without what says where it came from: the part that a library's digest covers.
func (r Record) Logical() Record {
	r.Provenance = Provenance{}
	r.Objects.Source = ""
	r.Problem = ""
	return r
}
