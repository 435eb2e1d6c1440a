package tools

import (
	"context"
	"math"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/search"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

func searchTool() *Tool {
	return define(Tool{
		Name:    "search",
		Summary: "find the sections or documents that answer a query",
		Description: "Start here. Finds the sections of current RFCs that answer a question, keywords, an identifier or a pasted sentence; " +
			"the first hit has its whole paragraph. In your first call, give also two phrasings in the terms an RFC would use, naming the protocol. " +
			"Only mode exact has operators: \"phrase\", AND, OR, NOT, NEAR(a b, 5), prefix*, title:, content:.",
		Examples: []string{
			"ask a question", `rfc-serve search "can a GET request have a body"`,
			"add the standard's words to your own", `rfc-serve search "resume a download" --also "HTTP Range request" --also "206 Partial Content"`,
			"look inside one document", `rfc-serve search "idle timeout" --in RFC9000`,
			"find documents", "rfc-serve search DNSSEC --scope documents --status bcp",
			"use operators", `rfc-serve search --mode exact 'title:cookie NOT "security considerations"'`,
		},
	}, runSearch)
}

// SearchInput is the arguments of search.
type SearchInput struct {
	Query           string   `json:"query" operand:"required" help:"what to find"`
	Also            []string `json:"also" help:"other phrasings of the query"`
	Mode            string   `json:"mode" enum:"hybrid,keyword,semantic,exact" default:"hybrid"`
	Scope           string   `json:"scope" enum:"sections,documents,drafts" default:"sections"`
	In              string   `json:"in" help:"only these, with commas: RFC9110, BCP14, RFC9000§8"`
	IncludeObsolete bool     `json:"include_obsolete"`
	Limit           int      `json:"limit" default:"10" min:"1" max:"100"`
	library.Filter
	Size
}

// SearchResult is the hits, best first.
type SearchResult struct {
	Query     string   `json:"query"`
	Corrected string   `json:"corrected,omitempty"` // what was searched for, if the spelling was repaired
	Mode      string   `json:"mode"`                // as run: a keyword-only library runs hybrid as keyword
	Weak      bool     `json:"weak"`                // the first hits are unlikely to hold the answer
	Notes     []string `json:"notes"`
	// Entry is the code point that the query asks for, if it asks for one. The section that defines it is the first hit.
	Entry *RegistryEntry `json:"entry,omitempty"`
	Hits  []Hit          `json:"hits"`
}

// A Hit is a section or a document.
type Hit struct {
	Ref         ref.Ref  `json:"ref"`
	Doc         string   `json:"doc"`
	Title       string   `json:"title"` // of the document
	Status      string   `json:"status"`
	Date        string   `json:"date"`
	ObsoletedBy []string `json:"obsoleted_by,omitempty"`
	Current     []string `json:"current,omitempty"` // for an obsolete document, those that stand for it today
	// Currency says where an obsolete section is today, and which updates change the section.
	Currency     *succession.Gist `json:"currency,omitempty"`
	SectionTitle string           `json:"section_title,omitempty"`
	Lines        [2]int           `json:"lines"` // of the passage that the snippet is from; 0, 0 without a text
	Snippet      string           `json:"snippet"`
	Matches      [][2]int         `json:"matches"` // in the snippet: the first character and the one after the last, in code points from 0
	Score        float64          `json:"score"`   // compares hits of one search only

	// Only the first hit has these.
	Paragraph ref.Ref     `json:"paragraph,omitzero"` // the snippet is this whole paragraph, with the list that it introduces
	Notes     []string    `json:"notes,omitempty"`    // the errata and amendments on it
	Nearby    []Paragraph `json:"nearby,omitempty"`   // others of the section that match nearly as well, or all of a short one, in order
}

// A Paragraph is a whole paragraph of a hit's section, with the list that it introduces.
type Paragraph struct {
	Ref   ref.Ref  `json:"ref"`
	Lines [2]int   `json:"lines"`
	Text  string   `json:"text"`
	Notes []string `json:"notes,omitempty"` // the errata and amendments on it
}

func runSearch(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	find := searchLibrary
	if in.Scope == "drafts" {
		find = searchDrafts
	}
	r, err := find(ctx, v, in)
	if err == nil && in.MaxChars > 0 {
		r.fit(in.Size)
	}
	return r, err
}

func searchLibrary(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	within, err := parseRefs(in.In)
	if err != nil {
		return nil, err
	}
	req := search.Request{
		Query: in.Query, Also: in.Also, Mode: search.Mode(in.Mode),
		Documents: in.Scope == "documents", Drafts: in.Scope == "drafts",
		In: within, Filter: in.Filter, IncludeObsolete: in.IncludeObsolete, Limit: in.Limit,
	}
	entry, err := in.registryEntry(ctx, v)
	if err != nil {
		return nil, err
	}
	if lead := entry.lead(); len(lead) > 0 {
		req.Lead = lead[0]
	}
	found, err := search.Search(ctx, v, req)
	if err != nil {
		return nil, err
	}
	r := &SearchResult{Query: in.Query, Corrected: found.Corrected, Mode: string(found.Mode), Weak: found.Weak, Entry: entry, Hits: make([]Hit, len(found.Hits))}
	for i := range found.Hits {
		r.Hits[i], err = hitOf(ctx, v, found.Hits[i])
		if err != nil {
			return nil, err
		}
	}
	r.Notes, err = searchNotes(ctx, v, in, found)
	return r, err
}

// registryEntry returns the code point that a search asks for, or nil. One that is narrowed asks for something else.
func (in SearchInput) registryEntry(ctx context.Context, v *shelf.View) (*RegistryEntry, error) {
	isNarrowed := in.In != "" || in.Filter != library.Filter{}
	if isNarrowed || in.Scope != "sections" || in.Mode == string(search.Exact) {
		return nil, nil
	}
	return askedEntry(ctx, v, in.Query)
}

// parseRefs reads a list of refs, of which one may have a comma of its own, as "RFC 9000, Section 8" does.
func parseRefs(list string) (refs []ref.Ref, err error) {
	isRef := func(text string) bool {
		_, err := ref.Parse(text)
		return err == nil
	}
	parts := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' })
	for i := 0; i < len(parts); i++ {
		text := strings.TrimSpace(parts[i])
		goesOn := i+1 < len(parts) && !isRef(parts[i+1]) && isRef(text+","+parts[i+1])
		if goesOn {
			i++
			text += "," + parts[i]
		}
		if text == "" {
			continue
		}
		r, err := ref.Parse(text)
		if err != nil {
			return nil, err
		}
		refs = append(refs, r)
	}
	return refs, nil
}

func hitOf(ctx context.Context, v *shelf.View, h search.Hit) (hit Hit, err error) {
	e := h.Entry
	v = v.Facing(ctx, e.Doc)
	hit = Hit{
		Ref: h.Ref, Doc: e.Doc, Title: e.Title, Status: e.Status, Date: e.Date, SectionTitle: h.Heading,
		Lines: h.Lines.Pair(), Snippet: h.Text, Matches: make([][2]int, len(h.Matches)), Paragraph: h.Paragraph,
		Score: math.Round(float64(h.Score)*100) / 100,
	}
	for i, m := range h.Matches {
		hit.Matches[i] = [2]int{utf8.RuneCountInString(h.Text[:m.Start]), utf8.RuneCountInString(h.Text[:m.End])}
	}
	if h.Gist.String() != "" {
		hit.Currency = &h.Gist
	}
	if e.Obsolete {
		hit.ObsoletedBy, hit.Current, err = successorsOf(ctx, v, e.Doc)
		if err != nil {
			return hit, err
		}
	}
	if h.Paragraph.Doc != "" {
		err = hit.annotate(ctx, v, h)
	}
	return hit, err
}

func successorsOf(ctx context.Context, v *shelf.View, doc string) (direct, current []string, err error) {
	rec, err := v.Record(ctx, doc)
	if err != nil {
		return nil, nil, err
	}
	current, err = v.Holder(ctx, doc).CurrentDocs(ctx, doc)
	return rec.ObsoletedBy, current, err
}
