package export

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/render"
)

// zimWriter is openZIM's own, the only one that makes the index that Kiwix searches.
const zimWriter = "zimwriterfs"

const (
	longestZIMTitle       = 30
	longestZIMDescription = 80
	shownOfComplaint      = 500 // the last bytes of what a failing writer printed
)

func findZIMWriter() error {
	if _, err := exec.LookPath(zimWriter); err != nil {
		return fault.Hint(fault.New(fault.Unavailable, "the format zim needs the program %s, which is not on PATH", zimWriter),
			"install zim-tools (apt install zim-tools, or from https://openzim.org), or leave zim out of --formats")
	}
	return nil
}

func (c *collection) writeZIM(ctx context.Context) ([]string, error) {
	path, err := filepath.Abs(c.path(".zim"))
	if err != nil {
		return nil, err
	}
	err = inScratch(path, func(scratch string) error {
		site, file := filepath.Join(scratch, "site"), filepath.Join(scratch, "new.zim")
		if err := c.writeSite(ctx, site, "writing the ZIM's pages", flavour{}, nil); err != nil {
			return err
		}
		if err := writeFiles(site, map[string][]byte{"icon.png": render.Icon(48)}); err != nil {
			return err
		}
		progress.From(ctx).Printf("indexing %s with %s", progress.Plural(len(c.entries), "document"), zimWriter)
		output, err := exec.CommandContext(ctx, zimWriter, "--welcome="+indexFile, "--illustration=icon.png", "--language=eng",
			"--name=rfc_en_"+c.Name, "--title="+shorten(c.Title, longestZIMTitle), "--description="+shorten(c.Description, longestZIMDescription),
			"--creator=The authors of the RFCs", "--publisher=rfcpipe", "--threads="+strconv.Itoa(parallel.Workers(c.Workers)), site, file).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%s: %w: %s", zimWriter, err, strings.TrimSpace(string(output[max(len(output)-shownOfComplaint, 0):])))
		}
		return atomicfile.Commit(file, path)
	})
	if err != nil {
		return nil, err
	}
	return []string{c.path(".zim")}, nil
}

// shorten cuts text to the characters that ZIM allows its metadata.
func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return strings.TrimSpace(string(runes[:limit-1])) + "…"
	}
	return text
}
