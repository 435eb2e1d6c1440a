//go:build !unix

package fetch

import (
	"fmt"
	"os"
)

// statValidator returns a string that changes with the file's size or date.
func statValidator(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano()), nil
}
