// Package registry is the model of IANA's registries: their entries, the values
// and names by which people ask for those, and the section of an RFC that defines one.
//
// IANA publishes one file for each group of registries. In the store a group is
// one object: JSON Lines, a Registry to a line. schemas/objects/registry.json
// describes a line.
package registry

import (
	"bytes"
	"encoding/json"
	"slices"
)

// A Registry is one of IANA's tables.
type Registry struct {
	Header
	Entries []Entry `json:"entries"`
}

// A Header says what a registry is.
type Header struct {
	Group string `json:"group"` // the name of IANA's file: "tls-parameters"
	ID    string `json:"id"`    // within the group: "tls-parameters-4"
	Title string `json:"title"`
	// Parents are the titles of the group and of the registries that hold this one, outermost first.
	Parents  []string `json:"parents,omitempty"`
	Category string   `json:"category,omitempty"` // the heading under which IANA lists the group
	Updated  string   `json:"updated,omitempty"`  // the day on which IANA last changed the group
	// References are the documents that set the registry up.
	References []Reference `json:"references,omitempty"`
}

// Path returns the name that tells the registry from all others.
func (h Header) Path() string {
	if h.ID == h.Group {
		return h.Group
	}
	return h.Group + "/" + h.ID
}

// URL returns IANA's page of the registry.
func (h Header) URL() string {
	return "https://www.iana.org/assignments/" + h.Group + "/" + h.Group + ".xhtml#" + h.ID
}

// An Entry is one row of a registry.
type Entry struct {
	// Value is a number or a range, as IANA writes it. In a registry of names it is the name.
	Value       string   `json:"value"`
	Name        string   `json:"name"`
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
	Status      Status   `json:"status"`
	// Fields are the other columns, by IANA's names for them.
	Fields     map[string]string `json:"fields,omitempty"`
	References []Reference       `json:"references,omitempty"`
}

// The Fields that a question can name.
const (
	FieldProtocol = "protocol" // "udp" for a port, "mail" for a header field
	FieldOID      = "oid"      // the whole identifier, where the value is its last arc
)

// A Reference is an RFC or a draft, perhaps with a section, or else a page elsewhere.
type Reference struct {
	Doc     string `json:"doc,omitempty"`
	Section string `json:"section,omitempty"`
	URL     string `json:"url,omitempty"`
}

// A Status says whether a value may be used.
type Status string

// The statuses.
const (
	Assigned     Status = "assigned"
	Provisional  Status = "provisional"
	Temporary    Status = "temporary"   // an early allocation, which expires
	Discouraged  Status = "discouraged" // "D" in a column of recommendations
	Deprecated   Status = "deprecated"
	Obsolete     Status = "obsolete"
	Historic     Status = "historic"
	Reserved     Status = "reserved"
	Experimental Status = "experimental"
	PrivateUse   Status = "private use"
	Unassigned   Status = "unassigned"
)

// Vacant reports whether an entry of this status only holds its values, and stands for nothing.
func (s Status) Vacant() bool {
	return s == Unassigned || s == Reserved || s == Experimental || s == PrivateUse
}

// Cites reports whether one of the references is to doc.
func Cites(references []Reference, doc string) bool {
	return slices.ContainsFunc(references, func(r Reference) bool { return r.Doc == doc })
}

// Encode returns the object of a group. The same registries give the same bytes.
func Encode(group []Registry) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	for i := range group {
		_ = encoder.Encode(&group[i]) // strings always encode
	}
	return b.Bytes()
}
