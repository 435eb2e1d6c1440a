package library

import (
	"bytes"
	"context"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
)

// A Text reads a few lines here and there from one document. It decodes no
// others and loads no structure, so it is the cheapest way to a snippet. It is
// not safe for concurrent use.
type Text struct {
	l      *Library
	id     int
	piece  document.Span // the one in buffer
	buffer *[]byte
}

// Text returns a reader for the text of the document with this id. The caller must close it.
func (l *Library) Text(id int) *Text {
	return &Text{l: l, id: id, buffer: pieceBuffers.Get().(*[]byte)}
}

// Close gives back the reader's memory.
func (t *Text) Close() { pieceBuffers.Put(t.buffer) }

// Lines returns the lines of a span that is within the text, furniture and all.
func (t *Text) Lines(ctx context.Context, span document.Span) (lines []string, err error) {
	for next := span.First; next <= span.Last; next = t.piece.Last + 1 {
		if !t.piece.Contains(next) {
			t.piece, err = t.l.unpackPiece(ctx, t.id, next, t.buffer)
			if err != nil {
				return nil, err
			}
		}
		lines = append(lines, cutLines(*t.buffer, next-t.piece.First, min(span.Last, t.piece.Last)-next+1)...)
	}
	return lines, nil
}

// cutLines decodes count lines of a piece, after skipping some.
func cutLines(piece []byte, skip, count int) []string {
	if utf8.Valid(piece) {
		piece = skipLines(piece, skip)
		piece = piece[:len(piece)-len(skipLines(piece, count))]
		skip = 0
	}
	lines := document.Decode(piece)
	return lines[min(skip, len(lines)):min(skip+count, len(lines))]
}

func skipLines(data []byte, n int) []byte {
	const stride = 1024 // counting is far quicker than finding
	for len(data) > stride {
		inStride := bytes.Count(data[:stride], []byte{'\n'})
		if inStride >= n {
			break
		}
		data, n = data[stride:], n-inStride
	}
	for ; n > 0 && len(data) > 0; n-- {
		_, data, _ = bytes.Cut(data, []byte{'\n'})
	}
	return data
}
