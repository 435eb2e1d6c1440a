package render

import (
	"fmt"
	"html/template"
	"strings"
	"unicode/utf8"
)

// markup is a buffer whose methods escape all that is not a constant.
type markup struct{ strings.Builder }

// A literal is markup written in the source. Only a constant converts to one unasked.
type literal string

func (m *markup) raw(s literal) { m.WriteString(string(s)) }

// printf writes format with its string arguments escaped.
func (m *markup) printf(format literal, args ...any) {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = Escape(s)
		}
	}
	fmt.Fprintf(m, string(format), args...)
}

// text writes s as text or as the value of a quoted attribute, without the characters that XML forbids.
func (m *markup) text(s string) {
	start := 0
	for i := 0; i < len(s); {
		c := s[i]
		size := 1
		replacement := ""
		switch {
		case c == '&':
			replacement = "&amp;"
		case c == '<':
			replacement = "&lt;"
		case c == '>':
			replacement = "&gt;"
		case c == '"':
			replacement = "&quot;"
		case c >= utf8.RuneSelf:
			var r rune
			r, size = utf8.DecodeRuneInString(s[i:])
			if size > 1 && r != 0xFFFE && r != 0xFFFF {
				i += size
				continue
			}
			replacement = "\ufffd"
		case c >= ' ' || c == '\n' || c == '\t':
			i++
			continue
		}
		m.WriteString(s[start:i])
		m.WriteString(replacement)
		i += size
		start = i
	}
	m.WriteString(s[start:])
}

// take returns what was written, and empties the buffer.
func (m *markup) take() template.HTML {
	defer m.Reset()
	return template.HTML(m.String())
}

// Escape returns s as it is written in HTML or XML, as text or in double quotes.
func Escape(s string) string {
	var m markup
	m.text(s)
	return m.String()
}
