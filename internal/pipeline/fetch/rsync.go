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
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// rsyncShortForm matches host::module.
var rsyncShortForm = lazy.Regexp(`^\w[\w.@-]*::`)

// rsync's exit statuses.
var (
	rsyncUsage       = 1
	rsyncPartial     = []int{23, 24} // some files were unreadable, or vanished
	rsyncUnreachable = []int{10, 35}
	rsyncBrokenOff   = []int{12, 30} // the server hung up, or fell silent
)

// maxPatterns bounds rsync's filter, each rule of which is tried on each file.
const maxPatterns = 2000

// A module is an rsync address and its copy in the home, which is locked until release.
type module struct {
	*run
	address, dir string
	release      func()
}

func isRsync(location string) bool {
	return schemeOf(location) == "rsync" || rsyncShortForm().MatchString(location)
}

// openModule waits until no other run uses the module's copy. It copies nothing yet.
func (r *run) openModule(ctx context.Context, location string) (module, error) {
	if rsyncShortForm().MatchString(location) {
		location = "rsync://" + strings.Replace(location, "::", "/", 1)
	}
	location = strings.TrimRight(location, "/")
	if home.Offline() {
		return module{}, upstream.Offline(location)
	}
	dir := filepath.Join(mirrors(), "rsync-"+string(objectname.Of([]byte(location))[:16]))
	release, err := lockMirror(ctx, dir)
	return module{r, location, dir, release}, err
}

// openRsync brings the home's copy of a module up to date, as far as the chosen documents need it.
func (r *run) openRsync(ctx context.Context, location string) (source, error) {
	m, err := r.openModule(ctx, location)
	if err != nil {
		return nil, err
	}
	f, err := m.update(ctx)
	if err != nil {
		m.release()
		return nil, err
	}
	return f, nil
}

// lockMirror waits until no other run uses the copy in dir.
func lockMirror(ctx context.Context, dir string) (release func(), err error) {
	lock := flock.New(dir + ".lock")
	err = os.MkdirAll(filepath.Dir(dir), 0o777)
	if err == nil {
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

// sync copies the files whose names match, gzipped or not, and returns the folder. Closing that releases the module.
func (m module) sync(ctx context.Context, patterns []string) (*folder, error) {
	// The RFC Editor keeps each RFC's XML as it was before publication, in prerelease/rfcN.notprepped.xml.
	rules := []string{"- prerelease/", "- *.notprepped.xml", "+ */"}
	for _, pattern := range patterns {
		rules = append(rules, "+ "+pattern, "+ "+pattern+".gz")
	}
	if err := m.copy(ctx, rules); err != nil {
		return nil, err
	}
	public := upstream.Redact(m.address)
	f, err := scanFolder(m.log, m.dir, record.Source{Kind: "rsync", Location: public}, public)
	if err != nil {
		return nil, err
	}
	f.release = m.release
	return f, nil
}

// copy brings into m.dir what rsync's filter rules include, such as "+ */" and "+ *.xml", and nothing else.
func (m module) copy(ctx context.Context, rules []string) error {
	if err := os.MkdirAll(m.dir, 0o777); err != nil {
		return err
	}
	const connectSeconds = 5
	seconds := int(math.Ceil(m.Timeout.Seconds()))
	timeout := fmt.Sprintf("--timeout=%d", seconds)
	output, code, err := m.runRsync(ctx, rules, timeout, fmt.Sprintf("--contimeout=%d", min(seconds, connectSeconds)))
	if code == rsyncUsage && strings.Contains(output, "contimeout") { // rsync 2.6.9, which older macOS ships
		output, code, err = m.runRsync(ctx, rules, timeout)
	}
	public := upstream.Redact(m.address)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return fault.Hint(err, "install rsync, or use an https:// source")
	case slices.Contains(rsyncPartial, code):
		m.log.Warnf("%s: %s", public, output)
	case slices.Contains(rsyncUnreachable, code):
		return fault.Hint(fault.New(fault.Unavailable, "%s %w: %s", public, upstream.ErrUnreachable, output), "check the address, and that port 873 is open; an https:// source needs no such port")
	case slices.Contains(rsyncBrokenOff, code):
		return fault.Hint(fault.New(fault.Unavailable, "copy %s: %s", public, output), "finished files are kept; run it again later to go on")
	case err != nil:
		return fault.Hint(fmt.Errorf("copy %s: %s", public, output), "check the module's name; RFCs are at rsync://rsync.rfc-editor.org/rfcs, drafts at rsync://rsync.ietf.org/internet-drafts, registries at rsync://rsync.iana.org/assignments")
	}
	return nil
}

func (m module) runRsync(ctx context.Context, rules []string, timeouts ...string) (output string, code int, err error) {
	options := []string{"--recursive", "--times", "--copy-links", "--compress", "--delete", "--chmod=u+rwX", "--no-motd", "--include-from=-", "--exclude=*"}
	cmd := exec.CommandContext(ctx, "rsync", slices.Concat(options, timeouts, []string{m.address + "/", "."})...)
	cmd.Dir = m.dir
	cmd.Stdin = strings.NewReader(strings.Join(rules, "\n") + "\n")
	output, err = runProgram(cmd)
	return output, cmd.ProcessState.ExitCode(), err
}

// runProgram returns the start of what the program printed, on one line.
func runProgram(cmd *exec.Cmd) (string, error) {
	cmd.WaitDelay = time.Second // its children may hold the pipe
	output, err := cmd.CombinedOutput()
	lines := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
	return string(bytes.Join(lines[:min(len(lines), 3)], []byte("; "))), err
}
