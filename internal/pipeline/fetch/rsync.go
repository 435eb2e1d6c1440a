package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// rsyncShortForm matches host::module.
var rsyncShortForm = regexp.MustCompile(`^\w[\w.@-]*::`)

// rsync's exit statuses.
var (
	rsyncPartial     = []int{23, 24} // some files were unreadable, or vanished
	rsyncUnreachable = []int{10, 35}
	rsyncBrokenOff   = []int{12, 30} // the server hung up, or fell silent
)

// maxPatterns bounds rsync's filter, each rule of which is tried on each file.
const maxPatterns = 2000

// A module is an rsync address and its copy in the home.
type module struct {
	*run
	address, dir string
}

// openRsync brings the home's copy of a module up to date, as far as the chosen documents need it.
func (r *run) openRsync(ctx context.Context, location string) (source, error) {
	if rsyncShortForm.MatchString(location) {
		location = "rsync://" + strings.Replace(location, "::", "/", 1)
	}
	if location = strings.TrimRight(location, "/"); home.Offline() {
		return nil, upstream.Offline(location)
	}
	m := module{r, location, filepath.Join(mirrors(), "rsync-"+string(objectname.Of([]byte(location))[:16]))}
	release, err := lockMirror(ctx, m.dir)
	if err != nil {
		return nil, err
	}
	f, err := m.update(ctx)
	if err != nil {
		release()
		return nil, err
	}
	f.release = release
	return f, nil
}

// lockMirror waits until no other run uses the copy in dir.
func lockMirror(ctx context.Context, dir string) (release func(), err error) {
	lock := flock.New(dir + ".lock")
	if err = os.MkdirAll(filepath.Dir(dir), 0o777); err == nil {
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return func() { _ = lock.Close() }, err
}

func (m module) update(ctx context.Context) (*folder, error) {
	if m.single {
		return m.sync(ctx, bodyPatterns(m.Docs, "txt", "xml", "json"))
	}
	f, err := m.sync(ctx, catalogFiles)
	switch {
	case err != nil:
		return nil, err
	case !f.has(indexFile):
		return m.sync(ctx, []string{"rfc[0-9]*.txt", "rfc[0-9]*.xml", "rfc[0-9]*.json", "draft-*.txt"})
	}
	patterns := []string{"rfc[0-9]*.txt", "rfc[0-9]*.xml"}
	if docs, ok := m.needed(ctx, f); ok && len(docs) == 0 {
		return f, nil
	} else if narrow := bodyPatterns(docs, "txt", "xml"); ok && len(narrow) <= maxPatterns {
		patterns = narrow
	}
	return m.sync(ctx, patterns)
}

// needed returns the documents whose files are wanted, unless that is all of them or the index cannot say.
func (m module) needed(ctx context.Context, f *folder) (docs []string, ok bool) {
	if m.everything() && m.Content == All {
		return nil, false
	}
	var c catalog.Catalog
	_, err := readWhole(f.local(f.paths[indexFile]), maxCatalogSize, func(data []byte) (err error) {
		c, err = catalog.ParseIndex(data)
		return err
	})
	if err == nil {
		m.source = f
		docs, err = m.choose(ctx, c)
	}
	if err != nil { // the run will say why, and needs no file for that
		return slices.DeleteFunc(slices.Clone(m.Docs), func(doc string) bool { return !ref.IsDraft(doc) }), true
	}
	return slices.DeleteFunc(docs, func(doc string) bool { return !m.wantsBodies(doc, c.Documents[doc]) }), true
}

func bodyPatterns(docs []string, extensions ...string) []string {
	var patterns []string
	for _, doc := range docs {
		stems := []string{doc}
		if n := ref.Number(doc); n == 0 {
			stems[0] += "*" // any revision
		} else if n < 1000 {
			stems = append(stems, fmt.Sprintf("rfc%04d", n))
		}
		for _, stem := range stems {
			for _, extension := range extensions {
				patterns = append(patterns, fileOf(stem, extension))
			}
		}
	}
	return patterns
}

// sync copies the files whose names match, gzipped or not, and returns the folder.
func (m module) sync(ctx context.Context, patterns []string) (*folder, error) {
	filter := "*/\n"
	for _, pattern := range patterns {
		filter += pattern + "\n" + pattern + ".gz\n"
	}
	seconds := int(math.Ceil(m.Timeout.Seconds()))
	cmd := exec.CommandContext(ctx, "rsync", "--recursive", "--times", "--copy-links", "--compress", "--delete", "--chmod=u+rwX", "--no-motd",
		fmt.Sprintf("--timeout=%d", seconds), fmt.Sprintf("--contimeout=%d", min(seconds, 5)), "--include-from=-", "--exclude=*", m.address+"/", ".")
	cmd.Dir, cmd.Stdin = m.dir, strings.NewReader(filter)
	if err := os.MkdirAll(m.dir, 0o777); err != nil {
		return nil, err
	}
	public := upstream.Redact(m.address)
	output, err := runProgram(cmd)
	switch code := cmd.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, fault.Hint(err, "install rsync, or use an https:// source")
	case slices.Contains(rsyncPartial, code):
		m.log.Warnf("%s: %s", public, output)
	case slices.Contains(rsyncUnreachable, code):
		return nil, fault.Hint(fault.New(fault.Unavailable, "%s %w: %s", public, upstream.ErrUnreachable, output), "check the address, and that port 873 is open; an https:// source needs no such port")
	case slices.Contains(rsyncBrokenOff, code):
		return nil, fault.Hint(fault.New(fault.Unavailable, "copy %s: %s", public, output), "finished files are kept; run it again later to go on")
	case err != nil:
		return nil, fault.Hint(fmt.Errorf("copy %s: %s", public, output), "check the module's name; the RFC Editor's is rsync://rsync.rfc-editor.org/rfcs")
	}
	return scanFolder(m.log, m.dir, record.Source{Kind: "rsync", Location: public}, public)
}

// runProgram returns the start of what the program printed, on one line.
func runProgram(cmd *exec.Cmd) (string, error) {
	cmd.WaitDelay = time.Second // its children may hold the pipe
	output, err := cmd.CombinedOutput()
	lines := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
	return string(bytes.Join(lines[:min(len(lines), 3)], []byte("; "))), err
}
