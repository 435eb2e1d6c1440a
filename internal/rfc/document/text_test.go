package document

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var encodings = map[string][]string{
	"a\r\nb":                      {"a", "b"},
	"\ufeffa\n\nb\n":              {"a", "", "b"},
	"\xff\xfea\x00\n\x00\xe9\x00": {"a", "é"},
	"caf\xe9 \x93q\x94\nnaïve":    {"café “q”", "naïve"},
	"the client\xc6s \xc6sir":     {"the clientÆs Æsir"},
	"b\bbo\bold _\bx y\b_":        {"bold x y"},
	"foot\fhead\x00\x1a\tx":       {"foothead\tx"},
}

func TestDecode(t *testing.T) {
	for file, want := range encodings {
		if got := Decode([]byte(file)); !slices.Equal(got, want) {
			t.Errorf("Decode(%q) = %q, want %q", file, got, want)
		}
	}
}

func FuzzDecodeGivesCleanLines(f *testing.F) {
	for file := range encodings {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, line := range Decode(file) {
			if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' }) {
				t.Errorf("%q has the line %q", file, line)
			}
		}
	})
}

func TestCheckTextNamesTheFile(t *testing.T) {
	for says, file := range map[string]string{
		"x.txt is a binary file": "\x7fELF\x02\x01\x01" + strings.Repeat("\x00\x01\x02", 50),
		"x.txt is empty":         "\n\n",
		"over the limit":         strings.Repeat("a", MaxSize+1),
	} {
		if err := CheckText("x.txt", []byte(file)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("error = %v, want %q", err, says)
		}
	}
}

func TestFlowJoinsLinesAndLeadsBack(t *testing.T) {
	d := &Document{Lines: []string{"   |  a three-", "[Page 1]", "   |  way shake", "   |  ends."}, Structure: Structure{Furniture: []Span{{2, 2}}}}
	flow := d.Flow(d.All())
	if flow.Text != "a three-way shake ends." {
		t.Fatalf("flow = %q", flow.Text)
	}
	offset := strings.Index(flow.Text, "shake")
	if at := flow.Position(offset); at != (Position{3, 10}) || flow.Offset(at) != offset {
		t.Errorf("shake is at %v, which is offset %d; want 3:10 and %d", at, flow.Offset(at), offset)
	}
}

func TestSentences(t *testing.T) {
	want := []string{"1. See Sec. 3.2, e.g. TLS 1.3 by E. Editor.", "It ends (here.)", "So does Appendix A.", "Why?"}
	text := strings.Join(want, " ")
	var got []string
	for _, s := range Sentences(text) {
		got = append(got, text[s.Start:s.End])
	}
	if !slices.Equal(got, want) {
		t.Errorf("sentences = %q", got)
	}
}
