package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/publish/checksum"
)

// hashInName is how many hex digits of its SHA-256 a file's name holds.
const hashInName = 16

// An output is a file of a release whose name is not known until it is written.
type output struct {
	io.Writer
	role string
	temp *os.File
	seen *checksum.Writer
}

func createOutput(dir, role string) (*output, error) {
	temp, err := atomicfile.Temp(filepath.Join(dir, role))
	if err != nil {
		return nil, err
	}
	seen := checksum.NewWriter()
	return &output{io.MultiWriter(temp, seen), role, temp, seen}, nil
}

func (o *output) commit(extension string) (File, error) {
	sum := o.seen.Sum()
	f := File{Name: o.role + "-" + sum.SHA256[:hashInName] + extension, Sum: sum}
	if err := o.temp.Close(); err != nil {
		return f, err
	}
	return f, atomicfile.Commit(o.temp.Name(), filepath.Join(filepath.Dir(o.temp.Name()), f.Name))
}

// discard does nothing after commit.
func (o *output) discard() {
	_ = o.temp.Close()
	_ = os.Remove(o.temp.Name())
}

// writeCompressed adds to the release a zstd file of what fill writes.
func (p publisher) writeCompressed(role, extension string, fill func(io.Writer) error) (err error) {
	p.release.Files[role], err = p.compress(role, extension, fill)
	return err
}

// compress writes into the folder a zstd file of what fill writes.
func (p publisher) compress(role, extension string, fill func(io.Writer) error) (File, error) {
	out, err := createOutput(p.Dir, role)
	if err != nil {
		return File{}, err
	}
	defer out.discard()
	encoder, err := zstd.NewWriter(out, zstd.WithEncoderConcurrency(2)) // fixed, so that the bytes do not depend on the machine
	if err != nil {
		return File{}, err
	}
	unpacked := checksum.NewWriter()
	if err := errors.Join(fill(io.MultiWriter(encoder, unpacked)), encoder.Close()); err != nil {
		return File{}, err
	}
	f, err := out.commit(extension + ".zst")
	f.Unpacked = unpacked.Sum()
	return f, err
}

// maxWindow bounds the memory that a file can make its decoder take.
const maxWindow = 128 << 20

// read is readFile for the file of a role.
func (p puller) read(ctx context.Context, role string, read func(io.Reader) error) error {
	return p.readFile(ctx, p.Files[role], read)
}

// readFile obtains a zstd file and hands read its content, which stops at
// the stated size. It fails unless that content has the stated hash.
func (p puller) readFile(ctx context.Context, f File, read func(io.Reader) error) error {
	path, err := p.site.obtain(ctx, f, p.downloads)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder, err := zstd.NewReader(file, zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer decoder.Close()
	meter := progress.From(ctx).Bytes("unpacking "+f.Name, f.Unpacked.Bytes)
	defer meter.Close()
	content := io.TeeReader(checksum.Checked(ctx, decoder, f.Unpacked), meter)
	err = read(content)
	if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if err != nil {
		return fmt.Errorf("unpack %s: %w", f.Name, err)
	}
	return nil
}

// copyTo returns a function for read that copies the content to w.
func copyTo(w io.Writer) func(io.Reader) error {
	return func(r io.Reader) error {
		_, err := io.CopyBuffer(struct{ io.Writer }{w}, r, make([]byte, 256<<10)) // a file's ReadFrom would pass over the buffer
		return err
	}
}
