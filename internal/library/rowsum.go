package library

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"

	"rfcpipe/internal/base/parallel"
)

// A TableSum is the SHA-256 of a table's rows, in an order that does not depend on how they got there.
type TableSum struct{ Table, SHA256 string }

// TableSums returns a sum for each table, by name. A library that was updated has the same
// sums as a cold build of its set, though not the same bytes. Left out are the tables whose
// rows depend on that history: FTS5's and word_rows, and texts, whose SHA-256 are in set_lines.
func (l *Library) TableSums(ctx context.Context) ([]TableSum, error) {
	sums, err := Collect(ctx, l, func(s *TableSum) []any { return []any{&s.Table} },
		`SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'
		AND name NOT LIKE 'sqlite%' AND name NOT IN ('word_rows', 'texts') ORDER BY name`)
	if err != nil {
		return nil, err
	}
	return sums, parallel.Each(ctx, len(sums), 0, func(ctx context.Context, i int) (err error) {
		sums[i].SHA256, err = l.sumTable(ctx, sums[i].Table)
		return err
	})
}

// RowSum returns one SHA-256 for all the TableSums.
func (l *Library) RowSum(ctx context.Context) (string, error) {
	sums, err := l.TableSums(ctx)
	h := sha256.New()
	for _, s := range sums {
		fmt.Fprintln(h, s.Table, s.SHA256)
	}
	return hex.EncodeToString(h.Sum(nil)), err
}

func (l *Library) sumTable(ctx context.Context, table string) (string, error) {
	columns, err := Column[string](ctx, l, `SELECT format('"%w"', name) FROM pragma_table_info(?) ORDER BY pk = 0, pk, cid`, table)
	if err != nil {
		return "", err
	}
	query := fmt.Sprintf(`SELECT %s FROM %q`, strings.Join(columns, ", "), table)
	if table == "meta" {
		query += ` WHERE key != 'input'` // names the files that the set was read from
	}
	query += " ORDER BY " + strings.Join(columns, ", ") // the primary key first, so that most tables need no sorting

	values := make([]sql.RawBytes, len(columns))
	fields := make([]any, len(columns))
	for i := range values {
		fields[i] = &values[i]
	}
	h := sha256.New()
	var row []byte
	err = l.Each(ctx, func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		row = row[:0]
		for _, value := range values {
			row = append(binary.AppendUvarint(row, uint64(len(value))), value...)
		}
		h.Write(row)
		return err
	}, query)
	return hex.EncodeToString(h.Sum(nil)), err
}

// SetSum returns the SHA-256 of the set that the library was built from, with relations completed.
func (l *Library) SetSum(ctx context.Context) (string, error) {
	h := sha256.New()
	err := l.Each(ctx, func(rows *sql.Rows) error {
		var line sql.RawBytes
		err := rows.Scan(&line)
		h.Write(line)
		h.Write([]byte{'\n'})
		return err
	}, `SELECT line FROM set_lines ORDER BY document`)
	return hex.EncodeToString(h.Sum(nil)), err
}
