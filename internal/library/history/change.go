package history

import (
	"slices"

	"rfcpipe/internal/rfc/ref"
)

// A Change is one thing that happened to one document.
type Change struct {
	Kind    string   `json:"kind"`
	Doc     string   `json:"doc"`
	Others  []string `json:"others,omitempty"` // the documents or series that it also concerns
	Erratum int      `json:"erratum,omitempty"`
	Text    string   `json:"text"` // a sentence that starts with Doc
}

// The kinds of Change, in the order in which a night lists them.
const (
	New              = "new"
	Obsoleted        = "obsoleted"
	Updated          = "updated"
	JoinedSeries     = "joined_series"
	LostRelation     = "lost_relation"
	Status           = "status"
	NewErratum       = "new_erratum"
	ErratumStatus    = "erratum_status"
	WithdrawnErratum = "withdrawn_erratum"
	Reissued         = "reissued"
	NewText          = "new_text"
	LostText         = "lost_text"
	Removed          = "removed"
	NewDraft         = "new_draft"
	RevisedDraft     = "revised_draft"
	EndedDraft       = "ended_draft"
)

// Concerns reports whether the change touches any of the documents or series.
// Any revision of a draft stands for all of them.
func (c Change) Concerns(docs []string) bool {
	isWanted := func(doc string) bool {
		return slices.ContainsFunc(docs, func(wanted string) bool { return withoutRevision(wanted) == withoutRevision(doc) })
	}
	return isWanted(c.Doc) || slices.ContainsFunc(c.Others, isWanted)
}

func withoutRevision(doc string) string {
	name, _ := ref.SplitDraft(doc)
	return name
}
