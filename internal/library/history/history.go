// Package history keeps what each night changed in a library.
//
// The history of NAME.db is NAME.history.jsonl beside it: one Night a line, oldest
// first (schemas/history-line.json). It is no part of the library, whose digest
// and bytes do not depend on how it came to be.
package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
)

// A Night is one build that changed a library, at whatever hour.
type Night struct {
	Time           time.Time `json:"time"`
	Digest         string    `json:"digest"`
	PreviousDigest string    `json:"previous_digest"`
	Changes        []Change  `json:"changes"`
}

// Path returns the file of the history of the library at path.
func Path(library string) string {
	if target, err := filepath.EvalSymlinks(library); err == nil {
		library = target
	}
	return strings.TrimSuffix(library, ".db") + ".history.jsonl"
}

// Read returns the nights of the library at path, oldest first; none if it has no history.
func Read(library string) ([]Night, error) {
	path := Path(library)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("read the history: %w", err), "check the file's permissions")
	}
	nights, err := Decode(data)
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("%s, %w", path, err), "mend or delete that line; the library itself is not affected")
	}
	return nights, nil
}

// UpTo returns the nights that lead to the library with this digest. A night is written
// before its library is renamed into place, so the history may be ahead of a reader.
func UpTo(nights []Night, digest string) []Night {
	for i, night := range slices.Backward(nights) {
		if night.Digest == digest {
			return nights[:i+1]
		}
		if night.PreviousDigest == digest {
			return nights[:i]
		}
	}
	return nights
}

// Append adds a night to the history of the library at path. The caller holds the library's lock.
func Append(library string, night Night) error {
	nights, err := Read(library)
	if err != nil {
		return err
	}
	return write(library, append(UpTo(nights, night.PreviousDigest), night))
}

// Merge adds to the history of the library at path those of a publisher's nights that it lacks.
func Merge(library string, published []Night) error {
	own, err := Read(library)
	if err != nil {
		return err
	}
	merged := Union(own, published)
	if len(merged) == len(own) {
		return nil
	}
	return write(library, merged)
}

// Union returns the nights of two histories, each once, oldest first.
func Union(a, b []Night) []Night {
	var all []Night
	known := map[string]bool{}
	for _, night := range slices.Concat(a, b) {
		if !known[night.ID()] {
			known[night.ID()] = true
			all = append(all, night)
		}
	}
	slices.SortStableFunc(all, func(a, b Night) int { return a.Time.Compare(b.Time) })
	return all
}

// ID tells a night from all others. It holds the time, since a library can return to an earlier digest.
func (n Night) ID() string { return n.Time.UTC().Format("20060102T150405Z") + "-" + n.Digest }

func write(library string, nights []Night) error {
	return fault.Hint(atomicfile.WriteBytes(Path(library), Encode(nights)), "check the folder's free space and permissions")
}

// Encode returns the bytes of a history.
func Encode(nights []Night) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	for _, night := range nights {
		_ = encoder.Encode(night) // strings, numbers and times always encode
	}
	return b.Bytes()
}

// Decode reads the bytes of a history.
func Decode(data []byte) ([]Night, error) {
	var nights []Night
	number := 0
	for line := range bytes.Lines(usertext.UTF8(data)) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var night Night
		if err := json.Unmarshal(line, &night); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		nights = append(nights, night)
	}
	return nights, nil
}
