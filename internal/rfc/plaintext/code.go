package plaintext

import (
	"slices"
	"strings"
)

// codeLanguage reports whether a paragraph is code, and in which language if that shows.
func codeLanguage(rows []row) (language string, ok bool) {
	switch {
	case isPython(rows):
		return python, true
	case isCDDL(rows):
		return "cddl", true
	case isABNF(rows):
		if anyRowContains(rows, " := ") { // the notation of MIME
			return "bnf", true
		}
		return "abnf", true
	}
	var s syntax
	for i := range rows {
		s.add(&rows[i])
	}
	isProse := s.sentences*2 > len(rows) && s.comments < len(rows) && s.macros == 0 // a MIB's descriptions are sentences
	isDiagram := s.drawn*3 > len(rows)
	if isProse || isDiagram {
		return "", false
	}
	if language := s.language(rows); language != "" {
		return language, true
	}
	return "", s.isCode(rows)
}

// language returns the language that the signs in the rows point to, or "".
func (s *syntax) language(rows []row) string {
	first, last := &rows[0], &rows[len(rows)-1]
	startsWithAngle := first.text[0] == '<' // a name of BNF, or a tag
	switch {
	case s.macros > 0:
		return "asn.1"
	case s.productions > 0 && startsWithAngle:
		return "bnf"
	case s.productions > 0 && s.braces > 0 && !strings.Contains(first.text, "::= <"):
		return "asn.1"
	case s.productions > 0 && !endsSentence(last.text):
		return "bnf"
	}
	hasMarkup := s.tags > 0 || strings.HasPrefix(first.text, "<!")
	mostlyMembers := s.members > 0 && (s.members+s.braces)*2 >= len(rows)
	hasShapeOfC := s.statements > 0 || s.braces > 0 || last.last() == '('
	switch {
	case startsWithAngle && last.last() == '>' && hasMarkup:
		return "xml"
	case mostlyMembers && s.statements == 0:
		return "json"
	case s.yang > 0 && s.braces > 0 && s.statements > 0:
		return "yang"
	case s.c > 0 && (hasShapeOfC || isDirective(first.text)):
		return "c"
	}
	return ""
}

// isCode reports whether rows that show no language are code all the same.
func (s *syntax) isCode(rows []row) bool {
	n := len(rows)
	onlyDeclarations := s.declarations > 0 && s.declarations+s.comments == n
	mostlyCalls := s.calls > 0 && (s.calls+s.assignments+s.comments)*2 > n
	mostlyAssignments := s.assignments*2 > n
	onlyComments := s.comments == n && rows[0].text[0] != '-' // "--" is a bullet too
	isBraced := n > 1 && s.braces > 0 && (s.statements+s.braces)*2 >= n && !endsClause(rows[n-1].text)
	return onlyDeclarations || mostlyCalls || mostlyAssignments || onlyComments || isBraced
}

const python = "python"

// isPython reports whether a paragraph defines a function or a class of Python.
func isPython(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		if strings.HasPrefix(r.text, "def ") && strings.Contains(r.text, "(") {
			return r.last() == ':' || r.last() == ',' || strings.Contains(r.text, "): ")
		}
		return strings.HasPrefix(r.text, "class ") && r.last() == ':' && r.words <= 3
	})
}

// continuesPython reports whether a block after some Python is more of it. Its
// comments and docstrings look like prose, and its assignments like ABNF.
func continuesPython(above, b *block) bool {
	first := b.rows[0].text
	isRemark := first[0] == '#' || strings.HasPrefix(first, `"""`)
	return isRemark || !b.kind.Flows() || b.indent() > above.indent()
}

// isDirective tells a line of C's preprocessor from the comment of a script.
func isDirective(text string) bool {
	switch firstWord(strings.TrimLeft(strings.TrimPrefix(text, "#"), " ")) {
	case "include", "define", "if", "ifdef", "ifndef", "else", "endif", "undef", "pragma":
		return text[0] == '#'
	}
	return false
}

// A syntax counts the rows of a paragraph that show each sign of code.
type syntax struct {
	sentences, drawn                          int
	comments, braces, statements, assignments int
	calls                                     int // statements such as "close(file);"
	declarations                              int // of arrays and vectors, such as "opaque name<1..255>;"
	productions, macros                       int // "::=", and the words of ASN.1 and its MIB macros
	tags, members, yang, c                    int
}

