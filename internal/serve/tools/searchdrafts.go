package tools

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// searchDrafts searches the texts of the library's drafts, if it was built with any.
// Otherwise it asks the Datatracker, which alone knows those that are no longer active.
func searchDrafts(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	held, err := v.Drafts(ctx)
	if err != nil {
		return nil, err
	}
	note := fmt.Sprintf("searched the library's %s: work in progress, not standards", progress.Plural(held, "Internet-Draft"))
	if held == 0 || in.IncludeObsolete {
		r, err := searchTracker(ctx, v, in)
		if err == nil || held == 0 {
			return r, err
		}
		note += "; those that are no longer active were not: " + err.Error()
	}
	r, err := searchLibrary(ctx, v, in)
	if err != nil {
		return nil, err
	}
	r.Notes = append(r.Notes, note)
	return r, nil
}

// searchTracker asks the Datatracker, which knows names, titles and abstracts, and one filter.
func searchTracker(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	group := in.WorkingGroup
	hasOtherFilter := in.In != "" || in.Filter != (library.Filter{WorkingGroup: group}) || strings.Contains(group, ",")
	isByWords := in.Mode == "hybrid" || in.Mode == "keyword"
	if hasOtherFilter || !isByWords {
		return nil, fault.Hint(fault.New(fault.Usage, "scope drafts takes only one working_group, include_obsolete and limit"),
			"leave the rest out; to search the texts of drafts, build the library with DRAFTS, or read one and then search with in")
	}
	words := strings.FieldsFunc(in.Query, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"?,;*`, r) })
	for i := range words {
		words[i], _ = ref.SplitDraft(words[i])
	}
	var (
		drafts []datatracker.Draft
		cut    bool
	)
	err := askTracker(ctx, v, func(tracker *datatracker.Client) (err error) {
		drafts, cut, err = tracker.Search(ctx, datatracker.Query{Words: words, Group: strings.TrimSpace(group), Inactive: in.IncludeObsolete})
		return err
	})
	if err != nil {
		return nil, err
	}
	r := &SearchResult{Query: in.Query, Mode: "keyword", Notes: []string{}, Hits: []Hit{}}
	for _, d := range drafts[:min(len(drafts), in.Limit)] {
		r.Hits = append(r.Hits, Hit{Ref: ref.Ref{Doc: d.Doc()}, Doc: d.Doc(), Title: d.Title, Status: strings.ToUpper(d.State), Date: d.Changed,
			Snippet: clip(document.Squeeze(d.Abstract), 200), Matches: [][2]int{}})
	}
	if len(drafts) > in.Limit {
		r.Notes = append(r.Notes, fmt.Sprintf("%d drafts match; raise limit for more", len(drafts)))
	}
	if cut {
		r.Notes = append(r.Notes, "the Datatracker has more candidates than were looked at; use a rarer word, or working_group")
	}
	if !in.IncludeObsolete {
		r.Notes = append(r.Notes, "active drafts only; include_obsolete adds expired, replaced and published ones")
	}
	return r, nil
}
