package registry

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A Text is a document cut into words, in which definitions can be looked for.
type Text struct {
	*document.Document
	// IsForIANA says that the whole document is IANA Considerations, as its title may.
	IsForIANA bool

	bodies     [][]token // of each section, without its heading; none for a section that says nothing of its own
	titles     [][]token
	titleWords [][]Word
}

// A token is a word of a text, in lower case.
type token struct {
	text     string
	line     int
	number   int64
	isNumber bool
}

// NewText prepares a document that has all its lines.
func NewText(d *document.Document) *Text {
	t := &Text{Document: d, bodies: make([][]token, len(d.Sections)), titles: make([][]token, len(d.Sections))}
	t.titleWords = make([][]Word, len(d.Sections))
	for i, section := range d.Sections {
		if !section.Role.Substantive() {
			continue
		}
		t.titleWords[i] = TitleWords(section.Title)
		t.titles[i] = appendTokens(nil, section.Title, section.First)
		for n, line := range d.Content(document.Span{First: section.Body, Last: d.Own(i).Last}) {
			t.bodies[i] = appendTokens(t.bodies[i], line, n)
		}
	}
	return t
}

func appendTokens(tokens []token, line string, n int) []token {
	isRuler := strings.Contains(line, "0 1 2 3 4 5") || isRulerTop(line)
	if isRuler {
		return tokens
	}
	line = strings.ToLower(line)
	for start, end := range wordSpans(line) {
		next := token{text: line[start:end], line: n}
		if ascii.IsDigit(line[start]) && !isLabel(tokens, line[:start]) {
			next.number, next.isNumber = ParseNumber(next.text)
		}
		if strings.HasSuffix(line[:start], " -") {
			next.number = -next.number
		}
		if last := len(tokens) - 1; last >= 0 && tokens[last].line == n && isHexByte(tokens[last]) && isHexByte(next) {
			next.number |= tokens[last].number << 8
		}
		tokens = append(tokens, next)
	}
	return tokens
}

// isRulerTop reports whether a line is the tens above a diagram's bit numbers.
func isRulerTop(line string) bool { return strings.Contains(line, "0                   1") }

func isHexByte(t token) bool {
	return t.isNumber && len(t.text) == len("0x00") && strings.HasPrefix(t.text, "0x")
}

// isLabel reports whether the number that comes next points to a part of a document, and so is no value.
func isLabel(earlier []token, before string) bool {
	if strings.HasSuffix(before, "[") {
		return true
	}
	if len(earlier) == 0 {
		return false
	}
	switch earlier[len(earlier)-1].text {
	case "section", "sections", "figure", "table", "rfc", "page", "appendix", "step":
		return true
	}
	return false
}

// A mention is the tokens from first up to end that spell a name.
type mention struct{ first, end int }

// mentions finds the folded names, however they are cut into words, and in the plural too.
func mentions(tokens []token, names []string) []mention {
	var found []mention
	for i := 0; i < len(tokens); i++ {
		for _, name := range names {
			if end := spelledUpTo(tokens, i, name); end > 0 {
				found = append(found, mention{i, end})
				i = end - 1
				break
			}
		}
	}
	return found
}

// spelledUpTo returns the index after the tokens that spell name from first on, or 0.
func spelledUpTo(tokens []token, first int, name string) int {
	for i := first; i < len(tokens) && tokens[i].text[0] == name[0]; i++ {
		word := tokens[i].text
		if word == name || strings.TrimSuffix(word, "s") == name {
			return i + 1
		}
		rest, ok := strings.CutPrefix(name, word)
		if !ok {
			return 0
		}
		name = rest
	}
	return 0
}

// IsNamedIn reports whether a title has one of the entry's names.
func (e *Entry) IsNamedIn(title string) bool {
	return len(mentions(appendTokens(nil, title, 0), e.Keys())) > 0
}

// IsTitled reports whether a title is just the entry's description, as that of a protocol's own RFC is.
func (e *Entry) IsTitled(title string) bool {
	return strings.Contains(e.Description, " ") && Fold(WithoutBrackets(title)) == Fold(e.Description)
}

// IsAbout reports whether the document names the protocol of a registry, if that is known.
func (t *Text) IsAbout(h Header) bool {
	protocol := Fold(h.Protocol())
	return protocol == "" || slices.ContainsFunc(t.bodies, func(body []token) bool { return len(mentions(body, []string{protocol})) > 0 })
}

// IsIANASection reports whether section i is the IANA Considerations, or a part of them.
func IsIANASection(s *document.Structure, i int) bool {
	for ; i >= 0; i = s.Parent(i) {
		if strings.Contains(s.Sections[i].Title, "IANA") {
			return true
		}
	}
	return false
}
