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
	const longestMarker = 24 // of several words, which two spaces part from the item
	if wide, _, parted := strings.Cut(text, "  "); parted && len(wide) <= longestMarker {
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
	unbarred := strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(line), "|"), " \t")
	first := text[:min(len(unbarred), len(text))]

	// Two spaces part a term from its description, but also one sentence from the next.
	const shortestSentence = 4 // words
	term, _, parted := strings.Cut(first, "  ")
	isSentence := strings.HasSuffix(term, ".") && strings.Count(term, " ")+1 >= shortestSentence
	if parted && !isSentence {
		return len(term), false
	}

	// A line that had room for the next word was broken on purpose.
	const fullLine = 66
	next, _, _ := strings.Cut(strings.TrimSpace(text[len(first):]), " ")
	hadRoom := len(line)+1+len(next) < fullLine
	if b.First == b.Last || hadRoom || strings.HasSuffix(first, ":") {
		return len(first), true
	}

	const longestTerm = 5 // words
	for _, parting := range []string{": ", " - ", " -- "} {
		if term, _, parted := strings.Cut(first, parting); parted && strings.Count(term, " ")+1 <= longestTerm {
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
	const (
		longestLead  = 6 // words
		longestLabel = 2 // "Example:" heads something; "The fields are as follows:" is a sentence
	)
	words := len(strings.Fields(text))
	isSentence := strings.HasSuffix(text, ".") || strings.Contains(text, ",") || strings.HasSuffix(text, ":") && words > longestLabel
	return b.First == b.Last && words <= longestLead && !isSentence
}

// isCentred reports whether a paragraph is one line in the middle of the page, well in from the margin.
func isCentred(d *document.Document, b document.Block, fromMargin int) bool {
	const wellIn = 10
	// The first and last column of a centred line add up to the page's width, more or less, since authors counted by eye.
	const leastSum, mostSum = pageWidth - 4, pageWidth + 6
	line := strings.TrimRight(d.Line(b.First), " ")
	sum := indentOf(line) + len(line)
	return b.First == b.Last && fromMargin >= wellIn && sum >= leastSum && sum <= mostSum
}

// isBarred reports whether a paragraph stands behind a margin bar, which its flowed text has lost.
func isBarred(d *document.Document, b document.Block, text string) bool {
	return strings.HasPrefix(strings.TrimSpace(d.Line(b.First)), "|") && !strings.HasPrefix(text, "|")
}
