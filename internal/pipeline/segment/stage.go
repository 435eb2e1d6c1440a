package segment

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// Stage returns the stage that adds the segments object to each line that has a text.
func Stage(st *store.Store) stage.Stage {
	return stage.Stage{Name: "segment", Version: Version, Work: func(ctx context.Context, rec *record.Record) (stage.Outcome, error) {
		objects := &rec.Objects
		var (
			name    objectname.Name
			outcome stage.Outcome
			err     error
		)
		if objects.Text != "" {
			name, outcome, err = stage.Cached(ctx, st, Key(rec), func() ([]byte, error) { return produce(ctx, st, rec) })
		}
		if name != objects.Segments { // vectors belong to the chunks they were made from
			objects.Segments = name
			objects.Vectors = ""
			objects.Model = ""
		}
		return outcome, err
	}}
}

// Key returns the key of the work on a line that has a text.
func Key(rec *record.Record) store.Key {
	return store.NewKey("segment", Version, rec.Doc, string(rec.Objects.Text), string(rec.Objects.XML))
}

func produce(ctx context.Context, st *store.Store, rec *record.Record) ([]byte, error) {
	var d *document.Document
	err := st.Lend(rec.Objects.Text, func(text, _ []byte) (err error) {
		d, err = parseStored(st, rec, text)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range d.Warnings {
		progress.From(ctx).Warnf("%s: %s", rec.Doc, warning)
	}
	return Encode(&d.Structure)
}

func parseStored(st *store.Store, rec *record.Record, text []byte) (*document.Document, error) {
	if err := document.CheckText(cmp.Or(rec.Provenance.Text.URL, rec.Doc), text); err != nil {
		return nil, stage.Unreadable(err)
	}
	var xml []byte
	if rec.Objects.XML != "" {
		var err error
		xml, err = st.Get(rec.Objects.XML)
		if err != nil {
			return nil, err
		}
	}
	d, err := parseAlone(rec.Doc, text, xml)
	if err != nil {
		return nil, stage.Unreadable(err)
	}
	return d, nil
}

// parseAlone keeps a parser's bug on one document from costing all the others.
func parseAlone(id string, text, xml []byte) (d *document.Document, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fault.Hint(fmt.Errorf("%s could not be segmented: %v", id, p), "this is a bug in rfcpipe; please report it with the file")
		}
	}()
	return Parse(id, text, xml), nil
}

// Require returns an error that names the missing stage unless the line has
// segments, has no text, or was found unreadable.
func Require(rec *record.Record) error {
	if rec.Objects.Text != "" && rec.Objects.Segments == "" && rec.Problem == "" {
		return fault.Hint(errors.New("the set holds its text but no segments"), "run rfc-segment on the set first")
	}
	return nil
}
