package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// WriteOutput is Write for a path that a user named. It replaces what a link leads
// to, and not the link; a device or a pipe is written to, and never renamed over.
func WriteOutput(path string, fill func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return Write(path, fill)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil && info.Mode().IsRegular() {
		return Write(target, fill)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f), f.Close())
}
