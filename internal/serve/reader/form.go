package reader

import (
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/library"
)

// filters are the parameters that browse and search share.
var filters = []string{"status", "stream", "working_group", "area", "subject", "author", "years"}

// A form is the state of a page's filters. It offers only what the library can answer.
type form struct {
	url.Values
	Filtered                                     bool
	HasGroups, HasAreas, HasSubjects, HasVectors bool
}

// form returns the request's form, which is Filtered if one of the named parameters is set.
func (r *request) form(names []string) (form, error) {
	f := form{Values: r.query, Filtered: r.hasAny(names), HasVectors: r.view.Main.Status.Model != ""}
	for _, lib := range r.catalogs() {
		entries, err := lib.Entries(r.ctx)
		if err != nil {
			return f, err
		}
		f.HasGroups = f.HasGroups || slices.ContainsFunc(entries, func(e library.Entry) bool { return e.WorkingGroup != "" })
		f.HasAreas = f.HasAreas || slices.ContainsFunc(entries, func(e library.Entry) bool { return e.Area != "" })
		f.HasSubjects = f.HasSubjects || lib.Status.Subjects > 0
	}
	return f, nil
}

func (r *request) hasAny(parameters []string) bool {
	return slices.ContainsFunc(parameters, func(name string) bool { return r.query.Get(name) != "" })
}

// Phrasings returns the other wordings of the query.
func (f form) Phrasings() []string {
	return slices.DeleteFunc(slices.Clone(f.Values["also"]), func(text string) bool { return strings.TrimSpace(text) == "" })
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
