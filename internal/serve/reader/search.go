package reader

import (
	"errors"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// searchOptions are the parameters of a search that hide behind "Filters".
var searchOptions = append([]string{"mode", "in", "also"}, filters...)

const (
	hitsAtFirst = 20
	hitsAtMost  = 100
	// hitsAtFirstInApp is fewer, since most of a search's time on a phone goes into the snippets.
	hitsAtFirstInApp = 10
)

type searchData struct {
	Form    form
	Query   string
	GoTo    []destination // the query is a ref, or there is only a list of refs to search in
	Problem *problem
	Notes   []searchNote
	Entry   *tools.RegistryEntry // the query asks for a code point
	Hits    []hit
	More    string
	Listing *listing  // there are filters, but no query
	Home    *homeData // there is neither
}

// A searchNote is a remark on the results, perhaps with the search that it suggests.
type searchNote struct {
	Text, Action, Href string
	Warns              bool
}

type hit struct {
	tools.Hit
	Href  string
	Parts []snippetPart
	// LaidOut stands for the Parts of a whole paragraph that is a diagram, a table or code.
	LaidOut template.HTML
}

// Teasers returns the start of each nearby paragraph, without the list or table that it introduces. A drawing has none.
func (h hit) Teasers() (teasers []tools.Paragraph) {
	for _, p := range h.Nearby {
		p.Text, _, _ = strings.Cut(p.Text, "\n")
		if strings.ContainsFunc(p.Text, unicode.IsLetter) {
			teasers = append(teasers, p)
		}
	}
	return teasers
}

type snippetPart struct {
	Text    string
	Matches bool
}

// searchPage goes straight to a ref, unless the query is in quotes.
func searchPage(r *request) (reply, error) {
	query := strings.TrimSpace(r.query.Get("q"))
	asWords := r.query.Has("words") || strings.HasPrefix(query, `"`)
	if to, err := r.locateText(query); err == nil && !asWords {
		return reply{redirect: to.Href()}, nil
	}
	answer, err := searchResults(r)
	answer.template = "search"
	answer.title = query
	return answer, err
}

// searchResults answers with the part of the search page that changes as one types.
func searchResults(r *request) (reply, error) {
	form, err := r.form(searchOptions)
	if err != nil {
		return reply{}, err
	}
	data := &searchData{Query: strings.TrimSpace(r.query.Get("q")), Form: form}
	switch {
	case data.Query != "":
		err = data.search(r)
	case r.hasAny([]string{"in"}):
		err = data.listNamed(r)
	case r.hasAny(filters):
		err = data.listFiltered(r)
	default:
		data.Home, err = home(r)
	}
	if kind := fault.KindOf(err); kind == fault.Usage || kind == fault.NotFound {
		data.Problem = formProblem(err)
		err = nil
	}
	return reply{template: "results", data: data}, err
}

func (data *searchData) listFiltered(r *request) error {
	currentOnly := r.query.Get("include_obsolete") != "true"
	all, err := r.list(r.arguments(filters...), currentOnly)
	if err != nil {
		return err
	}
	page := r.pageOf(all, "/search")
	data.Listing = &page
	return nil
}

func (data *searchData) listNamed(r *request) error {
	for text := range strings.SplitSeq(r.query.Get("in"), ",") {
		if strings.TrimSpace(text) == "" {
			continue
		}
		to, err := r.locateText(text)
		if err != nil {
			return err
		}
		data.GoTo = append(data.GoTo, to)
	}
	return nil
}

func (data *searchData) search(r *request) error {
	data.offerRef(r)
	values := r.arguments(append([]string{"scope", "include_obsolete", "limit", "mode", "in"}, filters...)...)
	values["query"] = data.Query
	values["also"] = data.Form.Phrasings()
	limit := hitsAtFirst
	if r.inApp {
		limit = hitsAtFirstInApp
	}
	if values["limit"] == "" {
		values["limit"] = limit
	}
	if values["mode"] == "semantic" && !data.Form.HasVectors { // from a bookmark, since the form does not offer it
		values["mode"] = "keyword"
		data.Notes = append(data.Notes, searchNote{Text: "this library cannot search by meaning, so the words were searched for"})
	}
	found, err := call[*tools.SearchResult](r, "search", values)
	if err != nil && data.Problem != nil { // a ref that leads nowhere is the better thing to report
		return nil
	} else if err != nil {
		return err
	}
	data.Entry = found.Entry
	for _, text := range found.Notes {
		if note, shown := data.noteOf(r, text); shown {
			data.Notes = append(data.Notes, note)
		}
	}
	for _, h := range found.Hits {
		to, err := r.passageOf(h)
		if err != nil {
			return err
		}
		laidOut, err := r.laidOut(h)
		if err != nil {
			return err
		}
		data.Hits = append(data.Hits, hit{h, href(to), partsOf(h), laidOut})
	}
	if len(found.Hits) == limit && !r.query.Has("limit") {
		data.More = r.searchWith("limit", strconv.Itoa(hitsAtMost))
	}
	return nil
}

// offerRef says where the query leads as a ref, or why it leads nowhere. Many words are also a ref, such as "rfc 9000 flow control".
func (data *searchData) offerRef(r *request) {
	asked, err := ref.Parse(data.Query)
	if err != nil || strings.HasPrefix(data.Query, `"`) {
		return
	}
	to, err := r.locate(asked)
	_, placeIsMissing := errors.AsType[missingPlace](err)
	mayBeWords := asked.Section != "" && !ref.IsSectionNumber(asked.Section) && !strings.Contains(data.Query, "§")
	mayBeAnyNumber := strings.Trim(data.Query, "0123456789") == ""
	switch {
	case err == nil:
		data.GoTo = []destination{to}
	case mayBeWords && placeIsMissing, mayBeAnyNumber && !r.inApp:
	default:
		r.asked = asked
		data.Problem = r.explain(err)
	}
}

func (r *request) searchWith(name, value string) string {
	return "/search" + r.with(name, value) + "&words"
}

// noteOf turns a note's advice on an argument into a link that follows it. It leaves out what the page says otherwise.
func (data *searchData) noteOf(r *request, text string) (note searchNote, shown bool) {
	if fact, _, ok := strings.Cut(text, "; include_obsolete "); ok {
		return searchNote{Text: fact, Action: "Include obsolete RFCs", Href: r.searchWith("include_obsolete", "true")}, true
	}
	if fact, _, ok := strings.Cut(text, "; mode exact "); ok {
		return searchNote{Text: fact, Action: "Search for the words as typed", Href: r.searchWith("mode", "exact")}, true
	}
	if weakness, ok := strings.CutPrefix(text, "weak: "); ok {
		fact, _, _ := strings.Cut(weakness, ". ")
		advice := ". Name the protocol, or add the terms that an RFC would use under Filters, as another phrasing"
		isRef := data.GoTo != nil || data.Problem != nil
		return searchNote{Text: fact + advice, Warns: true}, !isRef
	}
	repeatsProblem := data.Problem != nil
	repeatsForm := strings.HasPrefix(text, "keyword-only library")
	return searchNote{Text: text}, !repeatsProblem && !repeatsForm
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

// laidOut renders a hit's whole paragraph if its lines must be kept, and else returns "".
func (r *request) laidOut(h tools.Hit) (template.HTML, error) {
	if h.Paragraph.Doc == "" {
		return "", nil
	}
	outline, err := r.view.Outline(r.ctx, h.Doc)
	if outline == nil {
		return "", err
	}
	span := document.Span{First: h.Lines[0], Last: h.Lines[1]}
	first, end := outline.BlocksIn(span)
	if !slices.ContainsFunc(outline.Blocks[first:end], func(b document.Block) bool { return !b.Kind.Flows() }) {
		return "", nil
	}
	d, err := r.view.Document(r.ctx, h.Doc)
	if err != nil {
		return "", err
	}
	return r.renderer().Excerpt(r.ctx, d, span)
}

func partsOf(h tools.Hit) (parts []snippetPart) {
	snippet := []rune(h.Snippet)
	done := 0
	for _, match := range h.Matches {
		start, end := match[0], match[1]
		if done <= start && start < end && end <= len(snippet) {
			parts = append(parts, snippetPart{string(snippet[done:start]), false}, snippetPart{string(snippet[start:end]), true})
			done = end
		}
	}
	return append(parts, snippetPart{Text: string(snippet[done:])})
}
