package tools

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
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
		Description: "Start here. Finds the sections of current RFCs that best match a question, keywords, an identifier or a pasted sentence; " +
			"then read a hit's ref. Only mode exact has operators: \"phrase\", AND, OR, NOT, NEAR(a b, 5), prefix*, title:, content:.",
		Examples: []string{
			"ask a question", `rfc-serve search "can a GET request have a body"`,
			"look inside one document", `rfc-serve search "idle timeout" --in RFC9000`,
			"find documents", "rfc-serve search DNSSEC --scope documents --status bcp",
			"use operators", `rfc-serve search --mode exact 'title:cookie NOT "security considerations"'`,
		},
	}, runSearch)
}

// SearchInput is the arguments of search.
type SearchInput struct {
	Query           string `json:"query" operand:"required" help:"what to find"`
	Mode            string `json:"mode" enum:"hybrid,keyword,semantic,exact" default:"hybrid"`
	Scope           string `json:"scope" enum:"sections,documents,drafts" default:"sections"`
	In              string `json:"in" help:"only these, with commas: RFC9110, BCP14, RFC9000§8"`
	IncludeObsolete bool   `json:"include_obsolete"`
	Limit           int    `json:"limit" default:"10" min:"1" max:"100"`
	library.Filter
	Size
}

// SearchResult is the hits, best first.
type SearchResult struct {
	Query     string   `json:"query"`
	Corrected string   `json:"corrected,omitempty"` // what was searched for, if the spelling was repaired
	Mode      string   `json:"mode"`                // as run: a keyword-only library runs hybrid as keyword
	Notes     []string `json:"notes"`
	Hits      []Hit    `json:"hits"`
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

// fit drops the last hits until the reply fits, and says so.
func (r *SearchResult) fit(size Size) {
	notes, found := slices.Clip(r.Notes), len(r.Hits)
	for len(r.Hits) > 1 && size.room(r.Text()) < 0 {
		r.Hits = r.Hits[:len(r.Hits)-1]
		r.Notes = append(notes, fmt.Sprintf("cut to %d of %d hits; raise max_chars for the rest", len(r.Hits), found))
	}
}

func searchLibrary(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	within, err := parseRefs(in.In)
	if err != nil {
		return nil, err
	}
	found, err := search.Search(ctx, v, search.Request{
		Query: in.Query, Mode: search.Mode(in.Mode), Documents: in.Scope == "documents",
		In: within, Filter: in.Filter, IncludeObsolete: in.IncludeObsolete, Limit: in.Limit,
	})
	if err != nil {
		return nil, err
	}
	r := &SearchResult{Query: in.Query, Corrected: found.Corrected, Mode: string(found.Mode), Hits: make([]Hit, len(found.Hits))}
	for i := range found.Hits {
		if r.Hits[i], err = hitOf(ctx, v, found.Hits[i]); err != nil {
			return nil, err
		}
	}
	r.Notes, err = searchNotes(ctx, v, in, found)
	return r, err
}

// parseRefs reads a list of refs, of which one may have a comma of its own, as "RFC 9000, Section 8" does.
func parseRefs(list string) (refs []ref.Ref, err error) {
	for parts := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' }); len(parts) > 0; parts = parts[1:] {
		text := strings.TrimSpace(parts[0])
		if len(parts) > 1 {
			if _, err := ref.Parse(parts[1]); err != nil {
				if _, err := ref.Parse(text + "," + parts[1]); err == nil {
					text, parts = text+","+parts[1], parts[1:]
				}
			}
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
	hit = Hit{
		Ref: h.Ref, Doc: e.Doc, Title: e.Title, Status: e.Status, Date: e.Date, SectionTitle: h.Heading,
		Lines: h.Lines.Pair(), Snippet: h.Text, Matches: make([][2]int, len(h.Matches)), Score: math.Round(float64(h.Score)*100) / 100,
	}
	for i, m := range h.Matches {
		hit.Matches[i] = [2]int{utf8.RuneCountInString(h.Text[:m.Start]), utf8.RuneCountInString(h.Text[:m.End])}
	}
	if hit.Currency, err = gistOf(ctx, v, h.Ref); err == nil && e.Obsolete {
		hit.ObsoletedBy, hit.Current, err = successorsOf(ctx, v, e.Doc)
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

// obsoletedBy names the successors of a document, and theirs if they are obsolete too.
func obsoletedBy(direct, current []string) string {
	text := "obsoleted by " + some(direct, 8)
	if now := some(current, 8); now != "" && now != some(direct, 8) {
		text += "; now " + now
	}
	return text
}

func searchNotes(ctx context.Context, v *shelf.View, in SearchInput, found *search.Result) ([]string, error) {
	notes := []string{}
	if found.Corrected != "" {
		notes = append(notes, fmt.Sprintf("spelling repaired: searched for %q; mode exact takes the words as typed", clip(found.Corrected, 200)))
	}
	for _, err := range found.Missing {
		notes = append(notes, err.Error())
	}
	if found.Hidden.Doc != "" {
		direct, current, err := successorsOf(ctx, v, found.Hidden.Doc)
		if err != nil {
			return nil, err
		}
		notes = append(notes, fmt.Sprintf("%s would come first, but %s is %s; include_obsolete shows it", found.Hidden, found.Hidden.Doc, obsoletedBy(direct, current)))
	}
	if string(found.Mode) != in.Mode {
		notes = append(notes, "keyword-only library: ranked without vectors")
	}
	if v.Main.Status.WithText == 0 && in.Scope == "sections" {
		notes = append(notes, "this library has the catalog only: titles, keywords and abstracts were searched")
	}
	return notes, nil
}

// Text implements Result.
func (r *SearchResult) Text() string {
	parts, seen := []string{noteLines(r.Notes)}, map[string]bool{}
	for i, hit := range r.Hits {
		parts = append(parts, fmt.Sprintf("%d. %s", i+1, hit.text(!seen[hit.Doc])))
		seen[hit.Doc] = true
	}
	if len(r.Hits) == 0 {
		parts = append(parts, fmt.Sprintf("Nothing matches %q. Try other or fewer words, or fewer filters.", clip(r.Query, 200)))
	}
	return joinLines(parts...)
}

// text renders a hit, and introduces its document if that is new to the reader.
func (h Hit) text(introduce bool) string {
	var head, document, obsolete string
	if introduce {
		document = titled(h.Doc, clip(h.Title, 100), h.Status, h.Date)
	}
	if h.ObsoletedBy != nil {
		obsolete = "OBSOLETE: " + obsoletedBy(h.ObsoletedBy, h.Current)
	}
	if h.Ref.Whole() {
		head, document = cmp.Or(document, h.Doc), ""
	} else {
		head = fmt.Sprintf("%s (lines %d-%d)", joinSome(" ", h.Ref.String(), clip(h.SectionTitle, 80)), h.Lines[0], h.Lines[1])
		document = strings.TrimPrefix(document, h.Doc+" ")
	}
	return joinSome("\n   ", head, joinSome(" ", document, obsolete), gistText(h.Currency), h.Snippet)
}
