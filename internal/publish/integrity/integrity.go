// Package integrity checks whatever rfcpipe keeps on disk: a pack, a site, a library, a store or a whole home.
package integrity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/gc"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
)

// A Result is the verdict on one thing.
type Result struct {
	Path     string   `json:"path"`
	Kind     string   `json:"kind"`    // "pack", "site", "library" or "store"
	Checked  string   `json:"checked"` // "12 files"
	Findings []string `json:"findings"`
	Hint     string   `json:"hint,omitempty"`
}

// A check returns what it looked at, and an error for each thing that is wrong.
type check func(ctx context.Context, path string) (checked string, wrong []error)

type target struct {
	path, kind string
	check      check
}

// Path checks what is at path. Damage is a finding; an error means that there is no verdict.
func Path(ctx context.Context, path string) ([]Result, error) {
	targets, err := recognize(path)
	if err != nil {
		return nil, fault.Hint(err, "name a pack, a library, or the folder of a release, of packs, of a store or of a home")
	}
	var results []Result
	for _, t := range targets {
		checked, wrong := t.check(ctx, t.path)
		r := Result{Path: t.path, Kind: t.kind, Checked: checked, Findings: []string{}}
		for _, err := range wrong {
			if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, versioned.ErrNewer) || errors.Is(err, library.ErrReplaced) || ctx.Err() != nil {
				return nil, err
			}
			r.Findings, r.Hint = append(r.Findings, err.Error()), cmp.Or(r.Hint, fault.HintOf(err))
		}
		results = append(results, r)
	}
	return results, nil
}

func recognize(path string) ([]target, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return recognizeFolder(path)
	case pack.Is(path):
		return []target{{path, "pack", checkPack}}, nil
	case filepath.Ext(path) == ".json":
		return []target{{path, "site", checkSite}}, nil
	}
	return []target{{path, "library", checkLibrary}}, nil
}

func recognizeFolder(dir string) (targets []target, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch name, path := entry.Name(), filepath.Join(dir, entry.Name()); {
		case name == release.CatalogName:
			targets = append(targets, target{dir, "site", checkSite})
		case name == "objects":
			targets = append(targets, target{dir, "store", checkStore})
		case name == "store":
			targets = append(targets, target{path, "store", checkStore})
		case name == "library.db":
			targets = append(targets, target{path, "library", checkLibrary})
		case strings.HasSuffix(name, pack.Extension):
			targets = append(targets, target{path, "pack", checkPack})
		}
	}
	if err == nil && len(targets) == 0 {
		err = fmt.Errorf("%s holds nothing to verify", dir)
	}
	return targets, err
}

func checkPack(ctx context.Context, path string) (string, []error) {
	p, err := pack.Open(path)
	if err != nil {
		return "", []error{err}
	}
	defer p.Close()
	return progress.Plural(len(p.Files), "file"), p.Verify(ctx)
}

func checkSite(ctx context.Context, path string) (string, []error) {
	files, wrong := release.Verify(ctx, path)
	for i, err := range wrong {
		if !errors.Is(err, versioned.ErrNewer) {
			wrong[i] = fault.Hint(err, "copy the site again, or publish it again")
		}
	}
	return progress.Plural(files, "file"), wrong
}

func checkLibrary(ctx context.Context, path string) (string, []error) {
	lib, err := library.Open(ctx, path)
	if err != nil {
		return "", []error{err}
	}
	defer lib.Close()
	checked := progress.Plural(lib.Status.Documents, "document")
	if err := lib.Verify(ctx); err != nil {
		return checked, []error{err}
	}
	return checked, nil
}

// checkStore reads each object, and looks for those that the sets beside the store
// name. Like every reader of a store it removes what is damaged, for the next build to make again.
func checkStore(ctx context.Context, dir string) (string, []error) {
	st, err := store.Open(ctx, dir)
	if err != nil {
		return "", []error{err}
	}
	defer st.Close()
	lost, count := map[objectname.Name]string{}, 0
	err = errors.Join(
		st.Objects(func(objectname.Name, string) error { count++; return nil }),
		st.Scrub(ctx, func(name objectname.Name) { lost[name] = "was damaged, and is now removed" }))
	sets, setsErr := gc.Kept(filepath.Join(dir, "..", "sets"))
	named, namedErr := gc.Named(st, sets)
	for name, doc := range named {
		if !st.Has(name) {
			lost[name] = "of " + doc + " " + cmp.Or(lost[name], "is missing")
		}
	}
	var wrong []error
	for _, name := range slices.Sorted(maps.Keys(lost)) {
		wrong = append(wrong, fault.Hint(fmt.Errorf("object %s %s", name, lost[name]), "run the pipeline again to make those objects anew"))
	}
	if len(lost) > 0 {
		err = errors.Join(err, st.ClearStamps())
	}
	if err := errors.Join(err, setsErr, namedErr); err != nil {
		wrong = append(wrong, err)
	}
	return progress.Plural(count, "object"), wrong
}