func (s *syntax) add(r *row) {
	const (
		fewestStrokes  = 6 // of a diagram's row; a line of code has a few
		mostBraceWords = 7 // of a row that closes a brace
	)
	text := r.text
	first, last := text[0], r.last()
	if s.isComment(r) {
		s.comments++
		return
	}
	mayBeCode := r.symbols > 0 || last == ';' || first == '<' || first == '"'
	if !mayBeCode && r.running() {
		s.sentences++
		return
	}
	count(&s.drawn, r.strokes >= fewestStrokes && first != '<' && r.drawn())
	if code, _, commented := strings.Cut(text, "/*"); commented && code != "" {
		code = strings.TrimRight(code, " ")
		last = code[len(code)-1]
	}
	opensBrace := first == '{' || last == '{'
	closesBrace := first == '}' || last == '}' && r.words <= mostBraceWords
	count(&s.braces, opensBrace || closesBrace)
	count(&s.declarations, isDeclaration(text))
	if last == ';' {
		s.statements++
		count(&s.calls, r.symbols == 0 && isCall(text))
		count(&s.assignments, r.symbols > 0 && bulletWidth(text) == 0)
	}
	count(&s.tags, strings.HasPrefix(text, "<?xml") || containsAny(text, "</", "/>", `="`))
	count(&s.members, last != ':' && last != '.' && isMember(text))
	s.addProduction(text, last)
	s.addKeyword(r, last)
}

func (s *syntax) isComment(r *row) bool {
	switch r.text[0] {
	case '/':
		return strings.HasPrefix(r.text, "/*") || strings.HasPrefix(r.text, "//")
	case ';':
		return true
	case '-':
		return strings.HasPrefix(r.text, "-- ") && r.widest < 2
	case '*': // a later line of C's comment, or else a bullet
		return s.comments > 0
	}
	return false
}

// addProduction counts a line that defines a name. last is its last byte before any comment.
func (s *syntax) addProduction(text string, last byte) {
	name, rest, ok := strings.Cut(text, ":=")
	if !ok || !isDefined(name) {
		return
	}
	// With one colon it may be an assignment, so it needs a string or an alternative.
	hasTwoColons := strings.HasSuffix(name, ":")
	if hasTwoColons || last != ';' && strings.ContainsAny(rest, `"/`) {
		s.productions++
		count(&s.macros, startsASN1Type(strings.TrimSpace(rest)) || strings.Contains(name, "OBJECT IDENTIFIER"))
	}
}

// addKeyword counts a row by the word of YANG or C that starts it, or the MIB macro that ends it.
func (s *syntax) addKeyword(r *row, last byte) {
	switch firstWord(r.text) {
	case "leaf", "leaf-list", "container", "grouping", "augment", "identity", "rpc", "notification", "yang-version":
		s.yang++
	case "#include", "#define", "#ifdef", "#ifndef", "#endif", "int", "void", "char", "unsigned", "static", "return", "extern":
		s.c++
	case "typedef": // both have it, but only YANG names the type before the brace
		isYANG := r.words == 3 && last == '{' && !containsAny(r.text, "struct", "union", "enum ")
		count(&s.yang, isYANG)
		count(&s.c, !isYANG)
	case "struct":
		count(&s.c, r.text != "struct {") // without a name it is as often the notation of TLS
	default:
		count(&s.macros, r.words == 2 && isMacro(lastWord(r.text)))
	}
}

// isCall reports whether a line starts with a name and its arguments.
func isCall(text string) bool {
	return strings.Contains(text, ");") && strings.IndexByte(firstWord(text), '(') > 1
}

// isMember reports whether a line starts with a member of a JSON object.
func isMember(text string) bool {
	if strings.IndexByte(`"{[`, text[0]) < 0 {
		return false
	}
	afterOpening := text[2%len(text):] // so that the string ":" is not taken for the end of a name
	return strings.Contains(afterOpening, `":`) || strings.Contains(text, `" :`)
}

// isDeclaration reports whether a line is a type, a name and a size, and perhaps a comment.
func isDeclaration(text string) bool {
	code, _, _ := strings.Cut(text, "/*")
	code = strings.TrimSpace(code)
	size := strings.IndexAny(code, "<[")
	endsWithSize := strings.HasSuffix(code, ">;") || strings.HasSuffix(code, "];")
	sizeTouchesName := size > 0 && code[size-1] != ' '
	return endsWithSize && sizeTouchesName && len(strings.Fields(code[:size])) == 2
}

// isDefined reports whether what stands before ":=" is short enough to be the name that it defines.
func isDefined(name string) bool {
	const mostSpaces = 5
	return strings.Count(strings.TrimRight(name, ": "), " ") <= mostSpaces || strings.Contains(name, "  OBJECT IDENTIFIER ")
}

// count adds one to n if the condition holds.
func count(n *int, holds bool) {
	if holds {
		*n++
	}
}

func startsASN1Type(s string) bool {
	switch s[:span(s, isName)] {
	case "SEQUENCE", "SET", "CHOICE", "INTEGER", "ENUMERATED", "OCTET", "BIT", "OBJECT", "BOOLEAN", "TEXTUAL-CONVENTION", "BEGIN", "IA5String", "UTF8String":
		return true
	}
	return strings.HasPrefix(s, "[APPLICATION")
}

func isMacro(word string) bool {
	switch word {
	case "OBJECT-TYPE", "OBJECT-IDENTITY", "OBJECT-GROUP", "MODULE-IDENTITY", "MODULE-COMPLIANCE", "NOTIFICATION-TYPE", "NOTIFICATION-GROUP", "TRAP-TYPE":
		return true
	}
	return false
}
