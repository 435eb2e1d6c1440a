package catalog

import (
	"errors"
	"strings"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A DraftList is all_id2.txt, the IETF's list of every Internet-Draft, by name without revision.
type DraftList map[string]listedDraft

type listedDraft struct {
	revision string
	active   bool
	metadata record.Metadata
}

// The columns of all_id2.txt that are read. Others hold people's addresses.
const (
	nameColumn  = 0
	stateColumn = 2
	dateColumn  = 6
	groupColumn = 7
	areaColumn  = 8
	titleColumn = 13
)

// ParseDraftList reads all_id2.txt: a line for each draft, with tabs between its columns.
func ParseDraftList(data []byte) (DraftList, error) {
	data, err := decode(data)
	if err != nil {
		return nil, err
	}
	list := DraftList{}
	for line := range strings.Lines(string(data)) {
		columns := strings.Split(line, "\t")
		name, revision := ref.SplitDraft(strings.ToLower(squeeze(columns[nameColumn])))
		if !ref.IsDraft(name) || len(columns) <= stateColumn {
			continue // a comment
		}
		draft := listedDraft{revision: revision, active: strings.EqualFold(squeeze(columns[stateColumn]), "Active")}
		if draft.active && len(columns) > titleColumn {
			draft.metadata = record.Metadata{
				Title:        squeeze(columns[titleColumn]),
				Date:         squeeze(columns[dateColumn]),
				WorkingGroup: squeeze(columns[groupColumn]),
				Area:         squeeze(columns[areaColumn]),
			}
		}
		list[name] = draft
	}
	if len(list) == 0 {
		return nil, errors.New("it lists no draft")
	}
	return list, nil
}

// Ended reports whether a revision of a draft has expired, or was replaced,
// withdrawn or published. One that is newer than the list has not.
func (l DraftList) Ended(doc string) bool {
	name, revision := ref.SplitDraft(doc)
	draft, listed := l[name]
	return listed && !draft.active && revision <= draft.revision
}

// Amend returns a title page's metadata with what the list, which may be nil, knows better.
func (l DraftList) Amend(doc string, m record.Metadata) record.Metadata {
	name, revision := ref.SplitDraft(doc)
	draft := l[name]
	if draft.revision != revision || draft.metadata.Title == "" {
		m.WorkingGroup = groupInName(name)
		return m
	}
	m.Title = draft.metadata.Title
	m.WorkingGroup = draft.metadata.WorkingGroup
	m.Area = draft.metadata.Area
	if draft.metadata.Date != "" {
		m.Date = draft.metadata.Date
	}
	return m
}

// groupInName returns the group that has adopted a draft, which by convention is then named draft-ietf-GROUP-TOPIC.
func groupInName(name string) string {
	parts := strings.Split(name, "-")
	isAdopted := len(parts) > 3 && (parts[1] == "ietf" || parts[1] == "irtf")
	if isAdopted {
		return parts[2]
	}
	return ""
}
