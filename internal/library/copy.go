package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sync/errgroup"
)

// Reader returns the bytes of the file that was opened, even if another has taken its path.
func (l *Library) Reader() io.Reader { return io.NewSectionReader(l.file, 0, l.info.Size()) }

// CopyTo fills the file at path with the library's bytes, and fails if they are not those that
// were sealed. Where the file system can share or copy blocks by itself, it does.
func (l *Library) CopyTo(ctx context.Context, path string) error {
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	var seal errgroup.Group
	seal.Go(func() error { return l.CheckSeal(ctx) })
	_, err = l.file.Seek(0, io.SeekStart) // every other reader of the file states its own offset
	if err == nil {
		_, err = io.Copy(to, l.file)
	}
	return errors.Join(err, to.Close(), seal.Wait())
}

// CheckCopy makes sure that a file unpacked to a temporary path is a library with
// the stated digest, and passes the further check unless that is nil. Messages call the file name.
func CheckCopy(ctx context.Context, path, name, digest string, check func(*Library) error) error {
	l, err := open(ctx, path, name)
	if err != nil {
		return err
	}
	defer l.Close()
	if l.Status.Digest != digest {
		return l.Damaged(fmt.Errorf("its digest is %s, not the stated %s", l.Status.Digest, digest))
	}
	if check == nil {
		return nil
	}
	return check(l)
}
