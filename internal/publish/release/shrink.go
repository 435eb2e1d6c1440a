package release

import (
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/guard"
	"rfcpipe/internal/rfc/record"
)

// checkPublishShrink refuses to replace the release in a folder, if there is one, with one
// that has lost content. Without the old release's records it goes by the catalog.
func checkPublishShrink(old *Release, oldRecords []record.Record, next guard.Counts, opt PublishOptions) error {
	if old == nil || opt.AllowShrink {
		return nil
	}
	stated := library.Status{Documents: old.Counts.Documents, WithText: old.Counts.WithText, Errata: old.Counts.Errata}
	return fault.Hint(guard.Check("the release in "+opt.Dir, guard.OfKnown(stated, oldRecords), next),
		"publish this library to another folder, or pass --allow-shrink if the loss is meant")
}

// checkPullShrink refuses to replace the library at path with the one in temp, if that has lost content.
func (p puller) checkPullShrink(ctx context.Context, path, temp string) error {
	if p.allowShrink {
		return nil
	}
	old := guard.OfFile(ctx, path)
	if old == (guard.Counts{}) {
		return nil
	}
	return fault.Hint(guard.Check(path, old, guard.OfFile(ctx, temp)),
		"install the release as another file with --db FILE, or pass --allow-shrink if the loss is meant")
}
