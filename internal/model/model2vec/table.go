package model2vec

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

// A tokenTable finds a token's id. Every search as a new process builds one, and a
// map of the vocabulary is slower to fill and touches several times the memory.
type tokenTable struct {
	vocabulary []string
	ids        []int32 // by slot; at most half of the slots are taken
	// tags has, by slot, some bits of the token's hash, or 0 if the slot is free. Spelling a
	// rare word asks for many tokens that do not exist, and this small table tells most of them.
	tags []uint8
}

func newTokenTable(vocabulary []string) tokenTable {
	slots := 2 << bits.Len(uint(len(vocabulary)))
	t := tokenTable{vocabulary, make([]int32, slots), make([]uint8, slots)}
	for id, token := range vocabulary {
		slot, tag := t.slotOf(token)
		t.ids[slot] = int32(id)
		t.tags[slot] = tag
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
