package segment

import (
	"errors"
	"fmt"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A File is a text as fetched, and as the store compressed it. Data is only lent.
type File struct{ Data, Packed []byte }

// Load returns the document of a line that has segments.
func Load(st *store.Store, rec *record.Record) (*document.Document, error) {
	return load(st, rec, nil, nil)
}

// LoadWithFile is Load, and on the way shows visit, unless that is nil, the text file and the number of its lines.
func LoadWithFile(st *store.Store, rec *record.Record, visit func(file File, lines int)) (*document.Document, error) {
	return load(st, rec, nil, visit)
}

// LoadChunks is a quicker Load. The document has its chunks, their Text and the titles of their sections, and no other structure.
func LoadChunks(st *store.Store, rec *record.Record) (*document.Document, error) {
	return load(st, rec, chunkColumns, nil)
}

func load(st *store.Store, rec *record.Record, wanted []string, visit func(File, int)) (*document.Document, error) {
	d := &document.Document{ID: rec.Doc}
	err := st.Lend(rec.Objects.Text, func(text, packed []byte) error {
		d.Lines = document.Decode(text)
		if visit != nil {
			visit(File{text, packed}, len(d.Lines))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	object, err := st.Get(rec.Objects.Segments)
	if err != nil {
		return nil, err
	}
	d.Structure, err = decode(object, wanted)
	if err != nil {
		return nil, fmt.Errorf("segments object %s: %w", rec.Objects.Segments, err)
	}
	if n := len(d.Sections); n == 0 || d.Sections[n-1].Last != len(d.Lines) {
		return nil, fault.Hint(errors.New("its segments were made from another text"), "run rfc-segment on the set again")
	}
	return d, nil
}
