package release

import (
	"bytes"
	"context"
	"io"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/publish/checksum"
)

// nightsToPublish returns the library's history, with that of the release in dir,
// if there is one: a builder that starts afresh must not erase the record.
func nightsToPublish(ctx context.Context, lib *library.Library, old *Release, dir string) ([]history.Night, error) {
	own, err := history.Read(lib.Path())
	if err != nil {
		return nil, err
	}
	own = history.UpTo(own, lib.Status.Digest)
	if old == nil {
		return own, nil
	}
	published, err := puller{Release: old, site: openFolder(dir)}.readHistory(ctx)
	if err != nil {
		progress.From(ctx).Warnf("publishing only this library's own history: %v", err)
	}
	return history.Union(published, own), ctx.Err()
}

func (r *Release) holdsNights(nights []history.Night) bool {
	return len(nights) == 0 || r.Files[historyRole].Unpacked.SHA256 == string(objectname.Of(history.Encode(nights)))
}

func (p publisher) writeHistory() error {
	if len(p.nights) == 0 {
		return nil
	}
	return p.writeCompressed(historyRole, ".jsonl", func(w io.Writer) error {
		_, err := w.Write(history.Encode(p.nights))
		return err
	})
}

// readHistory returns no nights for a release that has none.
func (p puller) readHistory(ctx context.Context) ([]history.Night, error) {
	if _, ok := p.Files[historyRole]; !ok {
		return nil, nil
	}
	var data bytes.Buffer
	if err := p.read(ctx, historyRole, copyTo(&data)); err != nil {
		return nil, err
	}
	return history.Decode(data.Bytes())
}

// installHistory adds the release's nights to those of the library at path. That
// is installed by now, so a failure is only a warning, and the next pull tries again.
func (p puller) installHistory(ctx context.Context, path string) {
	f, ok := p.Files[historyRole]
	if !ok || checksum.CheckFile(ctx, history.Path(path), f.Unpacked) == nil {
		return
	}
	nights, err := p.readHistory(ctx)
	if err == nil {
		err = history.Merge(path, nights)
	}
	if err != nil {
		progress.From(ctx).Warnf("the library is installed, but not its history: %s", fault.Message(err))
	}
}
