// Package wordcache remembers something about the words seen last. It is small
// enough for the processor's cache, which a map of a whole vocabulary is not,
// and that makes it several times as fast on running text.
package wordcache

const sizeBits = 15

// A Cache holds a value for some of the words of up to 15 bytes. It is ready
// for use as it is, and is not safe for concurrent use.
type Cache[T any] struct {
	entries [1 << sizeBits]struct {
		key   [2]uint64 // see keyOf
		value T
	}
	spare T
}

// Find returns the place of a word's value, valid until the next call. If the
// value is not known, it is zero, and the caller must fill it in.
func Find[T any, S string | []byte](c *Cache[T], word S) (value *T, known bool) {
	var zero T
	if len(word) == 0 || len(word) > 15 {
		c.spare = zero
		return &c.spare, false
	}
	low, high := keyOf(word)
	entry := &c.entries[(low*0x9E3779B97F4A7C15^high)*0xC2B2AE3D27D4EB4F>>(64-sizeBits)]
	if entry.key[0] == low && entry.key[1] == high {
		return &entry.value, true
	}
	entry.key, entry.value = [2]uint64{low, high}, zero
	return &entry.value, false
}

// keyOf packs the length and all the bytes of a word. Its reads overlap, which is far quicker than padding a copy.
func keyOf[S string | []byte](word S) (low, high uint64) {
	n := len(word)
	four := func(at int) uint64 {
		b := word[at : at+4]
		return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24
	}
	switch {
	case n >= 8:
		return four(0) | four(4)<<32, (four(n-8)|four(n-4)<<32)&^0xFF | uint64(n)
	case n >= 4:
		return four(0) | four(n-4)<<32, uint64(n)
	}
	return uint64(word[0]) | uint64(word[n/2])<<8 | uint64(word[n-1])<<16, uint64(n)
}
