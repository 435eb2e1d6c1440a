package requirement

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// A statement is a sentence, or a row of a table.
type statement struct {
	document.Span
	text   string
	levels []Level
	core   document.Span // from its first keyword to its last
}

// statements cuts block i.
func (f finder) statements(i int) (all []statement) {
	b := f.d.Blocks[i]
	if b.Kind.Flows() {
		return f.sentences(b.Span, false)
	}
	for _, span := range f.stanzas(b.Span) {
		if isRow(f.d.Line(span.First)) {
			all = append(all, f.row(span))
		} else {
			all = append(all, f.sentences(span, true)...)
		}
	}
	return all
}

// stanzas cuts a figure, a table or code at blank lines and rules, and where a string opens or closes.
// A table without rules between its rows is cut before each line that has a first cell.
func (f finder) stanzas(span document.Span) (stanzas []document.Span) {
	open := false
	for n, line := range f.d.Content(span) {
		text := strings.TrimSpace(line)
		switch {
		case !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7f || isWordByte(byte(r)) }):
			open = false
			continue
		case open && !startsStanza(f.d.Line(stanzas[len(stanzas)-1].Last), line):
			stanzas[len(stanzas)-1].Last = n
		default:
			stanzas = append(stanzas, document.Span{First: n, Last: n})
		}
		open = true
	}
	return stanzas
}

func startsStanza(above, line string) bool {
	if isRow(above) || isRow(line) {
		if isRow(above) != isRow(line) {
			return true
		}
		hasFirstCell := !strings.HasPrefix(strings.Trim(line, " ")[1:], "    ")
		return hasFirstCell && len(Keywords(above)) > 0 && len(Keywords(line)) > 0
	}
	above = strings.TrimSpace(above)
	opens := strings.EqualFold(above, "description") || strings.HasSuffix(above, "{")
	closes := strings.HasSuffix(above, `";`) || strings.HasSuffix(above, `."`)
	return opens || closes
}

func isRow(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|'
}

// row joins the lines of each cell.
func (f finder) row(span document.Span) statement {
	var cells []string
	for _, line := range f.d.Content(span) {
		line = strings.TrimSpace(line)
		for i, part := range strings.Split(line[1:len(line)-1], "|") {
			if i == len(cells) {
				cells = append(cells, "")
			}
			if !strings.HasSuffix(cells[i], "-") {
				cells[i] += " "
			}
			cells[i] += strings.TrimSpace(part)
		}
	}
	s := statement{Span: span, core: span, text: document.Squeeze("|" + strings.Join(cells, " |") + " |")}
	for _, k := range keywords(s.text, f.anyCase) {
		s.levels = append(s.levels, k.Level)
	}
	return s
}

// sentences cuts running text, which may be a comment or a description within code.
func (f finder) sentences(span document.Span, inCode bool) (all []statement) {
	flow := f.d.Flow(span)
	for _, at := range document.Sentences(flow.Text) {
		text := flow.Text[at.Start:at.End]
		s := statement{Span: linesOf(flow, at.Start, at.End), text: document.Squeeze(text)}
		found := keywords(text, f.anyCase)
		if inCode {
			found = slices.DeleteFunc(found, func(k Keyword) bool { return isSyntax(text, k) })
		}
		if len(found) > 0 && !isBoilerplate(s.text) {
			for _, k := range found {
				s.levels = append(s.levels, k.Level)
			}
			s.core = linesOf(flow, at.Start+found[0].Start, at.Start+found[len(found)-1].End)
		}
		all = append(all, s)
	}
	return all
}

func linesOf(flow document.Flow, start, end int) document.Span {
	return document.Span{First: flow.Position(start).Line, Last: flow.EndPosition(end).Line}
}

// isSyntax reports whether a keyword is a word of ASN.1 or of an LDAP schema.
func isSyntax(text string, k Keyword) bool {
	if strings.Contains(text, " NAME '") || strings.Contains(text, " $ ") {
		return true
	}
	before := strings.TrimRight(text[:k.Start], " ")
	before = before[strings.LastIndexByte(before, ' ')+1:]
	return text[k.Start:k.End] == "OPTIONAL" && !slices.Contains([]string{"is", "are", "an", "be", "as", "the", "This", "An"}, before)
}

// definition is a sentence that says what the keywords mean.
var definition = lazy.Regexp(`(?i)\b(?:key ?words?|words|terms)\b.*\b(?:interpreted|defined|RFC.?2119|BCP.14)\b|\bThis (?:word|phrase)\b`)

// isBoilerplate reports whether a sentence defines the keywords, or is all in capitals, as a disclaimer is.
func isBoilerplate(sentence string) bool {
	if !strings.ContainsFunc(sentence, func(r rune) bool { return r >= 'a' && r <= 'z' }) {
		const longestLabel = 12 // words, of a heading or a table's row in capitals
		return strings.Count(sentence, " ") > longestLabel && !strings.Contains(sentence, "|")
	}
	named := 0
	for _, word := range []string{"MUST", "SHALL", "SHOULD", "MAY", "REQUIRED", "RECOMMENDED", "OPTIONAL"} {
		if strings.Contains(sentence, word) {
			named++
		}
	}
	const wholeList, partOfList = 5, 3 // different keywords; no rule uses as many as a whole list has
	mayDefine := named >= partOfList || strings.Contains(sentence, "This word") || strings.Contains(sentence, "This phrase")
	return named >= wholeList || mayDefine && definition().MatchString(sentence)
}
