package release

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/index"
)

// errBrokeOff is wrapped by the error for a download that a later run can go on with.
var errBrokeOff = errors.New("the download can be resumed")

// brokeOff marks an error as errBrokeOff, and leaves its words alone.
type brokeOff struct{ error }

func (b brokeOff) Unwrap() error      { return b.error }
func (brokeOff) Is(target error) bool { return target == errBrokeOff }

// dropStaleDownloads keeps only the starts of files that the release still lists.
func (p puller) dropStaleDownloads() {
	entries, _ := os.ReadDir(p.downloads) // usually there is no such folder
	files := (&Catalog{Release: p.Release}).files()
	for _, entry := range entries {
		if !slices.ContainsFunc(files, func(f File) bool { return f.SHA256 == entry.Name() }) {
			_ = os.RemoveAll(filepath.Join(p.downloads, entry.Name()))
		}
	}
}

// settle ends a pull that returned err. It removes the downloads, unless another run can
// go on with them; then the error says where they are, and what will clear them away.
func (p puller) settle(ctx context.Context, target string, err error) error {
	if err != nil && (errors.Is(err, errBrokeOff) || ctx.Err() != nil) {
		p.dropStaleDownloads()
		isEmpty := os.Remove(p.downloads) == nil
		if _, statErr := os.Stat(p.downloads); isEmpty || statErr != nil {
			return fault.Hint(err, "what was installed is unchanged; run this again later")
		}
		return fault.Hint(err, "what was installed is unchanged; run this again later to resume the download. "+
			"Until then, or the next build, it is kept in %s, which you may delete", p.downloads)
	}
	removeErr := os.RemoveAll(p.downloads)
	_, isSystem := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return removeErr
	case isSystem:
		return cannotWrite(filepath.Dir(target), err)
	case fault.HintOf(err) == "":
		return fault.Hint(err, "what was installed is unchanged; if another try ends the same way, the site must be published again")
	}
	return err
}

// DropDownloads removes what a pull of the library at path left when it broke off.
func DropDownloads(ctx context.Context, path string) error {
	if _, err := os.Stat(index.Downloads(path)); err != nil {
		return nil
	}
	unlock, err := index.Lock(ctx, path)
	if err != nil {
		return err
	}
	defer unlock()
	return os.RemoveAll(index.Downloads(path))
}
