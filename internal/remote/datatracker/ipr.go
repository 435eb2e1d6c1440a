package datatracker

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"rfcpipe/internal/base/parallel"
)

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
	const atOnce = 4 // so that the rate, and not the latency, sets the time
	found := make([][]Disclosure, len(names))
	err := parallel.Each(ctx, len(names), atOnce, func(ctx context.Context, i int) (err error) {
		found[i], err = c.disclosuresOn(ctx, names[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	all := slices.Concat(found...)
	slices.SortStableFunc(all, func(a, b Disclosure) int { return a.ID - b.ID })
	return slices.CompactFunc(all, func(a, b Disclosure) bool { return a.ID == b.ID }), nil
}

func (c *Client) disclosuresOn(ctx context.Context, name string) ([]Disclosure, error) {
	const maxPages = 20
	var all []Disclosure
	for _, kind := range []string{"holder", "thirdparty", "generic"} {
		records, _, err := list[disclosureRecord](ctx, c, "ipr/"+kind+"iprdisclosure", url.Values{"docs__name": {name}}, maxPages)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			if d := r.disclosure(kind); valueOf(r.State) == "posted" && slices.Contains(d.Docs, name) {
				all = append(all, d)
			}
		}
	}
	return all, nil
}

func (r disclosureRecord) disclosure(kind string) Disclosure {
	d := Disclosure{
		ID:        r.ID,
		Kind:      kind,
		Title:     r.Title,
		Holder:    r.Holder,
		Date:      day(r.Time),
		Licensing: valueOf(r.Licensing),
		Patents:   r.Patents,
		Pending:   r.Pending,
		Statement: r.Statement,
		URL:       fmt.Sprintf("https://datatracker.ietf.org/ipr/%d/", r.ID),
	}
	for _, doc := range r.Docs {
		d.Docs = append(d.Docs, valueOf(doc))
	}
	return d
}
