package export

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"html/template"
	"io"
	"time"

	"github.com/klauspost/compress/flate"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/render"
)

// A book is what the templates of an EPUB's own files know.
type book struct {
	listing
	Identifier string
	Date       string
	Contents   []template.HTML // of each entry
}

func (c *collection) writeEPUB(ctx context.Context) ([]string, error) {
	path := c.path(".epub")
	if err := atomicfile.Write(path, func(w io.Writer) error { return c.epub(ctx, w) }); err != nil {
		return nil, err
	}
	return []string{path}, nil
}

func (c *collection) epub(ctx context.Context, w io.Writer) error {
	// A reading system keeps bookmarks by the identifier, so it outlives a rebuild.
	b := book{listing: listing{c.Options, c.entries}, Date: c.modified().Format(time.RFC3339), Identifier: fmt.Sprintf("urn:rfcpipe:%.16x", sha256.Sum256([]byte(c.Name+"\n"+c.Title)))}
	archive, err := newContainer(w, c.modified())
	if err != nil {
		return err
	}
	err = c.eachPage(ctx, "writing the EPUB", flavour{template: "chapter", extension: ".xhtml", unfolded: true}, func(p page) error {
		b.Contents = append(b.Contents, render.Contents(p.document, p.file))
		return archive.add("EPUB/"+p.file, p.data)
	})
	if err != nil {
		return err
	}
	for _, file := range [][2]string{{"EPUB/cover.xhtml", "cover"}, {"EPUB/nav.xhtml", "nav"}, {"EPUB/package.opf", "package"}, {"META-INF/container.xml", "container"}} {
		data, err := fill(file[1], b)
		if err != nil {
			return err
		}
		if err := archive.add(file[0], data); err != nil {
			return err
		}
	}
	if err := archive.add("EPUB/style.css", []byte(render.Stylesheet()+bookCSS)); err != nil {
		return err
	}
	return archive.Close()
}

// A container is the zip file of an EPUB.
type container struct {
	*zip.Writer
	modified time.Time
}

// newContainer starts the file with its media type, stored and with no extra field, as EPUB requires.
func newContainer(w io.Writer, modified time.Time) (container, error) {
	c := container{zip.NewWriter(w), modified}
	deflater, err := flate.NewWriter(nil, flate.DefaultCompression)
	if err != nil {
		return c, err
	}
	c.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		deflater.Reset(w)
		return deflater, nil
	})
	mediaType := []byte("application/epub+zip")
	size := uint64(len(mediaType))
	member, err := c.CreateRaw(&zip.FileHeader{Name: "mimetype", ReaderVersion: 10, CRC32: crc32.ChecksumIEEE(mediaType), CompressedSize64: size, UncompressedSize64: size})
	if err == nil {
		_, err = member.Write(mediaType)
	}
	return c, err
}

func (c container) add(name string, data []byte) error {
	member, err := c.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: c.modified})
	if err == nil {
		_, err = member.Write(data)
	}
	return err
}
