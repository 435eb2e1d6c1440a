package model2vec

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/ascii"
)

// A tokenTable finds a token's id. Every search as a new process builds one, and a
// map of the vocabulary is slower to fill and touches several times the memory.
type tokenTable struct {
	vocabulary []string
	ids        []int32 // by slot; at most half of the slots are taken
	// tags has, by slot, some bits of the token's hash, or 0 if the slot is free. Spelling a
	// rare word asks for many tokens that do not exist, and this small table tells most of them.
	tags []uint8

	longest int // token, in bytes

	// lengths has, by headOf, a bit for the length of each token that starts so. The last bit stands for all greater lengths too.
	// It spares findStart most of its tries.
	lengths *[1 << headBits]uint16
}

const (
	headSize = 5 // bytes: three letters after the usual prefix
	headBits = 15
	lastBit  = 15
)

// headOf hashes the first headSize bytes of a text.
func headOf(text string) uint64 {
	head := ascii.Eight(text, 0) & (1<<(8*headSize) - 1)
	return head * 0x9E3779B97F4A7C15 >> (64 - headBits)
}

func lengthBit(length int) uint16 { return 1 << min(length-headSize, lastBit) }

func newTokenTable(vocabulary []string) tokenTable {
	slots := 2 << bits.Len(uint(len(vocabulary)))
	t := tokenTable{vocabulary: vocabulary, ids: make([]int32, slots), tags: make([]uint8, slots), lengths: new([1 << headBits]uint16)}
	for id, token := range vocabulary {
		slot, tag := t.slotOf(token)
		t.ids[slot] = int32(id)
		t.tags[slot] = tag
		t.longest = max(t.longest, len(token))
		if len(token) >= headSize {
			t.lengths[headOf(token)] |= lengthBit(len(token))
		}
	}
	return t
}

// slotOf returns the slot that has the token, or else the free one where it belongs.
func (t *tokenTable) slotOf(token string) (slot uint64, tag uint8) {
	hash := xxhash.Sum64String(token)
	mask := uint64(len(t.tags) - 1)
	tag = uint8(hash>>56) | 1
	for slot = hash & mask; t.tags[slot] != 0; slot = (slot + 1) & mask {
		if t.tags[slot] == tag && t.vocabulary[t.ids[slot]] == token {
			break
		}
	}
	return slot, tag
}

func (t *tokenTable) find(token string) (id int32, ok bool) {
	slot, _ := t.slotOf(token)
	if t.tags[slot] == 0 {
		return -1, false
	}
	return t.ids[slot], true
}

// findStart returns the longest token with which text starts, and how many bytes it has past
// a prefix of the given length. That size is 0 if no token reaches past the prefix.
func (t *tokenTable) findStart(text string, prefix int) (id int32, size int) {
	lengths := t.lengths[headOf(text)]
	for length := min(len(text), t.longest); length > prefix; length-- {
		isRuledOut := length >= headSize && lengths&lengthBit(length) == 0
		if isRuledOut {
			continue
		}
		if id, ok := t.find(text[:length]); ok {
			return id, length - prefix
		}
	}
	return -1, 0
}
