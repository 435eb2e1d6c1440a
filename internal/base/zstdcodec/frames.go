package zstdcodec

import (
	"bytes"

	"github.com/klauspost/compress/zstd"
)

// frameSize trades the size of a library against the text unpacked for one snippet.
const frameSize = 64 << 10

// A Frame is whole lines of a text, and their compressed form.
type Frame struct{ Text, Packed []byte }

// CompressLines returns text as zstd frames that each hold about 64 KB of whole
// lines. The store keeps texts so, and rfc-index copies their frames into the library.
func CompressLines(text []byte) []byte {
	packed := make([]byte, 0, len(text)/3)
	for _, piece := range cut(text) {
		packed = normal().EncodeAll(piece, packed)
	}
	return packed
}

// Frames returns the frames of CompressLines(text). It takes them from packed,
// which must decompress to text or be empty, as far as that was cut the same way.
func Frames(text, packed []byte) []Frame {
	var frames []Frame
	for _, piece := range cut(text) {
		if n := frameLength(packed, len(piece)); n > 0 {
			frames = append(frames, Frame{piece, packed[:n:n]})
			packed = packed[n:]
		} else {
			frames = append(frames, Frame{piece, Compress(piece)})
			packed = nil
		}
	}
	return frames
}

// cut returns one or more pieces of even size, each ending with a line.
func cut(text []byte) (pieces [][]byte) {
	size := len(text) / (len(text)/frameSize + 1)
	for {
		end := min(size, len(text))
		i := bytes.IndexByte(text[end:], '\n')
		end += i + 1
		if i < 0 || end == len(text) {
			return append(pieces, text)
		}
		pieces = append(pieces, text[:end])
		text = text[end:]
	}
}

// frameLength returns the length of the first frame of packed if it says that it holds size bytes, and else 0.
func frameLength(packed []byte, size int) int {
	var header zstd.Header
	if header.Decode(packed) != nil || !header.HasCheckSum || !header.HasFCS || header.FrameContentSize != uint64(size) {
		return 0
	}
	const blockHeader, runLengthBlock, checksum = 3, 1, 4 // RFC 8878, Section 3.1.1
	for n := header.HeaderSize; n+blockHeader <= len(packed); {
		block := int(packed[n]) | int(packed[n+1])<<8 | int(packed[n+2])<<16
		n += blockHeader
		if block>>1&3 == runLengthBlock {
			n++
		} else {
			n += block >> 3
		}
		if last := block&1 == 1; last && n+checksum <= len(packed) {
			return n + checksum
		}
	}
	return 0
}
