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
	sign := strings.TrimLeft(s[span(s, isName):], " ")
	sign = strings.TrimPrefix(sign, ":")
	elements, ok = strings.CutPrefix(sign, "=")
	return strings.TrimPrefix(elements, "/"), ok
}

// A grammarScan weighs text as the elements of ABNF rules.
type grammarScan struct {
	rules   int
	sound   int  // rules with signs and nothing foreign
	calls   int  // names with an argument list, as in a formula
	hyphens int  // names with one
	signs   int  // strings, values, repeats, options and alternatives
	strings int  // quoted strings and numeric values
	bars    int  // the older sign for alternatives, which in a formula joins strings
	names   int  // rule names
	foreign int  // what ABNF does not have
	inProse bool // between the angle brackets of a prose value, which may wrap
}

// scan counts the elements of one line, up to its comment.
func (g *grammarScan) scan(s string) {
	for len(s) > 0 {
		size := 1
		switch c := s[0]; {
		case g.inProse && (strings.HasPrefix(s, `<">`) || strings.HasPrefix(s, `">"`)): // this bracket does not end the prose
			size = 3
		case g.inProse && strings.HasPrefix(s, "  ; "): // a comment beside a prose value that wraps
			return
		case g.inProse:
			g.inProse = c != '>'
		case c == ' ', c == '(', c == ')':
		case c == ';':
			return
		case c == '<':
			g.inProse = true
			g.signs++
		case c == '"':
			size = g.scanString(s)
		case c == '%':
			size += span(s[1:], func(c byte) bool { return isName(c) || c == '.' })
			g.signs++
			g.strings++
		case strings.HasPrefix(s, "* "): // a product, or a sloppy repeat
			count(&g.foreign, g.signs == 0)
		case strings.HasPrefix(s, "||"): // joins strings in a formula
			size = 2
			g.calls++
		case c == '|':
			g.bars++
		case c == '/', c == '*', c == '#', c == '[', c == ']':
			g.signs++
		case startsHexWord(s):
			size = span(s, isName)
			g.foreign++
		case ascii.IsDigit(c):
			size = g.scanNumber(s)
		case ascii.IsLetter(c):
			size = g.scanName(s)
		default:
			g.foreign++
		}
		s = s[size:]
	}
}

// scanString counts the string that starts s, and returns its length. A quotation mark alone is foreign.
func (g *grammarScan) scanString(s string) int {
	inner := strings.IndexByte(s[1:], '"')
	if inner < 0 {
		g.foreign++
		return 1
	}
	g.strings++
	g.signs++
	return inner + len(`""`)
}

// scanNumber counts the digits that start s, and returns their length.
// ABNF has a number only as a count, which is followed by what it repeats.
func (g *grammarScan) scanNumber(s string) int {
	size := span(s, ascii.IsDigit)
	repeats := false
	if size < len(s) {
		beforeName := ascii.IsLetter(s[size]) && !strings.HasPrefix(s, "0x")
		repeats = beforeName || strings.IndexByte(`*#("[<%`, s[size]) >= 0
	}
	count(&g.signs, repeats)
	count(&g.foreign, !repeats)
	return size
}

// scanName counts the name that starts s, and returns its length.
func (g *grammarScan) scanName(s string) int {
	size := span(s, isName)
	name := s[:size]
	isEnglish := size > 1 && (isJoiner(name) || isVerb(name))
	isMailField := name == "from" || name == "to" // English words that are rules too
	g.names++
	count(&g.calls, startsArguments(s[size:]))
	count(&g.hyphens, size > 4 && strings.Contains(name[1:size-2], "-"))
	count(&g.foreign, isEnglish && !isMailField)
	return size
}

// startsArguments reports whether s starts as "(x" or "( x" does.
func startsArguments(s string) bool {
	if len(s) < 3 || s[0] != '(' {
		return false
	}
	return ascii.IsAlnum(s[1]) || s[1] == ' ' && ascii.IsAlnum(s[2])
}

// startsHexWord reports whether s starts with a run of hex digits too long to be a name, as a sample value is.
func startsHexWord(s string) bool {
	const shortest, mostRead = 8, 32
	word := s[:span(s[:min(len(s), mostRead)], isName)]
	return len(word) >= shortest && strings.Trim(word, "0123456789abcdefABCDEF") == ""
}

