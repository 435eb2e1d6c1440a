package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
)

// The files of a catalog. A document's own are named by fileOf.
const (
	indexFile    = "rfc-index.xml"
	listingFile  = "rfc-index.txt"
	errataFile   = "errata.json"
	taxonomyFile = "taxonomy.yaml"
	tagsFile     = "rfc-tags.json"
)

// The limits on files, far above the largest.
const (
	maxCatalogSize = 512 << 20
	maxRecordSize  = 1 << 20
)

// fileOf returns the name of a document's file with the extension "txt", "xml" or "json".
func fileOf(doc, extension string) string { return strings.ToLower(doc) + "." + extension }

// A request asks a reader for one file.
type request struct {
	file      string
	validator string // of the copy in hand, if any
	limit     int64
	check     func(data []byte) error // says why data is not that file
}

// A reply is a file that passed its check, or word that the copy in hand is current.
type reply struct {
	data      []byte
	validator string // an ETag, or a file's size and times
	unchanged bool
}

// A reader's error for a file that it lacks wraps upstream.ErrNotFound.
type reader interface {
	read(ctx context.Context, req request) (reply, error)
}

// A source holds a catalog and documents: a *site or a *folder.
type source interface {
	reader
	describe() record.Source
	// address returns the URL to record for a file.
	address(file string) string
	// costly reports whether asking about a file burdens someone else.
	costly() bool
	// fingerprint changes with any document's file, as far as that is free to know.
	fingerprint() string
	// unlisted returns the document that a name outside the catalog stands for, or "".
	unlisted(ctx context.Context, name string) (string, error)
	close()
}

// Debian is the source that stands for Debian's doc-rfc packages.
const Debian = "debian"

// connect opens the source and its journal, and asks it for its catalog.
func (r *run) connect(ctx context.Context) (*feeds, error) {
	var err error
	r.source, err = r.openSource(ctx)
	if err != nil {
		return nil, err
	}
	r.journal = openJournal(r.st, r.source.describe())
	found, err := r.pollFeeds(ctx)
	if err == nil {
		return found, nil
	}
	r.journal.close()
	r.source.close()
	if !r.Fallback || !outOfReach(err) {
		return nil, err
	}
	if !debianAvailable() {
		return nil, fault.Hint(err, "check the network, or name a mirror or a folder as the source")
	}
	r.log.Warnf("%v", err)
	r.log.Printf("the RFC Editor cannot be reached, so this build uses Debian's doc-rfc snapshot, which lacks errata, subjects and the newest RFCs")
	r.Source = Debian
	r.Fallback = false
	return r.connect(ctx)
}

// outOfReach reports whether no answer came, or only a firewall's or a proxy's.
func outOfReach(err error) bool {
	if status, ok := errors.AsType[*upstream.StatusError](err); ok {
		return slices.Contains([]int{http.StatusForbidden, http.StatusProxyAuthRequired, http.StatusBadGateway, http.StatusGatewayTimeout}, status.Code)
	}
	return errors.Is(err, upstream.ErrUnreachable) || errors.Is(err, upstream.ErrOffline)
}

func (r *run) openSource(ctx context.Context) (source, error) {
	location := r.Source
	switch scheme := schemeOf(location); {
	case location == Debian && !isFolder(filepath.Join(Debian, debianDocs)): // or it is a folder of that name
		return r.openDebian(ctx)
	case scheme == "http" || scheme == "https":
		return newSite(r.Client, location), nil
	case isRsync(location):
		return r.openRsync(ctx, location)
	case scheme != "" && scheme != "file":
		return nil, fault.Hint(fault.New(fault.Usage, "cannot read a source by %s", scheme), "give an https:// or rsync:// address, a folder, or %q", Debian)
	}
	return r.openFolder(location)
}

// schemeOf returns the scheme of a URL in lower case, and "" for a path.
func schemeOf(location string) string {
	scheme, _, isURL := strings.Cut(location, "://")
	if !isURL {
		return ""
	}
	return strings.ToLower(scheme)
}

// folderPath returns the absolute path of a folder that is given by a path or a file URL.
func folderPath(location string) (string, error) {
	path := localPath(location)
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", fault.Hint(fmt.Errorf("open the source: %w", err), "give a folder, an https:// or rsync:// address, or %q", Debian)
	case !info.IsDir():
		return "", fault.Hint(fault.New(fault.Usage, "the source %s is a file", path), "give its folder as the source, or name a single text without --source")
	}
	return filepath.Abs(path)
}

// localPath returns the path that a user means by a folder's location.
func localPath(location string) string {
	if schemeOf(location) == "file" {
		return pathOf(location)
	}
	if rest, ok := strings.CutPrefix(location, "~/"); ok { // a shell leaves it in SOURCE=~/rfc
		if dir, err := os.UserHomeDir(); err == nil {
			return filepath.Join(dir, rest)
		}
	}
	return location
}

func (r *run) openFolder(location string) (*folder, error) {
	dir, err := folderPath(location)
	if err != nil {
		return nil, err
	}
	return scanFolder(r.log, dir, record.Source{Kind: "folder", Location: dir}, fileURL(dir))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// fileURL returns the URL of an absolute path.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func pathOf(fileURL string) string {
	u, err := url.Parse(fileURL)
	if err != nil {
		return fileURL
	}
	if runtime.GOOS == "windows" {
		u.Path = strings.TrimPrefix(u.Path, "/")
	}
	return filepath.FromSlash(u.Path)
}

// isRFCEditor reports whether an address is the RFC Editor's own, and not a mirror's.
func isRFCEditor(location string) bool {
	u, err := url.Parse(location)
	return err == nil && strings.HasSuffix("."+strings.ToLower(u.Hostname()), ".rfc-editor.org")
}
