package model2vec

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// normalize does the work of BERT's normalizer, in its order, except that it
// may leave white space as it is.
func (r *Rules) normalize(text string) string {
	lowered, isPlain := lowerPlain(text)
	if isPlain && r.Lowercase {
		return lowered
	}
	if isPlain {
		return text
	}
	text = r.clean(text)
	if r.StripAccents {
		text = stripAccents(text)
	}
	if !r.Lowercase {
		return text
	}
	text = strings.ReplaceAll(text, "İ", "i\u0307") // the one letter whose lower case is two
	return strings.ToLower(text)
}

// plainLower has the lower case of each printable ASCII byte and of the line end, and 0 for any other byte.
var plainLower = func() (table [256]byte) {
	for c := ' '; c <= '~'; c++ {
		table[c] = byte(unicode.ToLower(c))
	}
	table['\n'] = '\n'
	return table
}()

// lowerPlain returns text in lower case if it is plain, as nearly all is. One pass both checks and converts.
func lowerPlain(text string) (lowered string, isPlain bool) {
	letters := []byte(text)
	for i, c := range letters {
		letters[i] = plainLower[c]
	}
	return string(letters), bytes.IndexByte(letters, 0) < 0
}

func (r *Rules) clean(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, c := range text {
		switch {
		case r.Clean && isControl(c):
		case r.Clean && unicode.IsSpace(c):
			b.WriteByte(' ')
		case r.SpaceCJK && unicode.Is(ideographs, c):
			b.WriteString(" " + string(c) + " ")
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

func isControl(c rune) bool {
	if c < utf8.RuneSelf {
		isSpace := c == '\t' || c == '\n' || c == '\r'
		return c < ' ' && !isSpace || c == unicode.MaxASCII
	}
	return c == utf8.RuneError || unicode.In(c, unicode.Cc, unicode.Cf, unicode.Co)
}

// ideographs are the blocks that BERT's tokenizer takes for Chinese.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func stripAccents(text string) string {
	return strings.Map(func(c rune) rune {
		if c >= utf8.RuneSelf && unicode.Is(unicode.Mn, c) {
			return -1
		}
		return c
	}, norm.NFD.String(text))
}
