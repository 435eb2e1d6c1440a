package grammar

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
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
		switch section.Role {
		case document.RoleContents, document.RoleIndex, document.RoleFront:
			continue
		}
		var rows []row
		for n, line := range d.Passage(document.Span{First: section.Body, Last: d.Own(i).Last}) {
			rows = append(rows, newRow(n, line))
		}
		for at := 0; at < len(rows); at++ {
			if def, n := read(rows[at:]); def != nil && def.name != "" {
				definitions = append(definitions, def)
				at += n - 1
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
	line = strings.ReplaceAll(line, "\t", "        ")
	line = strings.ReplaceAll(line, "\u00a0", " ")
	line = strings.TrimRight(line, " ")
	text := strings.TrimLeft(line, " ")
	return row{number, len(line) - len(text), text}
}

// ruleStart matches a rule's name, which BNF brackets, and its sign.
var ruleStart = lazy.Regexp(`^([A-Za-z][\w-]*|<[A-Za-z][\w-]*>)\s*(=/|/=|:{0,2}=)`)

// startsRule reports whether a rule starts with rows. Its sign may be on the line after its name.
func startsRule(rows []row) bool {
	text := rows[0].text
	if strings.Contains(text, "=") {
		return ruleStart().MatchString(text)
	}
	signIsBelow := len(rows) > 1 && strings.HasPrefix(strings.TrimLeft(rows[1].text, ":"), "=")
	return text != "" && signIsBelow && ruleStart().MatchString(text+"\n"+rows[1].text)
}

// read returns the definition that starts with rows, and how many of them it takes: as many as make a rule.
func read(rows []row) (*definition, int) {
	const mostDropped = 12 // rows, in search of a shorter rule that parses
	if !startsRule(rows) {
		return nil, 0
	}
	end := extent(rows)
	english := slices.IndexFunc(rows[:end], isEnglish)
	if english == 0 {
		end = paragraphEnd(rows, end) // English wraps as it likes
		return parseRows(rows[:end]).inWords(), end
	}
	if english > 0 {
		if def := parseRows(rows[:english]); def.body != nil {
			return def, english
		}
	}
	for n := end; n > max(end-mostDropped, 0); n-- {
		if rows[n-1].text == "" {
			continue
		}
		if def := parseRows(rows[:n]); def.body != nil {
			return def, n
		}
		if needsLastRow(rows[:n]) {
			break // the rule itself is broken, and a part of it would mislead
		}
	}
	return parseRows(rows[:end]).inWords(), end
}

// paragraphEnd returns the first row, from the given one on, that is blank or starts a rule.
func paragraphEnd(rows []row, from int) int {
	end := from
	for end < min(len(rows), longestRule) && rows[end].text != "" && !startsRule(rows[end:]) {
		end++
	}
	return end
}

// needsLastRow reports whether the last row is plainly a part of the rule above it.
func needsLastRow(rows []row) bool {
	if len(rows) < 2 {
		return false
	}
	above, last := rows[len(rows)-2], rows[len(rows)-1]
	isIndentedString := last.indent > rows[0].indent && strings.Contains(last.text, `"`)
	return startsOpen(last.text) || endsOpen(above.text) || isIndentedString
}

// notNames is what a line holds besides its elements' names: its rule's name, strings, prose and a comment.
var notNames = lazy.Regexp(`^[\w-]+ *:*=|"[^"]*"|<.*?(?:  ;.*|>|$)|;.*|^[^<;]*>`)

// isEnglish reports whether a row has words where a rule would have names. Rules are called "and" or "any" too.
func isEnglish(r row) bool {
	const fewestWords, leastEvidence = 3, 5
	names := notNames().ReplaceAllString(r.text, " ")
	words := strings.Fields(names)
	common := 0 // two for each word that no rule is called, and one for each that a rule may be
	for _, word := range words {
		switch word {
		case "the", "The", "of", "is", "are", "that", "this", "with", "an", "be":
			common += 2
		case "by", "in", "as", "any", "and", "or", "for", "not", "no":
			common++
		}
	}
	isLongEnough := len(words) >= fewestWords && len(words)+common >= leastEvidence
	if !isLongEnough || strings.Contains(names, " / ") {
		return false
	}
	return common > 1 || common == 1 && !strings.ContainsAny(names, "[*")
}

// parseRows returns the definition that all the rows are. It has no body if they are not ABNF.
func parseRows(rows []row) *definition {
	def := &definition{}
	for i, r := range rows {
		if r.text == "" {
			continue
		}
		indent := r.indent - rows[0].indent
		if i > 0 {
			indent = max(indent, 1) // ABNF continues a rule only on an indented line
		}
		def.Span = document.Span{First: rows[0].number, Last: r.number}
		def.lines = append(def.lines, strings.Repeat(" ", indent)+r.text)
	}
	text := strings.Join(def.lines, "\n")
	m := ruleStart().FindStringSubmatch(text)
	if m == nil {
		return def
	}
	name, sign := m[1], m[2]
	body, p := parseElements(text[len(m[0]):])
	def.name = strings.Trim(name, "<>")
	def.incremental = strings.Contains(sign, "/")
	def.body = body
	def.comments = p.comments
	def.dialect = p.dialect | headDialect(name, sign)
	return def
}

// inWords makes a definition that is not ABNF a piece of prose, so that a reader still sees it.
func (def *definition) inWords() *definition {
	_, text, _ := strings.Cut(strings.Join(def.lines, " "), "=")
	text = document.Squeeze(strings.TrimPrefix(text, "/"))
	text = strings.NewReplacer("<", "{", ">", "}").Replace(text) // prose cannot hold its own brackets
	def.body = &node{kind: prose, text: text}
	def.comments = nil
	def.dialect = usesOtherSpelling
	def.broken = true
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
	const indentAfterGap = 4 // what a row needs to go on with the rule after a blank line
	margin := rows[0].indent
	end := 1
	open := endsOpen(rows[0].text)
	for i := 1; i < min(len(rows), longestRule); i++ {
		r := rows[i]
		if r.text == "" {
			continue
		}
		afterGap := i > end
		afterPageBreak := rows[i-1].number == 0
		isDeeper := r.indent > margin
		isComment := r.text[0] == ';'
		switch {
		case startsRule(rows[i:]):
			return end
		case isComment && !isDeeper: // it is about the next rule, unless this one goes on after it
			continue
		case open, startsOpen(r.text) && (isDeeper || !afterGap):
		case !afterGap && r.indent == margin && (hasSigns(r.text) || isName(r.text)): // it should have been indented
		case !isDeeper, afterGap && r.indent < margin+indentAfterGap:
			return end
		case afterGap && !afterPageBreak && !isComment && !hasSigns(r.text): // words about the rule
			return end
		}
		end = i + 1
		if !isComment {
			open = endsOpen(r.text)
		}
	}
	return end
}

// hasSigns reports whether text has signs of ABNF, and does not end as a sentence does.
func hasSigns(text string) bool {
	return strings.ContainsAny(text, `"/[*%`) && !strings.HasSuffix(text, ".")
}

// startsOpen reports whether text cannot be the start of an element.
func startsOpen(text string) bool {
	return strings.IndexByte("/|)]", text[0]) >= 0 || strings.HasPrefix(text, "=/")
}

// endsOpen reports whether a line cannot be the last of a rule.
func endsOpen(text string) bool {
	var quoted, inProse bool
	for i, c := range text {
		switch {
		case c == '"' && !inProse:
			quoted = !quoted
		case quoted:
		case c == '<':
			inProse = true
		case c == '>':
			inProse = false
		case c == ';':
			return inProse || endsInOperator(strings.TrimRight(text[:i], " "))
		}
	}
	return inProse || endsInOperator(text)
}

func endsInOperator(text string) bool {
	return text != "" && strings.IndexByte("/|([=", text[len(text)-1]) >= 0
}
