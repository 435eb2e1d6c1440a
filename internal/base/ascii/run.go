package ascii

import (
	"encoding/binary"
	"math/bits"
)

// The functions of this file test eight bytes at once. A loop over single bytes is
// slow on running text, since the processor guesses wrong where each word ends.
// BenchmarkBounds shows the difference.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// Eight returns the eight bytes of text from i on, the first one lowest. Those past its end are 0.
func Eight(text string, i int) (eight uint64) {
	if i+8 <= len(text) {
		return binary.LittleEndian.Uint64([]byte(text[i : i+8])) // the compiler makes no copy
	}
	for j := len(text) - 1; j >= i; j-- {
		eight = eight<<8 | uint64(text[j])
	}
	return eight
}

// between sets the high bit of each byte that is from first to last, which are ASCII.
func between(eight uint64, first, last byte) uint64 {
	low := eight &^ highs // so that no sum carries into the next byte
	return (low + ones*uint64(0x80-first)) &^ (low + ones*uint64(0x7F-last)) &^ eight & highs
}

// zerosAtStart counts the bytes before the first that is not 0.
func zerosAtStart(eight uint64) int { return bits.TrailingZeros64(eight) >> 3 }

// SkipSpaces returns the index of the first byte from i on that is no space.
func SkipSpaces(text string, i int) int {
	for n := 8; n == 8; i += n {
		n = zerosAtStart(Eight(text, i) ^ ones*' ')
	}
	return i
}

// SkipLower returns the index of the first byte from i on of which IsLower does not hold.
func SkipLower(text string, i int) int {
	for n := 8; n == 8; i += n {
		n = zerosAtStart(between(Eight(text, i), 'a', 'z') ^ highs)
	}
	return i
}

// SkipAlnum returns the index of the first byte from i on of which IsAlnum does not hold.
func SkipAlnum(text string, i int) int {
	for n := 8; n == 8; i += n {
		eight := Eight(text, i)
		n = zerosAtStart((between(eight|ones*caseBit, 'a', 'z') | between(eight, '0', '9')) ^ highs)
	}
	return i
}

// IsPrintable reports whether every byte of text is from the space to the tilde.
func IsPrintable(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		if between(Eight(text, 0), ' ', '~') != highs {
			return false
		}
	}
	return zerosAtStart(between(Eight(text, 0), ' ', '~')^highs) == len(text)
}

// AppendBounds appends the start and the end of each stretch of text between spaces and line feeds.
func AppendBounds(bounds []int32, text string) []int32 {
	const gather = 0x0002040810204081 // moves the high bit of each byte into the top byte
	carry := uint64(0)                // 1 if the byte before is in a stretch
	for at := 0; at <= len(text); at += 64 {
		size := min(len(text)-at, 64)
		var blanks uint64 // a bit for each byte
		for i := 0; i < size; i += 8 {
			eight := Eight(text, at+i)
			blanks |= (between(eight, ' ', ' ') | between(eight, '\n', '\n')) * gather >> 56 << i
		}
		inside := ^blanks & (1<<size - 1)
		for edges := inside ^ (inside<<1 | carry); edges != 0; edges &= edges - 1 {
			bounds = append(bounds, int32(at+bits.TrailingZeros64(edges)))
		}
		carry = inside >> 63
	}
	return bounds
}
