package datatracker

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/ref"
)

// A Draft is the latest revision of an Internet-Draft.
type Draft struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	Title    string `json:"title"`
	Abstract string `json:"abstract"`
	State    string `json:"state"` // "active", "expired", "published", "replaced", "withdrawn" or ""
	Stream   string `json:"stream,omitempty"`
	Pages    int    `json:"pages,omitempty"`
	Changed  string `json:"changed"`
	Expires  string `json:"expires,omitempty"`
}

// Doc returns the id of the draft's latest revision.
func (d Draft) Doc() string { return d.Name + "-" + d.Revision }

type draftRecord struct {
	Name, Rev, Title, Abstract, Time, Expires, Stream string
	States                                            []string
	Pages                                             int
}

// draftStates names the Datatracker's states of the type "draft" by their ids.
var draftStates = map[string]string{"1": "active", "2": "expired", "3": "published", "4": "replaced", "5": "withdrawn", "6": "withdrawn"}

func (r draftRecord) draft() Draft {
	d := Draft{
		Name:     r.Name,
		Revision: r.Rev,
		Title:    strings.Join(strings.Fields(r.Title), " "),
		Abstract: strings.TrimSpace(r.Abstract),
		Stream:   valueOf(r.Stream),
		Pages:    r.Pages,
		Changed:  day(r.Time),
		Expires:  day(r.Expires),
	}
	for _, state := range r.States {
		d.State = cmp.Or(d.State, draftStates[valueOf(state)])
	}
	return d
}

// valid reports whether the record can name a file, whatever the server sent.
func (r draftRecord) valid() bool {
	doc, ok := ref.ParseDoc(r.Name + "-" + r.Rev)
	_, revision := ref.SplitDraft(doc)
	return ok && ref.IsDraft(doc) && revision == r.Rev
}

// Draft returns the draft with this name, which has no revision.
func (c *Client) Draft(ctx context.Context, name string) (Draft, error) {
	var record draftRecord
	err := c.get(ctx, "doc/document/"+url.PathEscape(name), url.Values{}, &record)
	if errors.Is(err, upstream.ErrNotFound) || err == nil && !record.valid() {
		err = fault.Hint(fault.New(fault.NotFound, "the Datatracker has no draft %s", name), "search with scope drafts for its name")
	}
	return record.draft(), err
}

// A Query asks for drafts.
type Query struct {
	Words    []string // each must be in the name, title or abstract
	Group    string   // a working group's acronym
	Inactive bool     // also expired, replaced and published drafts
}

// searchPages bounds the requests of one search.
const searchPages = 5

// Search returns the drafts that match, those with most words in the name and
// title first, then the newest. cut reports that the Datatracker had more than were looked at.
func (c *Client) Search(ctx context.Context, q Query) (drafts []Draft, cut bool, err error) {
	// The Datatracker matches one substring at a time. It is asked for the longest
	// word, and for the shortest, which is often the protocol; the rest is done here.
	words := slices.SortedStableFunc(slices.Values(q.Words), func(a, b string) int { return len(b) - len(a) })
	filters := []url.Values{{}}
	if len(words) > 0 {
		filters = []url.Values{{"title__icontains": {words[0]}}, {"name__contains": {strings.ToLower(words[len(words)-1])}}}
	}
	named := map[string]int{} // how many of the words are in each draft's name and title
	for _, filter := range filters {
		filter.Set("type", "draft")
		if !q.Inactive {
			filter.Set("states__type", "draft")
			filter.Set("states__slug", "active")
		}
		if q.Group != "" {
			filter.Set("group__acronym", strings.ToLower(q.Group))
		}
		records, more, err := list[draftRecord](ctx, c, "doc/document", filter, searchPages)
		if err != nil {
			return nil, false, err
		}
		cut = cut || more
		for _, r := range records {
			_, seen := named[r.Name]
			hasAllWords := countWords(words, r.Name+" "+r.Title+" "+r.Abstract) == len(words)
			if !seen && r.valid() && hasAllWords {
				drafts = append(drafts, r.draft())
				named[r.Name] = countWords(words, r.Name+" "+r.Title)
			}
		}
	}
	slices.SortFunc(drafts, func(a, b Draft) int {
		return cmp.Or(named[b.Name]-named[a.Name], strings.Compare(b.Changed, a.Changed), strings.Compare(a.Name, b.Name))
	})
	return drafts, cut, nil
}

func countWords(words []string, text string) (n int) {
	text = strings.ToLower(text)
	for _, word := range words {
		if strings.Contains(text, strings.ToLower(word)) {
			n++
		}
	}
	return n
}

// related returns the names at the other end of a relationship, given the name
// at its "source" or "target". It checks each row, since the Datatracker ignores a filter that it does not know.
func (c *Client) related(ctx context.Context, relationship, end, name string) (names []string, err error) {
	rows, _, err := list[struct{ Source, Target, Relationship string }](ctx, c, "doc/relateddocument", url.Values{"relationship__slug": {relationship}, end + "__name": {name}}, searchPages)
	for _, row := range rows {
		given, other := valueOf(row.Source), valueOf(row.Target)
		if end == "target" {
			given, other = other, given
		}
		isOfAnotherKind := row.Relationship != "" && valueOf(row.Relationship) != relationship
		if given == name && !isOfAnotherKind {
			names = append(names, other)
		}
	}
	return names, err
}

// Fate returns the RFC that a draft became, or the draft that replaced it; "" if neither.
func (c *Client) Fate(ctx context.Context, d Draft) (doc string, err error) {
	var names []string
	switch d.State {
	case "published":
		names, err = c.related(ctx, "became_rfc", "source", d.Name)
	case "replaced":
		names, err = c.related(ctx, "replaces", "target", d.Name)
	}
	if len(names) > 0 {
		doc, _ = ref.ParseDoc(names[0])
	}
	return doc, err
}

// Knows reports whether the Datatracker answers for an RFC.
func (c *Client) Knows(ctx context.Context, rfc string) bool {
	return c.get(ctx, "doc/document/"+strings.ToLower(rfc), url.Values{}, &struct{}{}) == nil
}
