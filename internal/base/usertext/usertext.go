// Package usertext turns the bytes of a file that a user saved into text.
package usertext

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns a text file that a user may have saved again as UTF-8 without
// byte order marks, of which cat can leave several.
func UTF8(data []byte) []byte {
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // replaces what it cannot decode
	}
	const mark = "\ufeff"
	if !bytes.Contains(data, []byte(mark)) {
		return data
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(mark)), []byte("\n"+mark), []byte("\n"))
}
