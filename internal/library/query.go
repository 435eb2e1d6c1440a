package library

import (
	"bytes"
	"context"
	"database/sql"
	"sync"
)

// prepare returns the query's statement, prepared once for the life of the
// library. Queries must therefore be constants, with values as arguments.
func (l *Library) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := l.statements.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := l.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if first, lost := l.statements.LoadOrStore(query, stmt); lost {
		return first.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

// A Row is the result of a query for one row.
type Row struct {
	l   *Library
	row *sql.Row
	err error
}

// Row runs a constant query that finds one row by its key. Such a query is over
// sooner than a cancellation could be set up, so it always runs to its end.
func (l *Library) Row(ctx context.Context, query string, args ...any) Row {
	if err := ctx.Err(); err != nil {
		return Row{l: l, err: err}
	}
	ctx = context.WithoutCancel(ctx)
	stmt, err := l.prepare(ctx, query)
	if err != nil {
		return Row{l: l, err: err}
	}
	return Row{l: l, row: stmt.QueryRowContext(ctx, args...)}
}

// Scan is sql.Row's Scan.
func (r Row) Scan(dest ...any) error {
	if r.err == nil {
		r.err = r.row.Scan(dest...)
	}
	return r.l.explain(r.err)
}

// Keep returns a destination for Scan that takes a blob as the driver hands it over. modernc's
// makes a new slice for each, which Scan would otherwise copy once more.
func Keep(blob *[]byte) sql.Scanner { return keeper{blob} }

type keeper struct{ to *[]byte }

func (k keeper) Scan(value any) error {
	*k.to, _ = value.([]byte) // anything else is damage, which its reader finds in the empty blob
	if driverLendsBlobs {
		*k.to = bytes.Clone(*k.to)
	}
	return nil
}

// Each runs a constant query and calls visit for each row. It holds one of a few
// connections meanwhile, so visit must not query the library.
func (l *Library) Each(ctx context.Context, visit func(*sql.Rows) error, query string, args ...any) error {
	stmt, err := l.prepare(ctx, query)
	if err != nil {
		return l.explain(err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return l.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return l.explain(rows.Err())
}

// Collect returns the rows of a constant query. fields points to the field of a T for each column.
func Collect[T any](ctx context.Context, l *Library, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := l.Each(ctx, func(rows *sql.Rows) error {
		all = append(all, *new(T))
		return rows.Scan(fields(&all[len(all)-1])...)
	}, query, args...)
	return all, err
}

// Column returns the one column of a constant query.
func Column[T any](ctx context.Context, l *Library, query string, args ...any) ([]T, error) {
	return Collect(ctx, l, func(v *T) []any { return []any{v} }, query, args...)
}

type memo struct {
	mu     sync.Mutex
	value  any
	loaded bool
}

// Memo returns what load gives, computed once per library and key. A failure is not remembered.
func Memo[T any](l *Library, key string, load func() (T, error)) (T, error) {
	entry, ok := l.memos.Load(key)
	if !ok {
		entry, _ = l.memos.LoadOrStore(key, &memo{})
	}
	m := entry.(*memo)
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.loaded {
		value, err := load()
		if err != nil {
			return value, err
		}
		m.value, m.loaded = value, true
	}
	return m.value.(T), nil
}
