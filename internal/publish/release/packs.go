package release

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/pack"
)

// ListPacks brings the packs in a folder's catalog up to date, so that any web server can offer the folder.
func ListPacks(ctx context.Context, dir string) error {
	c, unlock, err := editCatalog(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	return c.write(filepath.Join(dir, CatalogName))
}

// A packLister reads each version of a pack once. It is safe for concurrent use.
type packLister struct {
	dir   string
	mu    sync.Mutex
	known map[string]listing // by name
}

type listing struct {
	info fs.FileInfo
	pack *Pack // nil if it is unreadable
}

func newPackLister(dir string) *packLister { return &packLister{dir: dir, known: map[string]listing{}} }

// catalog returns the folder's catalog, with the packs that are there now.
func (l *packLister) catalog(ctx context.Context) (*Catalog, error) {
	c, err := readCatalog(filepath.Join(l.dir, CatalogName))
	if err == nil {
		c.Packs, err = l.list(ctx)
	}
	return c, err
}

// list returns the folder's packs by name, and warns once of each that it cannot read.
func (l *packLister) list(ctx context.Context) ([]Pack, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries, err := os.ReadDir(l.dir)
	var packs []Pack
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == pack.Extension && isPlainName(name) {
			if p := l.lookUp(ctx, name); p != nil {
				packs = append(packs, *p)
			}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return packs, err
}

func (l *packLister) lookUp(ctx context.Context, name string) *Pack {
	path := filepath.Join(l.dir, name)
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	if old, ok := l.known[name]; ok && os.SameFile(old.info, info) && old.info.Size() == info.Size() && old.info.ModTime().Equal(info.ModTime()) {
		return old.pack
	}
	p, err := describePack(ctx, path)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		progress.From(ctx).Warnf("not listed: %v", err)
	}
	l.known[name] = listing{info, p}
	return p
}

func describePack(ctx context.Context, path string) (*Pack, error) {
	p, err := pack.Open(path)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	sum, err := checksum.OfFile(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Pack{File{Name: filepath.Base(path), Sum: sum}, p.Title, p.Description, len(p.Documents), p.Digest}, nil
}
