package postings

import (
	"maps"
	"slices"
	"sync"

	"rfcpipe/internal/rfc/terms"
)

// These ids depend on which worker came first, so they are never stored. 0 is none.
type (
	termID uint32
	wordID uint32
)

// A dictionary numbers the terms of a build, and stems each word only once.
type dictionary struct {
	mu    sync.Mutex
	ids   map[string]termID
	words map[string]entry // those that have a stem
	// capitals are the terms in capitals, which may be dropped in the end.
	capitals map[termID]bool
}

type entry struct {
	term termID
	word wordID
}

func newDictionary() *dictionary {
	return &dictionary{ids: map[string]termID{}, words: map[string]entry{}, capitals: map[termID]bool{}}
}

// find returns the ids of a token's text.
func (d *dictionary) find(token []byte) entry {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !terms.IsAlphabetic(string(token)) {
		return entry{term: d.id(string(token))}
	}
	e, known := d.words[string(token)]
	if !known {
		text := string(token)
		stem := terms.Stem(text)
		if len(stem) <= len(text) && stem == text[:len(stem)] {
			stem = text[:len(stem)] // shares its bytes
		}
		e = entry{d.id(stem), wordID(len(d.words) + 1)}
		d.words[text] = e
	}
	return e
}

func (d *dictionary) id(term string) termID {
	id := d.ids[term]
	if id == 0 {
		id = termID(len(d.ids) + 1)
		if d.ids[term] = id; terms.IsCapitals(term) {
			d.capitals[id] = true
		}
	}
	return id
}

func (d *dictionary) isCapitals(id termID) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.capitals[id]
}

// A usage counts the documents that have a word, other than as a compound.
type usage struct{ count, lastDocument int32 }

// titleUses is what a word in a title or keyword counts for: enough to be proposed in any library.
const titleUses = 3

// spellings returns the words that spelling repair may propose, in order, each with its uses.
func (d *dictionary) spellings(uses []usage, documents int) (data []byte) {
	least := int32(min(titleUses, 1+documents/1000))
	maps.DeleteFunc(d.words, func(text string, e entry) bool {
		return int(e.word) >= len(uses) || uses[e.word].count < least || len(text) < 3
	})
	for _, text := range slices.Sorted(maps.Keys(d.words)) {
		data = appendNumber(appendString(data, text), int(uses[d.words[text].word].count))
	}
	return data
}
