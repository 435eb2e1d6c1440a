// Package usertext turns the bytes of a file that a user saved into text.
package usertext

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns a file's text without byte order marks, converted if its mark says UTF-16.
// Bytes that are not UTF-8 pass as they are.
func UTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // replaces what it cannot decode
	const laterMark = "\n\ufeff"                                            // where cat has joined two files
	if !bytes.Contains(text, []byte(laterMark[1:])) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(laterMark), []byte("\n"))
}
