package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

func outlineTool() *Tool {
	return define(Tool{
		Name:        "outline",
		Summary:     "list the sections of a document, with their lines and sizes",
		Description: "Sections of a document, or below one section, with lines and sizes.",
		Examples:    []string{"the top two levels", "rfc-serve outline 9110 --depth 2", "the status codes", "rfc-serve outline RFC9110§15"},
	}, outline)
}

// OutlineInput is the arguments of outline.
type OutlineInput struct {
	Ref   ref.Ref `json:"ref" operand:"required" help:"a document or section"`
	Depth int     `json:"depth" min:"1" help:"levels; default all"`
	Paging
}

// OutlineResult lists sections, flat and in order.
type OutlineResult struct {
	Ref      ref.Ref   `json:"ref"`
	Doc      string    `json:"doc"`
	Title    string    `json:"title"`
	Notes    []string  `json:"notes"`
	Sections []Section `json:"sections"`
	Page
}

// A Section is an item of an outline.
type Section struct {
	Ref    ref.Ref       `json:"ref"`
	Number string        `json:"number"`
	Title  string        `json:"title"`
	Depth  int           `json:"depth"`
	Role   document.Role `json:"role"`
	Lines  [2]int        `json:"lines"` // the heading's line, and the last of its last subsection
	Chars  int           `json:"chars"` // of the text that read gives
}

func outline(ctx context.Context, v *shelf.View, in OutlineInput) (*OutlineResult, error) {
	p, err := v.Passage(ctx, in.Ref)
	if err != nil {
		return nil, err
	}
	r := &OutlineResult{Ref: p.Ref, Doc: p.Record.Doc, Title: p.Record.Title}
	r.Notes, err = documentNotes(ctx, v, p.Record)
	if err != nil {
		return nil, err
	}
	r.Sections, r.Page, err = paginateSlice(in.Paging, r.header(), sectionsOf(p, in.Depth))
	return r, err
}

// sectionsOf returns the sections that a passage touches, down to depth levels below it (0 for all).
func sectionsOf(p shelf.Passage, depth int) []Section {
	d := p.Document
	if depth > 0 && !p.Ref.Whole() {
		depth += d.Sections[p.Section].Depth
	}
	var sections []Section
	for i := p.Section; i < len(d.Sections) && d.Sections[i].First <= p.Last; i++ {
		if s := d.Sections[i]; depth == 0 || s.Depth <= depth {
			size := -1 // the last line has no newline
			for _, line := range d.Passage(s.Span) {
				size += chars(line)
			}
			sections = append(sections, Section{d.SectionRef(i), s.Number, s.Title, s.Depth, s.Role, s.Pair(), max(size, 0)})
		}
	}
	return sections
}

func (r *OutlineResult) header() string {
	return joinLines(titled(r.Ref.String(), r.Title, "", "")+": sections (lines, characters)", noteLines(r.Notes))
}

// Text implements Result.
func (r *OutlineResult) Text() string { return listText(r.header(), r.Sections, r.Page) }

// Text implements Result.
func (s Section) Text() string {
	name, size := joinSome(" ", "§"+s.Ref.Section, s.Title), fmt.Sprint(s.Chars)
	if s.Chars >= 10_000 {
		size = fmt.Sprintf("%dk", (s.Chars+500)/1000)
	}
	return fmt.Sprintf("%s%s (%d-%d, %s)", strings.Repeat(" ", cmp.Or(s.Depth, 1)-1), name, s.Lines[0], s.Lines[1], size)
}
