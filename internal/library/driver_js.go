package library

import (
	"database/sql/driver"
	"errors"

	"github.com/ncruces/go-sqlite3"
	sqlite "github.com/ncruces/go-sqlite3/driver"
	"github.com/ncruces/go-sqlite3/ext/fts5"
)

// The offline app has another SQLite, since modernc's libc does not compile to WebAssembly.

func init() { sqlite3.AutoExtension(fts5.Register) }

// driverLendsBlobs says whether a blob is only good until the next row.
const driverLendsBlobs = true

func newDriver() driver.Driver { return &sqlite.SQLite{} }

// isCorruption reports whether SQLite says that the file cannot be read as it was written.
func isCorruption(err error) bool {
	return errors.Is(err, sqlite3.CORRUPT) || errors.Is(err, sqlite3.NOTADB) || errors.Is(err, sqlite3.IOERR)
}
