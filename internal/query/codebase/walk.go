package codebase

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/document"
)

// A walker reads the text files under some paths, each once, in order of name.
type walker struct {
	Survey
	visit    func(file string, text []byte)
	excluded ignoreRules
	seen     map[string]bool // absolute paths
	buffer   bytes.Buffer
}

// walk visits the files under the paths, as UTF-8. A path that is named is read even if a
// .gitignore lists it or it is a link; links inside a folder are not followed.
func walk(ctx context.Context, o Options, visit func(file string, text []byte)) (Survey, error) {
	w := walker{Survey: Survey{Skipped: []Skipped{}}, visit: visit, seen: map[string]bool{}}
	for _, path := range o.Paths {
		if err := w.readPath(ctx, path, o.Exclude); err != nil {
			return Survey{}, err
		}
	}
	return w.Survey, nil
}

func (w *walker) readPath(ctx context.Context, path string, exclude []string) error {
	info, err := os.Stat(path)
	if err != nil {
		return fault.Hint(err, "name files or folders that exist")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	w.excluded, err = exclusions(exclude, absolute, info.IsDir())
	if err != nil {
		return err
	}
	switch {
	case w.excluded.ignoreAnyPart(absolute, info.IsDir()):
		w.passOver(path, "excluded")
	case info.IsDir():
		return w.readFolder(ctx, path, absolute, rulesAbove(absolute))
	default:
		w.readFile(path, linkTargetOf(absolute), true)
	}
	return nil
}

// linkTargetOf follows a file that is a link, so that it and its target are read once. It
// leaves the folders above as they are written, as the paths of a walk have them.
func linkTargetOf(absolute string) string {
	target, err := os.Readlink(absolute)
	switch {
	case err != nil:
		return absolute
	case filepath.IsAbs(target):
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(absolute), target)
}

func isVersionControl(name string) bool { return isListed(name, " .git .hg .svn .jj ") }

func (w *walker) readFolder(ctx context.Context, path, absolute string, rules ignoreRules) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.skip(path, err)
	}
	rules = rules.enter(absolute)
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		innerAbsolute := filepath.Join(absolute, entry.Name())
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case isVersionControl(entry.Name()):
		case rules.ignore(innerAbsolute, entry.IsDir()):
			w.passOver(inner, "ignored by Git")
		case w.excluded.ignore(innerAbsolute, entry.IsDir()):
			w.passOver(inner, "excluded")
		case entry.Type().IsRegular():
			w.readFile(inner, innerAbsolute, false)
		case entry.IsDir():
			if err := w.readFolder(ctx, inner, innerAbsolute, rules); err != nil {
				return err
			}
		case entry.Type()&fs.ModeSymlink != 0:
			w.passOver(inner, "a link")
		default:
			w.passOver(inner, "no regular file")
		}
	}
	return nil
}

func (w *walker) readFile(path, absolute string, named bool) {
	if w.seen[absolute] {
		return
	}
	w.seen[absolute] = true
	isText, err := w.load(path)
	if err != nil {
		w.skip(path, err)
		return
	}
	if !isText {
		w.passOver(path, "binary")
		if named {
			w.Warnings = append(w.Warnings, path+" looks binary, and is not read; if it is text, save it as UTF-8")
		}
		return
	}
	text := usertext.UTF8(w.buffer.Bytes())
	if reason := notOwn(path, text); reason != "" {
		w.passOver(path, reason)
		return
	}
	w.Files++
	w.visit(path, text)
}

// load reads a text file into the buffer. Of a binary file it reads only the head.
func (w *walker) load(path string) (isText bool, err error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	w.buffer.Reset()
	if _, err := w.buffer.ReadFrom(io.LimitReader(f, headSize)); err != nil {
		return false, err
	}
	if isBinary(w.buffer.Bytes()) {
		return false, nil
	}
	if _, err := w.buffer.ReadFrom(io.LimitReader(f, document.MaxSize)); err != nil {
		return false, err
	}
	if w.buffer.Len() <= document.MaxSize {
		return true, nil
	}
	if bytes.IndexByte(w.buffer.Bytes()[:headSize], 0) >= 0 {
		return false, nil
	}
	return false, fmt.Errorf("over the limit of %d MiB", document.MaxSize>>20)
}

func (w *walker) passOver(path, reason string) {
	w.PassedOver = append(w.PassedOver, Skipped{File: path, Reason: reason})
}

func (w *walker) skip(path string, err error) {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	w.Skipped = append(w.Skipped, Skipped{File: path, Reason: err.Error()})
}
