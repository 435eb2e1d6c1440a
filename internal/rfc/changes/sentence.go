package changes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// A sentence is the unit that is paired: a sentence, a title, or a whole block of code or artwork.
type sentence struct {
	ref    ref.Ref
	words  []string
	key    string // the same for sentences that differ only in typography
	levels []requirement.Level
	// listLevels are those of the list that it opens, or of the lead-in of the list that it is in.
	listLevels []requirement.Level
}

func newSentence(at ref.Ref, text string) sentence {
	s := sentence{ref: at, words: strings.Fields(text), key: strings.ReplaceAll(wordKey(text), " ", "")}
	for _, k := range requirement.Keywords(text) {
		s.levels = append(s.levels, k.Level)
	}
	return s
}

// joinedWith returns the sentence with a neighbour, which follows or precedes it.
func (s sentence) joinedWith(neighbour sentence, follows bool) sentence {
	first, second := s, neighbour
	if !follows {
		first, second = neighbour, s
	}
	return sentence{s.ref, slices.Concat(first.words, second.words), first.key + second.key, slices.Concat(first.levels, second.levels), s.listLevels}
}

// features returns the sorted hashes of its distinct words and pairs of words, whatever their case and punctuation.
func (s sentence) features() []uint64 {
	features := make([]uint64, 0, 2*len(s.words))
	var previous uint64
	for i, word := range s.words {
		hash := xxhash.Sum64String(strings.ToLower(strings.TrimFunc(wordKey(word), unicode.IsPunct)))
		features = append(features, hash)
		if i > 0 {
			features = append(features, 31*previous+hash)
		}
		previous = hash
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// A hyphen may be there only because a line ended, and quotation marks vary with the formatter.
var typography = strings.NewReplacer("-", "", "‑", "", "“", `"`, "”", `"`, "‘", "'", "’", "'")

func wordKey(word string) string {
	if len(word) < 3 || !strings.ContainsFunc(word, func(r rune) bool { return r == '-' || r > unicode.MaxASCII }) { // a short one may be a minus sign
		return word
	}
	return typography.Replace(word)
}

var bullet = lazy.Regexp(`^([-*o+•]|\(?(\d{1,2}|[a-z])[.)]) `)

// sentencesOf returns the sentences of a span, with the titles of the sections that start in it.
func sentencesOf(d *document.Document, span document.Span) (sentences []sentence) {
	for i := d.SectionAt(span.First); i < len(d.Sections) && d.Sections[i].First <= span.Last; i++ {
		if s := d.Sections[i]; s.First >= span.First && s.Body > s.First && s.Title != "" {
			sentences = append(sentences, newSentence(d.SectionRef(i), s.Title))
		}
		leadIn := -1 // the sentence that opens the list being read
		for b, end := d.BlocksIn(overlap(d.Own(i), span)); b < end; b++ {
			first := len(sentences)
			sentences = appendBlock(sentences, d, b, overlap(d.Blocks[b].Span, span))
			isItem := d.Blocks[b].Kind == document.KindList
			if isItem && leadIn >= 0 {
				shareLevels(&sentences[leadIn], sentences[first:])
			} else if last := len(sentences) - 1; last >= first && strings.HasSuffix(sentences[last].key, ":") {
				leadIn = last
			} else {
				leadIn = -1
			}
		}
	}
	return sentences
}

func overlap(a, b document.Span) document.Span {
	return document.Span{First: max(a.First, b.First), Last: min(a.Last, b.Last)}
}

// shareLevels tells a list's items of the keywords in its lead-in, and the lead-in of theirs.
func shareLevels(leadIn *sentence, items []sentence) {
	for i := range items {
		items[i].listLevels = leadIn.levels
		leadIn.listLevels = append(leadIn.listLevels, items[i].levels...)
	}
}

// longestUnit is the most lines that are compared as one, since a word diff's work grows with the square of its length.
const longestUnit = 200

// cutAtBlank returns the last line of the first unit of a span that is too long: a blank line, if it has one.
func cutAtBlank(d *document.Document, span document.Span) int {
	for n := span.First + 1; n < span.First+longestUnit; n++ {
		if document.IsBlank(d.Line(n)) && !d.IsFurniture(n) {
			return n
		}
	}
	return span.First + longestUnit - 1
}

// appendBlock adds the sentences of a block. A long one, such as a MIB module, is cut at its blank lines.
func appendBlock(sentences []sentence, d *document.Document, block int, span document.Span) []sentence {
	if span.Last-span.First < longestUnit {
		return appendUnit(sentences, d, block, span)
	}
	for span.First <= span.Last {
		last := min(cutAtBlank(d, span), span.Last)
		sentences = appendUnit(sentences, d, block, document.Span{First: span.First, Last: last})
		span.First = last + 1
	}
	return sentences
}

func appendUnit(sentences []sentence, d *document.Document, block int, span document.Span) []sentence {
	// Squeezed first, since the width of a gap is not known at the end of a line.
	text := document.Squeeze(d.Flow(span).Text)
	if text == "" {
		return sentences
	}
	if !d.Blocks[block].Kind.Flows() {
		s := newSentence(d.BlockRef(block), text)
		s.levels = nil // OPTIONAL is also a word of ASN.1
		return append(sentences, s)
	}
	text = bullet().ReplaceAllString(text, "")
	for _, r := range document.Sentences(text) {
		sentences = append(sentences, newSentence(d.BlockRef(block), text[r.Start:r.End]))
	}
	return sentences
}
