package tools

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func errataTool() *Tool {
	return define(Tool{
		Name:        "errata",
		Summary:     "list the errata of a document or section, in full",
		Description: "Errata of an RFC or section, in full, with where each applies. Only verified ones are accepted corrections.",
		Examples:    []string{"accepted corrections that matter", "rfc-serve errata 6749 --status verified --type technical"},
	}, listErrata)
}

// ErrataInput is the arguments of errata.
type ErrataInput struct {
	Ref    ref.Ref `json:"ref" operand:"required" help:"an RFC or section"`
	Status string  `json:"status" help:"verified, held, reported, rejected"`
	Type   string  `json:"type" enum:"technical,editorial"`
	ID     int     `json:"id" min:"1" help:"one erratum"`
	Paging
}

// ErrataResult lists errata by id.
type ErrataResult struct {
	Ref    ref.Ref      `json:"ref"`
	Counts ErrataCounts `json:"counts"` // of all that match, on any page
	Notes  []string     `json:"notes"`
	Errata []Erratum    `json:"errata"`
	Page
}

// An Erratum is a report, and where it was placed.
type Erratum struct {
	record.Erratum
	Ref    ref.Ref        `json:"ref"` // its best place among those asked for; the document if it has none
	Places []errata.Place `json:"places"`
	URL    string         `json:"url"`
}

func erratumAt(doc string, e errata.Placed, place errata.Place) Erratum {
	return Erratum{e.Erratum, cmp.Or(place.Ref, ref.Ref{Doc: doc}), orEmpty(e.Places), fmt.Sprintf("https://www.rfc-editor.org/errata/eid%d", e.ID)}
}

func listErrata(ctx context.Context, v *shelf.View, in ErrataInput) (*ErrataResult, error) {
	statuses, err := parseStatuses(in.Status)
	if err != nil {
		return nil, err
	}
	if number := ref.ErratumNumber(in.Ref.Doc); number > 0 {
		at, err := v.Identify(ctx, in.Ref)
		if err != nil {
			return nil, err
		}
		in.Ref = ref.Ref{Doc: at.Doc}
		in.ID = number
	}
	p, err := placeOrDocument(ctx, v, in.Ref)
	if err != nil {
		return nil, err
	}
	all, err := v.Errata(ctx, p.Ref.Doc)
	if err != nil {
		return nil, err
	}
	var (
		matching []errata.Placed
		items    []Erratum
	)
	for _, e := range all {
		place, here := e.In(p.Span)
		isInPlace := here || p.Ref.Whole()
		hasStatus := statuses == nil || slices.Contains(statuses, e.Status)
		hasType := in.Type == "" || strings.EqualFold(in.Type, e.Type)
		hasID := in.ID == 0 || in.ID == e.ID
		if isInPlace && hasStatus && hasType && hasID {
			matching = append(matching, e)
			items = append(items, erratumAt(p.Ref.Doc, e, place))
		}
	}
	if in.ID != 0 && len(items) == 0 {
		return nil, fault.Hint(fault.New(fault.NotFound, "%s has no erratum %d that matches", p.Ref, in.ID), "leave out id to list them")
	}
	r := &ErrataResult{Ref: p.Ref, Counts: *countErrata(matching), Page: Page{Total: len(items)}}
	r.Notes, err = documentNotes(ctx, v, p.Record)
	if err != nil {
		return nil, err
	}
	if v.Main.Status.Errata == 0 {
		r.Notes = append(r.Notes, "this library has no errata at all, so there may be some that it does not know")
	}
	r.Errata, r.Page, err = paginateSlice(in.Paging, r.header(), items)
	if err != nil {
		return nil, err
	}
	if room := in.room(r.Text()); room < 0 && len(r.Errata) == 1 {
		r.Errata[0].shorten(-room)
	}
	return r, nil
}

// placeOrDocument is View.Passage for a tool that can answer for a whole RFC without its text.
func placeOrDocument(ctx context.Context, v *shelf.View, r ref.Ref) (p shelf.Passage, err error) {
	p.Ref, err = v.Identify(ctx, r)
	if err != nil {
		return p, err
	}
	if !p.Ref.Whole() || ref.IsDraft(p.Ref.Doc) { // no catalog lists a draft
		return v.Passage(ctx, p.Ref)
	}
	p.Span = document.Span{First: 1, Last: math.MaxInt32}
	p.Record, err = v.Record(ctx, p.Ref.Doc)
	return p, err
}

func parseStatuses(list string) (statuses []string, err error) {
	known := []string{record.Verified, record.Held, record.Reported, record.Rejected}
	for typed := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		i := slices.IndexFunc(known, func(status string) bool { return strings.HasPrefix(ref.Slug(status)+"-", ref.Slug(typed)+"-") })
		if i < 0 {
			return nil, fault.Unknown("status", typed, []string{"verified", "held", "reported", "rejected"})
		}
		statuses = append(statuses, known[i])
	}
	return statuses, nil
}

// shorten cuts the texts of an erratum that is longer than a whole reply, by at least excess characters, and says so.
func (e *Erratum) shorten(excess int) {
	const notice = "\n(cut; raise max_chars for the rest)"
	texts := []*string{&e.Original, &e.Corrected, &e.Notes}
	for want := chars(e.Text()) - excess; chars(e.Text()) > want; {
		longest := slices.MaxFunc(texts, func(a, b *string) int { return len(*a) - len(*b) })
		text := strings.TrimSuffix(*longest, notice)
		if chars(text) < 40 {
			return
		}
		*longest = clip(text, chars(text)*4/5) + notice
	}
}

func (r *ErrataResult) header() string {
	return joinLines(joinSome(": ", fmt.Sprintf("%s, %s", r.Ref, progress.Plural(r.Total, "erratum/errata")), r.Counts.String()), noteLines(r.Notes))
}

// Text implements Result.
func (r *ErrataResult) Text() string { return listText(r.header(), r.Errata, r.Page) }

// Text implements Result.
func (e Erratum) Text() string {
	where := []string{e.Ref.String()}
	for _, place := range e.Places {
		if !slices.Contains(where, place.Ref.String()) {
			where = append(where, place.Ref.String())
		}
	}
	head := fmt.Sprintf("\nErratum %d, %s, %s, on %s", e.ID, e.Status, e.Type, some(where, 6))
	if e.Section != "" && e.Section != e.Ref.Section {
		head += fmt.Sprintf(" (filed under %q)", e.Section)
	}
	part := func(name, text string) string {
		text = strings.TrimRight(strings.Trim(text, "\n"), " \n")
		if text == "" {
			return ""
		}
		return name + ":\n" + indent("  ", text)
	}
	return joinLines(joinSome(", ", head, e.Submitted), part("says", e.Original), part("should say", e.Corrected), part("notes", e.Notes))
}
