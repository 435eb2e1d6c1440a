package document

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rfcpipe/internal/base/fault"
)

// MaxSize is the largest file taken as a document, twenty times the largest RFC.
const MaxSize = 32 << 20

// CheckText reports why the file called name cannot be a document's text, if it cannot.
func CheckText(name string, data []byte) error {
	if len(data) > MaxSize {
		return fault.Hint(fault.New(fault.Failed, "%s has %d bytes, over the limit of %d MiB", name, len(data), MaxSize>>20),
			"no RFC is near that size: check that it is the right file")
	}
	head := toBytePerLetter(data[:min(len(data), 8192)])
	controls := 0
	for _, c := range head {
		if c < ' ' && c != 0 && (c < '\b' || c > '\r') {
			controls++
		}
	}
	nuls := bytes.Count(head, []byte{0})
	if controls*32 > len(head) || nuls*3 > len(head) || bytes.HasPrefix(head, []byte("%PDF-")) {
		return fault.Hint(fault.New(fault.Failed, "%s is a binary file, not text", name), "use the document's .txt file")
	}
	if len(bytes.Trim(head, " \t\r\n\f\ufeff")) == 0 && len(data) <= 8192 {
		return fault.Hint(fault.New(fault.Failed, "%s is empty", name), "fetch or save the file again")
	}
	return nil
}

// IsUTF16 reports whether a file is in UTF-16. Any other file can be cut after
// a "\n" and decoded piece by piece.
func IsUTF16(data []byte) bool {
	_, ok := utf16Order(data)
	return ok
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.BigEndian, true
	case len(data) < 16:
		return unicode.LittleEndian, false
	}
	little, big := true, true // without a mark: eight ASCII letters in a row
	for i := 0; i < 16; i += 2 {
		little = little && data[i] != 0 && data[i+1] == 0
		big = big && data[i] == 0 && data[i+1] != 0
	}
	return unicode.Endianness(little), little || big
}

func toBytePerLetter(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			return decoded
		}
	}
	return data
}

// Decode splits a file at "\n" into lines of valid UTF-8 without control
// characters other than tab. It takes UTF-8, UTF-16 and Windows-1252, drops a
// byte order mark, and resolves overstriking. Libraries store the undecoded
// file and columns of the decoded lines, so what it returns is part of the format.
func Decode(data []byte) []string {
	lines, _ := DecodePages(data)
	return lines
}

// DecodePages is Decode, and also returns the numbers of the lines that held a form feed.
func DecodePages(data []byte) (lines []string, formFeeds []int) {
	text := strings.TrimPrefix(string(toBytePerLetter(data)), "\ufeff")
	if text == "" {
		return nil, nil
	}
	lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if isPlain(line) {
			continue
		}
		if strings.Contains(line, "\f") {
			formFeeds = append(formFeeds, i+1)
		}
		lines[i] = decodeLine(line)
	}
	return lines, formFeeds
}

// isPlain reports whether a line is printable ASCII. It tests eight bytes at a time.
func isPlain(line string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; len(line) >= 8; line = line[8:] {
		w := uint64(line[0]) | uint64(line[1])<<8 | uint64(line[2])<<16 | uint64(line[3])<<24 |
			uint64(line[4])<<32 | uint64(line[5])<<40 | uint64(line[6])<<48 | uint64(line[7])<<56
		if (w|(w-ones*' ')|(w+ones))&highs != 0 {
			return false
		}
	}
	for i := range len(line) {
		if line[i] < ' ' || line[i] > '~' {
			return false
		}
	}
	return true
}

func decodeLine(line string) string {
	cells := make([]rune, 0, len(line))
	column := 0 // where the next letter lands; a backspace moves it left
	for i := 0; i < len(line); {
		r, size := utf8.DecodeRuneInString(line[i:])
		if r == utf8.RuneError && size == 1 {
			r = legacyRune(line, i)
		}
		i += size
		switch {
		case r == '\b':
			column = max(column-1, 0)
		case r < ' ' && r != '\t', r >= 0x7F && r < 0xA0:
		case column == len(cells):
			cells, column = append(cells, r), column+1
		default:
			if r != '_' && r != ' ' || cells[column] == ' ' { // underlining keeps the letter
				cells[column] = r
			}
			column++
		}
	}
	return string(cells)
}

// legacyRune decodes a byte that is not UTF-8. Word processors of the 1990s
// left 0xC6 for an apostrophe, and a capital Æ never follows a letter.
func legacyRune(line string, i int) rune {
	if line[i] == 0xC6 && i > 0 && line[i-1]|0x20 >= 'a' && line[i-1]|0x20 <= 'z' {
		return '’'
	}
	return charmap.Windows1252.DecodeByte(line[i])
}
