package release

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/version"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/guard"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/dataset"
	"rfcpipe/internal/rfc/record"
)

// PublishOptions are the settings of one Publish.
type PublishOptions struct {
	Dir         string
	Store       *store.Store // that has the library's objects; nil publishes no seed and no update
	NoSeed      bool
	NoDataset   bool
	AllowShrink bool // replace a release even with one that has lost content
	Workers     int  // 0 is one per processor

	nights []history.Night // set by Publish
}

// Publish writes the release of lib into a folder, unless it is there already.
// It keeps the files of the release before, and removes older ones. Open lib with
// library.OpenPinned if a build may replace it meanwhile.
func Publish(ctx context.Context, lib *library.Library, opt PublishOptions) (r *Release, written bool, err error) {
	c, unlock, err := editCatalog(ctx, opt.Dir)
	if err != nil {
		return nil, false, err
	}
	defer unlock()
	records, err := lib.Records(ctx)
	if err != nil {
		return nil, false, err
	}
	opt.NoSeed = opt.NoSeed || opt.Store == nil
	if !opt.NoSeed && !holdsAll(opt.Store, records) {
		progress.From(ctx).Warnf("publishing no seed, since %s lacks objects of this library; publish where it was built, or pull it with --seed", opt.Store.Dir())
		opt.NoSeed = true
	}
	opt.nights, err = nightsToPublish(ctx, lib, c.Release, opt.Dir)
	if err != nil {
		return nil, false, err
	}
	if c.isOf(ctx, lib, opt) && c.holdsNights(opt.nights) {
		if err := writeFeed(opt.Dir, opt.nights); err != nil {
			return nil, false, err
		}
		return c.Release, false, c.write(filepath.Join(opt.Dir, CatalogName)) // its packs may have changed
	}
	if err := lib.CheckSeal(ctx); err != nil { // or damage would go out under a good hash
		return nil, false, err
	}
	oldRecords := recordsOf(ctx, c.Release, opt.Dir)
	if err := checkPublishShrink(c.Release, oldRecords, guard.OfRecords(records, lib.Status.Errata), opt); err != nil {
		return nil, false, err
	}
	r = describe(lib)
	r.RowSum, err = lib.RowSum(ctx)
	if err != nil {
		return nil, false, err
	}
	p := publisher{opt, r}
	if err := p.writeFiles(ctx, lib, records); err != nil {
		return nil, false, cannotWrite(opt.Dir, err)
	}
	if err := p.writeUpdates(ctx, c.Release, oldRecords, records); err != nil {
		return nil, false, cannotWrite(opt.Dir, err)
	}
	if err := c.replaceRelease(opt.Dir, r); err != nil {
		return nil, false, cannotWrite(opt.Dir, err)
	}
	return r, true, writeFeed(opt.Dir, opt.nights)
}

// recordsOf returns the set of the release in a folder, or nil if either is missing or unreadable.
func recordsOf(ctx context.Context, r *Release, dir string) []record.Record {
	var data bytes.Buffer
	if r == nil || (puller{Release: r, site: openFolder(dir)}).read(ctx, setRole, copyTo(&data)) != nil {
		return nil
	}
	records, err := set.Parse(set.File{Data: data.Bytes()})
	if err != nil {
		return nil
	}
	return records
}

// editCatalog reads a folder's catalog, with the packs that are there now, for one who
// will replace it. The lock is in the home, so that the folder holds nothing but the site.
func editCatalog(ctx context.Context, dir string) (c *Catalog, unlock func(), err error) {
	unlock, err = index.Lock(ctx, filepath.Join(home.Dir(), CatalogName))
	if err != nil {
		return nil, nil, fault.Hint(err, "set RFCPIPE_HOME to a folder that you can write")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		unlock()
		return nil, nil, fault.Hint(err, "give --out a folder that you can write")
	}
	c, err = newPackLister(dir).catalog(ctx)
	if err != nil {
		unlock()
		return nil, nil, fault.Hint(err, "it is left as it is: name another folder with --out, or delete that file first")
	}
	return c, unlock, nil
}

func cannotWrite(dir string, err error) error {
	if fault.HintOf(err) != "" {
		return err
	}
	return fault.Hint(err, "check the free space and permissions of %s; what was there is unchanged", dir)
}

func describe(lib *library.Library) *Release {
	s := lib.Status
	return &Release{
		Digest: s.Digest, LibraryFormat: s.Format, Generator: "rfcpipe " + version.Release, Snapshot: Snapshot{s.Sources, s.Newest}, Model: s.Model,
		Counts: Counts{s.Documents, s.WithText, s.Sections, s.Chunks, s.Vectors, s.Errata}, Files: map[string]File{}, Indexer: index.IndexerOf(lib),
	}
}

