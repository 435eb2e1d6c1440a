package library

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/rfc/document"
)

// A Piece is a row of the texts table.
type Piece struct {
	document.Span
	Data []byte
}

// PackText cuts a text file of the given number of lines into pieces that decode
// on their own. packed is the file as the store has it, and saves compressing it again.
func PackText(file, packed []byte, lines int) []Piece {
	var pieces []Piece
	line := 1
	canBeCut := utf8.Valid(file)
	for _, frame := range zstdcodec.Frames(file, packed) {
		if n := len(pieces) - 1; n < 0 || canBeCut {
			pieces = append(pieces, Piece{document.Span{First: line}, frame.Packed})
		} else {
			pieces[n].Data = slices.Concat(pieces[n].Data, frame.Packed)
		}
		line += bytes.Count(frame.Text, []byte("\n"))
		pieces[len(pieces)-1].Last = line - 1
	}
	pieces[len(pieces)-1].Last = lines
	return pieces
}

// ErrNoText is wrapped by the error for a document that the library has only in its catalog.
var ErrNoText = errors.New("no text")

// File returns a document's text file, byte for byte as it was fetched.
func (l *Library) File(ctx context.Context, doc string) ([]byte, error) {
	entry, err := l.entryWithText(ctx, doc)
	if err != nil {
		return nil, err
	}
	var file []byte
	err = l.eachPiece(ctx, entry.ID, document.Span{First: 1, Last: entry.Lines}, func(_ int, data []byte) { file = append(file, data...) })
	return file, err
}

func (l *Library) entryWithText(ctx context.Context, doc string) (Entry, error) {
	entry, err := l.Entry(ctx, doc)
	if err == nil && entry.Lines == 0 {
		err = fault.New(fault.Unavailable, "the library has %w for %s", ErrNoText, doc)
	}
	return entry, err
}

var pieceBuffers = sync.Pool{New: func() any { return new([]byte) }}

// eachPiece lends visit the unpacked pieces that overlap span.
func (l *Library) eachPiece(ctx context.Context, id int, span document.Span, visit func(firstLine int, data []byte)) error {
	buffer := pieceBuffers.Get().(*[]byte)
	defer pieceBuffers.Put(buffer)
	for line := span.First; line <= span.Last; {
		piece, err := l.unpackPiece(ctx, id, line, buffer)
		if err != nil {
			return err
		}
		visit(piece.First, *buffer)
		line = piece.Last + 1
	}
	return nil
}

// unpackPiece fills buffer with the piece that holds a line, and returns its span.
func (l *Library) unpackPiece(ctx context.Context, id, line int, buffer *[]byte) (document.Span, error) {
	var piece Piece
	err := l.Row(ctx, `SELECT first_line, last_line, data FROM texts WHERE document = ? AND last_line >= ? ORDER BY last_line LIMIT 1`, id, line).
		Scan(&piece.First, &piece.Last, Keep(&piece.Data))
	if errors.Is(err, sql.ErrNoRows) || err == nil && !piece.Contains(line) {
		return document.Span{}, l.Damaged(fmt.Errorf("line %d of a text is missing", line))
	} else if err != nil {
		return document.Span{}, err
	}
	*buffer, err = zstdcodec.Append((*buffer)[:0], piece.Data)
	if err != nil {
		return document.Span{}, l.Damaged(err)
	}
	return piece.Span, nil
}

// Document returns a document with all its lines. Callers share it and must not change it.
func (l *Library) Document(ctx context.Context, doc string) (*document.Document, error) {
	if d, whole := l.documents.get(doc); whole {
		return d, nil
	}
	d, err := l.Excerpt(ctx, doc, document.Span{First: 1, Last: 1 << 30})
	if err == nil {
		l.documents.add(d)
	}
	return d, err
}

// Excerpt returns a document with its whole structure, but perhaps with no more
// lines filled in than those of span. It is the cheap way to a passage or an outline.
func (l *Library) Excerpt(ctx context.Context, doc string, span document.Span) (*document.Document, error) {
	cached, whole := l.documents.get(doc)
	if whole {
		return cached, nil
	}
	entry, err := l.entryWithText(ctx, doc)
	if err != nil {
		return nil, err
	}
	if cached == nil {
		cached, err = l.loadStructure(ctx, entry)
		if err != nil {
			return nil, err
		}
		l.documents.add(cached)
	}
	d := &document.Document{ID: doc, Structure: cached.Structure}
	return d, l.fill(ctx, d, entry, span)
}

// fill gives d as many lines as its text has, with those of span filled in.
func (l *Library) fill(ctx context.Context, d *document.Document, entry Entry, span document.Span) error {
	d.Lines = make([]string, entry.Lines)
	span = document.Span{First: max(span.First, 1), Last: min(span.Last, entry.Lines)}
	return l.eachPiece(ctx, entry.ID, span, func(firstLine int, data []byte) { copy(d.Lines[firstLine-1:], document.Decode(data)) })
}

func (l *Library) loadStructure(ctx context.Context, entry Entry) (*document.Document, error) {
	var packed []byte
	if err := l.Row(ctx, `SELECT data FROM structures WHERE document = ?`, entry.ID).Scan(&packed); err != nil {
		return nil, err
	}
	structure, err := unpackStructure(packed)
	if err != nil {
		return nil, l.Damaged(err)
	}
	return &document.Document{ID: entry.Doc, Structure: structure}, nil
}
