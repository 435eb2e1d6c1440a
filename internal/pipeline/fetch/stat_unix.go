//go:build unix

package fetch

import (
	"fmt"
	"io/fs"

	"golang.org/x/sys/unix"
)

// statValidator returns a string that changes whenever the file does. The time
// of the last status change shows even an edit that kept the size and date.
func statValidator(path string) (string, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return "", &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return fmt.Sprintf("%x-%x-%x", stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano()), nil
}
