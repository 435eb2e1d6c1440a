// Package terms cuts text into the terms that ranked search matches. Texts and
// queries go through the same code, so what it returns is part of the library's format.
//
// A word is a run of letters and digits, in lower case and without accents; a
// dot between digits stays, as in "802.11". Words that are written together
// also make a compound, without what joined them, so that "SHA-256" matches
// "sha256" and "IS-IS" matches "isis". A word that stands alone in capitals
// is also a compound, in capitals, which tells "GUID" from "guide" and "TURN" from
// "turn". A term is the stem of a word or compound.
package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rfcpipe/internal/base/ascii"
)

// A Kind is the type of a token.
type Kind uint8

// The kinds.
const (
	Word     Kind = iota
	Stop          // a word too common to tell texts apart, unless written in capitals, as "AS" is
	Compound      // follows its words
)

// A Token is a word or compound, and the bytes of the text that it came from.
type Token struct {
	Text       []byte // valid only during the visit
	Start, End int
	Kind       Kind
}

const (
	maxLength = 64 // of a token; what is longer is data, such as a key in hex
	maxGroups = 4  // in a compound such as "application/problem+json"; more is a path or an address
)

// A Scanner finds tokens. It keeps a buffer, and is not safe for concurrent use.
type Scanner struct {
	text  string
	run   []byte // the words of the current compound
	visit func(Token)
}

// Scan calls visit with each token of text, in order.
func (s *Scanner) Scan(text string, visit func(Token)) {
	s.text, s.visit = text, visit
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf && asciiFold[c] == 0 {
			i++
		} else if end := plainWordEnd(text, i); end > i {
			s.emitPlain(i, end)
			i = end + 1
		} else if s.startsWord(i) {
			i = s.scanRun(i)
		} else {
			_, size := utf8.DecodeRuneInString(text[i:])
			i += size
		}
	}
}

// plainWordEnd returns the end of the word at start if it is small letters before a
// space or comma, as most are, and so needs none of scanRun's care. Otherwise it returns start.
func plainWordEnd(text string, start int) int {
	i := ascii.SkipLower(text, start)
	if i == len(text) || text[i] != ' ' && text[i] != ',' || start > 0 && text[start-1] == ':' {
		return start
	}
	return i
}

func (s *Scanner) emitPlain(start, end int) {
	s.run = append(s.run[:0], s.text[start:end]...)
	token := Token{s.run, start, end, Word}
	if isStop(s.run) {
		token.Kind = Stop
	}
	s.emit(token)
}

// asciiFold is the lower case of each letter and digit, and 0 for any other byte.
var asciiFold = func() (fold [256]byte) {
	for c := range rune(utf8.RuneSelf) {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			fold[c] = byte(unicode.ToLower(c))
		}
	}
	return fold
}()

