package release

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"reflect"
	"slices"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// An Update takes a library from the set of one release to that of the next. It holds the
// night's inputs and not its rows: a subscriber runs the same update as rfc-index.
//
// Its file is a tar archive of changesName, then objects/ab/NAME for each object that the update reads.
type Update struct {
	File
	From string `json:"from"` // the SHA-256 of each set
	To   string `json:"to"`
}

const changesName = "changes.json"

// changes turns one set into another.
type changes struct {
	Format  int      `json:"format"`
	Removed []string `json:"removed"`
	// Every line names these two objects, so a new one would otherwise change them all.
	Corpus objectname.Name `json:"corpus"`
	Source objectname.Name `json:"source"`
	// DraftSource is Source for the drafts, which come from a place of their own.
	DraftSource objectname.Name `json:"draft_source,omitempty"`
	// Lines are those that are new, or differ in more than that.
	Lines []record.Record `json:"lines"`
}

func changesBetween(old, records []record.Record) changes {
	c := changes{Format: Format, Corpus: records[0].Objects.Corpus, Source: records[0].Objects.Source}
	if last := &records[len(records)-1]; ref.IsDraft(last.Doc) { // drafts sort last
		c.DraftSource = last.Objects.Source
	}
	kept := c.carryOver(old)
	for i := range records {
		rec := &records[i]
		if !reflect.DeepEqual(kept[rec.Doc], *rec) {
			c.Lines = append(c.Lines, *rec)
		}
		delete(kept, rec.Doc)
	}
	c.Removed = slices.SortedFunc(maps.Keys(kept), ref.CompareDocs)
	return c
}

// carryOver returns, by document, the old lines as they are unless Lines has another.
func (c *changes) carryOver(old []record.Record) map[string]record.Record {
	kept := make(map[string]record.Record, len(old))
	for _, rec := range old {
		rec.Objects.Corpus = c.Corpus
		rec.Objects.Source = c.Source
		if c.DraftSource != "" && ref.IsDraft(rec.Doc) {
			rec.Objects.Source = c.DraftSource
		}
		kept[rec.Doc] = rec
	}
	return kept
}

func (c *changes) apply(old []record.Record) []record.Record {
	byDoc := c.carryOver(old)
	for _, doc := range c.Removed {
		delete(byDoc, doc)
	}
	for _, rec := range c.Lines {
		byDoc[rec.Doc] = rec
	}
	return slices.SortedFunc(maps.Values(byDoc), func(a, b record.Record) int { return ref.CompareDocs(a.Doc, b.Doc) })
}

func writeUpdate(ctx context.Context, w io.Writer, c changes, st *store.Store, objects []objectname.Name) error {
	archive := tar.NewWriter(w)
	if err := addMember(archive, changesName, versioned.Encode(c)); err != nil {
		return err
	}
	for _, name := range objects {
		if err := addObject(ctx, archive, st, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

// readUpdate puts an update's objects into a store, where their content names them, and returns its changes.
func readUpdate(r io.Reader, st *store.Store) (c changes, err error) {
	var data bytes.Buffer
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return c, nil
		}
		if err != nil {
			return c, err
		}
		if header.Size > maxObjectSize {
			return c, fmt.Errorf("%.100q is too large for an object", header.Name)
		}
		data.Reset()
		if _, err := data.ReadFrom(archive); err != nil {
			return c, err
		}
		if path.Base(header.Name) == changesName {
			err = versioned.Decode(data.Bytes(), Format, &c)
		} else {
			_, err = st.PutCompressed(data.Bytes())
		}
		if err != nil {
			return c, err
		}
	}
}

// setSum returns the SHA-256 by which updates know a set.
func setSum(records []record.Record) string { return string(objectname.Of(set.Encode(records))) }
