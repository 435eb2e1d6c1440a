// Package library reads the SQLite file that rfc-index builds. The tables are
// specified in schemas/sql.
package library

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

const (
	// Format is the version of the library's layout, kept in PRAGMA user_version.
	Format = 1
	// ApplicationID marks a SQLite file as a library.
	ApplicationID = 0x52464350
)

// ErrReplaced means that the file is no longer the one that was opened. The
// work can be done again on the library that Open returns now.
var ErrReplaced = errors.New("the library was replaced")

// HowToGet is the hint for a library that is missing or of no use.
const HowToGet = "build one with `make` (or: rfc-fetch | rfc-segment | rfc-embed | rfc-index), install a published one with `rfc-pack pull URL`, or name another with --db"

// Status is what a library says of itself.
type Status struct {
	Documents  int             `json:"documents"`
	WithText   int             `json:"with_text"`
	Sections   int             `json:"sections"`
	Chunks     int             `json:"chunks"`
	Vectors    int             `json:"vectors"`
	Errata     int             `json:"errata"`
	Citations  int             `json:"citations"`
	Subjects   int             `json:"subjects"`
	Registries int             `json:"registries"` // of IANA; 0 also in a library from before there were any
	Digest     string          `json:"digest"`     // of the content: not of URLs or file layout
	Format     int             `json:"format"`
	Model      string          `json:"model"`  // "" in a keyword-only library
	Newest     string          `json:"newest"` // the RFC with the highest number
	Sources    []record.Source `json:"sources"`
}

// A Library is one generation of the file: every query sees the file that was
// opened, or fails with ErrReplaced. It is safe for concurrent use.
type Library struct {
	Status Status
	// Input identifies the sets and the release of rfc-index that made the file.
	Input string

	path       string
	name       string   // in messages
	file       *os.File // held so that no other file can take its identity
	info       fs.FileInfo
	db         *sql.DB
	statements sync.Map // query → *sql.Stmt
	memos      sync.Map // see Memo
	documents  *cache
	errata     *lru.Cache[string, []errata.Placed]
}

// Open opens the library at path for reading.
func Open(ctx context.Context, path string) (*Library, error) { return open(ctx, path, path) }

func open(ctx context.Context, path, name string) (*Library, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing(path)
	} else if err != nil {
		return nil, fault.Hint(fmt.Errorf("open the library: %w", err), "check the file's permissions, or name another with --db")
	}
	l := &Library{path: path, name: name, file: file, documents: newCache()}
	l.errata, _ = lru.New[string, []errata.Placed](128) // fails only for a size below 1
	l.db = sql.OpenDB(connector{l})
	connections := 2*runtime.GOMAXPROCS(0) + 2
	l.db.SetMaxOpenConns(connections)
	l.db.SetMaxIdleConns(connections)
	l.info, err = file.Stat()
	if err == nil {
		err = l.readStatus(ctx)
	}
	if err != nil {
		_ = l.Close()
		return nil, err
	}
	return l, nil
}

func missing(path string) error {
	return fault.Hint(fault.New(fault.Unavailable, "there is no library at %s: %w", path, fs.ErrNotExist), HowToGet)
}

// ErrForeign is wrapped by the error for a file that is not a library at all.
var ErrForeign = errors.New("not an rfcpipe library")

func (l *Library) readStatus(ctx context.Context) error {
	header, err := readHeader(l.file)
	switch {
	case err != nil || header.applicationID != ApplicationID:
		return fault.Hint(fault.New(fault.Unavailable, "%s is %w", l.name, ErrForeign), HowToGet)
	case header.format > Format:
		return fault.Hint(fault.New(fault.Unavailable, "%s has a %w: it is format %d, and this release reads up to format %d", l.name, versioned.ErrNewer, header.format, Format),
			"upgrade rfcpipe, or build a library with this release under another --db")
	case header.size > l.info.Size():
		return l.Damaged(fmt.Errorf("it is cut short at %d of %d bytes", l.info.Size(), header.size))
	}
	var status []byte
	if err := l.Row(ctx, `SELECT s.value, i.value FROM meta s, meta i WHERE s.key = 'status' AND i.key = 'input'`).Scan(&status, &l.Input); err != nil {
		if errors.Is(err, ErrReplaced) || ctx.Err() != nil {
			return err
		}
		return l.Damaged(err)
	}
	if err := json.Unmarshal(status, &l.Status); err != nil {
		return l.Damaged(err)
	}
	return nil
}

// Pin opens every connection now. They are opened by path, so only those made
// before the file is deleted or replaced can go on reading it.
func (l *Library) Pin(ctx context.Context) {
	for range l.db.Stats().MaxOpenConnections {
		if conn, err := l.db.Conn(ctx); err == nil { // a query would meet the same error, and report it
			defer conn.Close()
		}
	}
}

// OpenPinned is Open for a long job, which goes on reading the same generation when a build replaces it.
func OpenPinned(ctx context.Context, path string) (*Library, error) {
	for {
		l, err := Open(ctx, path)
		if errors.Is(err, ErrReplaced) {
			continue
		}
		if err != nil {
			return nil, err
		}
		l.Pin(ctx)
		if !l.Replaced() {
			return l, nil
		}
		_ = l.Close()
	}
}

// Close releases the file.
func (l *Library) Close() error { return errors.Join(l.db.Close(), l.file.Close()) }

// Path returns the path that was opened.
func (l *Library) Path() string { return l.path }

// FileInfo describes the file that was opened.
func (l *Library) FileInfo() fs.FileInfo { return l.info }

// Replaced reports whether the path now leads to another file, or to other content.
// A file that was only deleted still serves.
func (l *Library) Replaced() bool {
	now, err := os.Stat(l.path)
	return err == nil && (!os.SameFile(l.info, now) || now.Size() != l.info.Size() || !now.ModTime().Equal(l.info.ModTime()))
}

// ErrDamaged is wrapped by the error for a library whose content is not what was written.
var ErrDamaged = errors.New("damaged")

// Damaged returns the error for content that cannot be right.
func (l *Library) Damaged(cause error) error {
	switch {
	case errors.Is(cause, ErrDamaged):
		return cause
	case l.Replaced(): // overwritten in place
		return ErrReplaced
	}
	return fault.Hint(fault.New(fault.Unavailable, "the library %s is %w: %w", l.name, ErrDamaged, cause), "delete it, then "+HowToGet)
}

// explain turns SQLite's reports of corruption into Damaged, and leaves other errors alone.
func (l *Library) explain(err error) error {
	if isCorruption(err) {
		return l.Damaged(err)
	}
	return err
}

// DSN returns the data source name of the SQLite file at path, whatever characters that holds.
func DSN(path, query string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // Windows: /C:/...
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}

// connector keeps database/sql, which reopens by path, from mixing two generations.
type connector struct{ l *Library }

func (connector) Driver() driver.Driver { return newDriver() }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	// The system caches the file already. A small cache of SQLite's own reuses its memory, where a large one must first fill it.
	conn, err := c.Driver().Open(DSN(c.l.path, "mode=ro&immutable=1&_pragma=cache_size(-1024)"))
	if c.l.Replaced() {
		if err == nil {
			_ = conn.Close()
		}
		return nil, ErrReplaced
	}
	if _, gone := os.Stat(c.l.path); err != nil && errors.Is(gone, fs.ErrNotExist) {
		return nil, missing(c.l.path)
	}
	return conn, err
}
