package render

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// markerOf returns the bullet or number that opens a list item, such as "o", "(a)" or "Step 1.".
func markerOf(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if isBullet(first) || strings.HasSuffix(first, ".") || strings.HasSuffix(first, ")") {
		return first
	}
	if wide, _, parted := strings.Cut(text, "  "); parted && len(wide) <= 24 {
		return wide
	}
	return first
}

func isBullet(marker string) bool {
	switch marker {
	case "o", "*", "-", "+", "--", "•", "·":
		return true
	}
	return false
}

// termEnd returns where the term ends in a definition's flowed text, and whether
// it stands above its description. It is 0 for a hanging paragraph with no term.
func termEnd(d *document.Document, b document.Block, text string) (end int, above bool) {
	if label := entryLabel(d, b); label != "" && strings.HasPrefix(text, label) {
		return len(label), false
	}
	line := strings.TrimRight(d.Line(b.First), " \t")
	first := text[:min(len(strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(line), "|"), " \t")), len(text))]
	if term, _, parted := strings.Cut(first, "  "); parted && (!strings.HasSuffix(term, ".") || strings.Count(term, " ") < 3) {
		return len(term), false
	}
	next, _, _ := strings.Cut(strings.TrimSpace(text[len(first):]), " ")
	if b.First == b.Last || len(line)+1+len(next) < 66 || strings.HasSuffix(first, ":") {
		return len(first), true
	}
	for _, parting := range []string{": ", " - ", " -- "} {
		if term, _, parted := strings.Cut(first, parting); parted && strings.Count(term, " ") < 5 {
			return len(term) + len(parting) - 1, false
		}
	}
	if d.Sections[b.Section].Role == document.RoleReferences {
		return len(markerOf(first)), false
	}
	return 0, false
}

// isLead reports whether a paragraph is a few words that could head what follows, and no sentence.
func isLead(b document.Block, text string) bool {
	words := len(strings.Fields(text))
	return b.First == b.Last && words <= 6 && !strings.HasSuffix(text, ".") && !strings.Contains(text, ",") &&
		(!strings.HasSuffix(text, ":") || words <= 2)
}

// isCentred reports whether a paragraph is one line in the middle of the page, well in from the margin.
func isCentred(d *document.Document, b document.Block, fromMargin int) bool {
	line := strings.TrimRight(d.Line(b.First), " ")
	middle := indentOf(line) + len(line)
	return b.First == b.Last && fromMargin >= 10 && middle >= 68 && middle <= 78
}

// isBarred reports whether a paragraph stands behind a margin bar, which its flowed text has lost.
func isBarred(d *document.Document, b document.Block, text string) bool {
	return strings.HasPrefix(strings.TrimSpace(d.Line(b.First)), "|") && !strings.HasPrefix(text, "|")
}
