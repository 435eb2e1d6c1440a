package shelf

import (
	"context"

	"rfcpipe/internal/rfc/ref"
)

// HeldRevision returns the newest revision here of a draft that is named without
// one, and else doc itself. Unlike Identify, it never asks the Datatracker.
func (v *View) HeldRevision(ctx context.Context, doc string) (string, error) {
	if !ref.IsDraft(doc) {
		return doc, nil
	}
	for _, lib := range v.Libraries() {
		if held, err := lib.LatestRevision(ctx, doc); held != "" || err != nil {
			return held, err
		}
	}
	return doc, nil
}
