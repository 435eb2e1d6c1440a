package reader

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/serve/tools"
)

// registryPageChars makes a page of a listing about 80 rows.
const registryPageChars = 3000

type registryData struct {
	*tools.RegistryResult // nil without a query
	Query                 string
	Problem               *problem
	Groups                []registryGroup // without a query
	Absent                bool            // the library has no registries
	Next                  string
}

// A registryGroup is one of IANA's files.
type registryGroup struct{ Name, Title string }

// registryPage looks up a code point, or without a query lists IANA's groups of registries.
func registryPage(r *request) (reply, error) {
	data := &registryData{Query: strings.TrimSpace(r.query.Get("q"))}
	var err error
	switch {
	case !registries.Present(r.view.Main):
		data.Absent = true
	case data.Query == "":
		data.Groups, err = library.Memo(r.view.Main, "registry groups", r.registryGroups)
	default:
		values := r.arguments("offset")
		values["query"] = data.Query
		values["max_chars"] = registryPageChars
		data.RegistryResult, err = call[*tools.RegistryResult](r, "registry", values)
	}
	if fault.KindOf(err) == fault.Usage {
		data.Problem = formProblem(err)
		err = nil
	}
	title := cmp.Or(data.Query, "IANA registries")
	if data.RegistryResult != nil {
		data.Next = r.next(data.Page)
		if data.Listing != nil {
			title = data.Listing.Title
		}
	}
	return reply{template: "registry", title: title, data: data}, err
}

func (r *request) registryGroups() ([]registryGroup, error) {
	all, err := registries.All(r.ctx, r.view.Main)
	var groups []registryGroup
	for _, summary := range all {
		group := registryGroup{summary.Group, summary.Title}
		if len(summary.Parents) > 0 {
			group.Title = summary.Parents[0]
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b registryGroup) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(groups), err
}
