package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"modernc.org/sqlite"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/schemas"
)

const pageSize = 8192

// The file is nothing until it is renamed into place, so it needs no journal.
const buildPragmas = "_pragma=journal_mode(off)&_pragma=synchronous(off)&_pragma=locking_mode(exclusive)&_pragma=cache_size(-16384)&_pragma=temp_store(memory)"

// schema returns the SQL that makes an empty library.
var schema = sync.OnceValue(func() string {
	script := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;\n", library.ApplicationID, library.Format)
	files, _ := fs.Glob(schemas.SQL, "sql/*.sql") // what is embedded can be read
	for _, file := range files {
		text, _ := schemas.SQL.ReadFile(file)
		script += string(text)
	}
	return script + fullTextSettings
})

// write makes the file at path the library of the build, but for its seal. The file is
// empty, or in an update a copy of the old library.
func write(ctx context.Context, path string, b *part.Build, input string) error {
	scratch, err := os.Create(path + ".scratch") // if the process is killed, Lock clears it away with the file itself
	if err != nil {
		return err
	}
	defer os.Remove(scratch.Name())
	defer scratch.Close()
	b.Scratch = scratch

	db, err := sql.Open("sqlite", library.DSN(path, fmt.Sprintf("_pragma=page_size(%d)&%s", pageSize, buildPragmas)))
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // the one to which the old library is attached
	if b.Old != nil {
		if _, err := db.Exec(`ATTACH ? AS old`, library.DSN(b.Old.Path(), "mode=ro&immutable=1")); err != nil {
			return err
		}
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // frees the connection after a failure
	if b.Old == nil {
		if _, err := tx.Exec(schema()); err != nil {
			return err
		}
	}
	w := library.NewWriter(ctx, tx)
	if err := fill(ctx, tx, w, b); err != nil {
		return err
	}
	b.Status.Format = library.Format
	b.Status.Digest = digest(b.Records)
	b.Status.Sections = b.FirstSections[len(b.Records)] - 1
	status, err := json.Marshal(b.Status)
	if err != nil {
		return err
	}
	if err := w.Exec(`INSERT OR REPLACE INTO meta VALUES ('status', ?), ('input', ?)`, string(status), input); err != nil {
		return err
	}
	return errors.Join(tx.Commit(), db.Close())
}

// explainWrite gives the failures of SQLite and of the system, such as a full disk, their fix.
func explainWrite(path string, err error) error {
	_, isSQLite := errors.AsType[*sqlite.Error](err)
	_, isSystem := errors.AsType[*fs.PathError](err)
	if isSQLite || isSystem && fault.HintOf(err) == "" {
		return cannotWrite(path, err)
	}
	return err
}

func fill(ctx context.Context, tx *sql.Tx, w *part.Writer, b *part.Build) error {
	ctx, cancel := context.WithCancel(ctx) // ends what a part does in the background
	defer cancel()
	all, err := parts(ctx, b)
	if err != nil {
		return err
	}
	var jobs []job
	if b.Old == nil {
		b.FirstSections = []int{1}
		for i := range b.Records {
			jobs = append(jobs, job{i, all})
		}
	} else {
		jobs, err = clearStale(ctx, tx, b, all)
		if err != nil {
			return err
		}
	}
	meter := progress.From(ctx).Count("documents", len(jobs))
	defer meter.Close()
	queue := &writeQueue{b: b, w: w, parts: len(all)}
	// A Write may use the context of its Prepare, and the last ones run after InOrder has ended its own.
	err = parallel.InOrder(ctx, len(wholes)+len(jobs), b.Workers, func(_ context.Context, i int) (part.Write, error) {
		if i < len(wholes) {
			return wholes[i](ctx, b)
		}
		defer meter.Add(1)
		j := jobs[i-len(wholes)]
		p, err := j.prepare(ctx, b)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Records[j.position].Doc, err)
		}
		return func(*part.Writer) error { return queue.add(p) }, nil
	}, queue.run)
	if err != nil {
		return err
	}
	if err := queue.flush(); err != nil {
		return err
	}
	finish := func(ctx context.Context, i int) (part.Write, error) { return all[i].Finish(ctx) }
	return parallel.InOrder(ctx, len(all), len(all), finish, queue.run)
}
