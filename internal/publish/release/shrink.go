package release

import (
	"bytes"
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/guard"
	"rfcpipe/internal/pipeline/set"
)

// checkPublishShrink refuses to replace the release in a folder, if there is one, with one that has lost content.
func checkPublishShrink(ctx context.Context, old *Release, next guard.Counts, opt PublishOptions) error {
	if old == nil || opt.AllowShrink {
		return nil
	}
	return fault.Hint(guard.Check("the release in "+opt.Dir, countRelease(ctx, old, opt.Dir), next),
		"publish this library to another folder, or pass --allow-shrink if the loss is meant")
}

// countRelease counts the set of the release in dir. Without that file it goes by the catalog.
func countRelease(ctx context.Context, r *Release, dir string) guard.Counts {
	fromCatalog := guard.Counts{RFCs: r.Counts.Documents, Texts: r.Counts.WithText, Errata: r.Counts.Errata}
	var data bytes.Buffer
	if err := (puller{Release: r, site: openFolder(dir)}).read(ctx, setRole, copyTo(&data)); err != nil {
		return fromCatalog
	}
	records, err := set.Parse(set.File{Data: data.Bytes()})
	if err != nil {
		return fromCatalog
	}
	return guard.OfRecords(records, r.Counts.Errata)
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
