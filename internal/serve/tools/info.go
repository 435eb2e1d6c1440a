package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func infoTool() *Tool {
	return define(Tool{
		Name:        "info",
		Summary:     "show a document's metadata, relations, errata counts and provenance",
		Description: "Metadata, abstract, status, relations and errata counts of an RFC or draft; members of a BCP, STD or FYI; the RFC that a draft became.",
		Examples:    []string{"is it obsolete?", "rfc-serve info 2616 --json | jq .obsoleted_by", "the RFCs of a series", "rfc-serve info BCP14"},
	}, info)
}

// InfoInput is the arguments of info.
type InfoInput struct {
	Ref ref.Ref `json:"ref" operand:"required" help:"a document or series"`
}

// InfoResult is all that is known of a document or series.
type InfoResult struct {
	Doc string `json:"doc"`
	record.Metadata
	// These hide Metadata's fields, so that they are in the JSON even when empty.
	Status      string   `json:"status"`
	Obsoletes   []string `json:"obsoletes"`
	ObsoletedBy []string `json:"obsoleted_by"`
	Updates     []string `json:"updates"`
	UpdatedBy   []string `json:"updated_by"`

	Current      []string           `json:"current,omitempty"` // the RFCs that stand for an obsolete one today
	Members      []string           `json:"members,omitempty"` // of a series
	Documents    []Listed           `json:"documents,omitempty"`
	RFC          string             `json:"rfc,omitempty"` // that a draft became
	Tracked      *datatracker.Draft `json:"datatracker,omitempty"`
	Errata       *ErrataCounts      `json:"errata,omitempty"`
	Segmentation *Segmentation      `json:"segmentation,omitempty"` // absent without a text
	Provenance   record.Provenance  `json:"provenance,omitzero"`
	URL          string             `json:"url"`
	Notes        []string           `json:"notes"`
}

// ErrataCounts counts errata by status.
type ErrataCounts struct {
	Verified int `json:"verified"`
	Held     int `json:"held"`
	Reported int `json:"reported"`
	Rejected int `json:"rejected"`
}

// Segmentation says how a text's sections were found, and how sure that is.
type Segmentation struct {
	Method     document.Method `json:"method"`
	Confidence float64         `json:"confidence"` // from 0 to 1
	Sections   int             `json:"sections"`
	Lines      int             `json:"lines"`
	Warnings   []string        `json:"warnings,omitempty"`
}

// Listed is a document as a list shows it.
type Listed struct {
	Doc      string `json:"doc"`
	Title    string `json:"title"`
	Status   string `json:"status"`
	Date     string `json:"date"`
	Obsolete bool   `json:"obsolete"`
}

func listed(e library.Entry) Listed { return Listed{e.Doc, e.Title, e.Status, e.Date, e.Obsolete} }

// Text implements Result.
func (l Listed) Text() string {
	if l.Obsolete {
		return titled(l.Doc, l.Title, l.Status, l.Date) + " OBSOLETE"
	}
	return titled(l.Doc, l.Title, l.Status, l.Date)
}

func info(ctx context.Context, v *shelf.View, in InfoInput) (*InfoResult, error) {
	if ref.ErratumNumber(in.Ref.Doc) > 0 {
		at, err := v.Identify(ctx, in.Ref)
		if err != nil {
			return nil, err
		}
		in.Ref = at
	}
	describe := documentInfo
	switch {
	case ref.IsSeries(in.Ref.Doc):
		describe = seriesInfo
	case ref.IsDraft(in.Ref.Doc):
		describe = draftInfo
	}
	r, err := describe(ctx, v, in.Ref.Doc)
	if err == nil && !in.Ref.Whole() {
		r.Notes = append(r.Notes, "this is about the whole of "+in.Ref.Doc+"; read and current take a section")
	}
	return r, err
}

func newInfo(doc string, m record.Metadata) *InfoResult {
	return &InfoResult{Doc: doc, Metadata: m, Status: m.Status, URL: ref.Ref{Doc: doc}.URL(), Notes: []string{},
		Obsoletes: orEmpty(m.Obsoletes), ObsoletedBy: orEmpty(m.ObsoletedBy), Updates: orEmpty(m.Updates), UpdatedBy: orEmpty(m.UpdatedBy)}
}

