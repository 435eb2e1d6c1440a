package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// cutRule returns what follows the "name =", "name =/" or "name :=" that starts s.
func cutRule(s string) (elements string, ok bool) {
	if !ascii.IsLetter(s[0]) {
		return "", false
	}
	elements, ok = strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(s[span(s, isName):], " "), ":"), "=")
	return strings.TrimPrefix(elements, "/"), ok
}

// A grammarScan weighs text as the elements of ABNF rules.
type grammarScan struct {
	rules   int
	sound   int // rules with signs and nothing foreign
	calls   int // names with an argument list, as in a formula
	hyphens int // names with one
	signs   int // strings, values, repeats, options and alternatives
	strings int
	bars    int  // the older sign for alternatives, which in a formula joins strings
	names   int  // rule names
	foreign int  // what ABNF does not have
	inProse bool // between the angle brackets of a prose value, which may wrap
}

func (g *grammarScan) scan(s string) {
	for len(s) > 0 {
		size := 1
		switch c := s[0]; {
		case g.inProse && (strings.HasPrefix(s, `<">`) || strings.HasPrefix(s, `">"`)):
			size = 3
		case g.inProse && strings.HasPrefix(s, "  ; "): // a comment beside a prose value that wraps
			return
		case g.inProse:
			g.inProse = c != '>'
		case c == ' ', c == '(', c == ')':
		case c == ';':
			return
		case c == '<':
			g.inProse, g.signs = true, g.signs+1
		case c == '"':
			size = strings.IndexByte(s[1:], '"') + 2
			count(&g.strings, size > 1)
			count(&g.signs, size > 1)
			count(&g.foreign, size == 1)
		case c == '%':
			size += span(s[1:], func(c byte) bool { return isName(c) || c == '.' })
			g.signs, g.strings = g.signs+1, g.strings+1
		case strings.HasPrefix(s, "* "): // a product, or a sloppy repeat
			count(&g.foreign, g.signs == 0)
		case strings.HasPrefix(s, "||"): // joins strings in a formula
			size, g.calls = 2, g.calls+1
		case c == '|':
			g.bars++
		case c == '/', c == '*', c == '#', c == '[', c == ']':
			g.signs++
		case startsHexWord(s):
			size = span(s, isName)
			g.foreign++
		case ascii.IsDigit(c): // a count is followed by what it repeats
			size = span(s, ascii.IsDigit)
			repeats := size < len(s) && (ascii.IsLetter(s[size]) && !strings.HasPrefix(s, "0x") || strings.IndexByte(`*#("[<%`, s[size]) >= 0)
			count(&g.signs, repeats)
			count(&g.foreign, !repeats)
		case ascii.IsLetter(c):
			size = span(s, isName)
			g.names++
			count(&g.calls, size+2 < len(s) && s[size] == '(' && (ascii.IsAlnum(s[size+1]) || s[size+1] == ' ' && ascii.IsAlnum(s[size+2])))
			count(&g.hyphens, size > 4 && strings.Contains(s[1:size-2], "-"))
			count(&g.foreign, size > 1 && (isJoiner(s[:size]) && s[:size] != "from" && s[:size] != "to" || isVerb(s[:size])))
		default:
			g.foreign++
		}
		s = s[size:]
	}
}

func startsHexWord(s string) bool {
	word := s[:span(s[:min(len(s), 32)], isName)]
	return len(word) >= 8 && strings.Trim(word, "0123456789abcdefABCDEF") == ""
}

// isABNF reports whether a paragraph is rules of ABNF, or of the older notations like it, with
// their comments. Rules of nothing but names must be spelt as grammars are, and not as formulas.
func isABNF(rows []row) bool {
	g, ok := scanRules(rows)
	if !ok {
		return false
	}
	name := rows[0].text[:span(rows[0].text, isName)]
	if g.signs > 0 {
		return len(name) != 1 || g.rules > 1
	}
	return g.names > 0 && (g.hyphens > 0 || strings.Contains(name, "-") ||
		g.names <= 5*g.rules+2*g.bars && len(name) > 2 && ascii.IsLower(name[0]) && !strings.Contains(name, "_"))
}

// mayBeRules reports whether rows would pass for ABNF beside other rules.
func mayBeRules(rows []row) bool {
	_, ok := scanRules(rows)
	return ok
}

func scanRules(rows []row) (g grammarScan, ok bool) {
	spaced := 0 // rules with a space beside their "=", which a parameter's setting lacks
	before := g // at the start of the latest rule
	for i := range rows {
		r := &rows[i]
		elements, starts := cutRule(r.text)
		switch {
		case starts:
			count(&g.sound, g.signs > before.signs && g.foreign == before.foreign)
			g.rules, g.inProse = g.rules+1, false
			before = g
			count(&spaced, strings.Contains(r.text, " =") || strings.HasPrefix(elements, " "))
			count(&g.foreign, r.last() == ';' && !strings.Contains(elements, " ;") && !strings.Contains(elements, `"`))
		case r.text[0] == ';':
			continue
		case g.rules == 0 && (i+1 == len(rows) || r.words > 1 || rows[i+1].text[0] != '='):
			return g, false
		case r.text[0] == '=': // after a long name on a line of its own
			g.rules, spaced, elements = g.rules+1, spaced+1, r.text[1:]
		default:
			elements = r.text
		}
		g.scan(elements)
	}
	formula := g.strings == 0 && (g.calls > 0 || g.inProse && strings.Contains(rows[0].text, "=< "))
	mostlySound := g.sound >= 3 && g.sound*2 >= g.rules && g.strings >= 2 && g.signs >= 2*g.rules // a stray remark does not spoil a grammar
	return g, spaced > 0 && !formula && (g.foreign*8 <= g.signs+g.bars || mostlySound)
}

// continuesRule reports whether rows after a blank line or page break go on with the ABNF above them.
func continuesRule(above, rows []row) bool {
	var g grammarScan
	comments := 0
	for i := range rows {
		count(&comments, rows[i].text[0] == ';')
		g.scan(rows[i].text)
	}
	if comments == len(rows) {
		return true
	}
	return rows[0].indent > above[0].indent && g.foreign == 0 && (g.signs+g.bars > 0 || rows[0].newPage || above[len(above)-1].last() == '=')
}

// isCDDL reports whether a paragraph is rules that name the types of CBOR's data definition language.
func isCDDL(rows []row) bool {
	if _, ok := cutRule(rows[0].text); !ok || !strings.Contains(rows[0].text, " =") {
		return false
	}
	for i := range rows {
		for word := range strings.FieldsFuncSeq(rows[i].text, func(r rune) bool { return strings.ContainsRune(" ,:/()[]{}", r) }) {
			if word == "bstr" || word == "tstr" || word == ".cbor" || word == ".size" {
				return true
			}
		}
	}
	return false
}

// settleCDDL retypes the rules that could be of either language in a document that
// writes CDDL. Rules with a numeric value, or with a core rule, are still ABNF.
func (t *text) settleCDDL(blocks []document.Block) {
	if !slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Language == "cddl" }) {
		return
	}
	rows := t.rows
	for i := range blocks {
		b, abnf := &blocks[i], false
		for ; len(rows) > 0 && rows[0].line <= b.Last; rows = rows[1:] {
			s := rows[0].text
			abnf = abnf || strings.Contains(s, "%") || strings.Contains(s, "DIGIT") || strings.Contains(s, "ALPHA") || strings.Contains(s, "1*")
		}
		if b.Language == "abnf" && !abnf {
			b.Language = "cddl"
		}
	}
}
