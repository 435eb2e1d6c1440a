// Package zstdcodec compresses byte slices with coders that a process shares,
// since each coder holds megabytes of tables.
package zstdcodec

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

// maxSize bounds what a damaged frame can make Decompress allocate.
const maxSize = 1 << 30

var (
	fast    = encoder(zstd.SpeedFastest)
	normal  = encoder(zstd.SpeedDefault)
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxSize), zstd.WithDecoderConcurrency(0)) // fails only on bad options
		return d
	})
)

func encoder(level zstd.EncoderLevel) func() *zstd.Encoder {
	return sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithZeroFrames(true)) // fails only on bad options
		return e
	})
}

// Compress returns data as one zstd frame, with a checksum.
func Compress(data []byte) []byte { return normal().EncodeAll(data, make([]byte, 0, len(data)/3)) }

// CompressFast is Compress, quicker and a little larger.
func CompressFast(data []byte) []byte { return fast().EncodeAll(data, make([]byte, 0, len(data)/3)) }

// Decompress returns the content of zstd frames.
func Decompress(frames []byte) ([]byte, error) { return Append(nil, frames) }

// Append appends the content of zstd frames to dst.
func Append(dst, frames []byte) ([]byte, error) { return decoder().DecodeAll(frames, dst) }
