// Package gc removes from the store what no kept set needs.
package gc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// Options are the settings of one run.
type Options struct {
	Store, Sets string     // folders; each set in Sets is kept
	Keep        []set.File // further sets to keep
	DryRun      bool
}

// A Report counts what was removed, or would be.
type Report struct {
	Objects    int   `json:"objects"`
	Keys       int   `json:"keys"`
	Unfinished int   `json:"unfinished"` // files that a killed stage left
	Bytes      int64 `json:"bytes"`
	Kept       int   `json:"kept"` // objects
}

// Run waits until no stage uses the store, then removes the objects that no
// kept set names, and the keys that lead to no object. What rfc-fetch remembers
// of its sources stays: it checks that an object is there before it relies on it.
func Run(ctx context.Context, opt Options) (Report, error) {
	waiting := time.AfterFunc(time.Second, func() { progress.From(ctx).Printf("waiting for a running build to finish with the store") })
	st, err := store.OpenExclusive(ctx, opt.Store)
	waiting.Stop()
	if err != nil {
		return Report{}, err
	}
	defer st.Close()
	live, err := roots(st, opt) // only now, since the build that was waited for wrote sets
	if err != nil {
		return Report{}, err
	}
	report, garbage, err := survey(st, opt.Sets, live)
	if err != nil || opt.DryRun {
		return report, err
	}
	if report.Objects > 0 { // first, so that a gc that is killed leaves no stamp that vouches for a lost object
		if err := st.ClearStamps(); err != nil {
			return report, err
		}
	}
	for _, path := range garbage {
		if err := errors.Join(ctx.Err(), os.Remove(path)); err != nil {
			return report, err
		}
	}
	return report, nil
}

// Kept returns the sets in a folder.
func Kept(dir string) ([]set.File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".jsonl" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	return set.Load(paths...)
}

// Named returns each object that the sets name, with a document that has it.
// The sets may be of different stages, nights and models.
func Named(st *store.Store, sets []set.File) (map[objectname.Name]string, error) {
	named := map[objectname.Name]string{}
	for _, file := range sets {
		records, err := set.Parse(file)
		if err != nil {
			return nil, err
		}
		for _, rec := range records {
			for _, name := range rec.Objects.Names() {
				named[name] = rec.Doc
			}
		}
		if err := addRegistries(st, records, named); err != nil {
			return nil, err
		}
	}
	return named, nil
}

// addRegistries adds the objects that the lines name through their Corpus. One that is lost names none.
func addRegistries(st *store.Store, records []record.Record, named map[objectname.Name]string) error {
	corpora := map[objectname.Name]bool{}
	for i := range records {
		corpora[records[i].Objects.Corpus] = true
	}
	for name := range corpora {
		if name == "" || !st.Has(name) {
			continue
		}
		corpus, err := set.GetJSON[record.Corpus](st, name)
		if err != nil {
			return err
		}
		for _, group := range corpus.Registries {
			named[group.Object] = "the registries of " + group.Name
		}
	}
	return nil
}

func roots(st *store.Store, opt Options) (map[objectname.Name]string, error) {
	sets, err := Kept(opt.Sets)
	if err != nil {
		return nil, err
	}
	// What a server fetched on demand is kept, but says nothing of what a build needs.
	ofBuild := func(f set.File) bool { return !strings.HasPrefix(filepath.Base(f.Name), "on-demand") }
	if len(opt.Keep) == 0 && !slices.ContainsFunc(sets, ofBuild) {
		return nil, fault.Hint(fmt.Errorf("there is no set of a build in %s, so nothing would be kept", opt.Sets),
			"name the sets to keep, as in: rfc-pack gc my.jsonl; to empty the store, delete %s", opt.Store)
	}
	live, err := Named(st, slices.Concat(sets, opt.Keep))
	if err != nil {
		return nil, fmt.Errorf("nothing was removed, since a set to keep cannot be read: %w", err)
	}
	return live, nil
}

// survey returns the files to remove.
func survey(st *store.Store, sets string, live map[objectname.Name]string) (report Report, garbage []string, err error) {
	condemn := func(path string, count *int) error {
		info, err := os.Lstat(path)
		if err == nil {
			*count++
			report.Bytes += info.Size()
			garbage = append(garbage, path)
		}
		return err
	}
	kept := map[objectname.Name]bool{}
	err = st.Objects(func(name objectname.Name, path string) error {
		if live[name] == "" {
			return condemn(path, &report.Objects)
		}
		kept[name] = true
		return nil
	})
	report.Kept = len(kept)
	err = errors.Join(err, st.Keys(func(_ store.Key, name objectname.Name, path string) error {
		if kept[name] {
			return nil
		}
		return condemn(path, &report.Keys)
	}))
	for _, dir := range []string{st.Dir(), sets} {
		err = errors.Join(err, eachUnfinished(dir, func(path string) error { return condemn(path, &report.Unfinished) }))
	}
	return report, garbage, err
}

func eachUnfinished(dir string, visit func(path string) error) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if unfinished, _ := filepath.Match(atomicfile.TempPattern, entry.Name()); unfinished && !entry.IsDir() {
			return visit(filepath.Join(dir, path))
		}
		return nil
	})
}
