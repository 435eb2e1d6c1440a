package postings

import (
	"context"
	"iter"
	"maps"
	"slices"

	"rfcpipe/internal/library"
)

const (
	// titleUses is what a word in a title or keyword counts for: enough to be proposed in any library.
	titleUses = 3
	// shortestSpelling is the length under which a word is one edit from too many others.
	shortestSpelling = 3
)

func (b *batch) addUses(a *analysis) {
	for i, word := range a.words {
		makeRoom(&b.uses, int(word))
		if i < a.titleWords {
			b.uses[word] += titleUses
		} else {
			b.uses[word]++
		}
	}
}

// takeUses adds the batch's uses of each word, times sign, to changes, and lets go of them.
func (b *batch) takeUses(changes map[string]int32, sign int32) {
	for word, uses := range b.uses {
		if uses == 0 || word == 0 {
			continue
		}
		if text := b.dictionary.words.text(uint32(word)); len(text) >= shortestSpelling {
			changes[string(text)] += sign * uses
		}
	}
	b.dictionary.words = newTextTable()
	b.uses = nil
}

// wordUses yields the words of an array of them, each with its uses.
func wordUses(data []byte) iter.Seq2[[]byte, int] {
	return func(yield func([]byte, int) bool) {
		for d := (decoder{data: data}); d.more(); {
			if !yield(d.string(), d.number()) {
				return
			}
		}
	}
}

func appendUse[S string | []byte](data []byte, word S, uses int) []byte {
	if uses <= 0 {
		return data
	}
	return appendNumber(appendString(data, word), uses)
}

// changeUses returns an array of words with the changes made.
func changeUses(old []byte, changes map[string]int32) (data []byte) {
	changed := slices.Sorted(maps.Keys(changes))
	for word, uses := range wordUses(old) {
		for len(changed) > 0 && changed[0] < string(word) {
			data = appendUse(data, changed[0], int(changes[changed[0]]))
			changed = changed[1:]
		}
		if len(changed) > 0 && changed[0] == string(word) {
			uses += int(changes[changed[0]])
			changed = changed[1:]
		}
		data = appendUse(data, word, uses)
	}
	for _, word := range changed {
		data = appendUse(data, word, int(changes[word]))
	}
	return data
}

// spellingsOf returns the words that spelling repair may propose. The larger the
// library, the more often a typing error is repeated in it, so the more uses they need.
func spellingsOf(all []byte, documents int) (data []byte) {
	const documentsPerUse = 1000
	least := min(titleUses, 1+documents/documentsPerUse)
	for word, uses := range wordUses(all) {
		if uses >= least {
			data = appendUse(data, word, uses)
		}
	}
	return data
}

// Spellings yields, in order, the words that are in real use, each with the number of documents that use it.
func (x *Index) Spellings(ctx context.Context) (iter.Seq2[[]byte, int], error) {
	data, err := library.Memo(x.lib, "spellings", func() ([]byte, error) { return Array(ctx, x.lib, "spellings") })
	return wordUses(data), err
}
