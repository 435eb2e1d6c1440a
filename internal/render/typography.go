package render

import (
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// emphasis is how the text of an RFCXML document shows <strong> and <em>.
var emphasis = lazy.Regexp(`^(?:\*\pL[^*]{0,80}[^*\s]\*|_\pL[^_]{0,80}[^_\s]_)(?:[\s,;:)]|\.(?:\s|$)|$)`)

// appendEmphasis styles the words between asterisks or underscores, unless they hold a link.
func appendEmphasis(styles []style, text string) []style {
	for i, element := range []literal{"strong", "em"} {
		delimiter := "*_"[i : i+1]
		for start := range occurrences(text, delimiter) {
			startsWord := start == 0 || text[start-1] == ' ' || text[start-1] == '('
			if !startsWord || !emphasis().MatchString(text[start:]) {
				continue
			}
			if end := start + 1 + strings.Index(text[start+1:], delimiter); !overlaps(styles, start, end+1) {
				styles = append(styles, style{start: start, end: start + 1}, style{start: start + 1, end: end, element: element}, style{start: end, end: end + 1})
			}
		}
	}
	return styles
}

// A brokenWord is in two parts, with a hyphen at the end of a line between them.
type brokenWord struct {
	hyphen     document.Position
	head, tail string
}

// softHyphens returns, by line, the hyphens that a typesetter put into a word,
// which would be wrong anywhere but at the line's end. The document's own
// vocabulary tells them from those of compounds, and most documents have none.
func softHyphens(d *document.Document) map[int]document.Position {
	const least = 8 // fewer are compounds that happened to break there
	broken := brokenWords(d)
	if len(broken) < least {
		return nil
	}
	uses := vocabulary(d)
	for _, b := range broken {
		uses[b.head]--
		uses[b.tail]--
	}
	soft, certain := map[int]document.Position{}, 0
	for _, b := range broken {
		switch {
		case uses[b.head+"-"+b.tail] > 0:
		case uses[b.head+b.tail] > 0:
			soft[b.hyphen.Line] = b.hyphen
			certain++
		case uses[b.head] <= 0 && uses[b.tail] <= 0:
			soft[b.hyphen.Line] = b.hyphen
		}
	}
	// A document that was hyphenated spells at least a third of its broken words whole somewhere else.
	if 3*certain < len(broken) {
		return nil
	}
	return soft
}

func brokenWords(d *document.Document) (broken []brokenWord) {
	for _, b := range d.Blocks {
		if !b.Kind.Flows() {
			continue
		}
		var open brokenWord
		for n, line := range d.Content(b.Span) {
			words := strings.TrimSpace(line)
			if words == "" {
				continue
			}
			open.tail = words[:len(words)-len(strings.TrimLeftFunc(words, isLower))]
			if len(open.head) > 1 && len(open.tail) > 1 {
				broken = append(broken, open)
			}
			open = brokenWord{}
			if before, ok := strings.CutSuffix(strings.TrimRight(line, " \t"), "-"); ok {
				open.hyphen = document.Position{Line: n, Column: len(before)}
				open.head = strings.ToLower(before[len(strings.TrimRightFunc(before, isLetter)):])
			}
		}
	}
	return broken
}

// vocabulary counts a document's words in lower case, and each pair of them that a hyphen joins.
func vocabulary(d *document.Document) map[string]int {
	uses := map[string]int{}
	for _, line := range d.Lines {
		for compound := range strings.FieldsFuncSeq(strings.ToLower(line), func(r rune) bool { return r != '-' && !isLower(r) }) {
			previous := ""
			for word := range strings.SplitSeq(compound, "-") {
				uses[word]++
				if previous != "" {
					uses[previous+"-"+word]++
				}
				previous = word
			}
		}
	}
	return uses
}

func isLower(r rune) bool  { return r < utf8.RuneSelf && ascii.IsLower(byte(r)) }
func isLetter(r rune) bool { return r < utf8.RuneSelf && ascii.IsLetter(byte(r)) }
