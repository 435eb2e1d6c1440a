package release

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/remote/upstream"
)

// A site is where a catalog and its files are read from.
type site interface {
	// catalog returns the site's catalog.
	catalog(ctx context.Context) (*Catalog, error)
	// obtain returns the path of a copy of f that has its stated hash. It may keep that in the folder downloads.
	obtain(ctx context.Context, f File, downloads string) (string, error)
	// address returns where the named file is, for messages.
	address(name string) string
}

// openSite takes the address or path of a catalog, or of the folder that has it.
func openSite(location string, client *upstream.Client) (site, error) {
	if strings.HasSuffix(location, pack.Extension) {
		return nil, fault.Hint(fault.New(fault.Usage, "%s is a pack, not a release", upstream.Redact(location)), "a pack needs no installing: name the file to rfc-serve with --db")
	}
	if !strings.Contains(location, "://") {
		return openFolder(location), nil
	}
	u, err := url.Parse(location)
	switch {
	case err == nil && u.Scheme == "file":
		local := filepath.FromSlash(u.Path)
		if rest := strings.TrimPrefix(local, `\`); filepath.VolumeName(rest) != "" { // Windows: /C:/...
			local = rest
		}
		return openFolder(local), nil
	case err != nil || u.Scheme != "http" && u.Scheme != "https":
		return nil, fault.Hint(fault.New(fault.Usage, "%q is neither an HTTP address nor a folder", upstream.Redact(location)), "write it as https://host/path")
	case path.Ext(u.Path) != ".json":
		u = u.JoinPath(CatalogName)
	}
	return web{client, u}, nil
}

const whereFrom = "name a folder or address that rfc-pack publish wrote"

// A folder is the path of a catalog on this machine.
type folder string

func openFolder(location string) folder {
	if info, err := os.Stat(location); err == nil && !info.IsDir() && filepath.Ext(location) == ".json" {
		return folder(location)
	}
	return folder(filepath.Join(location, CatalogName))
}

func (d folder) address(name string) string { return filepath.Join(filepath.Dir(string(d)), name) }

func (d folder) catalog(context.Context) (*Catalog, error) {
	data, err := os.ReadFile(string(d))
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("read the catalog: %w", err), whereFrom+"; an address starts with https://")
	}
	return parseCatalog(string(d), data)
}

func (d folder) obtain(ctx context.Context, f File, _ string) (string, error) {
	path := d.address(f.Name)
	if err := checksum.CheckFile(ctx, path, f.Sum); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s is missing", path)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return path, nil
}

// A web is the address of a catalog.
type web struct {
	client *upstream.Client
	url    *url.URL
}

// sibling keeps the catalog's query, which may hold a bucket's access token.
func (w web) sibling(name string) string {
	return w.url.ResolveReference(&url.URL{Path: name, RawQuery: w.url.RawQuery}).String()
}

func (w web) address(name string) string { return upstream.Redact(w.sibling(name)) }

func (w web) catalog(ctx context.Context) (*Catalog, error) {
	resp, err := w.client.Get(ctx, upstream.Request{URL: w.url.String(), Header: map[string][]string{"Cache-Control": {"no-cache"}}})
	if errors.Is(err, upstream.ErrNotFound) {
		return nil, fault.Hint(err, whereFrom)
	} else if err != nil {
		return nil, err
	}
	return parseCatalog(upstream.Redact(w.url.String()), resp.Body)
}

// obtain goes on from what an earlier run left. If the whole is then wrong, that
// start may be to blame, so it tries once more from nothing.
func (w web) obtain(ctx context.Context, f File, downloads string) (string, error) {
	if err := os.MkdirAll(downloads, 0o777); err != nil {
		return "", err
	}
	path := filepath.Join(downloads, f.SHA256)
	for {
		info, err := os.Stat(path)
		resumed := err == nil && info.Size() > 0
		if resumed {
			progress.From(ctx).Printf("resuming %s at byte %d of %d", f.Name, info.Size(), f.Bytes)
		}
		if err := w.client.Download(ctx, w.sibling(f.Name), path, f.Bytes); fault.KindOf(err) == fault.Unavailable {
			return "", brokeOff{err}
		} else if err != nil {
			return "", err
		}
		err = checksum.CheckFile(ctx, path, f.Sum)
		if !errors.Is(err, checksum.ErrMismatch) {
			return path, err
		}
		if removeErr := os.Remove(path); removeErr != nil || !resumed {
			return "", errors.Join(fmt.Errorf("%s: %w", w.address(f.Name), err), removeErr)
		}
	}
}
