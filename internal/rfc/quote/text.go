// Package quote finds quoted words in a document, exactly or nearly.
//
// Both sides are reduced to their letters and digits in lower case, so that
// wrapping, hyphenation, punctuation, margin bars and page breaks do not count.
// The few things that this hides and that change a meaning are checked afterwards:
// see faithful and splices.
package quote

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
)

// A Text is a span of a document, ready to be searched.
type Text struct {
	d       *document.Document
	letters string // of all words, with nothing between them
	words   []word
}

// A word is a run of letters and digits.
type word struct {
	offset         int32 // in letters
	line, from, to int32 // where it stands in the document
}

// NewText prepares a span for search, in time linear in its size.
func NewText(d *document.Document, span document.Span) *Text {
	lines := max(span.Last-span.First+1, 0)
	t := &Text{d: d, words: make([]word, 0, 7*lines)}
	letters := make([]byte, 0, 36*lines)
	for n, line := range d.Content(span) {
		for i := 0; i < len(line); i++ {
			if line[i] < utf8.RuneSelf && folded[line[i]] == 0 {
				continue
			}
			w := word{offset: int32(len(letters)), line: int32(n), from: int32(i)}
			letters, i = appendWord(letters, line, i)
			if i == int(w.from) {
				continue
			}
			w.to = int32(i)
			if isBullet(line, w) {
				letters = letters[:w.offset]
			} else {
				t.words = append(t.words, w)
			}
		}
	}
	t.letters = string(letters)
	return t
}

// folded gives an ASCII letter or digit in lower case, and 0 for any other byte.
var folded = func() (table [256]byte) {
	for c := range rune(utf8.RuneSelf) {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			table[c] = byte(unicode.ToLower(c))
		}
	}
	return table
}()

// appendWord folds the word that starts at line[i], and returns where it ends.
func appendWord(letters []byte, line string, i int) ([]byte, int) {
	for i < len(line) {
		if c := folded[line[i]]; c != 0 {
			letters = append(letters, c)
			i++
			continue
		}
		if line[i] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(line[i:])
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			break
		}
		letters = utf8.AppendRune(letters, unicode.ToLower(r))
		i += size
	}
	return letters, i
}

// isBullet reports whether w is the lone "o" that marks a list item.
func isBullet(line string, w word) bool {
	return w.to-w.from == 1 && line[w.from] == 'o' && (w.from == 0 || line[w.from-1] == ' ') && strings.HasPrefix(line[w.to:], " ")
}

// offset returns where word i starts in letters; i may be the number of words.
func (t *Text) offset(i int) int {
	if i == len(t.words) {
		return len(t.letters)
	}
	return int(t.words[i].offset)
}

// wordAt returns the index of the word that starts at an offset of letters, if one does or they end there.
func (t *Text) wordAt(offset int) (int, bool) {
	i := sort.Search(len(t.words), func(i int) bool { return int(t.words[i].offset) >= offset })
	return i, t.offset(i) == offset
}

// key returns word i in lower case.
func (t *Text) key(i int) string { return t.letters[t.words[i].offset:t.offset(i+1)] }

// spelling returns word i as it is written, and "" if there is none.
func (t *Text) spelling(i int) string {
	if i < 0 || i >= len(t.words) {
		return ""
	}
	w := t.words[i]
	return t.d.Line(int(w.line))[w.from:w.to]
}

// gap returns what stands between word i and the one before it. A line break is "\n", without the margin after it.
func (t *Text) gap(i int) string {
	if i <= 0 || i >= len(t.words) {
		return "\n"
	}
	before, w := t.words[i-1], t.words[i]
	line := t.d.Line(int(before.line))
	if before.line == w.line {
		return line[before.to:w.from]
	}
	return strings.TrimRight(line[before.to:], " \t") + "\n"
}

// sameBlock reports whether two words stand in one block.
func (t *Text) sameBlock(i, j int) bool {
	return t.d.BlockAt(int(t.words[i].line)) == t.d.BlockAt(int(t.words[j].line))
}

// A Match is where a Text has a quote.
type Match struct {
	document.Span
	// Share is how much of the quote is there, in percent. Common words count for less.
	Share int

	text       *Text
	first, end int // words
	omitted    []omission
}

func (t *Text) match(first, end, share int) Match {
	return Match{Span: document.Span{First: int(t.words[first].line), Last: int(t.words[end-1].line)}, Share: share, text: t, first: first, end: end}
}

// Words returns the document's own words on one line, with the punctuation that clings to them.
func (m Match) Words() string {
	d := m.text.d
	first := m.text.words[m.first]
	last := m.text.words[m.end-1]
	start := document.Position{Line: m.First, Column: strings.LastIndexAny(d.Line(m.First)[:first.from], " \t") + 1}
	end := document.Position{Line: m.Last, Column: int(last.to) + strings.IndexAny(d.Line(m.Last)[last.to:]+" ", " \t")}
	endsLine := m.end == len(m.text.words) || m.text.words[m.end].line != last.line
	if endsLine && m.text.isGrammar(m.end-1) { // the brackets that close a rule stand apart
		end.Column = len(d.Line(m.Last))
	}
	var parts []string
	for line := m.First; line <= m.Last; { // block by block, since a margin bar belongs to one
		span := document.Span{First: line, Last: line}
		if i := d.BlockAt(line); i >= 0 {
			span.Last = min(d.Blocks[i].Last, m.Last)
		}
		flow := d.Flow(span)
		parts = append(parts, flow.Text[flow.Offset(start):flow.Offset(end)])
		line = span.Last + 1
	}
	return document.Squeeze(strings.Join(parts, " "))
}
