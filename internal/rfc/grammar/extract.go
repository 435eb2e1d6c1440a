package grammar

import (
	"regexp"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A definition is one "name = ..." or "name =/ ..." in a document.
type definition struct {
	document.Span
	in          *scope
	name        string
	incremental bool
	broken      bool // not ABNF as printed; its body is all prose
	body        *node
	dialect     dialect
	lines       []string // as printed, from the column of the name on
	comments    []string
	likelihood  int // that it is a rule, and no example or formula
}

// extract reads every line that could start a rule, whatever its block was taken for.
func extract(d *document.Document) (definitions []*definition) {
	for i, section := range d.Sections {
		if section.Role == document.RoleContents || section.Role == document.RoleIndex || section.Role == document.RoleFront {
			continue
		}
		var rows []row
		for n, line := range d.Passage(document.Span{First: section.Body, Last: d.Own(i).Last}) {
			rows = append(rows, newRow(n, line))
		}
		for at := 0; at < len(rows); at++ {
			if def, n := read(rows[at:]); def != nil && def.name != "" {
				definitions, at = append(definitions, def), at+n-1
			}
		}
	}
	return definitions
}

// A row is a line of a section; number is 0 for a page break.
type row struct {
	number, indent int
	text           string // without its indent
}

func newRow(number int, line string) row {
	line = strings.TrimRight(strings.ReplaceAll(strings.ReplaceAll(line, "\t", "        "), "\u00a0", " "), " ")
	text := strings.TrimLeft(line, " ")
	return row{number, len(line) - len(text), text}
}

// ruleStart matches a rule's name, which BNF brackets, and its sign.
var ruleStart = regexp.MustCompile(`^([A-Za-z][\w-]*|<[A-Za-z][\w-]*>)\s*(=/|/=|:{0,2}=)`)

// head returns the name and sign of the rule that starts with rows. The sign may be on the line after the name.
func head(rows []row) []string {
	text := rows[0].text
	if strings.Contains(text, "=") {
		return ruleStart.FindStringSubmatch(text)
	}
	if len(rows) > 1 && text != "" && strings.HasPrefix(strings.TrimLeft(rows[1].text, ":"), "=") {
		return ruleStart.FindStringSubmatch(text + "\n" + rows[1].text)
	}
	return nil
}

// read returns the definition that starts with rows, and how many of them it takes: as many as make a rule.
func read(rows []row) (*definition, int) {
	if head(rows) == nil {
		return nil, 0
	}
	const attempts = 12
	end := extent(rows)
	if n := slices.IndexFunc(rows[:end], isEnglish); n == 0 {
		for end < min(len(rows), longestRule) && rows[end].text != "" && head(rows[end:]) == nil { // English wraps as it likes
			end++
		}
		return parseRows(rows[:end]).inWords(), end
	} else if n > 0 {
		if def := parseRows(rows[:n]); def.body != nil {
			return def, n
		}
	}
	for n := end; n > max(end-attempts, 0); n-- {
		if rows[n-1].text == "" {
			continue
		}
		if def := parseRows(rows[:n]); def.body != nil {
			return def, n
		}
		if n > 1 && (startsOpen(rows[n-1].text) || endsOpen(rows[n-2].text) || strings.Contains(rows[n-1].text, `"`) && rows[n-1].indent > rows[0].indent) {
			break // the rule itself is broken, and a part of it would mislead
		}
	}
	return parseRows(rows[:end]).inWords(), end
}

// notNames is what a line holds besides its elements' names: its rule's name, strings, prose and a comment.
var notNames = regexp.MustCompile(`^[\w-]+ *:*=|"[^"]*"|<.*?(?:  ;.*|>|$)|;.*|^[^<;]*>`)

// isEnglish reports whether a row has words where a rule would have names. Rules are called "and" or "any" too.
func isEnglish(r row) bool {
	names := notNames.ReplaceAllString(r.text, " ")
	words, common := strings.Fields(names), 0
	for _, word := range words {
		switch word {
		case "the", "The", "of", "is", "are", "that", "this", "with", "an", "be":
			common += 2
		case "by", "in", "as", "any", "and", "or", "for", "not", "no":
			common++
		}
	}
	return len(words)+common > 4 && len(words) > 2 && !strings.Contains(names, " / ") && (common > 1 || common == 1 && !strings.ContainsAny(names, "[*"))
}

// parseRows returns the definition that all the rows are. It has no body if they are not ABNF.
func parseRows(rows []row) *definition {
	def := &definition{}
	for i, r := range rows {
		if r.text != "" {
			def.Span = document.Span{First: rows[0].number, Last: r.number}
			def.lines = append(def.lines, strings.Repeat(" ", max(r.indent-rows[0].indent, min(i, 1)))+r.text)
		}
	}
	text := strings.Join(def.lines, "\n")
	if m := ruleStart.FindStringSubmatch(text); m != nil {
		body, p := parseElements(text[len(m[0]):])
		def.name, def.incremental = strings.Trim(m[1], "<>"), strings.Contains(m[2], "/")
		def.body, def.comments, def.dialect = body, p.comments, p.dialect|headDialect(m[1], m[2])
	}
	return def
}

// inWords makes a definition that is not ABNF a piece of prose, so that a reader still sees it.
func (def *definition) inWords() *definition {
	_, text, _ := strings.Cut(strings.Join(def.lines, " "), "=")
	text = strings.NewReplacer("<", "{", ">", "}").Replace(document.Squeeze(strings.TrimPrefix(text, "/")))
	def.body, def.comments, def.dialect, def.broken = &node{kind: prose, text: text}, nil, usesOtherSpelling, true
	return def
}

func headDialect(name, sign string) (d dialect) {
	if sign[0] == ':' {
		d |= usesColonEquals
	}
	if strings.Contains(name, "_") {
		d |= usesUnderscores
	}
	if sign == "/=" || name[0] == '<' {
		d |= usesOtherSpelling
	}
	return d
}

// longestRule is the most lines that a rule may have.
const longestRule = 400

// extent returns how many rows the layout gives to the rule that starts with them.
func extent(rows []row) int {
	end, open := 1, endsOpen(rows[0].text)
	for i := 1; i < min(len(rows), longestRule); i++ {
		r := rows[i]
		if r.text == "" {
			continue
		}
		gap, deeper := i > end, r.indent > rows[0].indent
		switch {
		case head(rows[i:]) != nil:
			return end
		case r.text[0] == ';' && !deeper: // it is about the next rule, unless this one goes on after it
			continue
		case open || startsOpen(r.text) && (deeper || !gap):
		case !gap && r.indent == rows[0].indent && (hasSigns(r.text) || isName(r.text)): // it should have been indented
		case !deeper, gap && (r.indent < rows[0].indent+4 || rows[i-1].number != 0 && r.text[0] != ';' && !hasSigns(r.text)):
			return end
		}
		if end = i + 1; r.text[0] != ';' {
			open = endsOpen(r.text)
		}
	}
	return end
}

func hasSigns(text string) bool {
	return strings.ContainsAny(text, `"/[*%`) && !strings.HasSuffix(text, ".")
}

// startsOpen reports whether text cannot be the start of an element.
func startsOpen(text string) bool {
	return strings.IndexByte("/|)]", text[0]) >= 0 || strings.HasPrefix(text, "=/")
}

// endsOpen reports whether a line cannot be the last of a rule.
func endsOpen(text string) bool {
	quoted, inProse := false, false
	for i, c := range text {
		if quoted = quoted != (c == '"' && !inProse); quoted {
			continue
		}
		if inProse = (inProse || c == '<') && c != '>'; c == ';' {
			text = strings.TrimRight(text[:i], " ")
			break
		}
	}
	return inProse || text != "" && strings.IndexByte("/|([=", text[len(text)-1]) >= 0
}
