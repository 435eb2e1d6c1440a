package segment

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// A Row is a chunk as `rfc-segment --rows` prints it.
type Row struct {
	ID      string `json:"id"` // xxhash of Text, 16 hex digits
	Doc     string `json:"doc"`
	Section string `json:"section"` // the key, as after "§"
	Ref     string `json:"ref"`
	Title   string `json:"title"` // of the section
	Lines   [2]int `json:"lines"`
	Text    string `json:"text"`
}

// ChunkID returns the id of a chunk as its Row and its vector have it.
func ChunkID(c document.Chunk) string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, c.ID))
}

// RowOf returns the row of a chunk.
func RowOf(d *document.Document, c document.Chunk) Row {
	section := d.Sections[c.Section]
	return Row{ChunkID(c), d.ID, section.Key, d.SectionRef(c.Section).String(), section.Title, c.Pair(), d.Text(c.Span)}
}

// WriteRows writes the chunks of segmented lines as JSON Lines, in order.
func WriteRows(ctx context.Context, w io.Writer, st *store.Store, records []record.Record, workers int) error {
	encode := func(_ context.Context, i int) ([]byte, error) {
		if records[i].Objects.Segments == "" {
			return nil, nil
		}
		d, err := Load(st, &records[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", records[i].Doc, err)
		}
		var b bytes.Buffer
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		for _, c := range d.Chunks {
			if err := encoder.Encode(RowOf(d, c)); err != nil {
				return nil, err
			}
		}
		return b.Bytes(), nil
	}
	return parallel.InOrder(ctx, len(records), workers, encode, func(rows []byte) error {
		_, err := w.Write(rows)
		return err
	})
}
