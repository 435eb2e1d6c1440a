package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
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
	// Found, if set, is told of the release before any of its files is read.
	Found func(*Release)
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
				copies[path], err = p.site.obtain(ctx, f, p.downloads)
				if err != nil {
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

// pull runs install as the only writer of target. Downloads lie beside that meanwhile.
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
	p.downloads = index.Downloads(target)
	p.dropStaleDownloads()
	changed, err := install(p)
	if err := p.settle(ctx, target, err); err != nil {
		return nil, false, err
	}
	return p.Release, changed, nil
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
	if from.Found != nil {
		from.Found(c.Release)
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

// isInstalled reads the whole file, so that pulling mends a damaged library. It refuses to replace what is no library.
func (p puller) isInstalled(ctx context.Context, path string) (bool, error) {
	status, _, err := index.Inspect(ctx, path)
	if err != nil || status.Digest != p.Digest {
		return false, err
	}
	if p.Indexer == "" {
		return checksum.CheckFile(ctx, path, p.Library().Unpacked) == nil, nil
	}
	// A library that came by updates has other bytes than the published one, but the same set.
	lib, err := library.Open(ctx, path)
	if err != nil {
		return false, err
	}
	defer lib.Close()
	if index.IndexerOf(lib) != p.Indexer || lib.CheckSeal(ctx) != nil {
		return false, nil
	}
	sum, err := lib.SetSum(ctx)
	return sum == p.setSum(), err
}

// installLibrary calls beforeSwap once the new library is known to be good.
func (p puller) installLibrary(ctx context.Context, path string, beforeSwap func() error) error {
	file, err := atomicfile.Temp(path)
	if err != nil {
		return err
	}
	temp := file.Name()
	defer os.Remove(temp)
	if err := file.Close(); err != nil {
		return err
	}
	if err := p.obtainLibrary(ctx, path, temp); err != nil {
		return err
	}
	if err := p.checkPullShrink(ctx, path, temp); err != nil {
		return err
	}
	if err := beforeSwap(); err != nil {
		return err
	}
	return fault.Hint(atomicfile.Commit(temp, path), "check the free space; on Windows, stop the servers that have the library open")
}

// obtainLibrary makes the file at temp the release's library: by updates of the one at path, or else from the full file.
func (p puller) obtainLibrary(ctx context.Context, path, temp string) error {
	err := p.updateLibrary(ctx, path, temp)
	if err == nil || ctx.Err() != nil {
		return errors.Join(err, ctx.Err())
	}
	if !errors.Is(err, errNoUpdates) {
		progress.From(ctx).Warnf("taking the whole library, since the updates could not be used: %v", err)
	}
	return p.unpackLibrary(ctx, temp, func(lib *library.Library) error { return lib.CheckSeal(ctx) })
}

// unpackLibrary writes the release's full file to path, and checks it.
func (p puller) unpackLibrary(ctx context.Context, path string, check func(*library.Library) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := errors.Join(p.read(ctx, libraryRole, copyTo(file)), file.Close()); err != nil {
		return err
	}
	err = library.CheckCopy(ctx, path, p.Library().Name, p.Digest, check)
	if errors.Is(err, versioned.ErrNewer) {
		return err
	}
	return fault.Hint(err, "what was installed is unchanged; the site must be published again")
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
