package tools

import (
	"cmp"
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// draftInfo joins what the library and the Datatracker know of a draft. Either is enough.
func draftInfo(ctx context.Context, v *shelf.View, draft string) (*InfoResult, error) {
	published, err := v.Main.Published(ctx, draft)
	if err != nil {
		return nil, err
	}
	r, isHeld, err := heldDraftInfo(ctx, v, draft)
	if err != nil {
		return nil, err
	}
	r.RFC = published
	trackerErr := askTracker(ctx, v, func(tracker *datatracker.Client) error { return r.addTracked(ctx, tracker) })
	switch {
	case trackerErr == nil:
	case isHeld:
		r.Notes = append(r.Notes, "its state today is not known: "+trackerErr.Error())
	case published == "":
		return nil, trackerErr
	default:
		r, err = documentInfo(ctx, v, published)
		if err != nil {
			return nil, err
		}
		r.RFC = published
	}
	if r.RFC != "" {
		r.Notes = append(r.Notes, draft+" was published as "+r.RFC)
	}
	return r, nil
}

// heldDraftInfo returns what the library knows of a draft, which may be nothing but its name.
func heldDraftInfo(ctx context.Context, v *shelf.View, draft string) (r *InfoResult, isHeld bool, err error) {
	identified, unknown := v.Identify(ctx, ref.Ref{Doc: draft})
	if unknown == nil {
		r, err = documentInfo(ctx, v, identified.Doc)
		if fault.KindOf(err) != fault.NotFound {
			return r, true, err
		}
	}
	return newInfo(identified.Doc, record.Metadata{}), false, nil
}

func (r *InfoResult) addTracked(ctx context.Context, tracker *datatracker.Client) error {
	name, revision := ref.SplitDraft(r.Doc)
	tracked, err := tracker.Draft(ctx, name)
	if err != nil {
		return err
	}
	if revision > tracked.Revision {
		return fault.Hint(fault.New(fault.NotFound, "%s has no revision %s", name, revision), "the latest is %s", tracked.Doc())
	}
	fate, err := tracker.Fate(ctx, tracked)
	if err != nil {
		return err
	}
	if ref.IsDraft(fate) {
		r.Notes = append(r.Notes, name+" was replaced by "+fate)
	} else {
		r.RFC = cmp.Or(r.RFC, fate)
	}
	if revision != tracked.Revision {
		r.Notes = append(r.Notes, "the latest revision is "+tracked.Doc())
	}
	r.Tracked = &tracked
	r.Title = cmp.Or(r.Title, tracked.Title)
	r.Abstract = cmp.Or(r.Abstract, tracked.Abstract)
	r.Pages = cmp.Or(r.Pages, tracked.Pages)
	return nil
}

func (r *InfoResult) trackedText() string {
	if t := r.Tracked; t != nil {
		return joinSome(", ", field("state", t.State), field("revision", t.Revision), field("changed", t.Changed), field("expires", t.Expires))
	}
	return ""
}
