// Package report says what a build changed, by comparing the new library with
// the one that it replaces. schemas/report.json describes the JSON.
package report

import (
	"encoding/json"
	"os"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/record"
)

// Format is the version of the JSON.
const Format = 1

// A Report describes one build. Its lists are in order of document, and are empty for a first library.
type Report struct {
	Format         int            `json:"format"`
	Digest         string         `json:"digest"`
	PreviousDigest string         `json:"previous_digest"` // "" for a first library
	Documents      int            `json:"documents"`
	NewDocuments   []Document     `json:"new_documents"`
	Removed        []string       `json:"removed"`
	Obsoleted      []Obsoletion   `json:"obsoleted"`
	StatusChanges  []StatusChange `json:"status_changes"`
	NewErrata      []Erratum      `json:"new_errata"`
	ErrataChanges  []Erratum      `json:"errata_changes"` // those with a new status
	Reissued       []string       `json:"reissued"`
	Work           []stage.Work   `json:"work"` // of the stages that were not up to date

	Updated         []Update          `json:"updated"`
	NewMembers      []record.Relation `json:"new_members"` // of a series
	LostRelations   []record.Relation `json:"lost_relations"`
	WithdrawnErrata []Erratum         `json:"withdrawn_errata"` // with their last status
	NewTexts        []string          `json:"new_texts"`        // of documents that were listed before
	LostTexts       []string          `json:"lost_texts"`
	Warnings        []string          `json:"warnings"` // about the new library, even a first one
}

// A Document is new to the library. So is each revision of a draft.
type Document struct {
	Doc   string `json:"doc"`
	Title string `json:"title"`
}

// An Obsoletion names the documents that have newly obsoleted one.
type Obsoletion struct {
	Doc string   `json:"doc"`
	By  []string `json:"by"`
}

// An Update names the documents that have newly updated one.
type Update struct {
	Doc string   `json:"doc"`
	By  []string `json:"by"`
}

// A StatusChange is a document's move to another status.
type StatusChange struct {
	Doc  string `json:"doc"`
	From string `json:"from"`
	To   string `json:"to"`
}

// An Erratum is given with its present status.
type Erratum struct {
	Doc    string `json:"doc"`
	ID     int    `json:"id"`
	Status string `json:"status"`
}

// New returns a report with no changes, for a library that replaced the one with the previous digest.
func New(status library.Status, previous string) *Report {
	return &Report{
		Format:          Format,
		Digest:          status.Digest,
		PreviousDigest:  previous,
		Documents:       status.Documents,
		NewDocuments:    []Document{},
		Removed:         []string{},
		Obsoleted:       []Obsoletion{},
		StatusChanges:   []StatusChange{},
		NewErrata:       []Erratum{},
		ErrataChanges:   []Erratum{},
		Reissued:        []string{},
		Work:            []stage.Work{},
		Updated:         []Update{},
		NewMembers:      []record.Relation{},
		LostRelations:   []record.Relation{},
		WithdrawnErrata: []Erratum{},
		NewTexts:        []string{},
		LostTexts:       []string{},
		Warnings:        []string{},
	}
}

// Write prints the JSON if path is "-", and otherwise replaces that file.
func (r *Report) Write(path string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return set.Write(path, append(data, '\n'))
}

// Describes reports whether the file at path is a report on the library with this digest.
func Describes(path, digest string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // reading a terminal or a pipe would wait
		return false
	}
	var r Report
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, &r) == nil && r.Digest == digest
}
