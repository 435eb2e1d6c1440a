package plaintext

import (
	"slices"
	"strings"
)

// codeLanguage reports whether a paragraph is code, and in which language if that shows.
func codeLanguage(rows []row) (language string, ok bool) {
	if isPython(rows) {
		return python, true
	}
	if isCDDL(rows) {
		return "cddl", true
	}
	if isABNF(rows) {
		if slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.text, " := ") }) { // the notation of MIME
			return "bnf", true
		}
		return "abnf", true
	}
	var s syntax
	for i := range rows {
		s.add(&rows[i])
	}
	first, last, n := &rows[0], &rows[len(rows)-1], len(rows)
	switch {
	case s.sentences*2 > n && s.comments < n && s.macros == 0, s.drawn*3 > n:
		return "", false
	case s.productions > 0 && s.macros == 0 && first.text[0] == '<':
		return "bnf", true
	case s.macros > 0, s.productions > 0 && s.braces > 0 && first.text[0] != '<' && !strings.Contains(first.text, "::= <"):
		return "asn.1", true
	case s.productions > 0 && !endsSentence(last.text):
		return "bnf", true
	case first.text[0] == '<' && last.last() == '>' && (s.tags > 0 || strings.HasPrefix(first.text, "<!")):
		return "xml", true
	case s.members > 0 && (s.members+s.braces)*2 >= n && s.statements == 0:
		return "json", true
	case s.yang > 0 && s.braces > 0 && s.statements > 0:
		return "yang", true
	case s.c > 0 && (s.statements > 0 || s.braces > 0 || isDirective(first.text) || last.last() == '('):
		return "c", true
	case s.declarations > 0 && s.declarations+s.comments == n:
		return "", true
	case s.calls > 0 && (s.calls+s.assignments+s.comments)*2 > n:
		return "", true
	}
	return "", s.comments == n && first.text[0] != '-' || s.braces > 0 && (s.statements+s.braces)*2 >= n && n > 1 && !endsClause(last.text) || s.assignments*2 > n
}

const python = "python"

// isPython reports whether a paragraph defines a function or a class of Python.
func isPython(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		isFunction := strings.HasPrefix(r.text, "def ") && strings.Contains(r.text, "(") && (r.last() == ':' || r.last() == ',' || strings.Contains(r.text, "): "))
		isClass := strings.HasPrefix(r.text, "class ") && r.last() == ':' && r.words <= 3
		return isFunction || isClass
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
	text, last := r.text, r.last()
	if strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "//") || text[0] == ';' || strings.HasPrefix(text, "-- ") && r.widest < 2 ||
		s.comments > 0 && text[0] == '*' {
		s.comments++
		return
	}
	if r.symbols == 0 && last != ';' && r.running() && text[0] != '<' && text[0] != '"' {
		s.sentences++
		return
	}
	if r.drawn() && r.strokes > 5 && r.text[0] != '<' {
		s.drawn++
	}
	if code, _, commented := strings.Cut(text, "/*"); commented && code != "" {
		code = strings.TrimRight(code, " ")
		last = code[len(code)-1]
	}
	count(&s.braces, last == '{' || text[0] == '}' || text[0] == '{' || last == '}' && r.words < 8)
	count(&s.declarations, isDeclaration(text))
	count(&s.statements, last == ';')
	count(&s.calls, last == ';' && r.symbols == 0 && strings.Contains(text, ");") && strings.IndexByte(firstWord(text), '(') > 1)
	count(&s.assignments, last == ';' && r.symbols > 0 && bulletWidth(text) == 0)
	count(&s.tags, strings.Contains(text, "</") || strings.Contains(text, "/>") || strings.HasPrefix(text, "<?xml") || strings.Contains(text, `="`))
	count(&s.members, strings.IndexByte(`"{[`, text[0]) >= 0 && last != ':' && last != '.' && (strings.Contains(text[2%len(text):], `":`) || strings.Contains(text, `" :`)))
	if name, rest, ok := strings.Cut(text, ":="); ok && isDefined(name) && (strings.HasSuffix(name, ":") || last != ';' && strings.ContainsAny(rest, `"/`)) {
		s.productions++
		count(&s.macros, startsASN1Type(strings.TrimSpace(rest)) || strings.Contains(name, "OBJECT IDENTIFIER"))
	}
	switch word := firstWord(text); word {
	case "leaf", "leaf-list", "container", "grouping", "augment", "identity", "rpc", "notification", "yang-version":
		s.yang++
	case "#include", "#define", "#ifdef", "#ifndef", "#endif", "int", "void", "char", "unsigned", "static", "return", "extern":
		s.c++
	case "typedef":
		named := r.words == 3 && last == '{' && !strings.Contains(text, "struct") && !strings.Contains(text, "union") && !strings.Contains(text, "enum ")
		count(&s.yang, named)
		count(&s.c, !named)
	case "struct":
		count(&s.c, text != "struct {")
	default:
		count(&s.macros, r.words == 2 && isMacro(lastWord(text)))
	}
}

// isDeclaration reports whether a line is a type, a name and a size, and perhaps a comment.
func isDeclaration(text string) bool {
	code, _, _ := strings.Cut(text, "/*")
	code = strings.TrimSpace(code)
	size := strings.IndexAny(code, "<[")
	endsWithSize := strings.HasSuffix(code, ">;") || strings.HasSuffix(code, "];")
	return endsWithSize && size > 0 && code[size-1] != ' ' && len(strings.Fields(code[:size])) == 2
}

// isDefined reports whether what stands before ":=" is short enough to be the name that it defines.
func isDefined(name string) bool {
	return strings.Count(strings.TrimRight(name, ": "), " ") < 6 || strings.Contains(name, "  OBJECT IDENTIFIER ")
}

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
