package library

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Filter selects documents by their metadata. A document must pass each field
// that is set. A field may list alternatives, separated by commas. Letter case,
// and the choice of space, hyphen or underscore, do not matter.
type Filter struct {
	Status       string `json:"status,omitempty" help:"such as proposed standard, internet standard, standards track, bcp, informational"`
	Stream       string `json:"stream,omitempty" help:"IETF, IAB, IRTF, independent, editorial or legacy"`
	WorkingGroup string `json:"working_group,omitempty" help:"acronym, such as quic"`
	Area         string `json:"area,omitempty" help:"acronym, such as sec"`
	Subject      string `json:"subject,omitempty" help:"a subject, with those below it"`
	Author       string `json:"author,omitempty" help:"surname"`
	Years        string `json:"years,omitempty" help:"2021, 2015-2020, 2020- or -1999"`
}

// Select returns the entries that pass the filter, in order of id. A value that
// no document has is a fault.Usage that lists the near ones.
func (l *Library) Select(ctx context.Context, f Filter) ([]Entry, error) {
	entries, err := l.Entries(ctx)
	if err != nil || f == (Filter{}) {
		return entries, err
	}
	selected := slices.Clone(entries)
	if strings.Trim(f.Author, " ,;") != "" {
		passes, err := l.byAuthors(ctx, f.Author)
		if err != nil {
			return nil, err
		}
		selected = slices.DeleteFunc(selected, func(e Entry) bool { return !passes(e) })
	}
	for _, field := range []struct {
		values  string
		compile func(value string) (predicate, error)
	}{
		{f.Status, byColumn(entries, "status", statuses, func(e Entry) string { return e.Status })},
		{f.Stream, byColumn(entries, "stream", streams, func(e Entry) string { return e.Stream })},
		{f.WorkingGroup, byColumn(entries, "working group", nil, func(e Entry) string { return e.WorkingGroup })},
		{f.Area, byColumn(entries, "area", nil, func(e Entry) string { return e.Area })},
		{f.Subject, func(value string) (predicate, error) { return l.bySubject(ctx, value) }},
		{f.Years, byYears},
	} {
		var alternatives []predicate
		for value := range strings.SplitSeq(field.values, ",") {
			value = strings.TrimSpace(value)
			if value == "" {
				continue
			}
			passes, err := field.compile(value)
			if err != nil {
				return nil, err
			}
			alternatives = append(alternatives, passes)
		}
		selected = slices.DeleteFunc(selected, func(e Entry) bool {
			return len(alternatives) > 0 && !slices.ContainsFunc(alternatives, func(passes predicate) bool { return passes(e) })
		})
	}
	return selected, nil
}

type predicate func(Entry) bool

// These values are right even in a library where no document has them. Each maps to the slugs that it stands for.
var (
	statuses = map[string][]string{
		"internet-standard": nil, "draft-standard": nil, "proposed-standard": nil, "best-current-practice": nil,
		"informational": nil, "experimental": nil, "historic": nil, "unknown": nil, "internet-draft": nil,
		"standards-track": {"internet-standard", "draft-standard", "proposed-standard"},
		"standard":        {"internet-standard"}, "std": {"internet-standard"},
		"proposed": {"proposed-standard"}, "bcp": {"best-current-practice"},
	}
	streams = map[string][]string{"ietf": nil, "iab": nil, "irtf": nil, "independent": nil, "editorial": nil, "legacy": nil, "ise": {"independent"}}
)

func byColumn(entries []Entry, what string, standard map[string][]string, column func(Entry) string) func(string) (predicate, error) {
	return func(value string) (predicate, error) {
		slug := ref.Slug(value)
		meant, isStandard := standard[slug]
		passes := map[string]bool{"": false}
		var known []string
		for _, e := range entries {
			if _, seen := passes[column(e)]; !seen {
				own := ref.Slug(column(e))
				passes[column(e)] = own == slug || slices.Contains(meant, own)
				known = append(known, own)
			}
		}
		if isStandard || slices.Contains(known, slug) {
			return func(e Entry) bool { return passes[column(e)] }, nil
		}
		for name, meant := range standard {
			if len(meant) != 1 {
				known = append(known, name)
			}
		}
		slices.Sort(known)
		return nil, unknown(what, value, slices.Compact(known))
	}
}

func unknown(what, value string, known []string) error {
	if len(known) == 0 {
		return fault.Hint(fault.New(fault.Usage, "unknown %s %.100q: no document in this library has one, since its source did not say", what, value),
			"leave this filter out, or build the library from the RFC Editor")
	}
	return fault.Unknown(what, value, known)
}

// FindSubject returns the subject with this slug or name.
func (l *Library) FindSubject(ctx context.Context, value string) (record.Subject, error) {
	subjects, err := l.Subjects(ctx)
	if err != nil {
		return record.Subject{}, err
	}
	slug := ref.Slug(value)
	for _, matches := range []func(record.Subject) bool{
		func(s record.Subject) bool { return s.Slug == value || strings.EqualFold(s.Name, value) },
		func(s record.Subject) bool { return s.Slug == slug || ref.Slug(s.Name) == slug },
	} {
		if i := slices.IndexFunc(subjects, matches); i >= 0 {
			return subjects[i], nil
		}
	}
	known := make([]string, len(subjects))
	for i, s := range subjects {
		known[i] = s.Slug
	}
	return record.Subject{}, unknown("subject", value, known)
}

// UnderSubject returns the ids of the documents that have the subject or one below it.
func (l *Library) UnderSubject(ctx context.Context, slug string) ([]int, error) {
	return Column[int](ctx, l, `WITH RECURSIVE below (slug) AS (VALUES (?) UNION SELECT s.slug FROM subjects s JOIN below ON s.parent = below.slug)
		SELECT DISTINCT document FROM below JOIN labels ON field = 'subject' AND value = slug ORDER BY 1`, slug)
}

func (l *Library) bySubject(ctx context.Context, value string) (predicate, error) {
	subject, err := l.FindSubject(ctx, value)
	if err != nil {
		return nil, err
	}
	ids, err := l.UnderSubject(ctx, subject.Slug)
	return among(ids), err
}

func among(sortedIDs []int) predicate {
	return func(e Entry) bool {
		_, found := slices.BinarySearch(sortedIDs, e.ID)
		return found
	}
}

var yearsForm = lazy.Regexp(`^(\d{4})? ?(-|–|\.\.)? ?(\d{4})?$`)

func isYearRange(first, dash, last string) bool {
	if last == "" {
		return first != ""
	}
	return dash != "" && first <= last
}

func byYears(value string) (predicate, error) {
	m := yearsForm().FindStringSubmatch(value)
	if m == nil || !isYearRange(m[1], m[2], m[3]) {
		return nil, fault.Hint(fault.New(fault.Usage, "%.100q is not a year or a range of years", value), "write 2021, 2015-2020, 2020- or -1999")
	}
	first, _ := strconv.Atoi(m[1])
	last, _ := strconv.Atoi(m[3])
	if m[2] == "" {
		last = first
	}
	return func(e Entry) bool {
		year, err := strconv.Atoi(e.Date[:min(4, len(e.Date))])
		return err == nil && year >= first && (last == 0 || year <= last)
	}, nil
}
