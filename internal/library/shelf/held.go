package shelf

import (
	"cmp"
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
)

// HeldRevision returns the newest revision here of a draft that is named without
// one, and else doc itself. Unlike Identify, it never asks the Datatracker.
func (v *View) HeldRevision(ctx context.Context, doc string) (string, error) {
	if !ref.IsDraft(doc) {
		return doc, nil
	}
	if held, err := v.Main.LatestRevision(ctx, doc); held != "" || err != nil {
		return held, err
	}
	held, err := latestIn(ctx, v.Libraries()[1:], doc)
	return cmp.Or(held, doc), err
}

// latestIn returns the newest revision of a draft in any of the libraries; "" if none.
func latestIn(ctx context.Context, libraries []*library.Library, draft string) (string, error) {
	latest := ""
	for _, lib := range libraries {
		held, err := lib.LatestRevision(ctx, draft)
		if err != nil {
			return "", err
		}
		latest = max(latest, held)
	}
	return latest, nil
}

// Drafts returns how many Internet-Drafts the library was built with.
func (v *View) Drafts(ctx context.Context) (count int, err error) {
	err = v.Main.Row(ctx, `SELECT count(*) FROM documents WHERE doc > 'draft-' AND doc < 'draft.'`).Scan(&count)
	return count, err
}
