package tools

import (
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

func currentTool() *Tool {
	return define(Tool{
		Name:        "current",
		Summary:     "say whether a section or document still holds, and what replaced or changed it",
		Description: "Does a section or RFC still hold? Gives where its text is today, or that it was dropped, and the updates that change it, with evidence.",
		Examples:    []string{"where a rule of HTTP/1.1 is today", "rfc-serve current RFC2616§14.10"},
	}, current)
}

// CurrentInput is the arguments of current.
type CurrentInput struct {
	Ref ref.Ref `json:"ref" operand:"required" help:"an RFC or section"`
	Paging
}

// CurrentResult says how a section or document stands. Its page runs through the
// successors, statements, amendments and mentions, in that order.
type CurrentResult struct {
	Ref   ref.Ref `json:"ref"` // the document, or the section in which the place asked for starts
	Title string  `json:"title"`
	succession.Answer
	Notes []string `json:"notes"`
	Page

	headline string
	evidence []evidence // of this page
}

func current(ctx context.Context, v *shelf.View, in CurrentInput) (*CurrentResult, error) {
	if ref.IsSeries(in.Ref.Doc) && in.Ref.Whole() {
		if members, err := v.Main.Members(ctx, in.Ref.Doc); err == nil && len(members) > 1 {
			return currentSeries(in, members)
		}
	}
	p, err := standing.Locate(ctx, v, in.Ref)
	if err != nil {
		return nil, err
	}
	r := &CurrentResult{Ref: p.Ref}
	if p.Ref.Whole() {
		r.Title = p.Record.Title
	} else if p.Document != nil {
		r.Title = p.Document.Sections[p.Section].Title
	}
	r.Answer, err = standing.Of(ctx, v, p)
	if err != nil {
		return nil, err
	}
	r.Notes, err = documentNotes(ctx, v, p.Record)
	if err != nil {
		return nil, err
	}
	levels, err := levelNote(ctx, v, p, r.Answer)
	if err != nil {
		return nil, err
	}
	if levels != "" {
		r.Notes = append(r.Notes, levels)
	}
	r.Notes = append(r.Notes, r.doubts(p)...)
	return r, r.keepPage(in.Paging)
}

// currentSeries gives the members of a series as the documents that stand for it.
func currentSeries(in CurrentInput, members []library.Entry) (*CurrentResult, error) {
	r := &CurrentResult{Ref: in.Ref, Answer: succession.NewAnswer(succession.Current), Notes: []string{"a series names whichever RFCs are its members; ask about each for its updates"}}
	for _, member := range members {
		r.Successors = append(r.Successors, succession.Successor{Ref: ref.Ref{Doc: member.Doc}, Title: member.Title, Via: []ref.Ref{}})
	}
	return r, r.keepPage(in.Paging)
}

// levelNote says which requirement levels differ in a section's first successor.
func levelNote(ctx context.Context, v *shelf.View, p shelf.Passage, a succession.Answer) (string, error) {
	if a.Verdict != succession.Moved || p.Ref.Whole() {
		return "", nil
	}
	successor, err := v.Passage(ctx, a.Successors[0].Ref)
	if err != nil {
		return "", err
	}
	p, err = v.Passage(ctx, p.Ref) // with its lines
	if err != nil {
		return "", err
	}
	var shifts []string
	for _, c := range changes.Shifts(textOf(p), textOf(successor)) {
		shifts = lists.AppendNew(shifts, levelShift(c))
	}
	if shifts == nil {
		return "", nil
	}
	return fmt.Sprintf("in %s, %s; diff shows where", successor.Ref, some(shifts, 3)), nil
}

// doubts say what is not known.
func (r *CurrentResult) doubts(p shelf.Passage) (notes []string) {
	if p.Document == nil && !p.Ref.Whole() {
		return []string{"the text of " + p.Ref.Doc + " is not in the library, so this place was neither checked nor traced"}
	}
	if len(r.Unread) > 0 {
		notes = append(notes, "not looked at, for want of their texts: the updates "+some(r.Unread, 12)+"; read them, or build with `make CONTENT=all`")
	}
	var ofItself, ofSuccessor []string
	for _, doc := range r.Untied {
		switch {
		case slices.Contains(r.Unread, doc):
		case slices.Contains(p.Record.UpdatedBy, doc):
			ofItself = append(ofItself, doc)
		default:
			ofSuccessor = append(ofSuccessor, doc)
		}
	}
	const untied = "the changes to %s by %s could not be tied to any section, and may touch this one"
	if len(ofItself) > 0 {
		notes = append(notes, fmt.Sprintf(untied, p.Ref.Doc, some(ofItself, 12)))
	}
	if len(ofSuccessor) > 0 && len(r.Successors) > 0 {
		notes = append(notes, fmt.Sprintf(untied, r.Successors[0].Ref.Doc, some(ofSuccessor, 12)))
	}
	return notes
}

func refTexts(refs []ref.Ref) (texts []string) {
	for _, r := range refs {
		texts = append(texts, r.String())
	}
	return texts
}
