package tools

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// searchDrafts asks the Datatracker, which knows names, titles and abstracts, and one filter.
func searchDrafts(ctx context.Context, v *shelf.View, in SearchInput) (*SearchResult, error) {
	group := in.WorkingGroup
	if in.In != "" || in.Filter != (library.Filter{WorkingGroup: group}) || strings.Contains(group, ",") || in.Mode != "hybrid" && in.Mode != "keyword" {
		return nil, fault.Hint(fault.New(fault.Usage, "scope drafts takes only one working_group, include_obsolete and limit"),
			"leave the rest out; to search inside a draft, read it once and then search with in")
	}
	tracker, err := trackerOf(v)
	if err != nil {
		return nil, err
	}
	words := strings.FieldsFunc(in.Query, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"?,;*`, r) })
	for i := range words {
		words[i], _ = ref.SplitDraft(words[i])
	}
	drafts, cut, err := tracker.Search(ctx, datatracker.Query{Words: words, Group: strings.TrimSpace(group), Inactive: in.IncludeObsolete})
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
