package export

import (
	"archive/tar"
	"context"
	"database/sql"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/klauspost/compress/gzip"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/library"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
)

const (
	docsetResources = "Contents/Resources"
	docsetPages     = docsetResources + "/Documents"
)

func (c *collection) writeDocset(ctx context.Context) ([]string, error) {
	folder, archive := c.path(".docset"), c.path(".tgz")
	if err := replaceFolder(folder, docsetPages+"/"+indexFile, func(dir string) error { return c.docset(ctx, dir) }); err != nil {
		return nil, err
	}
	if err := atomicfile.Write(archive, func(w io.Writer) error { return writeTarball(ctx, w, folder, c.modified()) }); err != nil {
		return []string{folder}, err
	}
	return []string{folder, archive}, nil
}

func (c *collection) docset(ctx context.Context, dir string) (err error) {
	plist, err := fill("plist", c.Options)
	if err != nil {
		return err
	}
	err = errors.Join(
		writeFiles(dir, map[string][]byte{"icon.png": render.Icon(16), "icon@2x.png": render.Icon(32)}),
		writeFiles(filepath.Join(dir, "Contents"), map[string][]byte{"Info.plist": plist}),
		os.MkdirAll(filepath.Join(dir, docsetResources), 0o777))
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", library.DSN(filepath.Join(dir, docsetResources, "docSet.dsidx"), "_pragma=journal_mode(off)"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return c.fillDocset(ctx, db, filepath.Join(dir, docsetPages))
}

// fillDocset writes the pages, and an entry for each document and section.
func (c *collection) fillDocset(ctx context.Context, db *sql.DB, dir string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if _, err := tx.Exec(`CREATE TABLE searchIndex (id INTEGER PRIMARY KEY, name TEXT, type TEXT, path TEXT)`); err != nil {
		return err
	}
	insert, err := tx.Prepare(`INSERT INTO searchIndex (name, type, path) VALUES (?, ?, ?)`)
	if err != nil {
		return err
	}
	err = c.writeSite(ctx, dir, "writing the docset", flavour{asides: dashAnchors}, func(p page) error {
		name := render.Name(p.document.ID)
		_, err := insert.Exec(name+": "+p.title, "Guide", p.file)
		for i, s := range p.document.Sections {
			if err == nil && render.Listed(s) {
				place := name
				if s.Number != "" {
					place += " §" + s.Number
				}
				_, err = insert.Exec(document.Squeeze(s.Title+" ("+place+")"), "Section", p.file+render.Fragment(p.document.SectionRef(i)))
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return tx.Commit()
}

// dashAnchors are the elements from which Dash and Zeal make a page's table of contents.
func dashAnchors(d *document.Document) map[int]template.HTML {
	anchors := map[int]template.HTML{}
	for i, s := range d.Sections {
		if render.Listed(s) {
			anchors[i] = template.HTML(`<a class="dashAnchor" name="//apple_ref/cpp/Section/` + render.Escape(url.PathEscape(s.Heading())) + `"></a>`)
		}
	}
	return anchors
}

// writeTarball archives a folder under its own name, with no trace of who wrote it or when.
func writeTarball(ctx context.Context, w io.Writer, folder string, modified time.Time) error {
	zipped := gzip.NewWriter(w)
	archive, files := tar.NewWriter(zipped), os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		header := &tar.Header{Name: path.Join(filepath.Base(folder), name), Mode: 0o644, ModTime: modified}
		if entry.IsDir() {
			header.Name += "/"
			header.Typeflag = tar.TypeDir
			header.Mode = 0o755
			return archive.WriteHeader(header)
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header.Size = int64(len(data))
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err = archive.Write(data)
		return err
	})
	return errors.Join(err, archive.Close(), zipped.Close())
}
