package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

func diffTool() *Tool {
	return define(Tool{
		Name:        "diff",
		Summary:     "compare two sections or documents, or one with its successor",
		Description: "What changed, requirement levels first: a word diff of two sections, or the sections added, dropped, moved and changed between two documents.",
		Examples: []string{
			"a section and its successor", "rfc-serve diff RFC7234§5.2.2.8",
			"two documents", "rfc-serve diff RFC7540 RFC9113",
		},
	}, diff)
}

// DiffInput is the arguments of diff.
type DiffInput struct {
	Ref ref.Ref `json:"ref" operand:"required" help:"the older"`
	To  ref.Ref `json:"to" operand:"optional" help:"the newer; default: its successor"`
	Paging
}

// DiffResult lists changes, those of requirement levels first.
type DiffResult struct {
	Ref     ref.Ref              `json:"ref"`
	To      []ref.Ref            `json:"to"`     // what it was compared with; several for a document that was split
	Counts  map[changes.Kind]int `json:"counts"` // on all pages
	Notes   []string             `json:"notes"`
	Changes []Change             `json:"changes"`
	Page
}

func diff(ctx context.Context, v *shelf.View, in DiffInput) (*DiffResult, error) {
	old, err := v.Passage(ctx, in.Ref)
	if err != nil {
		return nil, err
	}
	r := &DiffResult{Ref: old.Ref, To: []ref.Ref{}, Counts: map[changes.Kind]int{}, Notes: []string{}}
	compare := r.ofPassage
	if old.Ref.Whole() {
		compare = r.ofDocument
	}
	found, err := compare(ctx, v, old, in.To)
	if err != nil {
		return nil, err
	}
	all := make([]Change, len(found))
	for i, c := range found {
		all[i] = Change{c, len(r.To) == 1 && (c.To.Doc == "" || c.To.Doc == r.To[0].Doc)}
		r.Counts[c.Kind]++
	}
	r.Changes, r.Page, err = paginateSlice(in.Paging, r.header(), all)
	if err != nil {
		return nil, err
	}
	if room := in.room(r.Text()); room < 0 && len(r.Changes) == 1 {
		r.Changes[0].shorten(-room)
	}
	return r, nil
}

func (r *DiffResult) ofPassage(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) ([]changes.Change, error) {
	if to.Whole() { // no document, or no place in it
		var err error
		old, err = v.Passage(ctx, old.Document.SectionRef(old.Section))
		if err != nil {
			return nil, err
		}
		r.Ref = old.Ref
		answer, err := counterpart(ctx, v, old, to)
		if err != nil {
			return nil, err
		}
		r.Notes = counterpartNotes(old.Ref, answer)
		if len(answer.Successors) == 0 {
			kind := map[succession.Verdict]changes.Kind{succession.Dropped: changes.Dropped, succession.Unsure: changes.Unsure}[answer.Verdict]
			return []changes.Change{{Kind: kind, From: old.Ref, OldTitle: old.Document.Sections[old.Section].Title}}, nil
		}
		to = answer.Successors[0].Ref
	}
	new, err := v.Passage(ctx, to)
	if err != nil {
		return nil, err
	}
	r.To = []ref.Ref{new.Ref}
	further, err := furtherSuccessors(ctx, v, old, new)
	if err != nil {
		return nil, err
	}
	found, err := changes.Between(ctx, textOf(old), textOf(new), further...)
	r.Notes = append(r.Notes, rewordingNotes(found)...)
	return found, err
}

// rewordingNotes warns against reading a requirement as gone, where it may only have other words.
func rewordingNotes(found []changes.Change) []string {
	left := slices.ContainsFunc(found, func(c changes.Change) bool { return c.Kind != changes.Level && len(c.OldLevels) > 0 })
	came := slices.ContainsFunc(found, func(c changes.Change) bool { return len(c.NewLevels) > 0 })
	if !left || !came {
		return nil
	}
	return []string{"sentences are paired by their words: a requirement shown as removed or reworded may stand in one shown as added or changed"}
}

func textOf(p shelf.Passage) changes.Passage {
	return changes.Passage{Document: p.Document, Span: p.Span}
}

