package succession

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A marker is a line that labels the text after it as the old or the new, or ends such a text.
type marker int

const (
	noMarker marker = iota
	oldMarker
	newMarker
	endMarker
)

var (
	markerWords = map[string]marker{
		"old": oldMarker, "original": oldMarker, "existing": oldMarker, "current": oldMarker, "incorrect": oldMarker, "incomplete": oldMarker,
		"new": newMarker, "updated": newMarker, "replacement": newMarker, "revised": newMarker, "corrected": newMarker,
		"end": endMarker,
	}
	// "OLD:", "NEW TEXT", "Old text: (Section 3.1)", "INCORRECT RFC 1 TEXT (Section 2):", "END OF NEW TEXT"
	markerRest = newPattern(`^(?:(?i: text| version| paragraph| wording)|[A-Z\d ]* TEXT)?(?: *\(.*\))?[-=>*\] ]*(?::.*)?$`)
)

// markerOf returns the marker with which a block starts, perhaps under a rule.
func (u *update) markerOf(block int) marker {
	span := u.Blocks[block].Span
	line := strings.TrimLeft(u.Line(span.First), "-=<*[ |")
	if line == "" && span.Last > span.First {
		line = strings.TrimSpace(u.Line(span.First + 1))
	}
	n := 0
	for n < len(line) && ascii.IsLetter(line[n]) {
		n++
	}
	m := markerWords[strings.ToLower(line[:n])]
	if m != noMarker && ascii.IsUpper(line[0]) && markerRest.matches(strings.TrimRight(line[n:], " ")) {
		return m
	}
	return noMarker
}

// isQuoted reports whether a block lies in old or new text, whose citations are not the update's own.
func (u *update) isQuoted(block int) bool {
	return u.markerOf(block) == noMarker && u.markerOver(block) != noMarker
}

// markerOver returns whether a block is in old text, in new text or in neither.
func (u *update) markerOver(block int) marker {
	if u.precedesOld(block) {
		return noMarker
	}
	for b := block; b == block || u.continues(b+1); b-- {
		switch m := u.markerOf(b); {
		case m == noMarker:
		case m == endMarker, u.hasEnded(b, block):
			return noMarker
		default:
			return m
		}
	}
	return noMarker
}

// IsOldText reports whether a line of an update stands under a marker such as "OLD:", and so no longer holds.
func IsOldText(d *document.Document, line int) bool {
	block := d.BlockAt(line)
	return block >= 0 && (&update{Document: d}).markerOver(block) == oldMarker
}

// hasEnded reports whether the text under a marker ends before a block: few have an END, but most are set further in than what follows.
func (u *update) hasEnded(markerBlock, block int) bool {
	for b := markerBlock + 1; b <= block; b++ {
		if u.indentOf(b) < u.indentOf(markerBlock) {
			return true
		}
	}
	return false
}

func (u *update) indentOf(block int) int {
	line := u.Line(u.Blocks[block].First)
	return len(line) - len(strings.TrimLeft(line, " "))
}

func (u *update) precedesOld(block int) bool {
	return block+1 < len(u.Blocks) && u.Blocks[block+1].Section == u.Blocks[block].Section && u.markerOf(block+1) == oldMarker
}

// leadsToMarker reports whether a citation labels a marker, or is in the sentence before old text.
func (u *update) leadsToMarker(c document.Citation, words phrasing) bool {
	block := u.Blocks[c.Block]
	if u.markerOf(c.Block) != noMarker {
		return c.Start.Line <= block.First+1 && strings.HasSuffix(words.before, "(")
	}
	return u.precedesOld(c.Block) && strings.HasSuffix(plain(u.Flow(block.Span).Text), words.after)
}