func (s *Scanner) startsWord(i int) bool {
	if i >= len(s.text) {
		return false
	}
	if c := s.text[i]; c < utf8.RuneSelf {
		return asciiFold[c] != 0
	}
	r, _ := utf8.DecodeRuneInString(s.text[i:])
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// A group is the words of a run that only hyphens and underscores join.
type group struct{ start, offset, words int }

// scanRun visits the words that are written together from start on, and returns where they end.
func (s *Scanner) scanRun(start int) int {
	s.run = s.run[:0]
	if start >= 2 && s.text[start-2:start] == "::" && (start == 2 || asciiFold[s.text[start-3]] == 0) {
		s.run = append(s.run, "::"...) // an IPv6 address, such as "::1"
	}
	prefix := len(s.run)
	open, groups := group{start, prefix, 0}, 1+min(prefix, 1)
	for i := start; ; {
		end := s.scanWord(i)
		open.words++
		next, tight := s.joint(end)
		if !tight && open.words > 1 {
			s.emit(Token{s.run[open.offset:], open.start, end, Compound})
		}
		if next == end {
			if groups > 1 && groups <= maxGroups {
				s.emit(Token{s.run, start - prefix, end, Compound})
			} else if groups == 1 && open.words == 1 && s.text[start]-'A' <= 'Z'-'A' {
				s.emitCapitals(start)
			}
			return end
		}
		if ascii.IsDigit(s.text[end-1]) && ascii.IsDigit(s.text[next]) { // "1-2" is not "12"
			s.run = append(s.run, s.text[end:next]...)
		}
		i = next
		if !tight {
			open = group{next, len(s.run), 0}
			groups++
		}
	}
}

func (s *Scanner) emitCapitals(start int) {
	end := start + len(s.run)
	if end <= len(s.text) && isCapitals(s.text[start:end]) && IsAlphabetic(string(s.run)) && !isStop(s.run) {
		s.run = append(s.run[:0], s.text[start:end]...)
		s.emit(Token{s.run, start, end, Compound})
	}
}

// joint returns where the word that is joined to the one ending at end starts,
// or end if there is none, and whether the two belong to one group.
func (s *Scanner) joint(end int) (next int, tight bool) {
	if end == len(s.text) {
		return end, false
	}
	next = end + 1
	switch s.text[end] {
	case '-', '_':
		tight = true
	case ':':
		next = end + colonsLength(s.text[end:])
	case '/', '.', '#', '+', '=':
	default:
		return end, false
	}
	if !s.startsWord(next) {
		return end, false
	}
	return next, tight
}

// colonsLength returns the length of the joint at the start of text, which is a colon: up to three, or "::/".
func colonsLength(text string) int {
	for _, joint := range []string{":::", "::/", "::"} {
		if strings.HasPrefix(text, joint) {
			return len(joint)
		}
	}
	return 1
}

// scanWord appends the word at start to the run, visits it, and returns where it ends.
func (s *Scanner) scanWord(start int) int {
	text := s.text
	offset := len(s.run)
	i := start
	for i < len(text) {
		if c := asciiFold[text[i]]; c != 0 {
			s.run = append(s.run, c)
			i++
		} else if text[i] == ' ' {
			break
		} else if size := s.continueWord(i); size > 0 {
			i += size
		} else {
			break
		}
	}
	written := text[start:i]
	if len(written) > 2 && written[len(written)-1] == 's' && isCapitals(written[:len(written)-1]) {
		s.run = s.run[:len(s.run)-1] // "CRLs", which no stemmer takes for a plural
	}
	if strings.HasPrefix(text[i:], "++") && !s.startsWord(i+2) {
		s.run = append(s.run, "++"...)
		i += 2
	}
	token := Token{s.run[offset:], start, i, Word}
	if isStop(token.Text) && !isCapitals(written) {
		token.Kind = Stop
	}
	s.emit(token)
	return s.skipClitic(i)
}

// continueWord takes what stands at i into the word if it belongs there, and returns its size or 0.
func (s *Scanner) continueWord(i int) int {
	r, size := utf8.DecodeRuneInString(s.text[i:])
	switch after := i + size; {
	case r == '.' && ascii.IsDigit(s.text[i-1]) && after < len(s.text) && ascii.IsDigit(s.text[after]):
		s.run = append(s.run, '.')
	case r == '\'' || r == '’':
		if !s.startsWord(after) || s.skipClitic(i) > i || ascii.IsDigit(s.text[after]) {
			return 0
		}
	case r < utf8.RuneSelf:
		return 0
	case unicode.Is(unicode.Mn, r):
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		for _, part := range norm.NFKD.String(string(r)) {
			if unicode.IsLetter(part) || unicode.IsDigit(part) {
				s.run = utf8.AppendRune(s.run, unicode.ToLower(part))
			}
		}
	default:
		return 0
	}
	return size
}

// skipClitic returns the end of the "'s" or the like at i, or else i.
func (s *Scanner) skipClitic(i int) int {
	rest, ok := strings.CutPrefix(s.text[i:], "'")
	if !ok {
		rest, ok = strings.CutPrefix(rest, "’")
	}
	if ok {
		for _, clitic := range []string{"s", "S", "re", "ve", "ll", "d", "m"} {
			if end := len(s.text) - len(rest) + len(clitic); strings.HasPrefix(rest, clitic) && !s.startsWord(end) {
				return end
			}
		}
	}
	return i
}

func (s *Scanner) emit(t Token) {
	if len(t.Text) > 0 && len(t.Text) <= maxLength && !isData(t.Text) {
		s.visit(t)
	}
}

// isData reports whether a long token changes between letters and digits as
// often as hex and base64 do, and no name does.
func isData(token []byte) bool {
	if len(token) < 16 {
		return false
	}
	changes := 0
	for i := 1; i < len(token); i++ {
		if ascii.IsDigit(token[i]) != ascii.IsDigit(token[i-1]) && asciiFold[token[i]] != 0 && asciiFold[token[i-1]] != 0 {
			changes++
		}
	}
	return changes >= 7
}

// isCapitals reports whether a word has a capital first, one more letter or digit at least, and no small letter.
func isCapitals(word string) bool {
	for i := range len(word) {
		if c := word[i]; c-'A' > 'Z'-'A' && (i == 0 || !ascii.IsDigit(c)) {
			return false
		}
	}
	return len(word) > 1
}
