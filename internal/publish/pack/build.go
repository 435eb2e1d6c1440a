//go:build !js

package pack

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/checksum"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/rfc/record"
)

// Options are the settings of one Build.
type Options struct {
	Path        string // of the pack
	KeywordOnly bool   // leave out the vectors and the model
	Workers     int    // 0 is one per processor
}

// Build writes the pack of a collection, given the lines that it resolves to.
// It reads nothing but lib, and the same library gives the same bytes.
func Build(ctx context.Context, lib *library.Library, c *collection.Collection, records []record.Record, opt Options) (*Manifest, error) {
	if len(records) < lib.Status.Documents || opt.KeywordOnly && lib.Status.Model != "" {
		scratch, err := os.MkdirTemp("", "rfc-pack-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		lib, err = subset(ctx, lib, records, scratch, opt)
		if err != nil {
			return nil, err
		}
		defer lib.Close()
	}
	if err := lib.CheckSeal(ctx); err != nil {
		return nil, err
	}
	m := &Manifest{Format: Format, Name: c.Name, Title: c.Title, Description: c.Description, Digest: lib.Status.Digest, Model: lib.Status.Model}
	return m, atomicfile.Write(opt.Path, func(w io.Writer) error { return newWriter(w, m).write(ctx, lib, records) })
}

// textPath returns where a pack has the document's text, or "" if it has none.
func textPath(rec record.Record) string {
	if rec.Objects.Segments == "" {
		return ""
	}
	return "documents/" + strings.ToLower(rec.Doc) + ".txt"
}

// A writer lists in the manifest each file that it adds.
type writer struct {
	zip      *zip.Writer
	manifest *Manifest
}

func newWriter(w io.Writer, m *Manifest) writer {
	z := zip.NewWriter(w)
	deflater, _ := flate.NewWriter(nil, flate.DefaultCompression) // fails only for a bad level
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		deflater.Reset(w)
		return deflater, nil
	})
	return writer{z, m}
}

func (w writer) write(ctx context.Context, lib *library.Library, records []record.Record) error {
	meter := progress.From(ctx).Count("packing", len(records))
	defer meter.Close()
	for _, rec := range records {
		if err := w.addDocument(ctx, lib, rec); err != nil {
			return fmt.Errorf("%s: %w", rec.Doc, err)
		}
		meter.Add(1)
	}
	if err := w.add(ctx, libraryPath, lib.Reader()); err != nil {
		return err
	}
	if _, err := w.put(ctx, manifestPath, bytes.NewReader(versioned.Encode(w.manifest))); err != nil {
		return err
	}
	return w.zip.Close()
}

func (w writer) addDocument(ctx context.Context, lib *library.Library, rec record.Record) error {
	path := textPath(rec)
	w.manifest.Documents = append(w.manifest.Documents, Document{rec.Doc, rec.Title, rec.Date, rec.Status, rec.ObsoletedBy, path})
	if path == "" {
		return nil
	}
	text, err := unaltered(ctx, lib, &rec)
	if err != nil {
		return err
	}
	return w.add(ctx, path, bytes.NewReader(text))
}

// unaltered returns a document's text, held to the hash that it was fetched with.
func unaltered(ctx context.Context, lib *library.Library, rec *record.Record) ([]byte, error) {
	text, err := lib.File(ctx, rec.Doc)
	if err == nil && objectname.Of(text) != rec.Objects.Text {
		return nil, lib.Damaged(fmt.Errorf("the text of %s does not match its SHA-256", rec.Doc))
	}
	return text, err
}

func (w writer) add(ctx context.Context, path string, content io.Reader) error {
	sum, err := w.put(ctx, path, content)
	w.manifest.Files = append(w.manifest.Files, File{path, sum})
	return err
}

// epoch dates every file, since a clock would change the bytes.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func (w writer) put(ctx context.Context, path string, content io.Reader) (checksum.Sum, error) {
	header := &zip.FileHeader{Name: path, Method: zip.Deflate, Modified: epoch}
	header.SetMode(0o644)
	member, err := w.zip.CreateHeader(header)
	if err != nil {
		return checksum.Sum{}, err
	}
	return checksum.Copy(ctx, member, content)
}
