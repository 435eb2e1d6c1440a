package quote

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// A Quote is words to look for. Its ellipses cut it into parts.
type Quote struct {
	text  *Text
	parts []int // the first word of each part, then the number of words
}

var (
	ellipsis = lazy.Regexp(`\.{3,}|…|(?:\. ){2,}\.|\[(?:\.\.|snip)\]|<snip>`)
	// furniture is a page's footer or running header, copied along with the words.
	furniture = lazy.Regexp(`\[Page \d+\]\s*$|^\W*(?:RFC \d+|Internet-Draft)  .*  [A-Z][a-z]+ \d{4}\s*$`)
)

// Parse reads a quote.
func Parse(typed string) *Quote {
	d := &document.Document{}
	var starts []int // the first line of each part
	for _, part := range splitAtEllipses(typed) {
		starts = append(starts, len(d.Lines)+1)
		for line := range strings.SplitSeq(part, "\n") {
			if !isFurniture(line) {
				d.Lines = append(d.Lines, strings.TrimSuffix(line, "\r"))
			}
		}
	}
	q := &Quote{text: NewText(d, d.All())}
	for i, w := range q.text.words {
		if len(starts) > 0 && int(w.line) >= starts[0] {
			q.parts = append(q.parts, i)
		}
		for len(starts) > 0 && int(w.line) >= starts[0] {
			starts = starts[1:]
		}
	}
	q.parts = append(q.parts, q.Len())
	return q
}

func isFurniture(line string) bool {
	return (strings.Contains(line, "[Page ") || strings.Contains(line, "RFC ") || strings.Contains(line, "-Draft ")) &&
		strings.Contains(line, "    ") && furniture().MatchString(line)
}

func splitAtEllipses(typed string) []string {
	if !strings.Contains(typed, "..") && !strings.Contains(typed, ". .") && !strings.Contains(typed, "…") && !strings.Contains(typed, "snip") {
		return []string{typed} // as most quotes are, and far sooner than the pattern would say
	}
	return ellipsis().Split(typed, -1)
}

// Len returns the number of words.
func (q *Quote) Len() int { return len(q.text.words) }

// Phrases returns the words of each part, in lower case.
func (q *Quote) Phrases() [][]string {
	phrases := make([][]string, len(q.parts)-1)
	for p := range phrases {
		for i := q.parts[p]; i < q.parts[p+1]; i++ {
			phrases[p] = append(phrases[p], q.text.key(i))
		}
	}
	return phrases
}

// RareWords returns the words, in lower case and in order, but for the common ones.
func (q *Quote) RareWords() []string {
	return slices.DeleteFunc(slices.Concat(q.Phrases()...), isCommon)
}

// isCommon reports whether a word in lower case is too frequent to say much about where a quote is from.
// Unlike the stop words of search, these include the keywords, which every RFC is full of.
func isCommon(word string) bool {
	switch word {
	case "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "if", "in", "is", "it", "of", "on", "or",
		"s", "that", "the", "this", "to", "with", "must", "should", "may", "not":
		return true
	}
	return false
}
