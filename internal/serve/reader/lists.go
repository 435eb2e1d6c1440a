package reader

import (
	"cmp"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

type homeData struct {
	*tools.BrowseResult
	Status library.Status
}

func home(r *request) (*homeData, error) {
	recent, err := call[*tools.BrowseResult](r, "browse", map[string]any{"limit": 8})
	return &homeData{recent, r.view.Main.Status}, err
}

type browseData struct {
	*tools.BrowseResult
	Form    form
	Subject *tools.Subject
	Problem *problem
	Next    string
}

// browsePage lists documents, newest first: all, those of a subject, or those that pass the filters.
func browsePage(r *request) (reply, error) {
	values := r.arguments(append([]string{"title", "order", "offset"}, filters...)...)
	values["limit"] = 50
	data, title := browseData{}, "Recent RFCs"
	var err error
	if data.Form, err = r.form(slices.DeleteFunc(append([]string{"title"}, filters...), func(name string) bool { return name == "subject" })); err != nil {
		return reply{}, err
	}
	switch data.BrowseResult, err = call[*tools.BrowseResult](r, "browse", values); {
	case fault.KindOf(err) == fault.Usage:
		data.BrowseResult, data.Problem = &tools.BrowseResult{}, problemOf(err)
	case err != nil:
		return reply{}, err
	case len(data.Path) > 0:
		last := len(data.Path) - 1
		data.Subject, data.Path, title = &data.Path[last], data.Path[:last], data.Path[last].Name
	}
	data.Next = r.next(data.Page)
	return reply{template: "browse", title: title, data: data}, nil
}

// A subjectNode is a subject with those below it.
type subjectNode struct {
	record.Subject
	Documents int
	Below     []subjectNode
}

func subjectsPage(r *request) (reply, error) {
	tree, err := library.Memo(r.view.Main, "subject tree", func() ([]subjectNode, error) { return r.subjectsBelow("") })
	return reply{template: "subjects", title: "Subjects", data: tree}, err
}

// subjectsBelow leaves out the subjects of which the library has nothing.
func (r *request) subjectsBelow(parent string) (nodes []subjectNode, err error) {
	subjects, err := r.view.Main.Subjects(r.ctx)
	for _, s := range subjects {
		if s.Parent != parent || s.Slug == parent {
			continue
		}
		ids, err := r.view.Main.UnderSubject(r.ctx, s.Slug)
		if err != nil {
			return nil, err
		}
		below, err := r.subjectsBelow(s.Slug)
		if err != nil {
			return nil, err
		}
		if len(ids) > 0 {
			nodes = append(nodes, subjectNode{s, len(ids), below})
		}
	}
	return nodes, err
}

var seriesNames = map[string]string{"STD": "Internet Standards", "BCP": "Best Current Practices", "FYI": "For Your Information"}

type seriesData struct {
	Prefix, Name string
	Numbers      []seriesNumber
	Records      []*record.Record // of the members, on the page of one number
}

type seriesNumber struct {
	Doc     string
	Members []library.Entry
}

// seriesIndex lists every number of one series.
func seriesIndex(r *request) (reply, error) {
	prefix := strings.ToUpper(r.PathValue("series"))
	data := seriesData{Prefix: prefix, Name: seriesNames[prefix]}
	if data.Name == "" {
		return reply{}, fault.Hint(fault.New(fault.NotFound, "there is no series %.40q", prefix), "the series are STD, BCP and FYI")
	}
	entries, err := r.view.Main.Entries(r.ctx)
	if err != nil {
		return reply{}, err
	}
	members := map[string][]library.Entry{}
	err = r.view.Main.Each(r.ctx, func(rows *sql.Rows) error {
		var doc string
		var id int
		if err := rows.Scan(&doc, &id); err != nil {
			return err
		}
		members[doc] = append(members[doc], entries[id-1])
		return nil
	}, `SELECT value, document FROM labels WHERE field = 'series' AND value LIKE ? || '%' ORDER BY document`, prefix)
	for _, doc := range slices.SortedFunc(maps.Keys(members), ref.CompareDocs) {
		data.Numbers = append(data.Numbers, seriesNumber{doc, members[doc]})
	}
	return reply{template: "series", title: data.Name, data: data}, err
}

// seriesPage shows the RFCs that make up one BCP, STD or FYI.
func seriesPage(r *request, doc string) (reply, error) {
	members, err := r.view.Main.Members(r.ctx, doc)
	prefix, _ := ref.Split(doc)
	data := seriesData{Prefix: prefix, Name: seriesNames[prefix]}
	for _, member := range members {
		rec, lineErr := r.view.Record(r.ctx, member.Doc)
		data.Records, err = append(data.Records, rec), cmp.Or(err, lineErr)
	}
	return reply{template: "members", title: render.Name(doc), data: data}, err
}
