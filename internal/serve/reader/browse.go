package reader

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

const documentsPerPage = 50

// A listing is one page of the documents that pass some filters.
type listing struct {
	Documents          []tools.Listed
	First, Last, Total int // the positions of the page's documents, from 1
	Previous, Next     string
}

// list returns the documents of all the catalogs that pass the browse tool's filters.
func (r *request) list(filters map[string]any, currentOnly bool) ([]tools.Listed, error) {
	var (
		all      []tools.Listed
		refusals []error
	)
	catalogs := r.catalogs()
	for _, lib := range catalogs {
		found, err := callIn[*tools.BrowseResult](r.ctx, &shelf.View{Main: lib}, "browse", filters)
		switch {
		case fault.KindOf(err) == fault.Usage: // one pack need not know the working groups of another
			refusals = append(refusals, err)
		case err != nil:
			return nil, err
		default:
			all = append(all, found.Documents...)
		}
	}
	if len(refusals) == len(catalogs) {
		return nil, refusals[0]
	}
	if len(catalogs) > 1 {
		all = merged(all, filters["order"] == "oldest")
	}
	return slices.DeleteFunc(all, func(d tools.Listed) bool { return currentOnly && d.Obsolete }), nil
}

// merged puts the lists of several packs into the order of one, without repeats.
func merged(documents []tools.Listed, oldestFirst bool) []tools.Listed {
	month := func(d tools.Listed) string { return d.Date[:min(len(d.Date), len("2006-01"))] }
	slices.SortStableFunc(documents, func(a, b tools.Listed) int {
		return cmp.Or(strings.Compare(month(b), month(a)), ref.CompareDocs(b.Doc, a.Doc))
	})
	documents = slices.CompactFunc(documents, func(a, b tools.Listed) bool { return a.Doc == b.Doc })
	if oldestFirst {
		slices.Reverse(documents)
	}
	return documents
}

// pageOf returns the page of a list that the request's offset asks for, or else the nearest that there is.
// The links to its neighbours are at path.
func (r *request) pageOf(all []tools.Listed, path string) listing {
	offset, _ := strconv.Atoi(r.query.Get("offset")) // what is no number is the start
	if offset >= len(all) {
		offset = (len(all) - 1) / documentsPerPage * documentsPerPage
	}
	offset = max(offset, 0)
	end := min(offset+documentsPerPage, len(all))
	page := listing{Documents: all[offset:end], First: offset + 1, Last: end, Total: len(all)}
	if offset > 0 {
		page.Previous = path + r.with("offset", strconv.Itoa(max(offset-documentsPerPage, 0)))
	}
	if end < len(all) {
		page.Next = path + r.with("offset", strconv.Itoa(end))
	}
	return page
}

type browseData struct {
	listing
	Form    form
	Subject *subjectNode
	Above   []*subjectNode // from a root down to the Subject's parent
	Problem *problem
}

// browsePage lists documents, newest first: all, those of a subject, or those that pass the filters.
func browsePage(r *request) (reply, error) {
	// A subject has the page's heading, and is no reason to unfold the form.
	unfolding := slices.DeleteFunc(append([]string{"title"}, filters...), func(name string) bool { return name == "subject" })
	form, err := r.form(unfolding)
	if err != nil {
		return reply{}, err
	}
	data := browseData{Form: form}
	all, err := r.list(r.arguments(append([]string{"title", "order"}, filters...)...), r.query.Get("current") == "true")
	if fault.KindOf(err) == fault.Usage {
		data.Problem = formProblem(err)
	} else if err != nil {
		return reply{}, err
	}
	data.listing = r.pageOf(all, "/browse")
	tree, err := r.subjectTree()
	if err != nil {
		return reply{}, err
	}
	title := "Recent RFCs"
	if path := pathTo(tree, r.query.Get("subject")); path != nil {
		data.Subject = path[len(path)-1]
		data.Above = path[:len(path)-1]
		title = data.Subject.Name
	} else if group := r.query.Get("working_group"); group != "" && data.Problem == nil {
		title = "Working group " + group
	} else if form.Filtered || r.query.Get("order") == "oldest" {
		title = "RFCs"
	}
	return reply{template: "browse", title: title, data: data}, nil
}

type homeData struct {
	Total    int
	Recent   []tools.Listed
	Subjects []*subjectNode
}

func home(r *request) (*homeData, error) {
	const recent = 8
	data := &homeData{Total: r.view.Main.Status.Documents}
	filters := map[string]any{"limit": recent}
	severalPacks := len(r.view.Beside) > 0
	if severalPacks { // they may overlap, so only the whole list tells its length
		filters = map[string]any{}
	}
	all, err := r.list(filters, false)
	if err != nil {
		return nil, err
	}
	if severalPacks {
		data.Total = len(all)
	}
	data.Recent = all[:min(len(all), recent)]
	data.Subjects, err = r.subjectTree()
	return data, err
}
