package postings

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"sync"

	"rfcpipe/internal/rfc/terms"
)

// These ids depend on which worker came first, so they are never stored. 0 is none.
type (
	termID uint32
	wordID uint32
)

// makeRoom appends zeros to a list that is indexed by such ids, until it has a place for id.
func makeRoom[T any](list *[]T, id int) {
	if id >= len(*list) {
		*list = append(*list, make([]T, 1+id-len(*list))...)
	}
}

// A dictionary numbers the terms of a batch, and stems each word only once.
type dictionary struct {
	mu    sync.Mutex
	terms textTable
	words textTable // those that have a stem
	stems []termID  // by wordID
}

type tokenIDs struct {
	term termID
	word wordID
}

func newDictionary() *dictionary {
	return &dictionary{terms: newTextTable(), words: newTextTable(), stems: []termID{0}}
}

// find returns the ids of a token's text.
func (d *dictionary) find(token []byte) tokenIDs {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !terms.IsAlphabetic(string(token)) {
		return tokenIDs{term: termID(d.terms.add(token))}
	}
	word := d.words.add(token)
	if isNew := int(word) == len(d.stems); isNew {
		stem := terms.Stem(string(token))
		d.stems = append(d.stems, termID(d.terms.add([]byte(stem))))
	}
	return tokenIDs{d.stems[word], wordID(word)}
}

// A termList is some terms of a dictionary, in order of text.
type termList struct {
	texts textTable
	terms []listedTerm
}

type listedTerm struct {
	start uint64 // the first bytes of its text, which settle most comparisons
	id    termID
}

func (l *termList) text(i int) []byte { return l.texts.text(uint32(l.terms[i].id)) }

// sorted lists the terms for which keep is true. Others may be added meanwhile.
func (d *dictionary) sorted(keep func(termID) bool) *termList {
	d.mu.Lock()
	l := &termList{texts: d.terms}
	d.mu.Unlock()
	l.terms = make([]listedTerm, 0, l.texts.count())
	for id := uint32(1); id <= l.texts.count(); id++ {
		if keep(termID(id)) {
			var start [8]byte
			copy(start[:], l.texts.text(id))
			l.terms = append(l.terms, listedTerm{binary.BigEndian.Uint64(start[:]), termID(id)})
		}
	}
	slices.SortFunc(l.terms, func(a, b listedTerm) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return bytes.Compare(l.texts.text(uint32(a.id)), l.texts.text(uint32(b.id)))
	})
	return l
}
