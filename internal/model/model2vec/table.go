package model2vec

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

// A tokenTable finds a token's id. Every search as a new process builds one, and a
// map of the vocabulary is slower to fill and touches several times the memory.
type tokenTable struct {
	vocabulary []string
	slots      []int32 // each an id plus one, or 0; at most half are taken
}

func newTokenTable(vocabulary []string) tokenTable {
	t := tokenTable{vocabulary, make([]int32, 2<<bits.Len(uint(len(vocabulary))))}
	for id, token := range vocabulary {
		*t.slotOf(token) = int32(id) + 1
	}
	return t
}

// slotOf returns the slot that has the token, or else the free one where it belongs.
func (t *tokenTable) slotOf(token string) *int32 {
	mask := uint64(len(t.slots) - 1)
	for i := xxhash.Sum64String(token); ; i++ {
		slot := &t.slots[i&mask]
		if *slot == 0 || t.vocabulary[*slot-1] == token {
			return slot
		}
	}
}

func (t *tokenTable) find(token string) (id int32, ok bool) {
	slot := *t.slotOf(token)
	return slot - 1, slot != 0
}
