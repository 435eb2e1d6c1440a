package library

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"golang.org/x/sync/errgroup"
)

// SQLite cannot tell a flipped bit within a value, so a finished library is sealed:
// its schema cookie, four bytes of the header that may hold any number, is the
// CRC-32C of all its other bytes.
const sealOffset, sealSize = 40, 4

func sealOf(file io.ReaderAt, size int64) ([]byte, error) {
	crc := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	const rest = sealOffset + sealSize
	_, err := io.CopyBuffer(crc, io.MultiReader(io.NewSectionReader(file, 0, sealOffset), io.NewSectionReader(file, rest, size-rest)), make([]byte, 256<<10))
	return binary.BigEndian.AppendUint32(nil, crc.Sum32()), err
}

// Seal is the last write to the library at path, which nothing may have open for writing.
// meanwhile, unless nil, may read the file while the seal is worked out, so that a large one comes
// from the disk only once. If it fails, the file stays unsealed.
func Seal(path string, meanwhile func() error) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	var other errgroup.Group
	if meanwhile != nil {
		other.Go(meanwhile)
	}
	var seal []byte
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		seal, err = sealOf(file, size)
	}
	err = cmp.Or(other.Wait(), err)
	if err == nil {
		_, err = file.WriteAt(seal, sealOffset)
	}
	return errors.Join(err, file.Close())
}

// CheckSeal reads the whole file, and fails if any of it has changed since Seal.
func (l *Library) CheckSeal(ctx context.Context) error {
	stated := make([]byte, sealSize)
	_, readErr := l.file.ReadAt(stated, sealOffset)
	seal, err := sealOf(l.file, l.info.Size())
	err = errors.Join(readErr, err, ctx.Err())
	if err == nil && !bytes.Equal(seal, stated) {
		return l.Damaged(errors.New("its bytes have changed since it was built"))
	}
	return err
}
