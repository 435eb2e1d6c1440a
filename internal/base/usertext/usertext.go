// Package usertext turns the bytes of a file that a user saved into text.
package usertext

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// String returns a file's text without byte order marks, converted if its mark says UTF-16.
// Bytes that are not UTF-8 pass as they are.
func String(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	decoder := transform.NewWriter(&text, unicode.BOMOverride(transform.Nop))
	_, _ = decoder.Write(data) // replaces what it cannot decode
	_ = decoder.Close()
	const laterMark = "\n\ufeff" // where cat has joined two files
	if !strings.Contains(text.String(), laterMark[1:]) {
		return text.String()
	}
	return strings.ReplaceAll(text.String(), laterMark, "\n")
}

// UTF8 is String for a caller that needs bytes.
func UTF8(data []byte) []byte { return []byte(String(data)) }