// furtherSuccessors returns the other documents at hand among which old was divided, if new is in one of them.
func furtherSuccessors(ctx context.Context, v *shelf.View, old, new shelf.Passage) (further []*document.Document, err error) {
	if len(old.Record.ObsoletedBy) == 0 {
		return nil, nil
	}
	docs := old.Record.ObsoletedBy
	if len(new.Record.ObsoletedBy) == 0 {
		docs, err = v.Main.CurrentDocs(ctx, old.Record.Doc)
		if err != nil {
			return nil, err
		}
	}
	for _, doc := range docs {
		if doc != new.Record.Doc && slices.Contains(docs, new.Record.Doc) && standing.WereCompared(ctx, v, []string{doc}) {
			d, err := v.Document(ctx, doc)
			if err != nil {
				return nil, err
			}
			further = append(further, d)
		}
	}
	return further, nil
}

// counterpart says what became of a section in the given document, or else in its successors.
func counterpart(ctx context.Context, v *shelf.View, old shelf.Passage, in ref.Ref) (succession.Answer, error) {
	if in.Doc == "" && len(old.Record.ObsoletedBy) > 0 {
		return standing.Of(ctx, v, old)
	}
	later, err := standing.LaterDocuments(ctx, v, old, in)
	if err != nil {
		return succession.Answer{}, err
	}
	return succession.Align(old.Document, old.Record.Title, later...)[old.Section], nil
}

func counterpartNotes(section ref.Ref, a succession.Answer) []string {
	notes := []string{}
	if a.Verdict == succession.Unsure && len(a.Successors) > 0 {
		notes = append(notes, "no clear successor was found; this is only the nearest section")
	}
	if a.Verdict == succession.Moved && len(a.Successors) > 1 {
		notes = append(notes, "its other successors: "+some(refTexts(a.GistOf(section).Successors[1:]), 8))
	}
	for _, s := range a.Statements {
		notes = append(notes, statementText(s))
	}
	return notes
}

func (r *DiffResult) ofDocument(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) ([]changes.Change, error) {
	if !to.Whole() {
		return nil, fault.Hint(fault.New(fault.Usage, "%s is a whole document, and %s a part of one", old.Ref, to), "compare two documents, or two sections")
	}
	if same, err := v.Identify(ctx, to); err != nil || same == old.Ref {
		r.To = []ref.Ref{same}
		return nil, err
	}
	later, err := standing.LaterDocuments(ctx, v, old, to)
	if err != nil {
		return nil, err
	}
	for _, d := range later {
		r.To = append(r.To, ref.Ref{Doc: d.ID})
	}
	gists, err := gistsToward(ctx, v, old, later)
	if err != nil {
		return nil, err
	}
	found, same, err := changes.OfDocument(ctx, old.Document, later, gists)
	if err != nil {
		return nil, err
	}
	r.Notes = append(r.Notes, fmt.Sprintf("unchanged sections: %d; front and back matter is left out; diff a section for its words", same))
	return found, nil
}

// gistsToward takes the library's own gists if they lead to the later documents, so as to agree with current.
func gistsToward(ctx context.Context, v *shelf.View, old shelf.Passage, later []*document.Document) (map[string]succession.Gist, error) {
	if len(old.Record.ObsoletedBy) > 0 {
		current, err := v.Main.CurrentDocs(ctx, old.Record.Doc)
		if err != nil {
			return nil, err
		}
		if len(later) > 0 && slices.Contains(current, later[0].ID) && standing.WereCompared(ctx, v, append(current, old.Record.Doc)) {
			return standing.Gists(ctx, v, old.Record.Doc)
		}
	}
	gists := map[string]succession.Gist{}
	for i, answer := range succession.Align(old.Document, old.Record.Title, later...) {
		gists[old.Document.Sections[i].Key] = answer.GistOf(old.Document.SectionRef(i))
	}
	return gists, nil
}

func (r *DiffResult) header() string {
	var counts []string
	for _, kind := range []changes.Kind{changes.Level, changes.Dropped, changes.Removed, changes.Added, changes.Changed, changes.Moved, changes.Unsure} {
		if n := r.Counts[kind]; n > 0 && kind == changes.Level {
			counts = append(counts, fmt.Sprintf("%d of requirement level", n))
		} else if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, kind))
		}
	}
	summary := "no changes"
	if len(counts) > 0 {
		summary = "changes: " + strings.Join(counts, ", ")
	}
	return joinLines(joinSome(" → ", r.Ref.String(), some(refTexts(r.To), 12))+", "+summary, noteLines(r.Notes))
}

// Text implements Result.
func (r *DiffResult) Text() string { return listText(r.header(), r.Changes, r.Page) }
