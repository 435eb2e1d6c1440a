package module

import (
	"regexp"
	"strings"
	"sync"

	"rfcpipe/internal/rfc/document"
)

var (
	// foldingNote is the header of RFC 8792, and the notes of earlier RFCs that fold the same way.
	foldingNote = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^[^\w\n]*note: '(\\\\?)' (?:indicates )?line wrapping .*\n*`)
	})
	singleFold = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\n\s*`) })
	doubleFold = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\n\s*\\`) })
)

// noteDistance is how many lines above some code its note on folding may stand.
const noteDistance = 4

// Unfold returns the text of a span with the line folding of RFC 8792 undone, and without the
// note that announces it. If there is no such note, it returns the text as printed, and false.
func Unfold(d *document.Document, span document.Span) (text string, folded bool) {
	text = d.Text(span)
	from := span.First
	if block := d.BlockAt(span.First); block >= 0 {
		from = d.Blocks[block].First
	}
	around := d.Text(document.Span{First: max(from-noteDistance, 1), Last: span.Last})
	if !strings.Contains(around, "line wrapping") || !strings.Contains(text, "\\\n") {
		return text, false
	}
	note := foldingNote().FindStringSubmatch(around)
	if note == nil {
		return text, false
	}
	fold := singleFold()
	if note[1] == `\\` {
		fold = doubleFold()
	}
	return fold.ReplaceAllString(strings.Replace(text, note[0], "", 1), ""), true
}
