package quote

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// ruleHead starts a rule of ABNF or of the BNFs before it.
var ruleHead = lazy.Regexp(`^\s*(?:<[\w -]+>|[A-Za-z][\w-]*)\s*:{0,2}=`)

// signsDiffer reports whether the punctuation before word i of the text means something
// else than the quote's in the same position.
func (t *Text) signsDiffer(i int, here, there string) bool {
	switch {
	case here == there:
		return false
	case t.isGrammar(i):
		return grammarSigns(here) != grammarSigns(there)
	}
	afterDigit := ascii.IsDigit(t.letters[t.offset(i)-1])
	beforeDigit := ascii.IsDigit(t.letters[t.offset(i)])
	own, quoted := operator(here, afterDigit, beforeDigit), operator(there, afterDigit, beforeDigit)
	if own == quoted {
		return false
	}
	if own != "" && quoted != "" {
		return true
	}
	// One side has no operator here, though perhaps its sign, spaced otherwise or at the end of a line.
	other, sign := here, quoted
	if own != "" {
		other, sign = there, own
	}
	// A dash is punctuation, and a quote that was run into one line has its bullets between its words.
	isDash := sign == "-"
	isBullet := own == "" && strings.Contains(here, "\n")
	return !isDash && !isBullet && !strings.Contains(other, strings.TrimPrefix(sign, "sign"))
}

// edgesDiffer reports whether a quote of grammar starts or ends with signs that the words from first up to end lack.
func (t *Text) edgesDiffer(first, end int, q *Text) bool {
	lead := grammarSigns(q.punctuation(0))
	tail := grammarSigns(q.punctuation(len(q.words)))
	if t.isGrammar(first) && !strings.HasSuffix(grammarSigns(t.punctuation(first)), lead) {
		return true
	}
	isRuleOfSigns := strings.Contains(tail, "=") // its one word may be anywhere in prose
	return (isRuleOfSigns || t.isGrammar(end-1)) && !strings.HasPrefix(grammarSigns(t.punctuation(end)), tail)
}

// isGrammar reports whether word i is in a rule, where every sign counts.
func (t *Text) isGrammar(i int) bool {
	at := t.d.BlockAt(int(t.words[i].line))
	if at < 0 {
		return false
	}
	b := t.d.Blocks[at]
	if b.Language != "" {
		return strings.HasSuffix(b.Language, "bnf") || b.Language == "cddl"
	}
	isParagraph := b.Kind == document.KindProse && b.Last > b.First // may only start with "N = 3"
	return !isParagraph && ruleHead().MatchString(t.d.Line(b.First))
}

// punctuation returns all that stands between word i and the one before it, over any
// number of lines. Before the first word and after the last, it keeps to their lines.
func (t *Text) punctuation(i int) string {
	if i == 0 {
		return t.d.Line(int(t.words[0].line))[:t.words[0].from]
	}
	before := t.words[i-1]
	line := t.d.Line(int(before.line))
	if i == len(t.words) {
		return line[before.to:]
	}
	w := t.words[i]
	if w.line == before.line {
		return line[before.to:w.from]
	}
	text := line[before.to:] + "\n"
	for _, between := range t.d.Content(document.Span{First: int(before.line) + 1, Last: int(w.line) - 1}) {
		text += between + "\n"
	}
	return text + t.d.Line(int(w.line))[:w.from]
}

// grammarSigns reduces punctuation to the operators and brackets of a grammar, and its literals such as ":".
func grammarSigns(punctuation string) string {
	runes := []rune(strings.ReplaceAll(punctuation, "**", "")) // Markdown's emphasis
	isQuote := func(i int) bool { return i >= 0 && i < len(runes) && strings.ContainsRune(`"“”`, runes[i]) }
	var signs []rune
	for i, r := range runes {
		isLiteral := isQuote(i-1) && isQuote(i+1) && r > ' ' && !isQuote(i)
		if isLiteral || strings.ContainsRune("*#/|[]()=+?", r) {
			signs = append(signs, r)
		}
	}
	return string(signs)
}

// operator returns the sign of arithmetic or comparison that the punctuation between two words of one line is, or "".
func operator(punctuation string, afterDigit, beforeDigit bool) string {
	sign := strings.Trim(punctuation, " ()")
	isSpaced := strings.Contains(punctuation, " "+sign+" ")
	isTight := punctuation == sign && strings.ContainsAny(sign, "+*<>=") // "n+1"
	switch {
	case beforeDigit && !afterDigit && strings.HasSuffix(punctuation, " -"):
		return "sign-" // of a negative number
	case afterDigit && (punctuation == "^" || punctuation == "**"):
		return "^"
	case afterDigit && (strings.TrimRight(punctuation, "(") == "*" || strings.HasPrefix(punctuation, "*( ")):
		return "*"
	case len(sign) == 1 && !isSpaced && !isTight: // a hyphen, a bracket or a slash between words
		return ""
	}
	return spelledOperator(sign)
}

// spelledOperator returns the one spelling of an operator, or "" for any other text.
func spelledOperator(sign string) string {
	switch sign {
	case "<", ">", "<=", ">=", "=", "!=", "+", "-", "*", "/", "^", "+=", "-=", "*=", "/=", "<<", ">>", "&&", "||":
		return sign
	case "=<", "≤":
		return "<="
	case "≥":
		return ">="
	case "==":
		return "="
	case "≠":
		return "!="
	case "×":
		return "*"
	}
	return ""
}
