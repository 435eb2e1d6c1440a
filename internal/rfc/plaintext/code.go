package plaintext

import (
	"slices"
	"strings"
)

// codeLanguage reports whether a paragraph is code, and in which language if that shows.
func codeLanguage(rows []row) (language string, ok bool) {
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
	case s.c > 0 && (s.statements > 0 || s.braces > 0 || first.text[0] == '#' || last.last() == '('):
		return "c", true
	case s.calls > 0 && (s.calls+s.assignments+s.comments)*2 > n:
		return "", true
	}
	return "", s.comments == n && first.text[0] != '-' || s.braces > 0 && (s.statements+s.braces)*2 >= n && n > 1 && !endsClause(last.text) || s.assignments*2 > n
}

// A syntax counts the rows of a paragraph that show each sign of code.
type syntax struct {
	sentences, drawn                          int
	comments, braces, statements, assignments int
	calls                                     int // statements such as "close(file);"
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
