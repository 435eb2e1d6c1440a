package libtest

import (
	"database/sql"
	"errors"
	"testing"

	"rfcpipe/internal/library"
)

// Edit runs SQL on the library at path, and leaves its seal broken.
func Edit(t testing.TB, path, statements string) {
	t.Helper()
	db := Must(sql.Open("sqlite", library.DSN(path, "")))(t)
	_, err := db.Exec(statements)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}
