package tools

import (
	"cmp"
	"context"
	"fmt"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/links"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

func linksTool() *Tool {
	return define(Tool{
		Name:        "links",
		Summary:     "list what a passage cites, what cites it, related documents, or the lineage",
		Description: "out: what a ref cites. in: what cites it. related: documents tied to it. lineage: its predecessors and successors.",
		Examples: []string{
			"who builds on URI fragments?", "rfc-serve links RFC3986§3.5 --direction in",
			"from RFC 2068 to today", "rfc-serve links 2068 --direction lineage",
		},
	}, listLinks)
}

// LinksInput is the arguments of links.
type LinksInput struct {
	Ref       ref.Ref `json:"ref" operand:"required"`
	Direction string  `json:"direction" enum:"out,in,related,lineage" default:"out"`
	Paging
}

// LinksResult lists links.
type LinksResult struct {
	Ref       ref.Ref  `json:"ref"`
	Direction string   `json:"direction"`
	Current   []string `json:"current,omitempty"` // in a lineage: the documents that stand for Ref today
	Notes     []string `json:"notes"`
	Links     []Link   `json:"links"`
	Page
}

// A Link is one that links lists.
type Link struct{ links.Link }

// contextSize keeps a page of links from being a page of one table row.
const contextSize = 400

// mostLinks bounds the memory of one reply. The most cited RFC has about half as many.
const mostLinks = 10000

func listLinks(ctx context.Context, v *shelf.View, in LinksInput) (*LinksResult, error) {
	r := &LinksResult{Ref: in.Ref, Direction: in.Direction, Notes: []string{}}
	var (
		p   shelf.Passage
		err error
	)
	switch series := ref.IsSeries(in.Ref.Doc) && in.Ref.Whole(); {
	case series && (in.Direction == "in" || in.Direction == "related"):
		p.Ref = in.Ref
	case in.Direction == "out":
		p, err = v.Passage(ctx, in.Ref)
	default:
		p, err = placeOrDocument(ctx, v, in.Ref)
	}
	r.Ref = p.Ref
	if err == nil && p.Record != nil {
		r.Notes, err = documentNotes(ctx, v, p.Record)
	}
	if err != nil {
		return nil, err
	}
	var found links.List
	switch in.Direction {
	case "out":
		found = links.Out(ctx, v, p)
	case "in":
		found, err = links.In(ctx, v, p)
		if s := v.Main.Status; s.WithText*100 < s.Documents*99 {
			r.Notes = append(r.Notes, fmt.Sprintf("the library has the text of %d of its %d documents; citations in the others are missing until they are read", s.WithText, s.Documents))
		}
	default:
		found, err = r.relations(ctx, v, p)
	}
	if err != nil {
		return nil, err
	}
	r.Total = len(found)
	if in.MaxChars == 0 && r.Total-in.Offset > mostLinks {
		return nil, fault.Hint(fault.New(fault.Usage, "%s has %d links, and one reply holds at most %d", r.Ref, r.Total, mostLinks),
			"name a section, or page through them with max_chars and offset")
	}
	in.most = mostLinks
	r.Links, r.Page, err = paginate(in.Paging, r.header(), len(found), func(i int) (Link, error) {
		link, err := found[i]()
		return Link{link}, err
	})
	return r, err
}

func (r *LinksResult) header() string {
	return joinLines(fmt.Sprintf("%s, %s: %s", r.Ref, r.Direction, progress.Plural(r.Total, "link")), field("current", r.Current...), noteLines(r.Notes))
}

// Text implements Result.
func (r *LinksResult) Text() string { return listText(r.header(), r.Links, r.Page) }

// Text implements Result.
func (l Link) Text() string {
	obsolete := ""
	if l.Obsolete {
		obsolete = "OBSOLETE"
	}
	switch document.CitationKind(l.Kind) {
	case document.Normative, document.Informative, document.Mention:
		return fmt.Sprintf("%s -> %s (%s)\n  %s", l.From, l.To, joinSome("; ", l.Kind, clip(l.Title, 70), obsolete, l.Note), clip(l.Context, contextSize))
	}
	return joinSome(" ", l.From.String(), l.Kind, cmp.Or(l.Context, l.To.String()), obsolete, l.Note)
}
