// Package vectors writes and reads the library's vectors and its copy of the model.
//
// Vectors are numbered from 0: the chunks, then the documents. All RFCs resemble
// each other, so their common direction is taken out of each vector, and from a
// query's is taken the center, which is a usual amount of that direction.
// Each value is then rounded to one of 16 levels, and stored as four planes of
// bits, the highest first, each in little-endian words of 64. The first plane is
// thus the signs. A text that was not embedded has no bit set. A row of the
// vectors table holds as many as fit in rowSize.
//
// A row of model_rows is a step as a little-endian float32, then the token's
// row in signed bytes of that step. In search_arrays, "tokenizer" is the model's
// and "center" is little-endian float32.
package vectors

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const (
	rowSize = 8100 // what fits a page
	planes  = 4
)

var little = binary.LittleEndian

func planeSize(dim int) int  { return (dim + 63) / 64 * 8 }
func vectorSize(dim int) int { return planes * planeSize(dim) }
func perRow(dim int) int     { return max(rowSize/vectorSize(dim), 1) }

// The conversions in this file forbid fused multiply-adds, which would make the library depend on the processor.

func length(vector []float32) float32 {
	var sum float32
	for _, x := range vector {
		sum += float32(x * x)
	}
	return float32(math.Sqrt(float64(sum)))
}

// centered scales a vector to length 1 and takes the center from it, in place. Zeros stay zeros.
func centered(vector, center []float32) []float32 {
	if l := length(vector); l > 0 {
		factor := 1 / l
		for i, x := range vector {
			vector[i] = float32(x*factor) - center[i]
		}
	}
	return vector
}

// appendPlanes appends the stored form of a vector.
func appendPlanes(data []byte, vector []float32) []byte {
	const (
		middle       = 1 << (planes - 1)
		levelsPerRMS = 2.5 // leaves room for values three times the usual size
		lowBits      = 0x0101010101010101
		gather       = 0x0102040810204080 // moves the low bit of each byte into the top byte
	)
	size, from := planeSize(len(vector)), len(data)
	data = append(data, make([]byte, planes*size)...)
	l := length(vector)
	if l == 0 {
		return data
	}
	factor := levelsPerRMS * float32(math.Sqrt(float64(len(vector)))) / l
	for i := 0; i < len(vector); i += 8 {
		var levels uint64
		for j, x := range vector[i:min(i+8, len(vector))] {
			levels |= uint64(min(max(int32(float32(x*factor)+middle), 0), 2*middle-1)) << (8 * j)
		}
		for p := range planes {
			data[from+p*size+i/8] = byte(levels >> (planes - 1 - p) & lowBits * gather >> 56)
		}
	}
	return data
}

// dot returns the product of two stored vectors, whose levels stand for the odd numbers from -15 to 15.
func dot(a, b []byte, dim int) (sum int) {
	size := len(a) / planes
	for p := range planes {
		for q := range planes {
			x := a[p*size:][:size]
			y := b[q*size:][:size]
			differ := 0
			for i := 0; i < size; i += 8 {
				differ += bits.OnesCount64(little.Uint64(x[i:]) ^ little.Uint64(y[i:]))
			}
			sum += (dim - 2*differ) << (2*planes - 2 - p - q)
		}
	}
	return sum
}
