package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"modernc.org/sqlite"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/schemas"
)

const pageSize = 8192

// The file is nothing until it is renamed into place, so it needs no journal.
var buildPragmas = fmt.Sprintf("_pragma=page_size(%d)&_pragma=journal_mode(off)&_pragma=synchronous(off)&_pragma=locking_mode(exclusive)&_pragma=cache_size(-16384)", pageSize)

// build writes the library into the empty file at path.
func build(ctx context.Context, path string, st *store.Store, records []record.Record, input string, workers int) (library.Status, error) {
	for i := range records {
		if err := segment.Require(&records[i]); err != nil {
			return library.Status{}, fmt.Errorf("%s: %w", records[i].Doc, err)
		}
	}
	completeRelations(records)
	status := library.Status{Format: library.Format, Digest: digest(records)}
	db, err := sql.Open("sqlite", library.DSN(path, buildPragmas))
	if err != nil {
		return status, err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return status, err
	}
	defer func() { _ = tx.Rollback() }() // frees the connection after a failure
	if err := createTables(tx); err != nil {
		return status, err
	}
	w := library.NewWriter(ctx, tx)
	b := part.NewBuild(st, records, nil, nil)
	b.Workers = parallel.Workers(workers)
	b.Status = &status
	b.FirstSections = []int{1}
	if err := fill(ctx, w, b); err != nil {
		return status, err
	}
	statusJSON, err := json.Marshal(status)
	if err != nil {
		return status, err
	}
	if err := w.Exec(`INSERT INTO meta VALUES ('status', ?), ('input', ?)`, string(statusJSON), input); err != nil {
		return status, err
	}
	return status, errors.Join(tx.Commit(), db.Close())
}

// explainWrite gives SQLite's failures, such as a full disk, their fix.
func explainWrite(path string, err error) error {
	if _, ok := errors.AsType[*sqlite.Error](err); ok {
		return cannotWrite(path, err)
	}
	return err
}

func createTables(tx *sql.Tx) error {
	script := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;\n", library.ApplicationID, library.Format)
	files, err := fs.Glob(schemas.SQL, "sql/*.sql")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := schemas.SQL.ReadFile(file)
		if err != nil {
			return err
		}
		script += string(text)
	}
	_, err = tx.Exec(script + fullTextSettings)
	return err
}

func fill(ctx context.Context, w *part.Writer, b *part.Build) error {
	ctx, cancel := context.WithCancel(ctx) // ends what a part does in the background
	defer cancel()
	all, err := parts(ctx, b)
	if err != nil {
		return err
	}
	meter := progress.From(ctx).Count("documents", len(b.Records))
	defer meter.Close()
	run := func(write part.Write) error {
		if write == nil {
			return nil
		}
		return write(w)
	}
	err = parallel.InOrder(ctx, len(b.Records), b.Workers, func(ctx context.Context, i int) (part.Write, error) {
		defer meter.Add(1)
		write, err := prepare(ctx, b, all, i)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Records[i].Doc, err)
		}
		return write, nil
	}, run)
	if err != nil {
		return err
	}
	return parallel.InOrder(ctx, len(all), len(all), func(ctx context.Context, i int) (part.Write, error) { return all[i].Finish(ctx) }, run)
}

// prepare loads one document and has each part prepare it.
func prepare(ctx context.Context, b *part.Build, all []part.Part, i int) (_ part.Write, err error) {
	item, err := b.Item(ctx, i)
	if err != nil {
		return nil, err
	}
	var writes []part.Write
	for _, p := range all {
		write, err := p.Prepare(ctx, item)
		if err != nil {
			return nil, err
		}
		if write != nil {
			writes = append(writes, write)
		}
	}
	return func(w *part.Writer) error {
		item.FirstSection = b.Status.Sections + 1
		if item.Document != nil {
			b.Status.Sections += len(item.Document.Sections)
		}
		b.FirstSections = append(b.FirstSections, b.Status.Sections+1)
		for _, write := range writes {
			if err := write(w); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
