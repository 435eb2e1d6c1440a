package postings

import (
	"bytes"

	"github.com/cespare/xxhash/v2"
)

// A textTable numbers texts from 1. Unlike a map of strings it holds no pointers: with
// a map, the collector followed one for each of the corpus's terms, many times a second.
type textTable struct {
	data  []byte   // the texts, one after the other
	ends  []uint32 // in data, by number
	slots []textSlot
}

// A textSlot is free if its number is 0. At most three in four are taken. It repeats
// the text's place in data, since to look that up would be one more wait for memory.
type textSlot struct{ hash, number, start, end uint32 }

func newTextTable() textTable {
	return textTable{ends: []uint32{0}, slots: make([]textSlot, 1024)}
}

func (t *textTable) count() uint32 { return uint32(len(t.ends) - 1) }

// text returns bytes that never change, also while more are added.
func (t *textTable) text(number uint32) []byte { return t.data[t.ends[number-1]:t.ends[number]] }

// find returns the number of a text, or 0.
func (t *textTable) find(text []byte) uint32 {
	return t.slotOf(text, uint32(xxhash.Sum64(text))).number
}

// add returns the number of a text, which is the next one if it is new.
func (t *textTable) add(text []byte) uint32 {
	hash := uint32(xxhash.Sum64(text))
	slot := t.slotOf(text, hash)
	if slot.number != 0 {
		return slot.number
	}
	start := uint32(len(t.data))
	t.data = append(t.data, text...)
	t.ends = append(t.ends, uint32(len(t.data)))
	*slot = textSlot{hash, t.count(), start, uint32(len(t.data))}
	isCrowded := 4*len(t.ends) > 3*len(t.slots)
	if isCrowded {
		t.grow()
	}
	return t.count()
}

// slotOf returns the slot that has the text, or else the free one where it belongs.
func (t *textTable) slotOf(text []byte, hash uint32) *textSlot {
	mask := uint32(len(t.slots) - 1)
	for i := hash; ; i++ {
		slot := &t.slots[i&mask]
		if slot.number == 0 || slot.hash == hash && bytes.Equal(t.data[slot.start:slot.end], text) {
			return slot
		}
	}
}

func (t *textTable) grow() {
	old := t.slots
	t.slots = make([]textSlot, 2*len(old))
	for _, slot := range old {
		if slot.number != 0 {
			*t.slotOf(t.data[slot.start:slot.end], slot.hash) = slot
		}
	}
}
