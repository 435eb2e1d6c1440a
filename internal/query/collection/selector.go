package collection

import (
	"context"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A matcher returns the documents that have a value, or a fault.Usage for one that no document could have.
type matcher func(value string) (docs, error)

// pass returns the documents that pass a selector.
func (r resolver) pass(ctx context.Context, s Selector) (docs, error) {
	by := func(field func(*library.Filter) *string) matcher {
		return func(value string) (docs, error) {
			var filter library.Filter
			*field(&filter) = value
			entries, err := r.lib.Select(ctx, filter)
			return docsOf(entries), err
		}
	}
	passed := r.where(func(rec *record.Record) bool { return s.IncludeObsolete || len(rec.ObsoletedBy) == 0 })
	for _, field := range []struct {
		values Values
		match  matcher
	}{
		{s.Series, r.bySeries},
		{s.Status, by(func(f *library.Filter) *string { return &f.Status })},
		{s.Stream, by(func(f *library.Filter) *string { return &f.Stream })},
		{s.Area, by(func(f *library.Filter) *string { return &f.Area })},
		{s.WorkingGroup, by(func(f *library.Filter) *string { return &f.WorkingGroup })},
		{s.Subject, by(func(f *library.Filter) *string { return &f.Subject })},
		{s.Author, by(func(f *library.Filter) *string { return &f.Author })},
		{s.Years, by(func(f *library.Filter) *string { return &f.Years })},
		{s.Title, r.byTitle()},
	} {
		if field.values == nil {
			continue
		}
		matched := docs{}
		for _, value := range field.values {
			found, err := field.match(value)
			passedOver := r.Optional && fault.KindOf(err) == fault.Usage
			if err != nil && !passedOver {
				return nil, err
			}
			maps.Copy(matched, found)
		}
		maps.DeleteFunc(passed, func(doc string, _ bool) bool { return !matched[doc] })
	}
	return passed, nil
}

func (r resolver) bySeries(value string) (docs, error) {
	matches := func(series string) bool { return strings.EqualFold(series[:min(3, len(series))], value) }
	if doc, _ := ref.ParseDoc(value); ref.IsSeries(doc) {
		matches = func(series string) bool { return series == doc }
	} else if !slices.ContainsFunc([]string{"BCP", "STD", "FYI"}, matches) {
		return nil, fault.Hint(fault.New(fault.Usage, "unknown series %.100q", value), "use BCP, STD or FYI, with or without a number")
	}
	return r.where(func(rec *record.Record) bool { return slices.ContainsFunc(rec.Series, matches) }), nil
}

// byTitle matches whole words, whatever their case and the punctuation between them.
func (r resolver) byTitle() matcher {
	words := func(text string) string { return "-" + ref.Slug(text) + "-" }
	titles := map[string]string{}
	return func(value string) (docs, error) {
		wanted := words(value)
		return r.where(func(rec *record.Record) bool {
			if titles[rec.Doc] == "" {
				titles[rec.Doc] = words(rec.Title)
			}
			return strings.Contains(titles[rec.Doc], wanted)
		}), nil
	}
}
