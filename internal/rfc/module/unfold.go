package module

import (
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

var (
	// foldingNote is the header of RFC 8792, and the notes of earlier RFCs that fold the same way.
	foldingNote = lazy.Regexp(`(?im)^[^\w\n]*note: '(\\\\?)' (?:indicates )?line wrapping .*\n*`)
	// foldingRemark says as much in prose, for all the code that follows.
	foldingRemark = lazy.Regexp(`(?i)note:\s+'(\\\\?)' (?:indicates )?line wrapping`)
	singleFold    = lazy.Regexp(`\\\n\s*`)
	doubleFold    = lazy.Regexp(`\\\n\s*\\`)
)

// noteDistance is how many lines above some code its note on folding may stand.
const noteDistance = 4

// Unfold returns the text of a span with the line folding of RFC 8792 undone, and without the
// note that announces it. If there is no such note, it returns the text as printed, and false.
func Unfold(d *document.Document, span document.Span) (text string, folded bool) {
	text = d.Text(span)
	if !strings.Contains(text, "\\\n") {
		return text, false
	}
	from := span.First
	if block := d.BlockAt(span.First); block >= 0 {
		from = d.Blocks[block].First
	}
	note := foldingNote().FindStringSubmatch(d.Text(document.Span{First: max(from-noteDistance, 1), Last: span.Last}))
	if note == nil {
		note = noteOfSection(d, span.First)
	}
	if note == nil {
		return text, false
	}
	fold := singleFold()
	if note[1] == `\\` {
		fold = doubleFold()
	}
	return fold.ReplaceAllString(strings.Replace(text, note[0], "", 1), ""), true
}

// noteOfSection returns the last note on folding in the prose before a line, in its section or one around that.
func noteOfSection(d *document.Document, line int) (note []string) {
	for i, section := range d.Sections {
		if line < section.First || line > section.Last {
			continue
		}
		first, end := d.BlocksIn(d.Own(i))
		for _, b := range d.Blocks[first:end] {
			isRemark := b.Kind.Flows() || b.First == b.Last
			if !isRemark || b.Last >= line {
				continue
			}
			if found := foldingRemark().FindStringSubmatch(d.Flow(b.Span).Text); found != nil {
				note = found
			}
		}
	}
	return note
}
