package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

func readTool() *Tool {
	return define(Tool{
		Name:    "read",
		Summary: "read a section, paragraph, figure or lines, with its warnings, updates and errata",
		Description: "Read RFC text by ref, with warnings, later updates and verified errata; lines marked ! are not RFC text. " +
			"A bare document gives its abstract and outline. To go on, read the ref after next:.",
		Examples: []string{
			"a section", `rfc-serve read "RFC 9000, Section 9.6"`,
			"a whole RFC", "rfc-serve read RFC2119:1-",
			"its ABNF", "rfc-serve read RFC3986§3 --view code --type abnf",
			"what a proxy must do", "rfc-serve read RFC9110§7 --view normative --level must --role proxy",
			"the rules of BGP today", "rfc-serve read RFC4271 --view normative --amended",
		},
	}, read)
}

// ReadInput is the arguments of read.
type ReadInput struct {
	Ref         ref.Ref `json:"ref" operand:"required" help:"RFC9000§9.6, §9.6¶2, #table-2, :10-20 (lines), BCP14, a draft, a URL"`
	View        string  `json:"view" enum:"text,normative,code" default:"text" help:"normative: only requirements; code: only code, artwork, tables"`
	Subsections bool    `json:"subsections" default:"true"`
	Type        string  `json:"type" help:"for view code: abnf, yang, asn.1, artwork, table..."`
	Level       string  `json:"level" help:"for view normative: must, should, may, must not..."`
	Role        string  `json:"role" help:"for view normative: client, proxy..."`
	Amended     bool    `json:"amended" help:"for view normative: add the rules of its updates"`
	Paging
}

// ReadResult is a page of a passage.
type ReadResult struct {
	Ref     ref.Ref `json:"ref"`
	Doc     string  `json:"doc"`
	Title   string  `json:"title"` // of the document
	Status  string  `json:"status"`
	Date    string  `json:"date"`
	Heading string  `json:"heading"` // of the section where the page starts
	Lines   [2]int  `json:"lines"`   // of the page
	View    string  `json:"view"`
	// Content is the page's RFC text and nothing else; for a bare document, its abstract and outline.
	Content string `json:"text"`
	// Notes are all the warnings, with a note for each of Errata and Changes.
	Notes   []string     `json:"notes"`
	Errata  []Erratum    `json:"errata,omitempty"`  // verified, on this page
	Changes []ReadChange `json:"changes,omitempty"` // by updates, on this page
	Blocks  []Block      `json:"blocks,omitempty"`  // in view code
	// Requirements are those of the page, in view normative, where Content has them too, each under its levels and ref.
	Requirements []Rule    `json:"requirements,omitzero"`
	Sections     []Section `json:"sections,omitempty"` // of a bare document
	Next         ref.Ref   `json:"next"`               // the rest, in the same view; "" at the end
	URL          string    `json:"url"`
	// Total and NextOffset stand for Next in the amended view, whose rules come from several documents.
	Total      int `json:"total,omitempty"`
	NextOffset int `json:"next_offset,omitempty"`

	changes  []standing.Change // to the passage
	warnings []string          // the Notes that stand above the text
	body     string            // Content, with labels and errata beside what they concern
}

func read(ctx context.Context, v *shelf.View, in ReadInput) (*ReadResult, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	if in.View == "text" && in.Ref.Whole() && ref.IsSeries(in.Ref.Doc) {
		if r, err := readSeries(ctx, v, in); r != nil || err != nil {
			return r, err
		}
	}
	p, err := v.Passage(ctx, in.Ref)
	if err != nil {
		return nil, err
	}
	r := &ReadResult{Ref: p.Ref, Doc: p.Record.Doc, Title: p.Record.Title, Status: p.Record.Status, Date: p.Record.Date, View: in.View, URL: p.Ref.URL()}
	if !p.Ref.Whole() {
		r.Heading = p.Document.Sections[p.Section].Heading()
	}
	if own := p.Document.Own(p.Section); !in.Subsections && !p.Ref.Whole() && own.Last < p.Last {
		p.Last = own.Last
	}
	r.warnings, err = passageNotes(ctx, v, p)
	if err != nil {
		return nil, err
	}
	considered, err := considerationsNotes(ctx, v, p)
	if err != nil {
		return nil, err
	}
	r.warnings = append(r.warnings, considered...)
	all, err := v.Errata(ctx, p.Record.Doc)
	if err != nil {
		return nil, err
	}
	r.warnings = append(r.warnings, errataNotes(p, all)...)
	if !in.Subsections && p.Ref.Whole() {
		r.warnings = append(r.warnings, "subsections applies to a section; this is the whole document")
	}
	if p.Ref.First > 0 && p.Document.Text(p.Span) == "" {
		r.warnings = append(r.warnings, "these lines are blank, or page headers and footers")
	}
	r.changes, err = standing.Changes(ctx, v, p.Record.Doc, shownLines(p, in))
	if err != nil {
		return nil, err
	}
	switch {
	case in.Amended:
		if err := r.fillAmended(ctx, v, p, in); err != nil {
			return nil, err
		}
	case in.View == "code":
		r.fillCode(p, all, in)
	case in.View == "normative":
		if err := r.fillNormative(p, all, in); err != nil {
			return nil, err
		}
	case p.Ref.Whole():
		r.fillOverview(p, in.Size)
	default:
		r.fill(p, textUnits(p), all, in.Size)
	}
	r.Notes = orEmpty(slices.Concat(r.warnings, r.Notes))
	return r, nil
}

