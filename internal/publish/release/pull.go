package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/dataset"
	"rfcpipe/internal/remote/upstream"
)

// seededSet is what pipeline.mk calls its last set, so that the next build replaces the seed's.
const seededSet = "vectors.jsonl"

// A Source is a site to pull from.
type Source struct {
	Location string // an address or folder
	Digest   string // the release must have one that starts so
	Client   *upstream.Client
	// AllowShrink installs the release even if it has less than the library that it replaces.
	AllowShrink bool
}

// A Seed is the home that a release is to seed.
type Seed struct {
	Store *store.Store
	Sets  string // the folder
}

// A puller takes files of one release.
type puller struct {
	*Release
	site        site
	downloads   string // the folder of files on their way
	allowShrink bool
}

// Pull replaces the library at path with a published one, unless it is that one
// already. With a seed, it also installs the set, its objects and their keys.
func Pull(ctx context.Context, from Source, path string, seed *Seed) (r *Release, changed bool, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return pull(ctx, from, path, func(p puller) (bool, error) {
		if err := p.checkLibraryFormat(); err != nil {
			return false, err
		}
		installed, err := p.isInstalled(ctx, path)
		if err != nil {
			return false, err
		}
		seeded := seed == nil || p.isSeeded(ctx, seed)
		sow := func() error { return nil }
		if !seeded {
			if err := p.require("seed", setRole, storeRole); err != nil {
				return false, err
			}
			sow = func() error { return p.installSeed(ctx, seed) }
		}
		if installed {
			err = sow()
		} else {
			err = p.installLibrary(ctx, path, sow)
		}
		if err == nil && seed != nil {
			err = seedRegistries(ctx, path, seed.Store)
		}
		if err == nil {
			p.installHistory(ctx, path)
		}
		return !installed || !seeded, err
	})
}

// PullDataset brings the data set into dir as documents.parquet and so on. It replaces no table until it has all.
func PullDataset(ctx context.Context, from Source, dir string) (r *Release, changed bool, err error) {
	return pull(ctx, from, filepath.Join(dir, "dataset"), func(p puller) (changed bool, err error) {
		if err := p.require("data set", dataset.Tables()...); err != nil {
			return false, err
		}
		copies := map[string]string{}
		for _, table := range dataset.Tables() {
			path := filepath.Join(dir, table+dataset.Extension)
			if f := p.Files[table]; checksum.CheckFile(ctx, path, f.Sum) != nil {
				if copies[path], err = p.site.obtain(ctx, f, p.downloads); err != nil {
					return false, err
				}
			}
		}
		for path, source := range copies {
			if err := copyFile(ctx, source, path); err != nil {
				return false, err
			}
		}
		return len(copies) > 0, nil
	})
}

// pull runs install as the only writer of target. Downloads are kept beside that until it succeeds.
func pull(ctx context.Context, from Source, target string, install func(puller) (bool, error)) (*Release, bool, error) {
	p, err := connect(ctx, from)
	if err != nil {
		return nil, false, err
	}
	unlock, err := index.Lock(ctx, target)
	if err != nil {
		return nil, false, err
	}
	defer unlock()
	p.downloads = filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".downloads")
	p.dropStaleDownloads()
	changed, err := install(p)
	if _, system := errors.AsType[*fs.PathError](err); system {
		return nil, false, cannotWrite(filepath.Dir(target), err)
	} else if err != nil && fault.HintOf(err) == "" {
		err = fault.Hint(err, "what was installed is unchanged; if another try ends the same way, the site must be published again")
	}
	if err != nil {
		_ = os.Remove(p.downloads) // only if it is empty
		return nil, false, err
	}
	return p.Release, changed, os.RemoveAll(p.downloads)
}

func connect(ctx context.Context, from Source) (puller, error) {
	s, err := openSite(from.Location, from.Client)
	if err != nil {
		return puller{}, err
	}
	c, err := s.catalog(ctx)
	switch location := upstream.Redact(from.Location); {
	case err != nil:
		return puller{}, err
	case c.Release == nil && len(c.Packs) == 0:
		return puller{}, fault.Hint(fmt.Errorf("%s offers nothing", location), whereFrom)
	case c.Release == nil:
		return puller{}, fault.Hint(fmt.Errorf("%s offers packs, but no library", location),
			"download one, such as %s, and name it to rfc-serve with --db", s.address(c.Packs[0].Name))
	case !strings.HasPrefix(c.Digest, from.Digest):
		return puller{}, fault.Hint(fmt.Errorf("the release at %s has the digest %s, not %s", location, c.Digest, from.Digest),
			"nothing was installed; the release before this one, if any, is at %s", s.address(previousName))
	}
	return puller{Release: c.Release, site: s, allowShrink: from.AllowShrink}, nil
}

