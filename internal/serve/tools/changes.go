package tools

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
)

func changesTool() *Tool {
	return define(Tool{
		Name:        "changes",
		Summary:     "list what the library's nights have changed",
		Description: "News, newest first: new RFCs, obsoletions, updates, errata, drafts.",
		Examples: []string{
			"the last week", "rfc-serve changes --since 7d",
			"the RFCs that you implement", "rfc-serve changes 9110,9111,BCP14 --since 2026-01-01",
		},
	}, runChanges)
}

// ChangesInput is the arguments of changes.
type ChangesInput struct {
	Ref   string `json:"ref" operand:"optional" help:"only these, with commas"`
	Since string `json:"since" help:"2026-03-01, 2026-03 or 7d"`
	Paging
}

// ChangesResult lists what happened, the newest night first.
type ChangesResult struct {
	Notes   []string      `json:"notes"`
	Changes []DatedChange `json:"changes"`
	Page
}

// A DatedChange has the time at which a build saw it, which may be later than upstream's.
type DatedChange struct {
	Time time.Time `json:"time"`
	history.Change
}

func runChanges(ctx context.Context, v *shelf.View, in ChangesInput) (*ChangesResult, error) {
	since, err := parseSince(in.Since, time.Now())
	if err != nil {
		return nil, err
	}
	r := &ChangesResult{Notes: []string{}}
	docs, err := r.watched(ctx, v, in.Ref)
	if err != nil {
		return nil, err
	}
	nights, err := history.Read(v.Main.Path())
	if err != nil {
		return nil, err
	}
	nights = history.UpTo(nights, v.Main.Status.Digest)
	if len(nights) == 0 {
		r.Notes = append(r.Notes, "this library has no history yet: that starts with the first build or pull that changes it")
	} else if first := nights[0].Time; since.Before(first.Truncate(24 * time.Hour)) {
		r.Notes = append(r.Notes, "the history starts on "+first.Format(time.DateOnly)+"; earlier changes are not listed")
	}
	var all []DatedChange
	for _, night := range slices.Backward(nights) {
		for _, c := range night.Changes {
			isWatched := docs == nil || c.Concerns(docs)
			if isWatched && !night.Time.Before(since) {
				all = append(all, DatedChange{night.Time, c})
			}
		}
	}
	r.Total = len(all)
	r.Changes, r.Page, err = paginateSlice(in.Paging, r.header(), all)
	return r, err
}

// parseSince reads a date in UTC, a time, or a number of days before now. "" is the beginning of time.
func parseSince(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return time.Time{}, nil
	}
	if number, ok := strings.CutSuffix(strings.ToLower(text), "d"); ok {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return now.AddDate(0, 0, -int(days)), nil
		}
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006-1", "2006", time.RFC3339} {
		if since, err := time.Parse(layout, text); err == nil {
			return since, nil
		}
	}
	return time.Time{}, fault.Hint(fault.New(fault.Usage, "since cannot be %.100q", text), "write a date such as 2026-03-01 or 2026-03, or 7d for the last seven days")
}

// watched returns the documents in a list of refs, with the members of each series.
// It notes those that the library lacks, so that a mistyped one does not pass for a quiet one.
func (r *ChangesResult) watched(ctx context.Context, v *shelf.View, list string) ([]string, error) {
	refs, err := parseRefs(strings.Join(strings.Fields(list), ",")) // as a shell passes several
	if err != nil {
		refs, err = parseRefs(list) // as "RFC 9110" is typed
	}
	if err != nil {
		return nil, err
	}
	var docs []string
	for _, asked := range refs {
		docs = append(docs, asked.Doc)
		if !asked.Whole() {
			r.Notes = append(r.Notes, "changes are listed for the whole of "+asked.Doc)
		}
		if ref.IsDraft(asked.Doc) {
			continue // one that has ended is in the history alone
		}
		members, err := membersOrSelf(ctx, v, asked.Doc)
		if fault.KindOf(err) == fault.NotFound {
			r.Notes = append(r.Notes, err.Error())
		} else if err != nil {
			return nil, err
		}
		docs = append(docs, members...)
	}
	return docs, nil
}

func membersOrSelf(ctx context.Context, v *shelf.View, doc string) ([]string, error) {
	if !ref.IsSeries(doc) {
		_, err := v.Main.Entry(ctx, doc)
		return []string{doc}, err
	}
	members, err := v.Main.Members(ctx, doc)
	docs := make([]string, len(members))
	for i, member := range members {
		docs[i] = member.Doc
	}
	return docs, err
}

func (r *ChangesResult) header() string {
	return joinLines(progress.Plural(r.Total, "change"), noteLines(r.Notes))
}

// Text implements Result.
func (r *ChangesResult) Text() string { return listText(r.header(), r.Changes, r.Page) }

// Text implements Result.
func (c DatedChange) Text() string { return c.Time.Format(time.DateOnly) + " " + c.Change.Text }
