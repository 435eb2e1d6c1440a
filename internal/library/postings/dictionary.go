package postings

import (
	"sync"

	"rfcpipe/internal/rfc/terms"
)

// These ids depend on which worker came first, so they are never stored. 0 is none.
type (
	termID uint32
	wordID uint32
)

// A dictionary numbers the terms of a batch, and stems each word only once.
type dictionary struct {
	mu    sync.Mutex
	ids   map[string]termID
	words map[string]tokenIDs // those that have a stem
}

type tokenIDs struct {
	term termID
	word wordID
}

func newDictionary() *dictionary {
	return &dictionary{ids: map[string]termID{}, words: map[string]tokenIDs{}}
}

// find returns the ids of a token's text.
func (d *dictionary) find(token []byte) tokenIDs {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !terms.IsAlphabetic(string(token)) {
		if id := d.ids[string(token)]; id != 0 {
			return tokenIDs{term: id}
		}
		return tokenIDs{term: d.id(string(token))}
	}
	ids, known := d.words[string(token)]
	if !known {
		text := string(token)
		stem := terms.Stem(text)
		if len(stem) <= len(text) && stem == text[:len(stem)] {
			stem = text[:len(stem)] // shares its bytes
		}
		ids = tokenIDs{d.id(stem), wordID(len(d.words) + 1)}
		d.words[text] = ids
	}
	return ids
}

func (d *dictionary) id(term string) termID {
	id := d.ids[term]
	if id == 0 {
		id = termID(len(d.ids) + 1)
		d.ids[term] = id
	}
	return id
}
