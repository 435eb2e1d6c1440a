package index

import (
	"context"
	"encoding/json"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

// errataPart writes errata. They are placed here, not in a cached stage, so that a new erratum reruns nothing else.
type errataPart struct{ *part.Build }

func errataKey(rec *record.Record) string { return part.TextKey(rec) + string(rec.Objects.Errata) }

func (p errataPart) Stale(context.Context) (part.Stale, error) {
	return part.Stale{Tables: []string{"errata"}, Docs: p.Differ(errataKey)}, nil
}

func (p errataPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	all, err := set.GetJSON[[]record.Erratum](p.Store, item.Record.Objects.Errata)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	placed := errata.PlaceAll(item.Document, all)
	return func(w *part.Writer) error {
		for _, e := range placed {
			data, err := json.Marshal(e)
			if err != nil {
				return err
			}
			if err := w.Exec(`INSERT INTO errata VALUES (?, ?, ?)`, item.ID, e.ID, string(data)); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (p errataPart) Finish(context.Context) (part.Write, error) {
	return func(w *part.Writer) error { return w.Scan(`SELECT count(*) FROM errata`, &p.Status.Errata) }, nil
}
