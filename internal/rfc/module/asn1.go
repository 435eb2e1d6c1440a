package module

import (
	"strings"

	"rfcpipe/internal/base/lazy"
)

// An Extent is a module within a list of lines, from index First up to End.
type Extent struct {
	First, End int
	Name       string // "" if the module has none
}

// headerLines is the most lines that a module's header may have on either side of DEFINITIONS.
const headerLines = 24

var (
	// afterName is the rest of a header: X.680, clause 13.1.
	afterName = lazy.Regexp(`^DEFINITIONS\s*(\w+\s+INSTRUCTIONS\s*)?(\w+\s+TAGS\s*)?(EXTENSIBILITY\s+IMPLIED\s*)?(::=|BEGIN\b)`)
	// beforeDefinitions is a name at the start of a line, and perhaps an object identifier.
	beforeDefinitions = lazy.Regexp(`(?m)^[ \t]*([A-Z][\w.-]*(?: \d[\w-]*)?)\s*(\{[^{}]*\}\s*)?(PIB-)?\z`)
)

// FindASN1 returns the ASN.1 modules in lines, MIB modules among them, from the name through END.
// A module without an END is left out.
func FindASN1(lines []string) []Extent {
	var (
		found   []Extent
		open    *Extent
		inMacro bool // a macro's definition has a BEGIN and an END of its own
	)
	for i, line := range lines {
		if strings.Contains(line, "DEFINITIONS") {
			if header, ok := headerAt(lines, i); ok {
				open = &header
				inMacro = false
			}
		}
		if open == nil {
			continue
		}
		code := strings.TrimSpace(withoutComment(line))
		switch {
		case definesMacro(code):
			inMacro = true
		case !isEnd(code):
		case inMacro:
			inMacro = false
		default:
			open.End = i + 1
			found = append(found, *open)
			open = nil
		}
	}
	return found
}

func definesMacro(code string) bool {
	_, rest, found := strings.Cut(code, " MACRO")
	rest = strings.TrimSpace(rest)
	return found && (strings.HasPrefix(rest, "::=") || rest == "" && strings.Count(code, " ") == 1)
}

func isEnd(code string) bool {
	before, found := strings.CutSuffix(strings.TrimSuffix(code, "."), "END")
	before = strings.TrimSpace(before)
	return found && (before == "" || strings.HasSuffix(before, "}"))
}

func withoutComment(line string) string {
	code, _, _ := strings.Cut(line, "--")
	return code
}

// headerAt reads the header whose word DEFINITIONS is on line i.
func headerAt(lines []string, i int) (header Extent, ok bool) {
	before, after, found := strings.Cut(withoutComment(lines[i]), "DEFINITIONS")
	below := codeOf(lines[i+1 : min(i+1+headerLines, len(lines))])
	if !found || !afterName().MatchString("DEFINITIONS"+after+"\n"+below) {
		return header, false
	}
	above := codeOf(lines[max(i-headerLines, 0):i]) + before
	name := beforeDefinitions().FindStringSubmatchIndex(above)
	if name == nil {
		return Extent{First: i}, strings.TrimSpace(before) == ""
	}
	return Extent{First: i - strings.Count(above[name[2]:], "\n"), Name: above[name[2]:name[3]]}, true
}

// codeOf returns lines without their comments, each ending in "\n".
func codeOf(lines []string) string {
	var code strings.Builder
	for _, line := range lines {
		code.WriteString(withoutComment(line))
		code.WriteByte('\n')
	}
	return code.String()
}

// smiMacro matches the use of a macro that only MIB and PIB modules have.
var smiMacro = lazy.Regexp(`\b(OBJECT-TYPE|MODULE-IDENTITY|OBJECT-IDENTITY|TEXTUAL-CONVENTION|TRAP-TYPE)\b`)

// asn1Language tells MIB and PIB modules, which have tools of their own, from other ASN.1.
func asn1Language(name, text string) string {
	switch {
	case strings.Contains(text, "PIB-DEFINITIONS"):
		return "pib"
	case strings.HasSuffix(name, "-MIB"), smiMacro().MatchString(text):
		return MIB
	}
	return ASN1
}
