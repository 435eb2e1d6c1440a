package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/ref"
)

// A Baseline is the findings that a project has accepted. Its file has a line for each, sorted:
//
//	net/frame.go: obsoleted RFC7540§6.5.2 x3
//	net/frame.go: erratum RFC9113§8.3 #7013
//	net/ping.go: altered-quote RFC9113§6.7 #5c1f09e2
//
// That is the file, from the repository's root; the kind; the ref; an erratum's id or a
// hash of a quote's words; and how often, if more than once. No line number is kept, so a
// finding may move within its file. Blank lines, and those that start with "#", are skipped.
type Baseline struct {
	root   string
	counts map[entry]int
}

// An entry is what a baseline knows a finding by.
type entry struct {
	file   string // with forward slashes
	kind   Kind
	ref    ref.Ref
	detail string
}

const baselineHeader = "# " + codebase.Signature + " audit --write-baseline. These findings do not fail a run with --baseline.\n"

var baselineLine = lazy.Regexp(`^(.+?)\s*:\s+([A-Za-z-]+)\s+(\S+)(?:\s+#(\w+))?(?:\s+[xX](\d{1,9}))?(?:\s+# .*)?$`)

// ReadBaseline reads a baseline's file.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("read the baseline: %w", err), "write one with --write-baseline %s", path)
	}
	b, err := newBaseline()
	if err != nil {
		return nil, err
	}
	for i, line := range codebase.Lines(usertext.String(data)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if err := b.add(line); err != nil {
			return nil, fault.Hint(fault.New(fault.Failed, "%s:%d is no line of a baseline: %v", path, i+1, err),
				"correct the line, or delete the file and write it again with --write-baseline")
		}
	}
	return b, nil
}

func newBaseline() (*Baseline, error) {
	root, err := codebase.Root()
	return &Baseline{root: root, counts: map[entry]int{}}, err
}

func (b *Baseline) add(line string) error {
	m := baselineLine().FindStringSubmatch(line)
	if m == nil {
		return errors.New(`want one like "a.go: obsoleted RFC2616§14.9"`)
	}
	e := entry{kind: Kind(strings.ToLower(m[2])), detail: strings.ToLower(m[4])}
	if !slices.Contains(Kinds, e.kind) {
		return fmt.Errorf("%q is not a kind of finding", m[2])
	}
	var err error
	e.ref, err = ref.Parse(m[3])
	if err != nil {
		return err
	}
	e.file, err = strconv.Unquote(m[1])
	if err != nil { // as most names are
		e.file = strings.TrimPrefix(strings.ReplaceAll(m[1], `\`, "/"), "./")
	}
	count, _ := strconv.Atoi(cmp.Or(m[5], "1")) // the pattern takes nothing but a few digits
	b.counts[e] += count
	return nil
}

func (e entry) line(count int) string {
	file := e.file
	if quoted := strconv.Quote(file); quoted != `"`+file+`"` || strings.ContainsAny(file[:1], "# '`") || strings.HasSuffix(file, " ") {
		file = quoted
	}
	line := fmt.Sprintf("%s: %s %s", file, e.kind, e.ref)
	if e.detail != "" {
		line += " #" + e.detail
	}
	if count > 1 {
		line += " x" + strconv.Itoa(count)
	}
	return line
}

// name returns a path as the baseline spells it.
func (b *Baseline) name(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return filepath.ToSlash(path)
	}
	relative, err := filepath.Rel(b.root, absolute)
	if err != nil { // on another drive
		return filepath.ToSlash(absolute)
	}
	return filepath.ToSlash(relative)
}

func (b *Baseline) entryOf(f *Finding) entry {
	e := entry{file: b.name(f.File), kind: f.Kind, ref: f.Ref, detail: f.detail()}
	if reread, err := ref.Parse(f.Ref.String()); err == nil { // as it will be once it has been written
		e.ref = reread
	}
	return e
}

// detail tells the findings of one kind on one ref apart. Wrapping a quote anew does not change it.
func (f *Finding) detail() string {
	switch {
	case f.Erratum != 0:
		return strconv.Itoa(f.Erratum)
	case f.Quote != "":
		return fmt.Sprintf("%08x", uint32(xxhash.Sum64String(strings.ReplaceAll(f.Quote, " ", ""))))
	}
	return ""
}

// audited returns a test of whether the report speaks for an entry's file. A hook audits only the files that changed.
func (b *Baseline) audited(r *Report) func(entry) bool {
	named := map[string]bool{}
	for _, path := range r.paths {
		named[b.name(path)] = true
	}
	return func(e entry) bool {
		for path := e.file; !named[path]; {
			parent := filepath.ToSlash(filepath.Dir(path))
			if parent == path || filepath.Base(path) == ".." {
				return false
			}
			path = parent
		}
		return true
	}
}

// Apply keeps the findings that the baseline lists from failing, and names its stale lines in the report.
func (b *Baseline) Apply(r *Report) {
	unused := maps.Clone(b.counts)
	// Those that would fail come first, lest one that cannot use up their line.
	for _, failing := range []bool{true, false} {
		for i := range r.Findings {
			f := &r.Findings[i]
			if f.Fails != failing || f.Baselined {
				continue
			}
			e := b.entryOf(f)
			if unused[e] > 0 {
				unused[e]--
				f.Baselined = true
				f.Fails = false
			} else if listed := b.counts[e]; listed > 0 {
				f.Message += fmt.Sprintf("; the baseline accepts only %d like it in this file", listed)
			}
		}
	}
	isAudited := b.audited(r)
	maps.DeleteFunc(unused, func(e entry, count int) bool { return count == 0 || !isAudited(e) })
	r.Stale = sortedLines(unused)
}

func sortedLines(counts map[entry]int) (lines []string) {
	for e, count := range counts {
		lines = append(lines, e.line(count))
	}
	slices.Sort(lines)
	return lines
}

// WriteBaseline lists the report's findings in a file, and returns that baseline. It keeps what the
// file says of paths that were not audited, and refuses to replace a file that is no baseline.
func WriteBaseline(path string, r *Report) (*Baseline, error) {
	if err := r.Incomplete(); err != nil {
		return nil, fmt.Errorf("no baseline is written: %w", err)
	}
	b, err := newBaseline()
	if info, statErr := os.Stat(path); !errors.Is(statErr, fs.ErrNotExist) && (statErr != nil || info.Mode().IsRegular()) {
		b, err = ReadBaseline(path)
	}
	if err != nil {
		return nil, err
	}
	isAudited := b.audited(r)
	maps.DeleteFunc(b.counts, func(e entry, _ int) bool { return isAudited(e) })
	for i, f := range r.Findings {
		if f.Kind != Unknown || f.Fails { // a newer library would soon make it stale
			b.counts[b.entryOf(&r.Findings[i])]++
		}
	}
	return b, atomicfile.WriteOutput(path, func(w io.Writer) error {
		_, err := io.WriteString(w, baselineHeader+strings.Join(append(sortedLines(b.counts), ""), "\n"))
		return err
	})
}