// isABNF reports whether a paragraph is rules of ABNF, or of the older notations like it, with
// their comments. Rules of nothing but names must be spelt as grammars are, and not as formulas.
func isABNF(rows []row) bool {
	const mostNamesPerRule = 5 // more are likelier to be a sentence
	g, ok := scanRules(rows)
	if !ok {
		return false
	}
	name := rows[0].text[:span(rows[0].text, isName)]
	if g.signs > 0 {
		isLoneVariable := len(name) == 1 && g.rules <= 1 // "x = a / b"
		return !isLoneVariable
	}
	if g.names == 0 {
		return false
	}
	if g.hyphens > 0 || strings.Contains(name, "-") {
		return true
	}
	isBrief := g.names <= mostNamesPerRule*g.rules+2*g.bars
	isNamedAsRule := len(name) > 2 && ascii.IsLower(name[0]) && !strings.Contains(name, "_")
	return isBrief && isNamedAsRule
}

// mayBeRules reports whether rows would pass for ABNF beside other rules.
func mayBeRules(rows []row) bool {
	_, ok := scanRules(rows)
	return ok
}

// scanRules counts the elements of rows, and reports whether they have the shape of rules.
func scanRules(rows []row) (g grammarScan, ok bool) {
	const signsPerForeign = 8 // how many signs make up for one thing that ABNF does not have

	spaced := 0 // rules with a space beside their "=", which a parameter's setting lacks
	before := g // at the start of the latest rule
	for i := range rows {
		r := &rows[i]
		elements, starts := cutRule(r.text)
		switch {
		case starts:
			count(&g.sound, g.signs > before.signs && g.foreign == before.foreign)
			g.rules++
			g.inProse = false
			before = g
			count(&spaced, strings.Contains(r.text, " =") || strings.HasPrefix(elements, " "))
			isStatement := r.last() == ';' && !strings.Contains(elements, " ;") && !strings.Contains(elements, `"`)
			count(&g.foreign, isStatement)
		case r.text[0] == ';':
			continue
		case g.rules == 0 && !startsWithLoneName(rows[i:]):
			return g, false
		case r.text[0] == '=': // after a long name on a line of its own
			g.rules++
			spaced++
			elements = r.text[1:]
		default:
			elements = r.text
		}
		g.scan(elements)
	}
	compares := g.inProse && strings.Contains(rows[0].text, "=< ") // the bracket is part of "less or equal"
	isFormula := g.strings == 0 && (g.calls > 0 || compares)
	isClean := g.foreign*signsPerForeign <= g.signs+g.bars
	return g, spaced > 0 && !isFormula && (isClean || g.isMostlySound())
}

// startsWithLoneName reports whether the first row is one word, and the second starts with its "=".
func startsWithLoneName(rows []row) bool {
	return len(rows) > 1 && rows[0].words <= 1 && rows[1].text[0] == '='
}

// isMostlySound reports whether there is so much plain ABNF that a stray remark does not spoil it.
func (g *grammarScan) isMostlySound() bool {
	const fewestSound, fewestStrings, signsPerRule = 3, 2, 2
	halfAreSound := g.sound >= fewestSound && g.sound*2 >= g.rules
	return halfAreSound && g.strings >= fewestStrings && g.signs >= signsPerRule*g.rules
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
	if rows[0].indent <= above[0].indent || g.foreign > 0 {
		return false
	}
	// Names alone could be any words, so they need a reason to stand apart from their rule.
	awaitsElements := above[len(above)-1].last() == '='
	return g.signs+g.bars > 0 || rows[0].newPage || awaitsElements
}

// isCDDL reports whether a paragraph is rules that name the types of CBOR's data definition language.
func isCDDL(rows []row) bool {
	if _, ok := cutRule(rows[0].text); !ok || !strings.Contains(rows[0].text, " =") {
		return false
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ,:/()[]{}", r) }
	for i := range rows {
		for word := range strings.FieldsFuncSeq(rows[i].text, isSeparator) {
			switch word {
			case "bstr", "tstr", ".cbor", ".size":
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
		b := &blocks[i]
		onlyABNF := false
		for len(rows) > 0 && rows[0].line <= b.Last {
			onlyABNF = onlyABNF || containsAny(rows[0].text, "%", "DIGIT", "ALPHA", "1*")
			rows = rows[1:]
		}
		if b.Language == "abnf" && !onlyABNF {
			b.Language = "cddl"
		}
	}
}
