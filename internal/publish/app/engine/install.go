//go:build js

package main

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"

	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/publish/pack"
)

// unpack checks the pack at a path, hands over its library in pieces, and describes it.
func unpack(args []js.Value) (any, error) {
	ctx := context.Background()
	path, options := args[0].String(), args[1]
	if listed := options.Get("listed"); listed.Truthy() {
		stated := checksum.Sum{Bytes: int64(listed.Get("bytes").Float()), SHA256: listed.Get("sha256").String()}
		if err := checksum.CheckFile(ctx, path, stated); err != nil {
			return nil, fmt.Errorf("the download is damaged, or is not the file in the catalog: %w", err)
		}
	}
	p, err := pack.Open(path)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	if p.Name == "" {
		return nil, errors.New("the pack has no name")
	}
	pieces := &pieceWriter{store: options.Get("store"), total: p.LibraryBytes(), piece: make([]byte, 0, options.Get("pieceSize").Int())}
	if err := p.ExtractLibrary(ctx, pieces); err != nil {
		return nil, err
	}
	if err := pieces.flush(); err != nil {
		return nil, err
	}
	return map[string]any{
		"name": p.Name, "title": p.Title, "description": p.Description,
		"documents": len(p.Documents), "digest": p.Digest, "bytes": p.LibraryBytes(),
	}, nil
}

// check fails unless the file at a path is a library that this engine reads, with the given digest.
func check(args []js.Value) (any, error) {
	return nil, library.CheckCopy(context.Background(), args[0].String(), "of the pack", args[1].String(), nil)
}

// A pieceWriter passes what is written to a JavaScript function, in pieces of one size but for the last.
type pieceWriter struct {
	store js.Value
	total int64
	piece []byte // its capacity is that size
}

func (w *pieceWriter) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), cap(w.piece)-len(w.piece))
		w.piece = append(w.piece, rest[:n]...)
		rest = rest[n:]
		if len(w.piece) < cap(w.piece) {
			break
		}
		if err := w.flush(); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (w *pieceWriter) flush() error {
	if len(w.piece) == 0 {
		return nil
	}
	stored := w.store.Invoke(bytesToJS(w.piece), w.total)
	w.piece = w.piece[:0]
	return await(stored)
}
