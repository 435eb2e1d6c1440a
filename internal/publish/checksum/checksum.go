// Package checksum measures streams, and holds them to a stated size and SHA-256.
package checksum

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"

	"rfcpipe/internal/base/objectname"
)

// A Sum is the size and hash of some content.
type Sum struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Valid reports whether some content could have this sum.
func (s Sum) Valid() bool { return s.Bytes >= 0 && objectname.Name(s.SHA256).Valid() }

// ErrMismatch is wrapped by the error for content that does not have its stated sum.
var ErrMismatch = errors.New("not what was stated")

type mismatch string

func (m mismatch) Error() string      { return string(m) }
func (mismatch) Is(target error) bool { return target == ErrMismatch }

// Check says how s differs from the stated sum.
func (s Sum) Check(stated Sum) error {
	switch {
	case s.Bytes > stated.Bytes:
		return mismatch(fmt.Sprintf("it runs past its stated size of %d bytes", stated.Bytes))
	case s.Bytes < stated.Bytes:
		return mismatch(fmt.Sprintf("it is cut short at %d of %d bytes", s.Bytes, stated.Bytes))
	case s.SHA256 != stated.SHA256:
		return mismatch(fmt.Sprintf("its SHA-256 is %s, not the stated %s", s.SHA256, stated.SHA256))
	}
	return nil
}

// A Writer measures what is written to it.
type Writer struct {
	bytes int64
	hash  hash.Hash
}

// NewWriter returns a Writer that has seen nothing.
func NewWriter() *Writer { return &Writer{hash: sha256.New()} }

func (w *Writer) Write(p []byte) (int, error) {
	w.bytes += int64(len(p))
	return w.hash.Write(p)
}

// Sum returns the sum of all that was written.
func (w *Writer) Sum() Sum { return Sum{w.bytes, hex.EncodeToString(w.hash.Sum(nil))} }

// Of returns the sum of data.
func Of(data []byte) Sum { return Sum{int64(len(data)), string(objectname.Of(data))} }

// OfFile returns the sum of the file at path.
func OfFile(ctx context.Context, path string) (Sum, error) {
	f, err := os.Open(path)
	if err != nil {
		return Sum{}, err
	}
	defer f.Close()
	return Copy(ctx, io.Discard, f)
}

// CheckFile says how the file at path differs from the stated sum.
func CheckFile(ctx context.Context, path string, stated Sum) error {
	sum, err := OfFile(ctx, path)
	if err != nil {
		return err
	}
	return sum.Check(stated)
}

// Copy is io.Copy that stops when ctx ends, and returns the sum of what it copied.
func Copy(ctx context.Context, dst io.Writer, src io.Reader) (Sum, error) {
	r := &reader{ctx: ctx, src: src, seen: NewWriter()}
	_, err := io.CopyBuffer(struct{ io.Writer }{dst}, r, make([]byte, 256<<10)) // a file's ReadFrom would pass over the buffer
	return r.seen.Sum(), err
}

// Checked returns a reader of src that yields no byte past the stated size, and
// ends with io.EOF only if src had the stated sum.
func Checked(ctx context.Context, src io.Reader, stated Sum) io.Reader {
	return &reader{ctx: ctx, src: src, seen: NewWriter(), stated: &stated}
}

type reader struct {
	ctx    context.Context
	src    io.Reader
	seen   *Writer
	stated *Sum // nil if any content will do
}

func (r *reader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.src.Read(p)
	_, _ = r.seen.Write(p[:n]) // a hash takes everything
	if r.stated != nil && (errors.Is(err, io.EOF) || r.seen.bytes > r.stated.Bytes) {
		if err := r.seen.Sum().Check(*r.stated); err != nil {
			return 0, err
		}
	}
	return n, err
}
