// Package atomicfile replaces files so that a reader, or a crash, sees the old
// content or the new and never a part of either.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// TempPattern matches the names of unfinished files, as filepath.Match does.
const TempPattern = ".*.tmp-*"

// Temp creates an empty file beside path, and path's folder if need be, for a later Commit.
func Temp(path string) (*os.File, error) {
	dir := filepath.Dir(path)
	pattern := "." + filepath.Base(path) + ".tmp-*"
	if f, err := os.CreateTemp(dir, pattern); err == nil { // a store makes thousands, and mostly has the folder
		return f, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.CreateTemp(dir, pattern)
}

// Commit makes the finished, closed file temp durable and renames it to path.
func Commit(temp, path string) error {
	if err := os.Chmod(temp, 0o644); err != nil {
		return err
	}
	if err := Flush(temp); err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // cannot open a folder to flush it
		return nil
	}
	return flush(filepath.Dir(path), os.O_RDONLY)
}

// Flush makes a closed file durable. Called early, it leaves Commit nothing to wait for.
func Flush(temp string) error { return flush(temp, os.O_RDWR) }

func flush(path string, mode int) error {
	f, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// Write replaces path with what fill writes. On failure path is untouched.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Temp(path)
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	err = errors.Join(fill(f), f.Close())
	if err == nil {
		err = Commit(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// WriteBytes replaces path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
