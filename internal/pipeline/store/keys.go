package store

import (
	"fmt"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/objectname"
)

// A Key names work, where a Name names its result.
type Key string

// NewKey returns the key of the work that a stage, at a version, does on the
// given options and input objects.
func NewKey(stage string, version int, inputs ...string) Key {
	return Key(objectname.Of(fmt.Appendf(nil, "%s %d %q", stage, version, inputs)))
}

func (s *Store) keyPath(key Key) string {
	return filepath.Join(s.dir, "keys", string(key[:2]), string(key))
}

func readName(path string) (objectname.Name, bool) {
	data, err := os.ReadFile(path)
	return objectname.Name(data), err == nil && objectname.Name(data).Valid()
}

// Lookup returns the object that the work produced. A key whose object is gone
// or damaged is a miss; err then says so, for a warning.
func (s *Store) Lookup(key Key) (name objectname.Name, ok bool, err error) {
	name, ok = readName(s.keyPath(key))
	if !ok {
		return "", false, nil
	}
	if _, err := s.Get(name); err != nil {
		return "", false, err
	}
	return name, true, nil
}

// Produced reports whether the work is recorded to have produced the object, which it does not read.
func (s *Store) Produced(key Key, name objectname.Name) bool {
	recorded, ok := readName(s.keyPath(key))
	return ok && recorded == name
}

// Record notes that the work produced the object, replacing an earlier result.
func (s *Store) Record(key Key, name objectname.Name) error {
	return writeFile(s.keyPath(key), []byte(name))
}

// Keys calls visit with each key, its file and its object's name ("" if the file is damaged), in order of key.
func (s *Store) Keys(visit func(key Key, name objectname.Name, path string) error) error {
	return s.walk("keys", func(file, path string) error {
		name, ok := readName(path)
		if !ok {
			name = ""
		}
		return visit(Key(file), name, path)
	})
}

func (s *Store) stampPath(run Key) string { return filepath.Join(s.dir, "stamps", string(run)) }

// Stamped reports whether the file holds what the run produced, with no object lost since.
func (s *Store) Stamped(run Key, file string) bool {
	want, ok := readName(s.stampPath(run))
	if !ok {
		return false
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() { // reading a pipe would wait
		return false
	}
	data, err := os.ReadFile(file)
	return err == nil && objectname.Of(data) == want
}

// Stamp notes the set that the run produced.
func (s *Store) Stamp(run Key, set []byte) error {
	return writeFile(s.stampPath(run), []byte(objectname.Of(set)))
}

// ClearStamps makes each stage look at its objects again. Whatever removes an object calls it.
func (s *Store) ClearStamps() error { return os.RemoveAll(filepath.Join(s.dir, "stamps")) }