func (p puller) checkLibraryFormat() error {
	if err := versioned.Check(p.LibraryFormat, library.Format); err != nil {
		return fmt.Errorf("the published library: %w", err)
	}
	return nil
}

func (p puller) require(what string, roles ...string) error {
	if slices.ContainsFunc(roles, func(role string) bool { return p.Files[role].Name == "" }) {
		return fault.Hint(fmt.Errorf("the release was published without a %s", what), "pull just its library, or have it published whole")
	}
	return nil
}

func (p puller) dropStaleDownloads() {
	entries, _ := os.ReadDir(p.downloads) // usually there is no such folder
	files := (&Catalog{Release: p.Release}).files()
	for _, entry := range entries {
		if !slices.ContainsFunc(files, func(f File) bool { return f.SHA256 == entry.Name() }) {
			_ = os.Remove(filepath.Join(p.downloads, entry.Name()))
		}
	}
}

// isInstalled compares bytes, so that pulling mends a damaged library. It refuses to replace what is no library.
func (p puller) isInstalled(ctx context.Context, path string) (bool, error) {
	status, _, err := index.Inspect(ctx, path)
	return err == nil && status.Digest == p.Digest && checksum.CheckFile(ctx, path, p.Library().Unpacked) == nil, err
}

// installLibrary calls beforeSwap once the new library is known to be good.
func (p puller) installLibrary(ctx context.Context, path string, beforeSwap func() error) error {
	temp, err := p.unpackLibrary(ctx, path, func(lib *library.Library) error { return lib.CheckSeal(ctx) })
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if err := p.checkPullShrink(ctx, path, temp); err != nil {
		return err
	}
	if err := beforeSwap(); err != nil {
		return err
	}
	return fault.Hint(atomicfile.Commit(temp, path), "check the free space; on Windows, stop the servers that have the library open")
}

// unpackLibrary returns a temporary file beside path that holds the release's library and passed the check.
func (p puller) unpackLibrary(ctx context.Context, path string, check func(*library.Library) error) (string, error) {
	temp, err := atomicfile.Temp(path)
	if err != nil {
		return "", err
	}
	if err = errors.Join(p.read(ctx, libraryRole, copyTo(temp)), temp.Close()); err == nil {
		if err = library.CheckCopy(ctx, temp.Name(), p.Library().Name, p.Digest, check); !errors.Is(err, versioned.ErrNewer) {
			err = fault.Hint(err, "what was installed is unchanged; the site must be published again")
		}
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return temp.Name(), err
}

func (p puller) isSeeded(ctx context.Context, seed *Seed) bool {
	path := filepath.Join(seed.Sets, seededSet)
	if checksum.CheckFile(ctx, path, p.Files[setRole].Unpacked) != nil {
		return false
	}
	records, err := set.Read(path)
	return err == nil && holdsAll(seed.Store, records)
}

// installSeed stores objects as they come, since each is checked and none is in
// use until the keys and the set, which wait for the archive's end, name it.
func (p puller) installSeed(ctx context.Context, seed *Seed) error {
	encodedSet, keys, err := p.readSeed(ctx, func(data []byte, isOutput bool) error {
		put := seed.Store.PutCompressed
		if isOutput {
			put = seed.Store.Put
		}
		_, err := put(data)
		return err
	})
	if err != nil {
		return err
	}
	for key, name := range keys {
		if err := seed.Store.Record(key, name); err != nil {
			return err
		}
	}
	return set.Write(filepath.Join(seed.Sets, seededSet), encodedSet)
}

func copyFile(ctx context.Context, source, path string) error {
	f, err := os.Open(source)
	if err != nil {
		return err
	}
	defer f.Close()
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := checksum.Copy(ctx, w, f)
		return err
	})
}
