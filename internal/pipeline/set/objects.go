package set

import (
	"encoding/json"
	"fmt"

	"rfcpipe/internal/pipeline/store"
)

// An Erratum is one report against an RFC. Its texts use "\n" for line ends.
type Erratum struct {
	ID        int    `json:"id"`
	Status    string `json:"status"`
	Type      string `json:"type"`
	Section   string `json:"section"` // free text, as the reporter typed it
	Original  string `json:"original"`
	Corrected string `json:"corrected"`
	Notes     string `json:"notes,omitempty"`
	Submitter string `json:"submitter,omitempty"`
	Submitted string `json:"submitted,omitempty"` // "2012-07-13"
	Verifier  string `json:"verifier,omitempty"`
	Updated   string `json:"updated,omitempty"` // the day of the last change
}

// The statuses and types of an erratum, as the RFC Editor spells them.
const (
	Verified = "Verified"
	Held     = "Held for Document Update"
	Reported = "Reported"
	Rejected = "Rejected"

	Technical = "Technical"
	Editorial = "Editorial"
)

// A Corpus is what belongs to the RFC series as a whole.
type Corpus struct {
	NotIssued []int     `json:"not_issued,omitempty"` // RFC numbers, in order
	Subjects  []Subject `json:"subjects,omitempty"`   // by slug
}

// A Subject is a node of the RFC Editor's subject tree.
type Subject struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Parent      string `json:"parent,omitempty"` // a slug
	Kind        string `json:"kind,omitempty"`   // "topic" or "technology"
	Description string `json:"description,omitempty"`
}

// A Source is where rfc-fetch read the corpus.
type Source struct {
	Kind     string `json:"kind"`     // "http", "rsync", "folder", "debian" or "files"
	Location string `json:"location"` // what --source takes to read it again
}

// PutJSON stores errata, a Corpus or a Source.
func PutJSON(st *store.Store, value any) (store.Name, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return st.PutCompressed(data)
}

// GetJSON reads what PutJSON stored. An absent name gives the zero value.
func GetJSON[T []Erratum | Corpus | Source](st *store.Store, name store.Name) (value T, err error) {
	if name == "" {
		return value, nil
	}
	data, err := st.Get(name)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("object %s does not hold a %T: %w", name, value, err)
	}
	return value, nil
}
