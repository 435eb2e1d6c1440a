package codebase

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/document"
)

// sniffSize is how much of a file decides whether it is binary, as for Git.
const sniffSize = 8000

// A walker reads the text files under some paths, each once, in order of name.
type walker struct {
	visit   func(file string, data []byte)
	seen    map[string]bool // absolute paths
	buffer  bytes.Buffer
	skipped []Skipped
}

// Walk visits the files under paths. A path that is named is read even if a
// .gitignore lists it or it is a link; links inside a folder are not followed.
func Walk(ctx context.Context, paths []string, visit func(file string, data []byte)) ([]Skipped, error) {
	w := walker{visit: visit, seen: map[string]bool{}, skipped: []Skipped{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fault.Hint(err, "name files or folders that exist")
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			w.readFile(path, absolute)
		} else if err := w.readFolder(ctx, path, absolute, rulesAbove(absolute)); err != nil {
			return nil, err
		}
	}
	return w.skipped, nil
}

var versionControl = map[string]bool{".git": true, ".hg": true, ".svn": true, ".jj": true}

func (w *walker) readFolder(ctx context.Context, path, absolute string, rules ignoreRules) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.skip(path, err)
	}
	rules = rules.enter(absolute)
	for _, entry := range entries {
		inner, innerAbsolute := filepath.Join(path, entry.Name()), filepath.Join(absolute, entry.Name())
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case versionControl[entry.Name()] || rules.ignore(innerAbsolute, entry.IsDir()):
		case entry.Type().IsRegular():
			w.readFile(inner, innerAbsolute)
		case entry.IsDir():
			if err := w.readFolder(ctx, inner, innerAbsolute, rules); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) readFile(path, absolute string) {
	if w.seen[absolute] {
		return
	}
	w.seen[absolute] = true
	switch isText, err := w.load(path); {
	case err != nil:
		w.skip(path, err)
	case isText:
		w.visit(path, usertext.UTF8(w.buffer.Bytes()))
	}
}

// load reads a text file into the buffer. Of a binary file it reads only the start.
func (w *walker) load(path string) (isText bool, err error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	w.buffer.Reset()
	if _, err := w.buffer.ReadFrom(io.LimitReader(f, sniffSize)); err != nil || isBinary(w.buffer.Bytes()) {
		return false, err
	}
	if _, err := w.buffer.ReadFrom(io.LimitReader(f, document.MaxSize)); err != nil {
		return false, err
	}
	if w.buffer.Len() > document.MaxSize {
		return false, fmt.Errorf("over the limit of %d MiB", document.MaxSize>>20)
	}
	return true, nil
}

func isBinary(head []byte) bool {
	return bytes.IndexByte(usertext.UTF8(head), 0) >= 0 || bytes.HasPrefix(head, []byte("%PDF-"))
}

func (w *walker) skip(path string, err error) {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	w.skipped = append(w.skipped, Skipped{File: path, Reason: err.Error()})
}

// Skipped is a file or folder that could not be read.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}
