package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Rewrite replaces the content of a user's file, which keeps its mode. A link stays a link.
func Rewrite(path string, data []byte) error {
	if err := rewrite(path, data); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func rewrite(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is no regular file")
	}
	f, err := Temp(path)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name()) // nothing is left of that name once it is renamed
	_, err = f.Write(data)
	if err := errors.Join(err, f.Chmod(info.Mode()), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
