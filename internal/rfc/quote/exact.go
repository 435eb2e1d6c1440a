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
func (t *Text) Exact(q *Quote) []Match {
	var matches []Match
	for from := 0; q.Len() > 0; {
		first, end, ok := t.findPart(q, 0, from, len(t.words))
		if !ok {
			break
		}
		from = first + 1
		if m, ok := t.findRest(q, first, end); ok {
			if n := len(matches) - 1; n >= 0 && matches[n].end == m.end {
				matches = matches[:n] // a later start leaves out less
			}
			matches = append(matches, m)
		}
	}
	return matches
}

// findRest finds the parts after the first, each as soon as possible.
func (t *Text) findRest(q *Quote, first, end int) (Match, bool) {
	var omitted [][2]int
	for p := 1; p < len(q.parts)-1; p++ {
		next, nextEnd, ok := t.findPart(q, p, end, min(end+longestOmission, len(t.words)))
		short := min(q.parts[p]-q.parts[p-1], q.parts[p+1]-q.parts[p]) < shortPart
		if !ok || short && next > end+shortPart && !t.sameBlock(end-1, next) || next > end && t.endsKeyword(end) {
			return Match{}, false
		}
		omitted, end = append(omitted, [2]int{end, next}), nextEnd
	}
	m := t.match(first, end, 100)
	m.omitted = omitted
	return m, true
}

// findPart returns the words of the first occurrence of part p that starts between the words from and to.
func (t *Text) findPart(q *Quote, p, from, to int) (first, end int, ok bool) {
	want := q.text.letters[q.text.offset(q.parts[p]):q.text.offset(q.parts[p+1])]
	letters := t.letters[:min(t.offset(to)+len(want), len(t.letters))]
	for at := t.offset(from); ; at++ {
		i := strings.Index(letters[at:], want[:min(len(want), 31)]) // Index is fastest for short strings
		if i < 0 {
			return 0, 0, false
		}
		if at += i; !strings.HasPrefix(letters[at:], want) {
			continue
		}
		first, starts := t.wordAt(at)
		end, ends := t.wordAt(at + len(want))
		if starts && ends && t.faithful(first, end, q.text, q.parts[p]) {
			return first, end, true
		}
	}
}

// faithful reports whether the words from first up to end say the same as those
// of q from j on, which have the same letters. They do not if they differ in the
// case of a keyword, in an operator, or in where words and numbers end.
func (t *Text) faithful(first, end int, q *Text, j int) bool {
	if t.inseparable(first) || t.inseparable(end) {
		return false
	}
	shift := t.offset(first) - q.offset(j)
	for i := first; i < end || q.offset(j)+shift < t.offset(end); {
		switch here, there := t.offset(i), q.offset(j)+shift; {
		case here < there:
			if !t.joinable(i) {
				return false
			}
			i++
		case here > there:
			if !q.joinable(j) {
				return false
			}
			j++
		default:
			if t.key(i) == q.key(j) && t.isKeyword(i) != q.isKeyword(j) && (t.key(i) != "not" || t.spelling(i) != q.spelling(j)) ||
				i > first && operatorsDiffer(t.gap(i), q.gap(j)) {
				return false
			}
			i, j = i+1, j+1
		}
	}
	return true
}

// inseparable reports whether word i is the rest of "1.5" or "can't", which a quote cannot do without.
func (t *Text) inseparable(i int) bool {
	gap := t.gap(i)
	return gap == "." && t.betweenDigits(i) || (gap == "'" || gap == "’") && t.key(i) == "t"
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

// operatorsDiffer reports whether both gaps are operators, and not the same one. To leave one out is only punctuation.
func operatorsDiffer(a, b string) bool {
	if a == b {
		return false
	}
	a, b = operator(a), operator(b)
	return a != "" && b != "" && a != b
}

var operators = map[string]string{
	"<": "<", ">": ">", "<=": "<=", "=<": "<=", "≤": "<=", ">=": ">=", "≥": ">=", "=": "=", "==": "=", "!=": "!=", "≠": "!=",
	"+": "+", "-": "-", "*": "*", "/": "/",
}

// operator returns the sign of arithmetic or comparison that a gap is, or "".
func operator(gap string) string {
	sign := strings.Trim(gap, " ")
	if len(sign) == 1 && len(gap) < 3 { // a hyphen, a bracket or a slash between words
		return ""
	}
	return operators[sign]
}

// Omitted returns the keywords and negations that the quote passes over, with an ellipsis or by ending before a NOT.
func (m Match) Omitted() []string {
	var words []string
	for _, gap := range m.omitted {
		for i := gap[0]; i < gap[1]; i++ {
			if m.text.isKeyword(i) || slices.Contains([]string{"not", "never", "unless", "except"}, m.text.key(i)) {
				words = append(words, m.text.spelling(i))
			}
		}
	}
	if m.text.endsKeyword(m.end) {
		words = append(words, "NOT")
	}
	return words
}
