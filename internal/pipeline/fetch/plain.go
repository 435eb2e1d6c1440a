package fetch

import (
	"context"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/rfc/record"
)

// writePlainFiles copies the documents' files to PlainDir, leaving alone those that are there already.
func (r *run) writePlainFiles(ctx context.Context, records []record.Record) error {
	if r.PlainDir == "" {
		return nil
	}
	if err := os.MkdirAll(r.PlainDir, 0o777); err != nil {
		return fault.Hint(err, "give --plain-dir a folder that you can write")
	}
	return parallel.Each(ctx, len(records), 0, func(_ context.Context, i int) error {
		if err := r.writePlainFile(&records[i], textBody); err != nil {
			return err
		}
		return r.writePlainFile(&records[i], xmlBody)
	})
}

func (r *run) writePlainFile(rec *record.Record, b body) error {
	name := b.object(rec)
	if name == "" {
		return nil
	}
	path := filepath.Join(r.PlainDir, b.file(rec.Doc))
	if old, err := os.ReadFile(path); err == nil && objectname.Of(old) == name {
		return nil
	}
	data, err := r.st.Get(name)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}
