// Package store keeps immutable objects under the SHA-256 of their content, and
// remembers which work produced them.
//
//	objects/ab/NAME        a stage's output, as it is
//	objects/ab/NAME.zst    fetched bytes; NAME is the hash before compression
//	keys/ab/KEY            the name of the object that the work KEY produced
//	stamps/KEY             the hash of the whole set that the run KEY produced
//	suspect                present from the finding of damage until a Scrub
//	fetch/                 what rfc-fetch remembers of each source
//	lock                   held shared by stages, exclusively by gc
//
// No object names another, and every file follows from its name, so stores
// merge by copying. Files appear by rename but are not flushed: each read checks
// the hash, and what a power cut damaged is made again.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/zstdcodec"
)

// ErrDamaged is wrapped by the error for an object that is missing or does not match its name.
var ErrDamaged = errors.New("missing or damaged")

const compressedSuffix = ".zst"

// A Store is safe for concurrent use, by several processes too.
type Store struct {
	dir  string
	lock *flock.Flock
}

// Open opens or creates the store in dir, waiting while gc holds it.
func Open(ctx context.Context, dir string) (*Store, error) {
	return open(ctx, dir, (*flock.Flock).TryRLockContext)
}

// OpenExclusive is Open for gc: it waits until no stage uses the store.
func OpenExclusive(ctx context.Context, dir string) (*Store, error) {
	return open(ctx, dir, (*flock.Flock).TryLockContext)
}

func open(ctx context.Context, dir string, take func(*flock.Flock, context.Context, time.Duration) (bool, error)) (*Store, error) {
	s := &Store{dir, flock.New(filepath.Join(dir, "lock"))}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		_, err = take(s.lock, ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("open the store: %w", err), "set RFCPIPE_HOME to a folder that you can write")
	}
	return s, nil
}

// Close releases the store's lock.
func (s *Store) Close() error { return s.lock.Close() }

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

func (s *Store) objectPath(name objectname.Name) string {
	return filepath.Join(s.dir, "objects", string(name[:2]), string(name))
}

// Put stores a stage's output.
func (s *Store) Put(data []byte) (objectname.Name, error) {
	name := objectname.Of(data)
	if s.Has(name) {
		return name, nil
	}
	return name, writeFile(s.objectPath(name), data)
}

// PutCompressed stores fetched bytes. Get returns them as they were.
func (s *Store) PutCompressed(data []byte) (objectname.Name, error) {
	name := objectname.Of(data)
	if s.Has(name) {
		return name, nil
	}
	return name, writeFile(s.objectPath(name)+compressedSuffix, zstdcodec.CompressLines(data))
}

// Has reports whether the object's file exists. It does not read it.
func (s *Store) Has(name objectname.Name) bool {
	if !name.Valid() {
		return false
	}
	_, err := os.Stat(s.objectPath(name) + compressedSuffix)
	if err != nil {
		_, err = os.Stat(s.objectPath(name))
	}
	return err == nil
}

// Get returns an object's content, checked against its name. If that fails it
// removes the file and all stamps, so that the next run of each stage makes the
// object again, and returns an error that wraps ErrDamaged.
func (s *Store) Get(name objectname.Name) ([]byte, error) {
	var buffer []byte
	data, _, err := s.read(name, &buffer)
	return data, err
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Lend is Get for a caller that does not keep the content, and so needs no new memory for it.
// use also gets the content as it is compressed in the store, if it is, and may keep that.
func (s *Store) Lend(name objectname.Name, use func(data, packed []byte) error) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	data, packed, err := s.read(name, buffer)
	if err != nil {
		return err
	}
	return use(data, packed)
}

// read unpacks a compressed object into buffer.
func (s *Store) read(name objectname.Name, buffer *[]byte) (data, packed []byte, err error) {
	if !name.Valid() {
		return nil, nil, fmt.Errorf("%q is not the name of an object", name)
	}
	path := s.objectPath(name)
	data, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		path += compressedSuffix
		packed, err = os.ReadFile(path)
		if err == nil {
			const usualRatio = 5
			*buffer, _ = zstdcodec.Append(slices.Grow((*buffer)[:0], usualRatio*len(packed)), packed) // a failure shows as a wrong hash
			data = *buffer
		}
	}
	if err == nil && objectname.Of(data) == name {
		return data, packed, nil
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("read object: %w", err)
	}
	_ = os.Remove(path)
	return nil, nil, fault.Hint(errors.Join(fmt.Errorf("object %s is %w in %s", name, ErrDamaged, s.dir), s.noteDamage()),
		"run the pipeline again from rfc-fetch, with this RFCPIPE_HOME, to make it anew")
}

// Objects calls visit with the name and file of each object, in order of name.
func (s *Store) Objects(visit func(name objectname.Name, path string) error) error {
	return s.walk("objects", func(file, path string) error {
		return visit(objectname.Name(strings.TrimSuffix(file, compressedSuffix)), path)
	})
}

// walk visits the files of a subfolder that bear a hash for a name.
func (s *Store) walk(folder string, visit func(file, path string) error) error {
	return filepath.WalkDir(filepath.Join(s.dir, folder), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir() || !objectname.Name(strings.TrimSuffix(entry.Name(), compressedSuffix)).Valid():
			return nil
		}
		return visit(entry.Name(), path)
	})
}

func writeFile(path string, data []byte) error {
	f, err := atomicfile.Temp(path)
	if err == nil {
		_, err = f.Write(data)
		err = errors.Join(err, f.Chmod(0o644), f.Close())
		if err == nil {
			err = os.Rename(f.Name(), path)
		}
		if err != nil {
			_ = os.Remove(f.Name())
		}
	}
	if err != nil {
		return fault.Hint(fmt.Errorf("write to the store: %w", err), "check the free space and permissions of RFCPIPE_HOME; finished work is kept")
	}
	return nil
}
