// Package release publishes a library as a static site, and installs one from such a site.
//
// A site is one flat folder. catalog.json (see schemas/catalog.json) lists its
// files with their hashes. Each file's name holds the start of its hash, so a
// new release overwrites nothing but the catalog, which it writes last.
package release

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/rfc/record"
)

// Format is the version of the catalog's layout, of the store archive's and of the data set's.
const Format = 1

// The catalogs of a site.
const (
	CatalogName  = "catalog.json"
	previousName = "previous.json" // of the release before, whose files are kept too
)

// The roles of a release's files. The others are the tables of the data set.
const (
	libraryRole = "library"
	setRole     = "set"
	storeRole   = "store"
	historyRole = "history"
	updateRole  = "update" // names the files of Updates
)

// A Catalog lists a site's release, its packs, or both.
type Catalog struct {
	Format int `json:"format"`
	*Release
	Packs []Pack `json:"packs,omitempty"`
}

// A Release is a library, with the files made from it.
type Release struct {
	Digest        string          `json:"digest"`
	LibraryFormat int             `json:"library_format"`
	Generator     string          `json:"generator"`
	Snapshot      Snapshot        `json:"snapshot"`
	Model         string          `json:"model"` // "" for a keyword-only library
	Counts        Counts          `json:"counts"`
	Files         map[string]File `json:"files"` // by role

	// The first release of rfcpipe wrote none of these.
	Indexer string   `json:"indexer,omitempty"` // the index.Indexer that built the library
	RowSum  string   `json:"row_sum,omitempty"` // the library's: what an update must arrive at
	Updates []Update `json:"updates,omitempty"` // oldest first; each starts where the one before ends, and the last ends here
}

// setSum returns the SHA-256 of the release's set.
func (r *Release) setSum() string { return r.Files[setRole].Unpacked.SHA256 }

// Library returns the file of the compressed library.
func (r *Release) Library() File { return r.Files[libraryRole] }

// Bytes returns the size of all the files.
func (r *Release) Bytes() (total int64) {
	for _, f := range r.Files {
		total += f.Bytes
	}
	return total + bytesOf(r.Updates)
}

// A Snapshot says which state of which sources the library holds.
type Snapshot struct {
	Sources []record.Source `json:"sources"`
	Newest  string          `json:"newest"` // the RFC with the highest number
}

// Counts are those of the library's status.
type Counts struct {
	Documents int `json:"documents"`
	WithText  int `json:"with_text"`
	Sections  int `json:"sections"`
	Chunks    int `json:"chunks"`
	Vectors   int `json:"vectors"`
	Errata    int `json:"errata"`
}

// A File lies beside the catalog.
type File struct {
	Name string `json:"name"`
	checksum.Sum
	Unpacked checksum.Sum `json:"unpacked,omitzero"` // of a .zst file
}

// A Pack is the file of one collection.
type Pack struct {
	File
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Documents   int    `json:"documents"`
	Digest      string `json:"digest"`
}

// files returns all that the catalog lists, in order: by role, then the updates, then the packs.
func (c *Catalog) files() []File {
	var files []File
	if c.Release != nil {
		for _, role := range slices.Sorted(maps.Keys(c.Files)) {
			files = append(files, c.Files[role])
		}
		for _, u := range c.Updates {
			files = append(files, u.File)
		}
	}
	for _, p := range c.Packs {
		files = append(files, p.File)
	}
	return files
}

// parseCatalog reads a catalog that messages call name. Its errors wrap versioned.ErrNewer or library.ErrDamaged.
func parseCatalog(name string, data []byte) (*Catalog, error) {
	c := new(Catalog)
	err := versioned.Decode(data, Format, c)
	if errors.Is(err, versioned.ErrNewer) {
		return nil, fmt.Errorf("%s: %w", name, err)
	} else if err == nil {
		err = c.check()
	}
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("%s is %w, or is no catalog of rfcpipe's: %w", name, library.ErrDamaged, err), "name a folder or address that rfc-pack publish wrote")
	}
	return c, nil
}

func (c *Catalog) check() error {
	switch {
	case c.Format < 1:
		return errors.New(`it states no "format"`)
	case c.Release == nil && c.Packs == nil:
		return errors.New("it lists neither a release nor packs")
	case c.Release != nil && (!objectname.Name(c.Digest).Valid() || !c.Library().Unpacked.Valid()):
		return errors.New("it lacks the library or its digest")
	}
	for _, f := range c.files() {
		switch {
		case !isPlainName(f.Name):
			return fmt.Errorf("the path %.100q leaves its folder", f.Name)
		case !f.Valid():
			return fmt.Errorf("it lacks the size or SHA-256 of %s", f.Name)
		}
	}
	return nil
}

// isPlainName reports whether name is that of a visible file directly in a folder, on every system.
func isPlainName(name string) bool {
	return filepath.IsLocal(name) && name[0] != '.' && !strings.ContainsAny(name, `/\:`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// readCatalog reads the catalog at path. One that is missing lists nothing.
func readCatalog(path string) (*Catalog, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Catalog{Format: Format}, nil
	} else if err != nil {
		return nil, err
	}
	return parseCatalog(path, data)
}

// write replaces the file at path with the catalog, unless it holds just that.
func (c *Catalog) write(path string) error { return set.Write(path, versioned.Encode(c)) }