// shownLines returns the lines beside which changes will stand. An overview has none, and the amended view finds its own.
func shownLines(p shelf.Passage, in ReadInput) document.Span {
	if in.Amended || in.View == "text" && p.Ref.Whole() {
		return document.Span{}
	}
	return p.Span
}

// check refuses an argument that the view would ignore.
func (in ReadInput) check() error {
	if in.Amended && in.View != "normative" {
		return fault.Hint(fault.New(fault.Usage, "amended does not apply to view %s", in.View), "add view normative; view text shows the updates beside the text anyway")
	}
	if in.Offset > 0 && !in.Amended {
		return fault.Hint(fault.New(fault.Usage, "offset applies only with amended"), "to go on, read the ref after next:")
	}
	for _, a := range []struct{ name, value, view string }{{"type", in.Type, "code"}, {"level", in.Level, "normative"}, {"role", in.Role, "normative"}} {
		if a.value != "" && in.View != a.view {
			return fault.Hint(fault.New(fault.Usage, "%s does not apply to view %s", a.name, in.View), "add view %s, or leave %s out", a.view, a.name)
		}
	}
	return nil
}

// readSeries lists the members of a series of several RFCs. It returns nil for a series of one.
func readSeries(ctx context.Context, v *shelf.View, in ReadInput) (*ReadResult, error) {
	series, err := seriesInfo(ctx, v, in.Ref.Doc)
	if err != nil || len(series.Members) == 1 {
		return nil, err
	}
	r := &ReadResult{Ref: in.Ref, Doc: series.Doc, Title: series.Title, Status: series.Status, View: in.View, URL: series.URL,
		warnings: []string{fmt.Sprintf("%s is %d RFCs; read one of them", series.Doc, len(series.Members))}}
	share := in.room(r.header(), "") / len(series.Members)
	var parts []string
	for _, member := range series.Documents {
		rec, err := v.Record(ctx, member.Doc)
		if err != nil {
			return nil, err
		}
		notes, err := documentNotes(ctx, v, rec)
		if err != nil {
			return nil, err
		}
		part := joinLines(member.Text(), noteLines(notes))
		if room := share - chars(part, "", ""); room > 40 {
			part = joinLines(part, clip(rec.Abstract, room))
		}
		parts = append(parts, part)
		r.Notes = append(r.Notes, notes...)
	}
	r.Content = strings.Join(parts, "\n\n")
	r.Notes = append(r.Notes, r.warnings...)
	r.body = r.Content
	return r, nil
}

// fillOverview gives the abstract and the deepest outline that fits.
func (r *ReadResult) fillOverview(p shelf.Passage, size Size) {
	d := p.Document
	r.Lines, r.Next = p.Pair(), ref.Ref{Doc: d.ID, First: 1, Last: len(d.Lines)}
	abstract := p.Record.Abstract
	if i := d.FindSection("abstract"); i >= 0 {
		body := d.Sections[i].Span
		body.First = d.Sections[i].Body
		abstract = cmp.Or(d.Text(body), abstract)
	}
	const label, cutLabel = "Sections (lines, characters):", "Sections (lines, characters); outline lists them all:"
	room := size.room(r.header(), "", "", cutLabel, "", r.footer())
	abstract = clip(abstract, max(room/2, 0))
	all := sectionsOf(p, 0)
	r.Sections = fitOutline(all, room-chars(abstract))
	heading := label
	if len(r.Sections) < len(all) {
		heading = cutLabel
	}
	r.Content = joinSome("\n\n", abstract, listText(heading, r.Sections, Page{}))
	r.body = r.Content
}

// fitOutline drops the deepest levels, and then the last sections, until the rest fit in room.
func fitOutline(all []Section, room int) []Section {
	deepest := 1
	for _, s := range all {
		deepest = max(deepest, s.Depth)
	}
	for depth := deepest; ; depth-- {
		var kept []Section
		left := room
		for _, s := range all {
			if s.Depth <= depth {
				left -= chars(s.Text())
				if left < 0 {
					break
				}
				kept = append(kept, s)
			}
		}
		if left >= 0 || depth == 1 {
			return kept
		}
	}
}

func (r *ReadResult) header() string {
	place := r.Heading
	if r.Lines[0] > 0 {
		place = joinSome(", ", place, fmt.Sprintf("lines %d-%d", r.Lines[0], r.Lines[1]))
	}
	return joinLines(joinSome(": ", titled(r.Ref.String(), r.Title, r.Status, r.Date), place), noteLines(r.warnings))
}

func (r *ReadResult) footer() string { return field("next", r.Next.String()) }

// Text implements Result.
func (r *ReadResult) Text() string { return joinSome("\n\n", r.header(), r.body, r.footer()) }
