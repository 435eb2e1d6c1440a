package module

import (
	"strings"

	"rfcpipe/internal/base/lazy"
)

var (
	yangHeader = lazy.Regexp(`^\s*(?:sub)?module\s+"?([A-Za-z_][\w.-]*)"?\s*\{`)
	// yangIdentity is a statement that each whole module has, and that IDL's modules and YANG's excerpts lack.
	yangIdentity = lazy.Regexp(`(?m)^\s*(namespace|belongs-to)\s`)
	yangRevision = lazy.Regexp(`(?m)^\s*revision\s+["']?(\d{4}-\d\d-\d\d)["']?\s*[{;]`)
)

// findYANG returns the YANG modules and submodules in lines, through their closing brace.
func findYANG(lines []string) []Extent {
	const mostUnclosed = 100 // each may be read to the end of the document
	var found []Extent
	unclosed := 0
	for i := 0; i < len(lines) && unclosed < mostUnclosed; i++ {
		name := yangNameAt(lines[i:])
		if name == "" {
			continue
		}
		module := lines[i : i+bracedLength(lines[i:])]
		if len(module) == 0 {
			unclosed++
			continue
		}
		if yangIdentity().MatchString(strings.Join(module, "\n")) && !isAbridged(module) {
			found = append(found, Extent{First: i, End: i + len(module), Name: name})
		}
		i += len(module) - 1
	}
	return found
}

// yangNameAt returns the name of the module that starts with lines, or "".
func yangNameAt(lines []string) string {
	if !strings.HasSuffix(firstWord(lines[0]), "module") {
		return ""
	}
	withNext := strings.Join(lines[:min(2, len(lines))], " ") // a long name pushes the brace down
	if header := yangHeader().FindStringSubmatch(withNext); header != nil {
		return header[1]
	}
	return ""
}

func firstWord(line string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return word
}

// isAbridged reports whether an ellipsis stands for some of a module's statements, as in a tutorial.
func isAbridged(lines []string) bool {
	var lexer yangLexer
	for _, line := range lines {
		if strings.Contains(lexer.code(line), "...") {
			return true
		}
	}
	return false
}

// bracedLength returns how many lines it takes to close the first brace, or 0.
func bracedLength(lines []string) int {
	var lexer yangLexer
	depth := 0
	for i, line := range lines {
		code := lexer.code(line)
		if i > 0 && yangHeader().MatchString(code) { // modules do not nest
			return 0
		}
		depth += strings.Count(code, "{") - strings.Count(code, "}")
		if depth <= 0 && strings.Contains(code, "}") {
			return i + 1
		}
	}
	return 0
}

// A yangLexer follows strings and comments from one line to the next.
type yangLexer struct {
	closer string // of the string or comment that is open
}

// code returns the next line without its strings and comments.
func (l *yangLexer) code(line string) string {
	var code strings.Builder
	for i := 0; i < len(line); i++ {
		rest := line[i:]
		startsToken := i == 0 || strings.IndexByte(" \t;{}+", line[i-1]) >= 0 // an unquoted URL has "//" too
		switch {
		case l.closer == `"` && rest[0] == '\\':
			i++
		case l.closer != "":
			if strings.HasPrefix(rest, l.closer) {
				i += len(l.closer) - 1
				l.closer = ""
			}
		case rest[0] == '"' || rest[0] == '\'':
			l.closer = rest[:1]
		case startsToken && strings.HasPrefix(rest, "/*"):
			l.closer = "*/"
			i++
		case startsToken && strings.HasPrefix(rest, "//"):
			return code.String()
		default:
			code.WriteByte(rest[0])
		}
	}
	return code.String()
}

// yangFile names a module as RFC 7950, Section 5.2 does. It goes by the module's
// own name and newest revision, since the name in a marker is sometimes a draft's.
func yangFile(name, text string) string {
	newest := ""
	for _, revision := range yangRevision().FindAllStringSubmatch(text, -1) {
		newest = max(newest, revision[1])
	}
	if newest == "" {
		return name + ".yang"
	}
	return name + "@" + newest + ".yang"
}
