package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteOutputKeepsALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	err := errors.Join(os.WriteFile(target, []byte("old"), 0o666), os.Symlink(target, link), WriteOutput(link, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}))
	data, _ := os.ReadFile(target)
	if to, _ := os.Readlink(link); err != nil || to != target || string(data) != "new" {
		t.Errorf("the link leads to %q, whose file holds %q; error %v", to, data, err)
	}
}
