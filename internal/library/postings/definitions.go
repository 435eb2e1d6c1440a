package postings

import (
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

const maxLeadWords = 5

// definitions marks the terms that a block sets apart from its running text,
// which is how a document shows that it defines a thing and does not just mention it.
func (a *analyzer) definitions(block document.Block, span document.Span, flow document.Flow, tokens []token) {
	add := func(field Field, from, to int) {
		if inside := within(tokens, from, to); countWords(inside) <= maxLeadWords {
			a.marks = a.appendMarks(a.marks, inside, mark{place: int32(block.Section), scope: inSection, field: field}, false)
		}
	}
	if block.Kind == document.KindCaption {
		add(Defined, strings.IndexByte(flow.Text, ':')+1, len(flow.Text))
		return
	}
	for n, line := range a.d.Content(span) {
		line = strings.TrimSpace(line)
		start := flow.Offset(document.Position{Line: n})
		from, to := lead(line)
		if !block.Kind.Flows() {
			add(Listed, start+from, start+to)
			continue
		}
		if n == block.First {
			add(Defined, start+from, start+to)
		}
		break
	}
}

// within returns the tokens that end in a range of their text.
func within(tokens []token, from, to int) []token {
	first := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].end) > from })
	end := first
	for end < len(tokens) && int(tokens[end].end) <= to {
		end++
	}
	return tokens[first:end]
}

// lead returns the range of the words that stand apart at the start of a line:
// before a colon, an equals sign, a dash or a gap, or alone on the line. It is
// empty for a line of running text.
func lead(line string) (from, to int) {
	from = skipBullet(line)
	for to = ascii.SkipAlnum(line, from); to < len(line); to = ascii.SkipAlnum(line, to+1) {
		rest := line[to:]
		switch c := rest[0]; {
		case c == ':' && (len(rest) == 1 || rest[1] == ' '):
			if label := line[from:to]; len(rest) > 2 && (strings.HasSuffix(label, "name") || strings.HasSuffix(label, "Name")) {
				return to + 1, len(line) // a registration: "Header field name: Origin"
			}
			return from, to
		case c == '=' || c == '|' || c == '{' || c == ';':
			return from, to
		case c == ' ' && len(rest) > 1 && (rest[1] == ' ' || rest[1] == '-') && !isNumber(line[from:to]):
			if line[to-1] == '.' {
				return 0, 0
			}
			return from, to
		}
	}
	if len(line) > 50 || strings.HasSuffix(line, ".") {
		return 0, 0
	}
	return from, to
}

func skipBullet(line string) int {
	rest := strings.TrimLeft(line, "|*-+ ")
	if first, after, ok := strings.Cut(rest, " "); ok && (first == "o" || len(first) <= 4 && strings.ContainsAny(first[len(first)-1:], ".)")) {
		rest = strings.TrimLeft(after, " ")
	}
	return len(line) - len(rest)
}

func isNumber(s string) bool { return strings.Trim(s, "0123456789 ") == "" }
