package render

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// An erratum's texts are typed into a form: prose that was wrapped for 72 columns,
// mixed with ABNF, code and diagrams whose lines are their meaning.

// quote writes a text of an erratum, with its changed words in an element.
// verbatim says that it stands for lines of the RFC that are laid out.
func (w *writer) quote(name, text string, verbatim bool, changed []bool, element literal) {
	if text == "" {
		return
	}
	w.printf(`<p class="label">%s</p>`, name)
	for _, p := range passagesOf(text, verbatim) {
		if p.laidOut {
			lines, width := dedent(p.lines)
			w.startPre("", "", width)
			w.highlight(lines, changed, element)
			w.raw("</pre>")
		} else {
			w.raw("<blockquote>")
			w.highlight(unwrap(p.lines), changed, element)
			w.raw("</blockquote>")
		}
		words := len(strings.Fields(strings.Join(p.lines, " ")))
		changed = changed[min(words, len(changed)):]
	}
}

// A passage is paragraphs of an erratum that are all prose, or all laid out.
type passage struct {
	lines   []string
	laidOut bool
}

func passagesOf(text string, verbatim bool) (passages []passage) {
	for lines := strings.Split(text, "\n"); len(lines) > 0; {
		end := slices.IndexFunc(lines, document.IsBlank)
		if end == 0 {
			lines = lines[1:]
			continue
		}
		if end < 0 {
			end = len(lines)
		}
		paragraph := slices.Clone(lines[:end])
		lines = lines[end:]
		laidOut := verbatim || isLaidOut(paragraph)
		if last := len(passages) - 1; last >= 0 && passages[last].laidOut == laidOut {
			passages[last].lines = slices.Concat(passages[last].lines, []string{""}, paragraph)
		} else {
			passages = append(passages, passage{paragraph, laidOut})
		}
	}
	return passages
}

var (
	// drawing is a piece of a box or an arrow, or a row between bars.
	drawing = lazy.Regexp(`\+--|-\+-|--\+|<--|-->|<==|==>|____|^\s*\|.*\|\s*$`)
	// statement is a rule of ABNF or ASN.1, an assignment, a comment of ABNF, or a line that only code has.
	statement = lazy.Regexp(`^\s*<?[\w.-]+>?\s*(?:=/?|::=|:=)(?:\s|$)|::=|^\s*[;/]\s|\{\s*$|^\s*\}|^\s*<[^>]*>\s*$`)
	// columns is a gap that is too wide to follow a sentence or a bullet.
	columns = lazy.Regexp(`\S\S(?: {4,}|\t)\S`)
)

// isLaidOut reports whether the lines of a paragraph must be kept as they are.
func isLaidOut(lines []string) bool {
	signs := 0
	for _, line := range lines {
		isRow := len(columns().FindAllStringIndex(line, 2)) == 2
		if isRow || drawing().MatchString(line) || statement().MatchString(line) {
			return true
		}
		if columns().MatchString(line) || strings.HasSuffix(strings.TrimSpace(line), ";") {
			signs++
		}
	}
	// Prose has these too, but not in most of its lines.
	return len(lines) > 1 && 2*signs > len(lines)
}

// dedent joins lines without the indentation that they share, and returns the width of the widest.
func dedent(lines []string) (text string, width int) {
	shared := pageWidth
	for _, line := range lines {
		switch {
		case strings.Contains(line, "\t"): // its stops count from the true margin
			shared = 0
		case !document.IsBlank(line):
			shared = min(shared, indentOf(line))
		}
	}
	c, width := clip(slices.All(lines), shared)
	return c.String(), width
}

// unwrap joins the lines of prose that were broken only because they were full.
func unwrap(lines []string) string {
	// No wrapping leaves a shorter line than this, counting the word that did not fit.
	const fullLine = 58
	var b strings.Builder
	for i, line := range lines {
		b.WriteString(document.Squeeze(line))
		if i+1 == len(lines) {
			break
		}
		next, _, _ := strings.Cut(strings.TrimSpace(lines[i+1]), " ")
		wrapped := line != "" && next != "" && !isBullet(next) && len(line)+1+len(next) >= fullLine
		if wrapped {
			b.WriteByte(' ')
		} else {
			b.WriteByte('\n')
		}
	}
	return b.String()
}
