package tools

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

func iprTool() *Tool {
	return define(Tool{
		Name:        "ipr",
		Summary:     "list the patent disclosures on an RFC or draft, from the Datatracker",
		Description: "Patent disclosures on an RFC or draft and the drafts before it (online).",
		Examples:    []string{"disclosures on SIP", "rfc-serve ipr 3261"},
	}, ipr)
}

// IPRInput is the arguments of ipr.
type IPRInput struct {
	Ref ref.Ref `json:"ref" operand:"required"`
	Paging
}

// IPRResult lists disclosures by id.
type IPRResult struct {
	Doc         string       `json:"doc"`
	Searched    []string     `json:"searched"` // the Datatracker's names that were asked about
	Notes       []string     `json:"notes"`
	Disclosures []Disclosure `json:"disclosures"`
	Page
}

// A Disclosure is an item of an IPRResult.
type Disclosure struct{ datatracker.Disclosure }

func ipr(ctx context.Context, v *shelf.View, in IPRInput) (*IPRResult, error) {
	tracker, err := trackerOf(v)
	if err != nil {
		return nil, err
	}
	r := &IPRResult{Notes: []string{}}
	var draft string
	if r.Doc, draft, err = iprSubject(ctx, v, tracker, in.Ref); err != nil {
		return nil, err
	}
	var cut bool
	if r.Searched, cut, err = tracker.Ancestry(ctx, r.Doc, draft); err != nil {
		return nil, err
	}
	if cut {
		r.Notes = append(r.Notes, "it has more ancestors than were searched; ask about the last one named")
	}
	if !in.Ref.Whole() {
		r.Notes = append(r.Notes, "disclosures are listed for the whole document")
	}
	found, err := tracker.Disclosures(ctx, r.Searched)
	if err != nil {
		return nil, err
	}
	r.Total = len(found)
	r.Disclosures, r.Page, err = paginate(in.Paging, r.header(), len(found), func(i int) (Disclosure, error) { return Disclosure{found[i]}, nil })
	return r, err
}

// iprSubject makes sure that the document exists, since the Datatracker gives
// a mistyped name an empty list, which would read as "no patents".
func iprSubject(ctx context.Context, v *shelf.View, tracker *datatracker.Client, r ref.Ref) (doc, draft string, err error) {
	if ref.IsDraft(r.Doc) {
		name, _ := ref.SplitDraft(r.Doc)
		_, err = tracker.Draft(ctx, name)
		return r.Doc, "", err
	}
	if r, err = v.Identify(ctx, r); err != nil {
		return "", "", err
	}
	rec, err := v.Record(ctx, r.Doc)
	if fault.KindOf(err) == fault.NotFound && tracker.Knows(ctx, r.Doc) {
		return r.Doc, "", nil
	} else if err != nil {
		return "", "", err
	}
	return r.Doc, rec.Draft, nil
}

func (r *IPRResult) header() string {
	return joinLines(fmt.Sprintf("%s: %s, filed against %s", r.Doc, progress.Plural(r.Total, "posted disclosure"), strings.Join(r.Searched, ", ")), noteLines(r.Notes))
}

// Text implements Result.
func (r *IPRResult) Text() string { return listText(r.header(), r.Disclosures, r.Page) }

// Text implements Result.
func (d Disclosure) Text() string {
	return joinSome("\n  ", fmt.Sprintf("%d (%s) %s", d.ID, d.Date, d.Title),
		joinSome("; ", field("holder", d.Holder), field("licensing", d.Licensing), field("against", some(d.Docs, 5)), d.URL),
		field("patents", clip(document.Squeeze(d.Patents), 300)), field("statement", clip(document.Squeeze(d.Statement), 300)))
}
