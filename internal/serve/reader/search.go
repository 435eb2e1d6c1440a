package reader

import (
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// filters are the parameters that browse and search share.
var filters = []string{"status", "stream", "working_group", "area", "subject", "author", "years"}

// searchOptions are the parameters of a search that hide behind "Filters".
var searchOptions = append([]string{"mode", "in"}, filters...)

const (
	hitsAtFirst = 20
	hitsAtMost  = "100"
)

type searchData struct {
	Form    form
	Query   string
	GoTo    *destination // the query is a ref
	Problem *problem
	Notes   []searchNote
	Hits    []hit
	More    string
	Home    *homeData // there is no query
}

// A searchNote is a remark on the results, perhaps with the search that it suggests.
type searchNote struct{ Text, Action, Href string }

type hit struct {
	tools.Hit
	Href  string
	Parts []snippetPart
}

type snippetPart struct {
	Text    string
	Matches bool
}

// searchPage goes straight to a ref, unless the query is in quotes.
func searchPage(r *request) (reply, error) {
	query := strings.TrimSpace(r.query.Get("q"))
	if asked, err := ref.Parse(query); err == nil && !r.query.Has("words") && query[0] != '"' {
		if to, err := r.locate(asked); err == nil || ref.IsDraft(asked.Doc) && asked.Whole() { // a draft's page may fetch it
			return reply{redirect: href(to.Ref)}, nil
		}
	}
	answer, err := searchResults(r)
	answer.template, answer.title = "search", query
	return answer, err
}

// searchResults answers with the part of the search page that changes as one types.
func searchResults(r *request) (reply, error) {
	data := &searchData{Query: strings.TrimSpace(r.query.Get("q"))}
	var err error
	if data.Form, err = r.form(searchOptions); err != nil {
		return reply{}, err
	}
	if data.Query == "" {
		data.Home, err = home(r)
	} else if err = data.search(r); fault.KindOf(err) == fault.Usage || fault.KindOf(err) == fault.NotFound {
		data.Problem, err = problemOf(err), nil
	}
	return reply{template: "results", data: data}, err
}

func (data *searchData) search(r *request) error {
	if to, err := r.locateText(data.Query); err == nil {
		data.GoTo = &to
	}
	values := r.arguments(append([]string{"scope", "include_obsolete", "limit"}, searchOptions...)...)
	if values["query"] = data.Query; values["limit"] == "" {
		values["limit"] = hitsAtFirst
	}
	found, err := call[*tools.SearchResult](r, "search", values)
	if err != nil {
		return err
	}
	for _, text := range found.Notes {
		data.Notes = append(data.Notes, noteOf(r, text))
	}
	for _, h := range found.Hits {
		to, err := r.passageOf(h)
		if err != nil {
			return err
		}
		data.Hits = append(data.Hits, hit{h, href(to), partsOf(h)})
	}
	if len(found.Hits) == hitsAtFirst {
		data.More = "/search" + r.with("limit", hitsAtMost) + "&words"
	}
	return nil
}

// noteOf turns a note's advice on an argument into a link that follows it.
func noteOf(r *request, text string) searchNote {
	if fact, _, ok := strings.Cut(text, "; include_obsolete "); ok {
		return searchNote{fact, "Include obsolete RFCs", "/search" + r.with("include_obsolete", "true") + "&words"}
	}
	if fact, _, ok := strings.Cut(text, "; mode exact "); ok {
		return searchNote{fact, "Search for the words as typed", "/search" + r.with("mode", "exact") + "&words"}
	}
	return searchNote{Text: text}
}

// passageOf returns the paragraph that a hit's snippet is from, or its section if the heading is in sight of that.
func (r *request) passageOf(h tools.Hit) (ref.Ref, error) {
	const inSight = 20 // lines
	if h.Ref.Whole() {
		return h.Ref, nil
	}
	d, err := r.view.Outline(r.ctx, h.Doc)
	if d == nil || h.Lines[0]-d.Sections[max(d.SectionAt(h.Lines[0]), 0)].First < inSight {
		return h.Ref, err
	}
	return d.RefAt(h.Lines[0]), nil
}

func partsOf(h tools.Hit) (parts []snippetPart) {
	snippet, at := []rune(h.Snippet), 0
	for _, m := range h.Matches {
		if at <= m[0] && m[0] < m[1] && m[1] <= len(snippet) {
			parts = append(parts, snippetPart{string(snippet[at:m[0]]), false}, snippetPart{string(snippet[m[0]:m[1]]), true})
			at = m[1]
		}
	}
	return append(parts, snippetPart{Text: string(snippet[at:])})
}

// A form is the state of a page's filters. It offers only those that the library has values for.
type form struct {
	url.Values
	Filtered                         bool
	HasGroups, HasAreas, HasSubjects bool
}

func (r *request) form(names []string) (form, error) {
	entries, err := r.view.Main.Entries(r.ctx)
	return form{
		Values:      r.query,
		Filtered:    slices.ContainsFunc(names, func(name string) bool { return r.query.Get(name) != "" }),
		HasGroups:   slices.ContainsFunc(entries, func(e library.Entry) bool { return e.WorkingGroup != "" }),
		HasAreas:    slices.ContainsFunc(entries, func(e library.Entry) bool { return e.Area != "" }),
		HasSubjects: r.view.Main.Status.Subjects > 0,
	}, err
}

// A choice is an option of a <select>.
type choice struct {
	Value    string
	Selected bool
}

// Choices returns the options of a parameter, with whatever else the address gave it.
func (f form) Choices(name string, values ...string) (choices []choice) {
	if given := f.Get(name); given != "" && !slices.Contains(values, given) {
		values = append(values, given)
	}
	for _, value := range values {
		choices = append(choices, choice{value, value == f.Get(name)})
	}
	return choices
}
