package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// readCaption reads the "Figure 5" or "Table 2-1" that starts s, and returns its label and what follows.
func readCaption(s string) (label, rest string, ok bool) {
	const longestNumber = 10
	var name string
	switch {
	case s[0] != 'F' && s[0] != 'T':
		return "", "", false
	case hasPrefixFold(s, "Figure "):
		name = "figure-"
		s = s[len("Figure "):]
	case hasPrefixFold(s, "Fig."), hasPrefixFold(s, "Fig "):
		name = "figure-"
		s = s[len("Fig."):]
	case hasPrefixFold(s, "Table "):
		name = "table-"
		s = s[len("Table "):]
	default:
		return "", "", false
	}
	s = strings.TrimLeft(s, " ")
	number := s[:span(s, func(c byte) bool { return ascii.IsAlnum(c) || c == '.' || c == '-' })]
	number, _, _ = strings.Cut(number, "--")
	number = strings.TrimRight(number, ".-")
	if number == "" || len(number) > longestNumber {
		return "", "", false
	}
	letters := span(number, ascii.IsLetter)
	isWord := ascii.IsLower(number[0]) || letters > 1 && romanValue(number[:letters]) == 0 // "Table of Contents"
	if isWord {
		return "", "", false
	}
	return name + strings.ToLower(number), s[len(number):], true
}

// captionOf returns the label of the rows if they are a caption, and not a sentence about a figure.
func captionOf(rows []row, margin int) string {
	const mostRows = 4
	if len(rows) > mostRows {
		return ""
	}
	label, rest, ok := readCaption(rows[0].text)
	if !ok {
		return labelUnderTitle(rows)
	}
	if mentionsFigure(rows, strings.TrimLeft(rest, " "), margin) {
		return ""
	}
	return label
}

// labelUnderTitle returns the label of a caption whose title stands above its number, or "".
func labelUnderTitle(rows []row) string {
	title, last := &rows[0], &rows[len(rows)-1]
	label, rest, ok := readCaption(last.text)
	isOnlyNumber := ok && len(rest) <= 1 && last.centred()
	if isOnlyNumber && title.centred() && title.wordy() && title.gaps == 0 {
		return label
	}
	return ""
}

// mentionsFigure reports whether rows that start with "Figure 5", and then the given words, are running text.
func mentionsFigure(rows []row, words string, margin int) bool {
	wraps := len(rows) > 1
	switch {
	case words == "":
		return wraps && ascii.IsLower(rows[1].text[0])
	case words[0] == '.': // the end of a sentence, if a paragraph goes on from it
		return len(rows) > 2 && rows[0].indent <= margin && rows[1].running()
	case ascii.IsLower(words[0]):
		return wraps || !rows[0].centred()
	case words[0] == '(':
		return wraps
	}
	return words[0] == ','
}

// labelCaptioned gives each caption's label to the blocks it captions: those above it, or else those below.
func labelCaptioned(blocks []block) {
	for i := range blocks {
		if blocks[i].kind != document.KindCaption {
			continue
		}
		label := blocks[i].label
		from, step := findCaptioned(blocks, i)
		for j := from; lacksCaption(blocks, j); j += step {
			blocks[j].label = label
			if blocks[j].kind == document.KindArtwork && strings.HasPrefix(label, "table") {
				blocks[j].kind = document.KindTable
			}
		}
	}
}

// lacksCaption reports whether there is a block i, and it is a figure without a label.
func lacksCaption(blocks []block, i int) bool {
	return i >= 0 && i < len(blocks) && !blocks[i].kind.Flows() && blocks[i].label == ""
}

// findCaptioned returns the nearest block that caption i describes, and the direction in which
// the others lie. A title on a line of its own, between the two, is made a part of the caption.
func findCaptioned(blocks []block, i int) (from, step int) {
	const up, down = -1, 1
	takeTitle := func(title *block) {
		title.kind = document.KindCaption
		title.label = blocks[i].label
	}
	switch {
	case lacksCaption(blocks, i-2) && blocks[i-1].fragment:
		takeTitle(&blocks[i-1])
		return i - 2, up
	case lacksCaption(blocks, i-1):
		return i - 1, up
	case lacksCaption(blocks, i+1):
		return i + 1, down
	case lacksCaption(blocks, i+2) && blocks[i+1].fragment:
		takeTitle(&blocks[i+1])
		return i + 2, down
	}
	return overLegend(blocks, i), up
}

// overLegend returns the index of the figure whose notes or legend stand between it and the
// caption at index i, and gives those the caption's label. It returns -1 if there is no such figure.
func overLegend(blocks []block, i int) int {
	const mostBlocks, mostRows = 8, 14
	rows := 0
	for j := i - 1; j >= max(i-1-mostBlocks, 0); j-- {
		if rows > mostRows || blocks[j].label != "" {
			break
		}
		if !blocks[j].kind.Flows() {
			for k := j + 1; k < i; k++ {
				blocks[k].label = blocks[i].label
			}
			return j
		}
		rows += len(blocks[j].rows)
	}
	return -1
}