// roles returns, in order, the roles of the files that the options ask for.
func (opt PublishOptions) roles() []string {
	roles := []string{libraryRole, setRole}
	if !opt.NoSeed {
		roles = append(roles, storeRole)
	}
	if len(opt.nights) > 0 {
		roles = append(roles, historyRole)
	}
	if !opt.NoDataset {
		roles = append(roles, dataset.Tables()...)
	}
	slices.Sort(roles)
	return roles
}

// isOf reports whether r, which may be nil, is what publishing lib would give, with each file whole.
func (r *Release) isOf(ctx context.Context, lib *library.Library, opt PublishOptions) bool {
	fresh := describe(lib)
	if r == nil || r.Digest != fresh.Digest || r.Generator != fresh.Generator || r.Indexer != fresh.Indexer {
		return false
	}
	if !slices.Equal(slices.Sorted(maps.Keys(r.Files)), opt.roles()) {
		return false
	}
	for _, f := range (&Catalog{Release: r}).files() {
		if checksum.CheckFile(ctx, filepath.Join(opt.Dir, f.Name), f.Sum) != nil {
			return false
		}
	}
	sum, err := checksum.Copy(ctx, io.Discard, lib.Reader())
	return err == nil && sum == r.Library().Unpacked
}

// A publisher adds files to a release.
type publisher struct {
	PublishOptions
	release *Release
}

func (p publisher) writeFiles(ctx context.Context, lib *library.Library, records []record.Record) error {
	err := p.writeCompressed(libraryRole, ".db", func(w io.Writer) error {
		meter := progress.From(ctx).Bytes("compressing the library", lib.FileInfo().Size())
		defer meter.Close()
		_, err := checksum.Copy(ctx, io.MultiWriter(w, meter), lib.Reader())
		return err
	})
	if err == nil {
		err = p.writeCompressed(setRole, ".jsonl", func(w io.Writer) error {
			_, err := io.Copy(w, bytes.NewReader(set.Encode(records)))
			return err
		})
	}
	if err == nil {
		err = p.writeHistory()
	}
	if err == nil && !p.NoSeed {
		err = p.writeCompressed(storeRole, ".tar", func(w io.Writer) error { return writeSeed(ctx, w, p.Store, records) })
	}
	if err == nil && !p.NoDataset {
		err = p.writeDataset(ctx, lib, records)
	}
	return err
}

func (p publisher) writeDataset(ctx context.Context, lib *library.Library, records []record.Record) error {
	outputs, writers := map[string]*output{}, map[string]io.Writer{}
	for _, table := range dataset.Tables() {
		out, err := createOutput(p.Dir, table)
		if err != nil {
			return err
		}
		defer out.discard()
		outputs[table], writers[table] = out, out
	}
	err := dataset.Write(ctx, lib, records, writers, p.Workers)
	for table, out := range outputs {
		if err == nil {
			p.release.Files[table], err = out.commit(dataset.Extension)
		}
	}
	return err
}

// replaceRelease makes r the folder's release, in an order that leaves each catalog's files whole at every moment.
func (c *Catalog) replaceRelease(dir string, r *Release) error {
	if c.Release != nil && !maps.Equal(c.Files, r.Files) {
		if err := (&Catalog{Format: c.Format, Release: c.Release}).write(filepath.Join(dir, previousName)); err != nil {
			return err
		}
	}
	c.Format, c.Release = Format, r
	if err := c.write(filepath.Join(dir, CatalogName)); err != nil {
		return err
	}
	previous, err := readCatalog(filepath.Join(dir, previousName))
	if err != nil {
		return fmt.Errorf("the release is published, but older files were not removed: %w", err)
	}
	return prune(dir, slices.Concat(c.files(), previous.files()))
}

// prune removes the files that publishing wrote, or began to, but for the kept ones.
func prune(dir string, kept []File) error {
	roles := "(" + strings.Join(append(dataset.Tables(), libraryRole, setRole, storeRole, historyRole, updateRole), "|") + ")"
	published := regexp.MustCompile(fmt.Sprintf(`^(%s-[0-9a-f]{%d}\.(\w+\.zst|parquet)|\.%[1]s\.tmp-\d+)$`, roles, hashInName))
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if published.MatchString(entry.Name()) && !slices.ContainsFunc(kept, func(f File) bool { return f.Name == entry.Name() }) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