// seriesInfo names all the members, and describes those that the library holds.
func seriesInfo(ctx context.Context, v *shelf.View, series string) (*InfoResult, error) {
	members, err := v.Series(ctx, series)
	if err != nil {
		return nil, err
	}
	r := newInfo(series, record.Metadata{Title: members[0].Title})
	for _, member := range members {
		entry, err := v.Main.Entry(ctx, member.Doc)
		if fault.KindOf(err) == fault.NotFound {
			entry = library.Entry{Doc: member.Doc, Title: member.Title + " (not in this library)"}
		} else if err != nil {
			return nil, err
		}
		r.Status = cmp.Or(r.Status, entry.Status)
		r.Members = append(r.Members, member.Doc)
		r.Documents = append(r.Documents, listed(entry))
	}
	return r, nil
}

func documentInfo(ctx context.Context, v *shelf.View, doc string) (*InfoResult, error) {
	rec, err := v.Record(ctx, doc)
	if err != nil {
		return nil, err
	}
	r := newInfo(doc, rec.Metadata)
	if len(rec.ObsoletedBy) > 0 {
		r.Current, err = v.Main.CurrentDocs(ctx, doc)
		if err != nil {
			return nil, err
		}
	}
	all, err := v.Errata(ctx, doc)
	if err != nil {
		return nil, err
	}
	r.Errata = countErrata(all)
	d, err := v.Outline(ctx, doc)
	if err != nil {
		return nil, err
	}
	if d == nil {
		r.Notes = append(r.Notes, joinSome(": ", "the library has no text for "+doc, rec.Problem))
		return r, nil
	}
	r.Segmentation = &Segmentation{d.Method, float64(d.Confidence) / 100, len(d.Sections), len(d.Lines), d.Warnings}
	rec, err = v.Holder(ctx, doc).Record(ctx, doc)
	if err != nil {
		return nil, err
	}
	r.Provenance = rec.Provenance
	return r, nil
}

func countErrata(all []errata.Placed) *ErrataCounts {
	counts := map[string]int{}
	for _, e := range all {
		counts[e.Status]++
	}
	return &ErrataCounts{counts[record.Verified], counts[record.Held], counts[record.Reported], counts[record.Rejected]}
}

func (c *ErrataCounts) String() string {
	if c == nil {
		return ""
	}
	count := func(n int, status string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprintf("%d %s", n, status)
	}
	return joinSome(", ", count(c.Verified, "verified"), count(c.Held, "held for document update"), count(c.Reported, "reported"), count(c.Rejected, "rejected"))
}

// Text implements Result.
func (r *InfoResult) Text() string {
	if r.Members != nil {
		return joinLines(listText(r.Doc+" is:", r.Documents, Page{}), noteLines(r.Notes), field("url", r.URL))
	}
	status, text := statusName(r.Status), ""
	if r.PublicationStatus != r.Status && statusName(r.PublicationStatus) != "" {
		status = strings.TrimSpace(status + " (published as " + statusName(r.PublicationStatus) + ")")
	}
	if s := r.Segmentation; s != nil {
		text = joinSome("; ", fmt.Sprintf("%d lines, %d sections, segmented by method %s with confidence %.2f", s.Lines, s.Sections, s.Method, s.Confidence), strings.Join(s.Warnings, "; "))
	}
	origin := func(o record.Origin) string { return joinSome(" sha256:", o.URL, o.SHA256) }
	return joinLines(
		titled(r.Doc, r.Title, "", ""), noteLines(r.Notes),
		field("status", status),
		field("OBSOLETE, obsoleted by", r.ObsoletedBy...), field("current", r.Current...),
		field("updated by", r.UpdatedBy...), field("obsoletes", r.Obsoletes...), field("updates", r.Updates...),
		field("errata", r.Errata.String()), field("series", r.Series...),
		r.trackedText(), field("date", r.Date), field("authors", strings.Join(r.Authors, "; ")),
		joinSome(", ", field("stream", r.Stream), field("area", r.Area), field("working group", r.WorkingGroup)),
		field("subjects", r.Subjects...), field("keywords", r.Keywords...), field("draft", r.Draft),
		field("text", text), field("text from", origin(r.Provenance.Text)), field("XML from", origin(r.Provenance.XML)),
		field("doi", r.DOI), field("url", r.URL), field("abstract", r.Abstract))
}
