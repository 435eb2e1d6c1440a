package pack

import (
	"context"
	"io"
)

// ExtractLibrary checks every file of the pack against its hash, and writes the
// library to w on the way. After an error, what was written is of no use.
//
// It is how the offline app installs a pack. That build leaves out the files of this package that need the pipeline.
func (p *Pack) ExtractLibrary(ctx context.Context, w io.Writer) error {
	for _, file := range p.Files {
		to := io.Discard
		if file.Path == libraryPath {
			to = w
		}
		if err := p.extract(ctx, file, to); err != nil {
			return err
		}
	}
	return nil
}

// LibraryBytes returns the size of what ExtractLibrary writes.
func (p *Pack) LibraryBytes() int64 { return p.libraryFile().Bytes }
