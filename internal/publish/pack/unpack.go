//go:build !js

package pack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
)

// Library returns the path of a library to open for path: path itself, unless
// that is a pack. SQLite cannot read within a zip file, so a pack's library is
// checked and unpacked into RFCPIPE_HOME/unpacked, once for each version of it.
func Library(ctx context.Context, path string) (string, error) {
	if !Is(path) {
		return path, nil
	}
	p, err := Open(path)
	if err != nil {
		return "", err
	}
	defer p.Close()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	unpacked := filepath.Join(home.Dir(), "unpacked", fmt.Sprintf("%s-%.8s.db", filepath.Base(path), objectname.Of([]byte(absolute))))
	if p.isUnpackedAt(ctx, unpacked) {
		return unpacked, nil
	}
	unlock, err := index.Lock(ctx, unpacked)
	if err != nil {
		return "", fault.Hint(err, "a pack is unpacked before it is read: set RFCPIPE_HOME to a folder that you can write")
	}
	defer unlock()
	if p.isUnpackedAt(ctx, unpacked) { // by the process that was waited for
		return unpacked, nil
	}
	return unpacked, p.unpack(ctx, unpacked, nil)
}

func (p *Pack) isUnpackedAt(ctx context.Context, path string) bool {
	lib, err := library.Open(ctx, path)
	if err != nil {
		return false
	}
	defer lib.Close()
	return lib.Status.Digest == p.Digest && lib.FileInfo().Size() == p.libraryFile().Bytes
}

// unpack replaces path with the pack's library, if that opens and passes the further check, which may be nil.
func (p *Pack) unpack(ctx context.Context, path string, check func(*library.Library) error) error {
	temp, err := atomicfile.Temp(path)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(p.extract(ctx, p.libraryFile(), temp), temp.Close()); err != nil {
		return err
	}
	if err := library.CheckCopy(ctx, temp.Name(), libraryPath, p.Digest, check); err != nil {
		return p.explain(err)
	}
	return atomicfile.Commit(temp.Name(), path)
}

// Verify checks each file against its hash, and the library through and through.
// It returns an error for each file that is wrong.
func (p *Pack) Verify(ctx context.Context) []error {
	var wrong []error
	for _, file := range p.Files {
		var err error
		if file.Path == libraryPath {
			err = p.verifyLibrary(ctx)
		} else {
			err = p.extract(ctx, file, io.Discard)
		}
		if err != nil {
			wrong = append(wrong, err)
		}
	}
	return wrong
}

func (p *Pack) verifyLibrary(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "rfc-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return p.unpack(ctx, filepath.Join(scratch, libraryPath), func(lib *library.Library) error {
		if err := lib.Verify(ctx); err != nil {
			return err
		}
		return p.matchTexts(ctx, lib)
	})
}

// matchTexts finds a text that was altered together with its hash in the manifest.
func (p *Pack) matchTexts(ctx context.Context, lib *library.Library) error {
	stated := make(map[string]string, len(p.Files))
	for _, file := range p.Files {
		stated[file.Path] = file.SHA256
	}
	records, err := lib.Records(ctx)
	for _, rec := range records {
		if path := textPath(rec); path != "" && stated[path] != string(rec.Objects.Text) {
			return fmt.Errorf("its text of %s is not the one in %s", rec.Doc, path)
		}
	}
	return err
}
