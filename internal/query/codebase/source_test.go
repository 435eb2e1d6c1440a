package codebase

import (
	"fmt"
	"strings"
	"testing"
)

func found(file, text string) string {
	var list []string
	for _, c := range FindCitations(file, []byte(text)) {
		list = append(list, fmt.Sprintf("%d:%d %s", c.Line, c.Column, c.Ref))
	}
	return strings.Join(list, ", ")
}

var sources = []struct{ name, file, text, want string }{
	{"wrapped line comment", "a.go", "\t// as in Section 4.1\n\t// of RFC\n\t// 9110.\n", "1:11 RFC9110§4.1"},
	{"wrapped block comment", "a.c", "/* see RFC 5280,\n * 4.2.1.6 */\n", "1:8 RFC5280§4.2.1.6"},
	{"wrapped trailing comment", "a.py", "x = 1  # RFC 3986,\n       # section 3.2\n", "1:10 RFC3986§3.2"},
	{"docstring", "a.py", "\"\"\"Parse as defined in RFC2616,\nsection 14.9.\"\"\"\n", "1:24 RFC2616§14.9"},
	{"other comment marks", "a.sql", "-- RFC 4180\n-- Section 2\n; RFC 1035 §5\n", "1:4 RFC4180§2, 3:3 RFC1035§5"},
	{"comment ends", "a.go", "// RFC 9110\nsection 4\n// RFC 9111\n//\n// Section 5\n", "1:4 RFC9110, 3:4 RFC9111"},
	{"next line opens with a number", "NEWS", "Follow RFC 9110\n1.2 is out\n", "1:8 RFC9110"},
	{"canonical ref", "a.rs", "//! ünï RFC9110§15.5.1¶2\n", "1:9 RFC9110§15.5.1"},
	{"URL in a string", "a.js", `u = "https://www.rfc-editor.org/rfc/rfc7231#section-6.5.1";`, "1:6 RFC7231§6.5.1"},
	{"Markdown link", "a.md", "RFC 20 and [Section 6](https://www.rfc-editor.org/rfc/rfc7231#section-6) of [RFC 7231](x)", "1:1 RFC20, 1:13 RFC7231§6"},
	{"a link, and on the next line another", "a.md", "https://www.rfc-editor.org/rfc/rfc7231#section-4\nhttps://www.rfc-editor.org/rfc/rfc7231#section-5", "1:1 RFC7231§4, 2:1 RFC7231§5"},
	{"reStructuredText", "a.py", "\"\"\"Parse :rfc:`2822` and :RFC:`7231#section-6.5`.\"\"\"\n", "1:11 RFC2822, 1:27 RFC7231§6.5"},
	{"message in a string", "a.go", `fail("not valid per RFC 7159")`, "1:21 RFC7159"},
	{"identifiers", "a.go", "case RFC3339, \"RFC1123\":\n\tf(time.RFC822, rfc822Name, IFT_RFC1483) // RFC850 too\n", "2:45 RFC850"},
	{"draft and series", "a.txt", "BCP 47 and draft-example-widget-03", "1:12 draft-example-widget-03"},
	{"opting out", "a.go", "// RFC 1 rfcpipe:ignore\n// RFC 2\n// rfcpipe:ignore on purpose\n// RFC 3\n// RFC 4\n// Section 2 of\n// RFC 5 rfcpipe:ignore", "2:4 RFC2, 5:4 RFC4"},
	{"CRLF and Latin-1", "a.c", "// caf\xe9, RFC\r\n// 822\r\n", "1:10 RFC822"},
}

func TestFindCitations(t *testing.T) {
	for _, c := range sources {
		if got := found(c.File, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzFindCitations(f *testing.F) {
	for _, c := range sources {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range FindCitations("a.go", []byte(text)) {
			if c.Line < 1 || c.Line > strings.Count(text, "\n")+1 || c.Column < 1 || c.Ref.Doc == "" {
				t.Errorf("found %+v", c)
			}
		}
	})
}
