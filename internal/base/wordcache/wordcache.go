// Package wordcache remembers something about the stretches seen last. A stretch is what
// stands between two spaces or line feeds: mostly one word, with its punctuation.
//
// To look up a word costs little but the wait for memory. So a Cache takes a whole
// text at once, and lets the processor fetch the entries of all its stretches side by side.
package wordcache

import (
	"slices"

	"rfcpipe/internal/base/ascii"
)

const (
	sizeBits = 15
	longest  = 15 // bytes of a stretch that is remembered
)

// A Cache holds a value for some stretches. It is ready for use as it is, and is not safe for concurrent use.
type Cache[T any] struct {
	entries [1 << sizeBits]struct {
		key   key
		value T
	}
	tooLong T // stands in for the value of a stretch that is not remembered

	bounds    []int32
	stretches []Stretch
	fetched   uint64 // keeps the compiler from dropping the reads that fetch entries
}

// A Stretch is the bytes of a text from Start up to End.
type Stretch struct {
	Start, End int32
	key        key
}

// A key is a stretch, padded with zeros, and its length in the last byte. That of one too long is zero.
type key struct{ low, high uint64 }

// masks has, by length, the bits of a key that a stretch fills.
var masks = func() (masks [longest + 1]key) {
	for n := range masks {
		masks[n] = key{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

func (k key) place() uint64 {
	return (k.low*0x9E3779B97F4A7C15 ^ k.high) * 0xC2B2AE3D27D4EB4F >> (64 - sizeBits)
}

// Split returns the stretches of a text of less than 2 GiB, valid until the next call.
func (c *Cache[T]) Split(text string) []Stretch {
	c.bounds = ascii.AppendBounds(c.bounds[:0], text)
	stretches := slices.Grow(c.stretches[:0], len(c.bounds)/2)[:len(c.bounds)/2]
	for i := range stretches {
		s := Stretch{Start: c.bounds[2*i], End: c.bounds[2*i+1]}
		if length := s.End - s.Start; length <= longest {
			s.key.low = ascii.Eight(text, int(s.Start)) & masks[length].low
			s.key.high = ascii.Eight(text, int(s.Start)+8)&masks[length].high | uint64(length)<<56
		}
		stretches[i] = s
	}
	var fetched uint64
	for i := range stretches {
		fetched ^= c.entries[stretches[i].key.place()].key.low
	}
	c.fetched = fetched
	c.stretches = stretches
	return stretches
}

// Find returns the place of a stretch's value, valid until the next call. If the value is not known, it is zero.
func (c *Cache[T]) Find(s Stretch) *T {
	var zero T
	if s.key.high == 0 {
		c.tooLong = zero
		return &c.tooLong
	}
	entry := &c.entries[s.key.place()]
	if entry.key != s.key {
		entry.key, entry.value = s.key, zero
	}
	return &entry.value
}
