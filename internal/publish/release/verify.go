package release

import (
	"context"
	"os"
	"path/filepath"

	"rfcpipe/internal/library"
)

// Verify checks the site in a folder, or with the catalog at a path: each file
// against its hash, the library through and through, and the seed. It returns an
// error for each thing that is wrong, and the number of files.
func Verify(ctx context.Context, location string) (files int, wrong []error) {
	s := openFolder(location)
	c, err := s.catalog(ctx)
	if err != nil {
		return 0, []error{err}
	}
	for _, f := range c.files() {
		if _, err := s.obtain(ctx, f, ""); err != nil {
			wrong = append(wrong, err)
		}
	}
	if c.Release != nil && len(wrong) == 0 {
		if err := (puller{Release: c.Release, site: s}).verify(ctx); err != nil {
			wrong = append(wrong, err)
		}
	}
	return len(c.files()), wrong
}

func (p puller) verify(ctx context.Context) error {
	if err := p.checkLibraryFormat(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "rfc-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	err = p.unpackLibrary(ctx, filepath.Join(scratch, libraryRole), func(lib *library.Library) error { return lib.Verify(ctx) })
	if _, seeds := p.Files[storeRole]; err == nil && seeds {
		_, _, err = p.readSeed(ctx, func([]byte, bool) error { return nil })
	}
	return err
}
