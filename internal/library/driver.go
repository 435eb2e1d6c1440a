//go:build !js

package library

import (
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// driverLendsBlobs says whether a blob is only good until the next row.
const driverLendsBlobs = false

func newDriver() driver.Driver { return &sqlite.Driver{} }

// isCorruption reports whether SQLite says that the file cannot be read as it was written.
func isCorruption(err error) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	const primaryCode = 0xFF // the higher bits only refine it
	switch e.Code() & primaryCode {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_IOERR:
		return true
	}
	return false
}
