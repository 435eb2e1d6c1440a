package datatracker

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// maxAncestry bounds the requests for one document.
const maxAncestry = 25

// Ancestry returns the names under which disclosures about a document may be
// filed: its own, the draft that an RFC came from, and all the drafts that those
// replaced. draft is the RFC's draft as the catalog has it, or "".
func (c *Client) Ancestry(ctx context.Context, doc, draft string) (names []string, cut bool, err error) {
	add := func(more ...string) {
		for _, name := range more {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	own, _ := ref.SplitDraft(doc)
	add(strings.ToLower(own))
	if !ref.IsDraft(doc) {
		drafts, err := c.related(ctx, "became_rfc", "target", names[0])
		if err != nil {
			return nil, false, err
		}
		if name, _ := ref.SplitDraft(draft); len(drafts) == 0 {
			drafts = []string{name}
		}
		add(drafts...)
	}
	for i := 0; i < min(len(names), maxAncestry); i++ {
		if ref.IsDraft(names[i]) {
			replaced, err := c.related(ctx, "replaces", "source", names[i])
			if err != nil {
				return nil, false, err
			}
			add(replaced...)
		}
	}
	return names[:min(len(names), maxAncestry)], len(names) > maxAncestry, nil
}

// A Disclosure is a posted statement about patents.
type Disclosure struct {
	ID        int      `json:"id"`
	Kind      string   `json:"kind"` // "holder", "thirdparty" or "generic"
	Title     string   `json:"title"`
	Holder    string   `json:"holder"`
	Date      string   `json:"date"`
	Docs      []string `json:"docs"` // the names that it was filed against
	Licensing string   `json:"licensing,omitempty"`
	Patents   string   `json:"patents,omitempty"`
	Pending   bool     `json:"pending,omitempty"` // a patent application is unpublished
	Statement string   `json:"statement,omitempty"`
	URL       string   `json:"url"`
}

type disclosureRecord struct {
	ID                                       int
	Title, Time, State, Licensing, Statement string
	Docs                                     []string
	Holder                                   string `json:"holder_legal_name"`
	Patents                                  string `json:"patent_info"`
	Pending                                  bool   `json:"has_patent_pending"`
}

// Disclosures returns the posted disclosures filed against any of the names, by id.
func (c *Client) Disclosures(ctx context.Context, names []string) ([]Disclosure, error) {
	var all []Disclosure
	for _, name := range names {
		for _, kind := range []string{"holder", "thirdparty", "generic"} {
			records, _, err := list[disclosureRecord](ctx, c, "ipr/"+kind+"iprdisclosure", url.Values{"docs__name": {name}}, 20)
			if err != nil {
				return nil, err
			}
			for _, r := range records {
				for i := range r.Docs {
					r.Docs[i] = valueOf(r.Docs[i])
				}
				if valueOf(r.State) == "posted" && slices.Contains(r.Docs, name) {
					all = append(all, Disclosure{r.ID, kind, r.Title, r.Holder, day(r.Time), r.Docs, valueOf(r.Licensing), r.Patents, r.Pending, r.Statement,
						fmt.Sprintf("https://datatracker.ietf.org/ipr/%d/", r.ID)})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Disclosure) int { return a.ID - b.ID })
	return slices.CompactFunc(all, func(a, b Disclosure) bool { return a.ID == b.ID }), nil
}
