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
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func iprTool() *Tool {
	return define(Tool{
		Name:        "ipr",
		Summary:     "list the patent disclosures on an RFC or draft, from the Datatracker",
		Description: "Patent disclosures on an RFC or draft and its ancestors (online).",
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
	r := &IPRResult{Doc: in.Ref.Doc, Notes: []string{}}
	if ref.IsSeries(r.Doc) {
		member, err := v.Identify(ctx, in.Ref)
		if err != nil {
			return nil, err
		}
		r.Doc = member.Doc
	}
	var found []datatracker.Disclosure
	err := askTracker(ctx, v, func(tracker *datatracker.Client) (err error) {
		found, err = r.findDisclosures(ctx, v, tracker)
		return err
	})
	if err != nil {
		return nil, err
	}
	if !in.Ref.Whole() {
		r.Notes = append(r.Notes, "disclosures are listed for the whole document")
	}
	r.Total = len(found)
	r.Disclosures, r.Page, err = paginate(in.Paging, r.header(), len(found), func(i int) (Disclosure, error) { return Disclosure{found[i]}, nil })
	return r, err
}

func (r *IPRResult) findDisclosures(ctx context.Context, v *shelf.View, tracker *datatracker.Client) ([]datatracker.Disclosure, error) {
	if err := checkExists(ctx, v, tracker, r.Doc); err != nil {
		return nil, err
	}
	names, cut, err := tracker.Ancestry(ctx, r.Doc, func(rfc string) record.Metadata {
		rec, err := v.Record(ctx, rfc)
		if err != nil {
			return record.Metadata{} // the Datatracker is asked as well
		}
		return rec.Metadata
	})
	if err != nil {
		return nil, err
	}
	r.Searched = names
	if cut {
		r.Notes = append(r.Notes, "it has more ancestors than were searched; ask about the older RFCs and drafts that are named")
	}
	return tracker.Disclosures(ctx, names)
}

// checkExists is needed since the Datatracker gives a mistyped name an empty list, which would read as "no patents".
func checkExists(ctx context.Context, v *shelf.View, tracker *datatracker.Client, doc string) error {
	if ref.IsDraft(doc) {
		name, _ := ref.SplitDraft(doc)
		_, err := tracker.Draft(ctx, name)
		return err
	}
	_, err := v.Record(ctx, doc)
	if fault.KindOf(err) == fault.NotFound && tracker.Knows(ctx, doc) {
		return nil
	}
	return err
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
