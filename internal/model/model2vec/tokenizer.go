package model2vec

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"rfcpipe/internal/base/wordcache"
)

// Rules are all that a tokenizer has besides its vocabulary. They are stored, as JSON.
type Rules struct {
	Clean        bool `json:"clean"`         // drop control characters
	SpaceCJK     bool `json:"space_cjk"`     // make each ideograph a word
	StripAccents bool `json:"strip_accents"` // decompose, and drop the marks
	Lowercase    bool `json:"lowercase"`

	Prefix    string `json:"prefix"`     // of a token that continues a word
	Unknown   int32  `json:"unknown"`    // the token of a word that cannot be spelled
	MaxWord   int    `json:"max_word"`   // in code points; a longer word is unknown
	MaxText   int    `json:"max_text"`   // code points read of a text
	MaxTokens int    `json:"max_tokens"` // tokens kept of a text, counting unknown ones

	// Raw and Normal are tokens that are matched whole wherever they occur,
	// before and after the text is normalized.
	Raw    []int32 `json:"raw,omitempty"`
	Normal []int32 `json:"normal,omitempty"`
}

// A Tokenizer splits text as BERT does: at spaces and punctuation, then into
// the longest word pieces of its vocabulary. It is safe for concurrent use.
type Tokenizer struct {
	Rules
	Vocabulary []string // by id
	ids        tokenTable
	ascii      [utf8.RuneSelf]int32 // the token of each one-letter word
}

// NewTokenizer returns the tokenizer with the given rules and tokens.
func NewTokenizer(rules Rules, vocabulary []string) *Tokenizer {
	t := &Tokenizer{Rules: rules, Vocabulary: vocabulary, ids: newTokenTable(vocabulary)}
	for c := range t.ascii {
		t.ascii[c] = rules.Unknown
	}
	for id, token := range vocabulary {
		if len(token) == 1 && token[0] < utf8.RuneSelf {
			t.ascii[token[0]] = int32(id)
		}
	}
	return t
}

// AppendTokens appends the ids of the known tokens of text.
func (t *Tokenizer) AppendTokens(ids []int32, text string) []int32 {
	return t.appendTokens(ids, text, nil)
}

func (t *Tokenizer) appendTokens(ids []int32, text string, cache *wordCache) []int32 {
	start := len(ids)
	words := t.appendWords
	if cache != nil {
		words = func(ids []int32, normal string) []int32 { return t.appendCached(ids, normal, cache) }
	}
	ids = t.appendAround(ids, firstRunes(text, t.MaxText), t.Raw, func(ids []int32, raw string) []int32 {
		return t.appendAround(ids, t.normalize(raw), t.Normal, words)
	})
	known := ids[:start]
	for _, id := range ids[start:min(len(ids), start+t.MaxTokens)] {
		if id != t.Unknown {
			known = append(known, id)
		}
	}
	return known
}

func firstRunes(text string, n int) string {
	if len(text) > n {
		for i := range text {
			n--
			if n < 0 {
				return text[:i]
			}
		}
	}
	return text
}

// appendAround appends the whole tokens that occur in text, leftmost and
// longest first, and has between append the text around them.
func (t *Tokenizer) appendAround(ids []int32, text string, whole []int32, between func([]int32, string) []int32) []int32 {
	for {
		at, size := len(text), 0
		found := int32(-1)
		for _, id := range whole {
			token := t.Vocabulary[id]
			i := strings.Index(text, token)
			occurs := i >= 0 && token != ""
			isBetter := i < at || i == at && len(token) > size
			if occurs && isBetter {
				at, size = i, len(token)
				found = id
			}
		}
		ids = between(ids, text[:at])
		if found < 0 {
			return ids
		}
		ids = append(ids, found)
		text = text[at+size:]
	}
}

type class uint8

const (
	letter class = iota
	space
	punctuation
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for c := range classes {
		switch r := rune(c); {
		case unicode.IsSpace(r):
			classes[c] = space
		case unicode.IsPunct(r) || unicode.IsSymbol(r):
			classes[c] = punctuation
		}
	}
	return classes
}()

func classOf(text string) (c class, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(r):
		return space, size
	case unicode.IsPunct(r):
		return punctuation, size
	}
	return letter, size
}

// A wordCache holds the tokens of a stretch, if they are few and their ids small.
type wordCache = wordcache.Cache[cachedTokens]

const mostRemembered = 7 // tokens of a stretch: an entry of the cache then takes 32 bytes

type cachedTokens struct {
	ids   [mostRemembered]uint16
	count uint16 // 0 if they do not fit
}

// appendCached is appendWords through a cache. No token reaches across a space, so each stretch can be read alone.
func (t *Tokenizer) appendCached(ids []int32, text string, cache *wordCache) []int32 {
	for _, stretch := range cache.Split(text) {
		start := len(ids)
		cached := cache.Find(stretch)
		if cached.count > 0 {
			ids = cached.appendTo(ids)
			continue
		}
		ids = t.appendWords(ids, text[stretch.Start:stretch.End])
		cached.set(ids[start:])
	}
	return ids
}

// appendTo appends all and drops some, which is quicker than a loop whose length is hard to guess.
func (c *cachedTokens) appendTo(ids []int32) []int32 {
	end := len(ids) + int(c.count)
	return append(ids, int32(c.ids[0]), int32(c.ids[1]), int32(c.ids[2]), int32(c.ids[3]), int32(c.ids[4]), int32(c.ids[5]), int32(c.ids[6]))[:end]
}

func (c *cachedTokens) set(ids []int32) {
	if len(ids) > len(c.ids) {
		return
	}
	for i, id := range ids {
		fits := id >= 0 && id <= math.MaxUint16
		if !fits {
			return
		}
		c.ids[i] = uint16(id)
	}
	c.count = uint16(len(ids))
}

// appendWords appends the tokens of normalized text.
func (t *Tokenizer) appendWords(ids []int32, text string) []int32 {
	start := 0
	for i := 0; i < len(text); {
		c, size := asciiClasses[text[i]%utf8.RuneSelf], 1
		if text[i] >= utf8.RuneSelf {
			c, size = classOf(text[i:])
		}
		if c != letter {
			if start < i {
				ids = t.appendPieces(ids, text[start:i])
			}
			start = i + size
			if c == punctuation {
				ids = t.appendPieces(ids, text[i:start])
			}
		}
		i += size
	}
	if start < len(text) {
		ids = t.appendPieces(ids, text[start:])
	}
	return ids
}

// appendPieces spells a word with the longest token at each step.
func (t *Tokenizer) appendPieces(ids []int32, word string) []int32 {
	if len(word) == 1 {
		return append(ids, t.ascii[word[0]])
	}
	if len(word) > t.MaxWord && utf8.RuneCountInString(word) > t.MaxWord {
		return append(ids, t.Unknown)
	}
	start := len(ids)
	id, size := t.ids.findStart(word, 0)
	var buffer [64]byte
	for size > 0 {
		ids = append(ids, id)
		word = word[size:]
		if word == "" {
			return ids
		}
		rest := append(append(buffer[:0], t.Prefix...), word[:min(len(word), t.ids.longest)]...)
		id, size = t.ids.findStart(string(rest), len(t.Prefix))
	}
	return append(ids[:start], t.Unknown)
}
