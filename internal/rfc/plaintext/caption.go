package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// readCaption reads the "Figure 5" or "Table 2-1" that starts s, and returns its label and what follows.
func readCaption(s string) (label, rest string, ok bool) {
	var name string
	switch {
	case s[0] != 'F' && s[0] != 'T':
		return "", "", false
	case hasPrefixFold(s, "Figure "):
		name, s = "figure-", s[len("Figure "):]
	case hasPrefixFold(s, "Fig."), hasPrefixFold(s, "Fig "):
		name, s = "figure-", s[len("Fig."):]
	case hasPrefixFold(s, "Table "):
		name, s = "table-", s[len("Table "):]
	default:
		return "", "", false
	}
	s = strings.TrimLeft(s, " ")
	number := s[:span(s, func(c byte) bool { return ascii.IsAlnum(c) || c == '.' || c == '-' })]
	number, _, _ = strings.Cut(number, "--")
	number = strings.TrimRight(number, ".-")
	letters := span(number, ascii.IsLetter)
	if number == "" || len(number) > 10 || letters > 1 && romanValue(number[:letters]) == 0 || ascii.IsLower(number[0]) {
		return "", "", false
	}
	return name + strings.ToLower(number), s[len(number):], true
}

// captionOf returns the label of the rows if they are a caption, and not a sentence about a figure.
func captionOf(rows []row, margin int) string {
	if len(rows) > 4 {
		return ""
	}
	label, rest, ok := readCaption(rows[0].text)
	if last := &rows[len(rows)-1]; !ok { // the title may stand above its number
		if label, rest, ok = readCaption(last.text); ok && len(rest) <= 1 && rows[0].centred() && rows[0].wordy() && rows[0].gaps == 0 && last.centred() {
			return label
		}
		return ""
	}
	words := strings.TrimLeft(rest, " ")
	switch {
	case words == "" && len(rows) > 1 && ascii.IsLower(rows[1].text[0]):
		return ""
	case words == "", words[0] == ':', words[0] == '-':
		return label
	case words[0] == '.':
		if len(rows) > 2 && rows[0].indent <= margin && rows[1].running() {
			return ""
		}
		return label
	case ascii.IsLower(words[0]) && (len(rows) > 1 || !rows[0].centred()), words[0] == ',', words[0] == '(' && len(rows) > 1:
		return ""
	}
	return label
}

// labelCaptioned gives each caption's label to the blocks it captions: those above it, or else those below.
func labelCaptioned(blocks []block) {
	free := func(i int) bool { return i >= 0 && i < len(blocks) && !blocks[i].kind.Flows() && blocks[i].label == "" }
	for i := range blocks {
		if blocks[i].kind != document.KindCaption {
			continue
		}
		step, from := -1, i-1
		if i > 1 && blocks[i-1].fragment && free(i-2) { // the figure's title, on a line of its own
			blocks[i-1].kind, blocks[i-1].label, from = document.KindCaption, blocks[i].label, i-2
		}
		switch {
		case free(from):
		case free(i + 1):
			step, from = 1, i+1
		case free(i+2) && blocks[i+1].fragment: // the title, under its number
			blocks[i+1].kind, blocks[i+1].label, step, from = document.KindCaption, blocks[i].label, 1, i+2
		default:
			from = overLegend(blocks, i)
		}
		for j := from; free(j); j += step {
			blocks[j].label = blocks[i].label
			if blocks[j].kind == document.KindArtwork && strings.HasPrefix(blocks[i].label, "table") {
				blocks[j].kind = document.KindTable
			}
		}
	}
}

// overLegend returns the index of the figure whose notes or legend stand between it and the
// caption at index i, and gives those the caption's label. It returns -1 if there is no such figure.
func overLegend(blocks []block, i int) int {
	const mostBlocks, mostRows = 8, 14
	rows := 0
	for j := i - 1; j >= max(i-1-mostBlocks, 0) && rows <= mostRows && blocks[j].label == ""; j-- {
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
