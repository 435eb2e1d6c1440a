package library

import (
	"context"
	"database/sql"
	"fmt"
)

// A Writer runs statements in the build's one transaction.
type Writer struct {
	ctx        context.Context
	tx         *sql.Tx
	statements map[string]*sql.Stmt
}

// NewWriter returns a Writer that stops when ctx ends.
func NewWriter(ctx context.Context, tx *sql.Tx) *Writer {
	return &Writer{ctx, tx, map[string]*sql.Stmt{}}
}

// Exec runs a constant statement, which it prepares once.
func (w *Writer) Exec(query string, args ...any) (err error) {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	stmt := w.statements[query]
	if stmt == nil {
		stmt, err = w.tx.Prepare(query)
		if err != nil {
			return fmt.Errorf("%s: %w", query, err)
		}
		w.statements[query] = stmt
	}
	_, err = stmt.Exec(args...) // a context would cost a goroutine for each row
	return err
}

// Scan runs a query for one row of what has been written so far.
func (w *Writer) Scan(query string, dest ...any) error { return w.tx.QueryRow(query).Scan(dest...) }
