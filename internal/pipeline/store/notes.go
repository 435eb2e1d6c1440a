package store

import "os"

// PutNote leaves a few bytes for a later stage. Notes lie among the stamps, and go when those do.
func (s *Store) PutNote(key Key, note []byte) error { return writeFile(s.stampPath(key), note) }

// TakeNote returns a note and removes it. It returns nil if there is none.
func (s *Store) TakeNote(key Key) []byte {
	note, err := os.ReadFile(s.stampPath(key))
	if err != nil || os.Remove(s.stampPath(key)) != nil {
		return nil
	}
	return note
}
