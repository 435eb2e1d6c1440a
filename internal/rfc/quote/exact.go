package quote

import (
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/ascii"
)

const (
	// longestOmission is the most words that an ellipsis may stand for.
	longestOmission = 600
	// A part shorter than shortPart words is found almost anywhere, so an ellipsis next to it must stay within a block.
	shortPart = 3
)

// Exact returns each place where the text has the quote, in order.
func (t *Text) Exact(q *Quote) []Match { return scan{t, q, true}.matches() }

// SameWords returns each place that has all the quote's words, whatever its ellipses and signs
// do to their meaning. Where Exact finds nothing, these are what the quote misrepresents.
func (t *Text) SameWords(q *Quote) []Match { return scan{t, q, false}.matches() }

// A scan looks for the very words of a quote.
type scan struct {
	*Text
	q      *Quote
	strict bool // its ellipses and signs must keep the meaning
}

func (s scan) matches() (matches []Match) {
	for from := 0; s.q.Len() > 0; {
		first, end, ok := s.findPart(0, from, len(s.words))
		if !ok {
			break
		}
		from = first + 1
		m, ok := s.findRest(first, end)
		if !ok || s.strict && s.edgesDiffer(m.first, m.end, s.q.text) {
			continue
		}
		if n := len(matches) - 1; n >= 0 && matches[n].end == m.end {
			matches = matches[:n] // a later start leaves out less
		}
		matches = append(matches, m)
	}
	return matches
}

// findRest finds the parts after the first, each as soon as possible.
func (s scan) findRest(first, end int) (Match, bool) {
	var omitted []omission
	for p := 1; p < len(s.q.parts)-1; p++ {
		next, nextEnd, ok := s.findNext(p, first, end)
		if !ok {
			return Match{}, false
		}
		omitted = append(omitted, omission{end, next})
		end = nextEnd
	}
	m := s.match(first, end, 100)
	m.omitted = omitted
	return m, true
}

// findNext returns the words of part p, given that those before its ellipsis run from first up to end.
func (s scan) findNext(p, first, end int) (next, nextEnd int, ok bool) {
	parts := s.q.parts
	isShort := min(parts[p]-parts[p-1], parts[p+1]-parts[p]) < shortPart
	for from := end; from < len(s.words); from = next + 1 {
		next, nextEnd, ok = s.findPart(p, from, min(end+longestOmission, len(s.words)))
		if !ok {
			break
		}
		isFar := next > end+shortPart && !s.sameBlock(end-1, next)
		if isShort && isFar {
			break
		}
		if !s.strict || !s.splices(first, omission{end, next}, nextEnd) {
			return next, nextEnd, true
		}
	}
	return 0, 0, false
}

// findPart returns the words of the first occurrence of part p that starts between the words from and to.
func (s scan) findPart(p, from, to int) (first, end int, ok bool) {
	const fastest = 31 // bytes; strings.Index has a faster way for so few
	q := s.q.text
	want := q.letters[q.offset(s.q.parts[p]):q.offset(s.q.parts[p+1])]
	letters := s.letters[:min(s.offset(to)+len(want), len(s.letters))]
	for at := s.offset(from); at < len(letters); at++ {
		i := strings.Index(letters[at:], want[:min(len(want), fastest)])
		if i < 0 {
			break
		}
		at += i
		if !strings.HasPrefix(letters[at:], want) {
			continue
		}
		first, starts := s.wordAt(at)
		end, ends := s.wordAt(at + len(want))
		if starts && ends && s.faithful(first, end, s.q.parts[p]) {
			return first, end, true
		}
	}
	return 0, 0, false
}

