package export

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/render"
)

const indexFile = "index.html"

func (c *collection) writeHTML(ctx context.Context) ([]string, error) {
	path := c.path("-html")
	err := replaceFolder(path, indexFile, func(dir string) error {
		return c.writeSite(ctx, dir, "writing HTML", flavour{}, nil)
	})
	if err != nil {
		return nil, err
	}
	return []string{path}, nil
}

// A listing is what the templates know of the collection.
type listing struct {
	Options
	Entries []library.Entry
}

// writeSite fills dir with the pages, their index and their stylesheet, and shows each page to visit unless that is nil.
func (c *collection) writeSite(ctx context.Context, dir, label string, f flavour, visit func(page) error) error {
	index, err := fill("index", listing{c.Options, c.entries})
	if err != nil {
		return err
	}
	if err := writeFiles(dir, map[string][]byte{indexFile: index, "style.css": []byte(render.Stylesheet() + siteCSS)}); err != nil {
		return err
	}
	f.template, f.extension = "page", ".html"
	return c.eachPage(ctx, label, f, func(p page) error {
		if err := os.WriteFile(filepath.Join(dir, p.file), p.data, 0o666); err != nil || visit == nil {
			return err
		}
		return visit(p)
	})
}

func writeFiles(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// inScratch calls work with an empty folder beside path, which is gone afterwards.
func inScratch(path string, work func(scratch string) error) error {
	scratch, err := os.MkdirTemp(filepath.Dir(path), "."+filepath.Base(path)+".tmp-*")
	if err != nil {
		return err
	}
	return errors.Join(work(scratch), os.RemoveAll(scratch))
}

// replaceFolder makes path the folder that fill writes. It replaces only an
// earlier export, which it knows by the page at index.
func replaceFolder(path, index string, fill func(dir string) error) error {
	if err := checkReplaceable(path, index); err != nil {
		return err
	}
	return inScratch(path, func(scratch string) error {
		fresh, old := filepath.Join(scratch, "new"), filepath.Join(scratch, "old")
		if err := fill(fresh); err != nil {
			return err
		}
		if err := os.Rename(path, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		err := os.Rename(fresh, path)
		if err != nil {
			_ = os.Rename(old, path) // there may have been none
		}
		return err
	})
}

func checkReplaceable(path, index string) error {
	if files, err := os.ReadDir(path); errors.Is(err, fs.ErrNotExist) || err == nil && len(files) == 0 {
		return nil
	}
	if page, _ := os.ReadFile(filepath.Join(path, index)); bytes.Contains(page, []byte(`<meta name="generator" content="rfcpipe"/>`)) {
		return nil
	}
	return fault.Hint(fault.New(fault.Failed, "%s is in the way, and is not an earlier export", path), "move it, or name another folder with --out")
}
