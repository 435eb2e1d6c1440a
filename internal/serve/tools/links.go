package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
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
	}, links)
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

// A Link is a citation, or a relation between two documents.
type Link struct {
	From ref.Ref `json:"from"`
	To   ref.Ref `json:"to"`
	// Kind is a document.CitationKind, or a relation that reads "From Kind To", such as "obsoleted_by".
	Kind     string `json:"kind"`
	Context  string `json:"context"`            // the citing sentence; for a relation, what To is
	Title    string `json:"title,omitempty"`    // of the far end
	Obsolete bool   `json:"obsolete,omitempty"` // the far end is
	Note     string `json:"note,omitempty"`
}

// contextSize keeps a page of links from being a page of one table row.
const contextSize = 400

func links(ctx context.Context, v *shelf.View, in LinksInput) (*LinksResult, error) {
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
	if r.Ref = p.Ref; err == nil && p.Record != nil {
		r.Notes, err = documentNotes(ctx, v, p.Record)
	}
	if err != nil {
		return nil, err
	}
	var found linkList
	switch in.Direction {
	case "out":
		found = linksOut(ctx, v, p)
	case "in":
		found, err = linksIn(ctx, v, p)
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
	r.Links, r.Page, err = paginate(in.Paging, r.header(), len(found), func(i int) (Link, error) { return found[i]() })
	return r, err
}

// A linkList makes each link on request, since that may unpack a document.
type linkList []func() (Link, error)

// linksOut lists a passage's citations in order; for a whole document, those of other documents first.
func linksOut(ctx context.Context, v *shelf.View, p shelf.Passage) (found linkList) {
	d := p.Document
	var citations []document.Citation
	if p.Ref.Whole() {
		citations = d.Links()
		slices.SortStableFunc(citations, func(a, b document.Citation) int { return cmp.Compare(min(len(b.Doc), 1), min(len(a.Doc), 1)) })
	} else {
		seen := map[document.Citation]bool{}
		for _, c := range d.Citations {
			if key := (document.Citation{Block: c.Block, Doc: c.Doc, Section: c.Section}); p.Overlaps(document.Span{First: c.Start.Line, Last: c.End.Line}) && !seen[key] {
				citations, seen[key] = append(citations, c), true
			}
		}
	}
	for _, c := range citations {
		found = append(found, func() (Link, error) {
			link := citationLink(d, c)
			err := link.describeTarget(ctx, v)
			return link, err
		})
	}
	return found
}

func citationLink(d *document.Document, c document.Citation) Link {
	return Link{From: d.RefAt(c.Start.Line), To: ref.Ref{Doc: cmp.Or(c.Doc, d.ID), Section: c.Section}, Kind: string(c.Kind), Context: d.Context(c)}
}

// describeTarget checks To against the library. A link to a section that does not exist goes to its document, and says so.
func (l *Link) describeTarget(ctx context.Context, v *shelf.View) error {
	if ref.IsSeries(l.To.Doc) && l.To.Section != "" {
		if member, err := v.Identify(ctx, l.To); err == nil {
			l.To = member
		}
	}
	if ref.IsSeries(l.To.Doc) {
		return nil
	}
	entry, err := v.Holder(ctx, l.To.Doc).Entry(ctx, l.To.Doc)
	if fault.KindOf(err) == fault.NotFound {
		if !ref.IsDraft(l.To.Doc) {
			l.Note = err.Error()
			return nil
		}
		published, err := v.Main.Published(ctx, l.To.Doc)
		l.Note = field("published as", published)
		return err
	}
	if l.Title, l.Obsolete = entry.Title, entry.Obsolete; err != nil || l.To.Section == "" {
		return err
	}
	target, err := v.Outline(ctx, l.To.Doc)
	if target == nil {
		return err
	}
	if i := target.FindSection(l.To.Section); i >= 0 {
		l.To, l.Title = target.SectionRef(i), target.Sections[i].Title
	} else {
		l.To.Section, l.Note = "", fmt.Sprintf("cites §%s, but %s has no such section", l.To.Section, l.To.Doc)
	}
	return nil
}

// linksIn lists the sections that cite a place: those of current documents
// first, then the document's own, then those of obsolete ones.
func linksIn(ctx context.Context, v *shelf.View, p shelf.Passage) (linkList, error) {
	citers, err := citersOf(ctx, v, p)
	if err != nil {
		return nil, err
	}
	var current, own, obsolete linkList
	for _, citer := range citers {
		if !p.Ref.Whole() && !covers(p, citer.To.Section) {
			continue
		}
		link := func() (Link, error) { return citerLink(ctx, v, citer) }
		if citer.Obsolete {
			obsolete = append(obsolete, link)
		} else {
			current = append(current, link)
		}
	}
	if d := p.Document; !p.Ref.Whole() {
		for _, c := range d.Links() {
			if c.Doc == "" && !p.Contains(c.Start.Line) && covers(p, c.Section) && d.Sections[d.Blocks[c.Block].Section].Role.Substantive() {
				own = append(own, func() (Link, error) { return citationLink(d, c), nil })
			}
		}
	}
	return slices.Concat(current, own, obsolete), nil
}

// covers reports whether the cited section holds the passage's start, or lies within the passage.
func covers(p shelf.Passage, key string) bool {
	i := p.Document.FindSection(key)
	return key != "" && i >= 0 && (i == p.Section || p.Contains(p.Document.Sections[i].First))
}

// citersOf gathers the citations of a document from each library, once for each citing document.
func citersOf(ctx context.Context, v *shelf.View, p shelf.Passage) ([]library.Citer, error) {
	var all []library.Citer
	for _, lib := range v.Libraries() {
		citers, err := lib.Citers(ctx, p.Ref.Doc)
		if err != nil {
			return nil, err
		}
		if lib != v.Main {
			citers = slices.DeleteFunc(citers, func(c library.Citer) bool { return v.Holder(ctx, c.From.Ref.Doc) != lib })
		}
		all = append(all, citers...)
	}
	return all, nil
}

func citerLink(ctx context.Context, v *shelf.View, citer library.Citer) (Link, error) {
	link := Link{From: citer.From.Ref, To: citer.To, Kind: string(citer.Kind)}
	lib := v.Holder(ctx, link.From.Doc)
	d, err := lib.Excerpt(ctx, link.From.Doc, citer.From.Own)
	if err != nil {
		return link, err
	}
	if i := slices.IndexFunc(d.Citations, func(c document.Citation) bool {
		return c.Doc == link.To.Doc && c.Section == link.To.Section && citer.From.Own.Contains(d.Blocks[c.Block].First)
	}); i >= 0 {
		link = citationLink(d, d.Citations[i])
	}
	if err := link.describeTarget(ctx, v); err != nil {
		return link, err
	}
	entry, err := lib.Entry(ctx, link.From.Doc)
	link.Title, link.Obsolete = entry.Title, entry.Obsolete
	return link, err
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