// faithful reports whether the words from first up to end say the same as those of
// the quote from j on, which have the same letters. They do not if they differ in the
// case of a keyword, in a sign, or in where words and numbers end.
func (s scan) faithful(first, end, j int) bool {
	if s.inseparable(first) || s.inseparable(end) {
		return false
	}
	q := s.q.text
	shift := s.offset(first) - q.offset(j)
	for i := first; i < end || q.offset(j)+shift < s.offset(end); {
		switch here, there := s.offset(i), q.offset(j)+shift; {
		case here < there: // the quote has two of the text's words as one
			if !s.mayJoin(i) {
				return false
			}
			i++
		case here > there: // or one as two
			addsSign := s.strict && s.isGrammar(i-1) && grammarSigns(q.punctuation(j)) != ""
			if addsSign || !q.joinable(j) {
				return false
			}
			j++
		default:
			changesSign := s.strict && i > first && s.signsDiffer(i, s.punctuation(i), q.punctuation(j))
			if changesSign || s.caseDiffers(i, q, j) {
				return false
			}
			i++
			j++
		}
	}
	return true
}

// mayJoin reports whether the quote may have word i and the one before it as one.
func (s scan) mayJoin(i int) bool {
	if s.signsDiffer(i, s.punctuation(i), "") { // "1*4" as "14"
		return !s.strict
	}
	return s.joinable(i)
}

// caseDiffers reports whether word i and word j of q are one keyword, which only one has in capitals.
func (t *Text) caseDiffers(i int, q *Text, j int) bool {
	if t.key(i) != q.key(j) || t.isKeyword(i) == q.isKeyword(j) {
		return false
	}
	return t.key(i) != "not" || t.spelling(i) != q.spelling(j) // a quote may start with the NOT of MUST NOT
}

// inseparable reports whether word i is the rest of "1.5" or "can't", which a quote cannot do without.
func (t *Text) inseparable(i int) bool {
	gap := t.gap(i)
	isFraction := gap == "." && t.betweenDigits(i)
	isContraction := (gap == "'" || gap == "’") && t.key(i) == "t"
	return isFraction || isContraction
}

func (t *Text) betweenDigits(i int) bool {
	return ascii.IsDigit(t.letters[t.offset(i)-1]) && ascii.IsDigit(t.letters[t.offset(i)])
}

// joinable reports whether word i may be written as one with the word before it:
// "imple-" and "ment" or "RFC" and "2119" may, "now" and "here" or "1." and "5" may not.
func (t *Text) joinable(i int) bool {
	gap := t.gap(i)
	if t.betweenDigits(i) {
		return gap == "," || gap == "\n"
	}
	return ascii.IsDigit(t.letters[t.offset(i)-1]) || ascii.IsDigit(t.letters[t.offset(i)]) ||
		!strings.ContainsFunc(gap, unicode.IsSpace) || gap[0] == '-' || gap[0] == '/'
}

// isKeyword reports whether word i is a requirement keyword in capitals, or the NOT of one.
func (t *Text) isKeyword(i int) bool {
	return isKeyword(t.spelling(i)) || t.endsKeyword(i) || t.spelling(i) == "NOT" && t.spelling(i+1) == "RECOMMENDED"
}

// endsKeyword reports whether word i is the NOT that follows a keyword.
func (t *Text) endsKeyword(i int) bool { return t.spelling(i) == "NOT" && isKeyword(t.spelling(i-1)) }

func isKeyword(word string) bool {
	switch word {
	case "MUST", "SHALL", "SHOULD", "MAY", "REQUIRED", "RECOMMENDED", "OPTIONAL":
		return true
	}
	return false
}

// Omitted returns the keywords and negations that the quote passes over, with an ellipsis or by ending before a NOT.
func (m Match) Omitted() []string {
	var words []string
	for _, o := range m.omitted {
		for i := o.first; i < o.end; i++ {
			changesMeaning := m.text.isKeyword(i) || m.text.isNegation(i) && m.text.key(i) != "t" || m.text.key(i) == "only"
			if changesMeaning && !slices.Contains(words, m.text.spelling(i)) {
				words = append(words, m.text.spelling(i))
			}
		}
	}
	if m.text.endsKeyword(m.end) {
		words = append(words, "NOT")
	}
	return words
}
