package postings

import (
	"slices"

	"rfcpipe/internal/base/wordcache"
	"rfcpipe/internal/rfc/terms"
)

// A token is a terms.Token with its term looked up.
type token struct {
	slot       int32 // of its term, in tokenizer.slots
	start, end int32
	kind       terms.Kind
}

// A tokenizer finds the tokens of one document after another.
type tokenizer struct {
	stretches  wordcache.Cache[stretchTokens] // no token reaches across a space, so each stretch can be scanned alone
	dictionary *dictionary
	scanner    terms.Scanner
	collect    func(terms.Token) // appends to found
	found      []foundToken
	tokens     []token

	slots     []termID // the document's terms, in order of first use
	slotOf    []int32  // by termID: the slot plus one, or 0
	usedWords []wordID // the document's words, other than as compounds, in order of first use
	isUsed    []bool   // by wordID
}

// A foundToken is a token of a stretch, with positions from the start of that.
type foundToken struct {
	tokenIDs
	start, end int32
	kind       terms.Kind
}

const mostRemembered = 3 // tokens of a stretch, as in "Content-Type"

// stretchTokens is the tokens of a short stretch, packed so that an entry of the cache takes 64 bytes.
type stretchTokens struct {
	tokens [mostRemembered]struct {
		tokenIDs
		start, end uint8
		kind       terms.Kind
	}
	count   int32
	isKnown bool
}

// scan returns the tokens of text, valid until the next scan. Stop words are left out unless asked for.
func (t *tokenizer) scan(text string, stops bool) []token {
	t.tokens = t.tokens[:0]
	isWanted := func(kind terms.Kind) bool { return stops || kind != terms.Stop }
	for _, stretch := range t.stretches.Split(text) {
		cached := t.stretches.Find(stretch)
		if cached.isKnown {
			for _, c := range cached.tokens[:cached.count] {
				if isWanted(c.kind) {
					t.add(c.tokenIDs, stretch.Start+int32(c.start), stretch.Start+int32(c.end), c.kind)
				}
			}
			continue
		}
		found := t.find(text[stretch.Start:stretch.End])
		cached.set(found)
		for _, f := range found {
			if isWanted(f.kind) {
				t.add(f.tokenIDs, stretch.Start+f.start, stretch.Start+f.end, f.kind)
			}
		}
	}
	return t.tokens
}

// find returns the tokens of a stretch, valid until the next call.
func (t *tokenizer) find(stretch string) []foundToken {
	if t.collect == nil { // made once, since a function that the scanner keeps is allocated
		t.collect = func(found terms.Token) {
			t.found = append(t.found, foundToken{t.dictionary.find(found.Text), int32(found.Start), int32(found.End), found.Kind})
		}
	}
	t.found = t.found[:0]
	t.scanner.Scan(stretch, t.collect)
	return t.found
}

func (s *stretchTokens) set(found []foundToken) {
	if len(found) > len(s.tokens) {
		return
	}
	for i, f := range found {
		c := &s.tokens[i]
		c.tokenIDs = f.tokenIDs
		c.start, c.end = uint8(f.start), uint8(f.end)
		c.kind = f.kind
	}
	s.count = int32(len(found))
	s.isKnown = true
}

func (t *tokenizer) add(ids tokenIDs, start, end int32, kind terms.Kind) {
	makeRoom(&t.slotOf, int(ids.term))
	makeRoom(&t.isUsed, int(ids.word))
	if t.slotOf[ids.term] == 0 {
		t.slots = append(t.slots, ids.term)
		t.slotOf[ids.term] = int32(len(t.slots))
	}
	isFirstUse := !t.isUsed[ids.word] && kind != terms.Compound
	if isFirstUse {
		t.isUsed[ids.word] = true
		t.usedWords = append(t.usedWords, ids.word)
	}
	t.tokens = append(t.tokens, token{t.slotOf[ids.term] - 1, start, end, kind})
}

// endDocument returns usedWords, and makes ready for the next document.
func (t *tokenizer) endDocument() []wordID {
	words := slices.Clone(t.usedWords)
	for _, word := range words {
		t.isUsed[word] = false
	}
	for _, term := range t.slots {
		t.slotOf[term] = 0
	}
	t.usedWords = t.usedWords[:0]
	t.slots = t.slots[:0]
	return words
}
