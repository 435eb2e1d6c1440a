// Package set reads and writes sets, through which the stages meet.
//
// A set is JSON Lines, one line per document, ordered by ref.CompareDocs. A line
// stands alone, so grep and jq filter a set, split shards it and cat merges it.
// schemas/set-line.json describes a line.
package set

import "rfcpipe/internal/pipeline/store"

// Format is the version of a line's layout, and of the JSON objects that it names.
const Format = 1

// A Line is all that is known of one document.
type Line struct {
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
	Text     store.Name `json:"text,omitempty"`     // the .txt file, as fetched
	XML      store.Name `json:"xml,omitempty"`      // the RFCXML file, as fetched
	Errata   store.Name `json:"errata,omitempty"`   // a JSON array of Erratum, by id
	Corpus   store.Name `json:"corpus,omitempty"`   // a Corpus, in JSON
	Source   store.Name `json:"source,omitempty"`   // a Source, in JSON
	Segments store.Name `json:"segments,omitempty"` // Parquet, from rfc-segment
	Vectors  store.Name `json:"vectors,omitempty"`  // Parquet, from rfc-embed
	Model    store.Name `json:"model,omitempty"`    // the model that made Vectors
}

// Names returns the names that are present.
func (o Objects) Names() []store.Name {
	var names []store.Name
	for _, name := range []store.Name{o.Text, o.XML, o.Errata, o.Corpus, o.Source, o.Segments, o.Vectors, o.Model} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Logical returns the line without what says where it came from: the part that a library's digest covers.
func (l Line) Logical() Line {
	l.Provenance, l.Objects.Source, l.Problem = Provenance{}, "", ""
	return l
}
