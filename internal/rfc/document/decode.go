package document

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
)

// MaxSize is the largest file taken as a document, twenty times the largest RFC.
const MaxSize = 32 << 20

// headSize is how much of a file tells whether it is text.
const headSize = 8192

// CheckText reports why the file called name cannot be a document's text, if it cannot.
func CheckText(name string, data []byte) error {
	if len(data) > MaxSize {
		return fault.Hint(fault.New(fault.Failed, "%s has %d bytes, over the limit of %d MiB", name, len(data), MaxSize>>20),
			"no RFC is near that size: check that it is the right file")
	}
	head := usertext.UTF8(data[:min(len(data), headSize)])
	if isBinary(head) {
		return fault.Hint(fault.New(fault.Failed, "%s is a binary file, not text", name), "use the document's .txt file, saved as UTF-8")
	}
	isEmpty := len(data) <= headSize && len(bytes.Trim(head, " \t\r\n\f")) == 0
	if isEmpty {
		return fault.Hint(fault.New(fault.Failed, "%s is empty", name), "fetch or save the file again")
	}
	return nil
}

// isBinary allows for the stray controls, and the padding with NULs, that some old RFCs have.
func isBinary(head []byte) bool {
	const (
		bytesPerControl = 32
		bytesPerNUL     = 3
	)
	controls := 0
	for _, c := range head {
		isLayout := c >= '\b' && c <= '\r'
		if c < ' ' && c != 0 && !isLayout {
			controls++
		}
	}
	nuls := bytes.Count(head, []byte{0})
	return controls*bytesPerControl > len(head) || nuls*bytesPerNUL > len(head) || bytes.HasPrefix(head, []byte("%PDF-"))
}

// Decode splits a file at "\n" into lines of valid UTF-8 without control
// characters other than tab, and resolves overstriking. Libraries store the
// undecoded file and columns of the decoded lines, so what it returns is part of the format.
//
// Valid UTF-8 can be cut after any "\n" and decoded piece by piece.
func Decode(data []byte) []string {
	lines, _ := DecodePages(data)
	return lines
}

// DecodePages is Decode, and also returns the numbers of the lines that held a form feed.
func DecodePages(data []byte) (lines []string, formFeeds []int) {
	text := usertext.String(data)
	if text == "" {
		return nil, nil
	}
	lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if ascii.IsPrintable(line) {
			continue
		}
		if strings.Contains(line, "\f") {
			formFeeds = append(formFeeds, i+1)
		}
		if !utf8.ValidString(line) { // a few RFCs of the 1990s came from word processors
			line, _ = charmap.Windows1252.NewDecoder().String(line) // every byte has a meaning there
		}
		lines[i] = printed(line)
	}
	return lines, formFeeds
}

// printed returns what a line printer would have made of a line.
func printed(line string) string {
	cells := make([]rune, 0, len(line))
	column := 0 // where the next letter lands
	for _, r := range line {
		switch {
		case r == '\b':
			column = max(column-1, 0)
		case unicode.IsControl(r) && r != '\t':
		case column == len(cells):
			cells = append(cells, r)
			column++
		default:
			keepsLetter := (r == '_' || r == ' ') && cells[column] != ' ' // as in underlining
			if !keepsLetter {
				cells[column] = r
			}
			column++
		}
	}
	return string(cells)
}
