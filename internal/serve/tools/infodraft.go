package tools

import (
	"cmp"
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// draftInfo joins what the library and the Datatracker know of a draft. Either is enough.
func draftInfo(ctx context.Context, v *shelf.View, draft string) (*InfoResult, error) {
	published, err := v.Main.Published(ctx, draft)
	if err != nil {
		return nil, err
	}
	held, err := v.Identify(ctx, ref.Ref{Doc: draft})
	var r *InfoResult
	if err == nil {
		if r, err = documentInfo(ctx, v, held.Doc); err != nil && fault.KindOf(err) != fault.NotFound {
			return nil, err
		}
	}
	known := err == nil
	if !known {
		r = newInfo(held.Doc, record.Metadata{})
	}
	r.RFC = published
	switch err := r.addTracked(ctx, v); {
	case err == nil:
	case known:
		r.Notes = append(r.Notes, "its state today is not known: "+err.Error())
	case published == "":
		return nil, err
	default:
		if r, err = documentInfo(ctx, v, published); err != nil {
			return nil, err
		}
		r.RFC = published
	}
	if r.RFC != "" {
		r.Notes = append(r.Notes, draft+" was published as "+r.RFC)
	}
	return r, nil
}

func (r *InfoResult) addTracked(ctx context.Context, v *shelf.View) error {
	tracker, err := trackerOf(v)
	if err != nil {
		return err
	}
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
	r.Tracked, r.Title, r.Abstract, r.Pages = &tracked, cmp.Or(r.Title, tracked.Title), cmp.Or(r.Abstract, tracked.Abstract), cmp.Or(r.Pages, tracked.Pages)
	return nil
}

func (r *InfoResult) trackedText() string {
	if t := r.Tracked; t != nil {
		return joinSome(", ", field("state", t.State), field("revision", t.Revision), field("changed", t.Changed), field("expires", t.Expires))
	}
	return ""
}
