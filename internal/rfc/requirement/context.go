package requirement

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

var (
	// refersBack starts a sentence that leans on the one before it.
	refersBack = lazy.Regexp(`^(?:Otherwise|Else|Then|Instead|Alternatively|If (?:so|not|it|they|this|that|these|such|(?:any|all|either|neither|none|one|both) of th[eo]se)|` +
		`In (?:this|that|such|these|those|either|both|which|the (?:latter|former))|When (?:this|it|doing so)|To do (?:so|this)|For (?:such|th[eo]se)|` +
		`However, (?:it|they|if (?:it|they))|It|They|Such|These|Those|This)\b`)
	// standsAlone starts like refersBack, but needs nothing.
	standsAlone = lazy.Regexp(`^(?:It is (?:\w+ )?(?:NOT )?(?:RECOMMENDED|REQUIRED|OPTIONAL)|This (?:document|specification|section|memo))`)
	// refersUp is a sentence that leans on the list above it.
	refersUp = lazy.Regexp(`^(?:[a-z]|Then\b)|\b(?:the above|these|those) (?:conditions|checks|steps|criteria|cases|tests)\b|\b(?:any|all|none) of the above\b`)
	// pointsDown is a sentence that leads into what follows, though it has no colon.
	pointsDown = lazy.Regexp(`\b(?:the following|as follows|below)\b`)
)

// lead returns what governs the last of the statements, which are those of block i up to it.
func (f finder) lead(i int, statements []statement) []statement {
	var lead []statement
	n := len(statements) - 1
	for back := 0; back < 2 && n > 0 && leansBack(statements[n].text); back++ {
		n--
	}
	switch b := f.d.Blocks[i]; {
	case n > 0 && b.Kind == document.KindDefinition:
		lead = append(lead, f.term(statements[0]))
	case n > 0 && isRow(statements[n].text):
		lead = append(lead, statements[0]) // the heads of the columns
	case b.Kind == document.KindCode:
		lead = f.declaration(b.First, statements[n].First)
	}
	lead = append(lead, statements[n:len(statements)-1]...)
	if above := f.conditions(i, statements[n].text); n == 0 && above != nil {
		return append(above, lead...)
	}
	for parent := f.parent(i); parent >= 0; parent = f.parent(parent) {
		if all := f.statements(parent); len(all) > 0 {
			lead = slices.Insert(lead, 0, all[len(all)-1])
		}
		for ; f.isStackedLabel(parent); parent-- {
			lead = slices.Concat(f.statements(parent-1), lead) // stacked labels share what is under the last
		}
	}
	return lead
}

// isStackedLabel reports whether block i is a label with another just above it.
func (f finder) isStackedLabel(i int) bool {
	return i > f.first && f.indent(i-1) == f.indent(i) && f.isLabel(i) && f.isLabel(i-1)
}

// isLabel reports whether block i is an item of a few words that are no sentence, such as the name of a state.
func (f finder) isLabel(i int) bool {
	b := f.d.Blocks[i]
	line := strings.TrimSpace(f.d.Line(b.First))
	const longest = 5 // words
	isShort := b.First == b.Last && len(strings.Fields(line)) <= longest
	isPunctuated := strings.TrimRight(line, ".,;:") != line
	return f.isItem(i) && isShort && !isPunctuated
}

// term returns what a definition defines, given its first sentence; that whole sentence if the term is not set apart.
func (f finder) term(first statement) statement {
	const longest = 50
	line := strings.TrimSpace(f.d.Line(first.First))
	if term, _, _ := strings.Cut(line, "  "); len(term) < longest && len(term) < len(first.text) {
		first.text = term
	}
	return first
}

// declaration returns the line of code, from top on, that opens what a line describes: a node of YANG or an object of a MIB.
func (f finder) declaration(top, line int) []statement {
	indent := indentOf(f.d.Line(line))
	for n := line - 1; n >= max(top, line-farthest); n-- {
		text := f.d.Line(n)
		if document.IsBlank(text) || f.d.IsFurniture(n) || indentOf(text) >= indent {
			continue
		}
		if strings.HasSuffix(text, "{") || strings.HasSuffix(text, "-TYPE") || strings.HasSuffix(text, "TEXTUAL-CONVENTION") {
			return []statement{{Span: document.Span{First: n, Last: n}, text: document.Squeeze(text)}}
		}
		indent = indentOf(text)
	}
	return nil
}

func leansBack(sentence string) bool {
	return refersBack().MatchString(sentence) && !standsAlone().MatchString(sentence)
}

// conditions returns the list above block i, with its lead-in, if the block's first sentence goes on from it or refers to it.
func (f finder) conditions(i int, sentence string) (above []statement) {
	if i == f.first || f.d.Blocks[i].Kind != document.KindProse || !refersUp().MatchString(sentence) {
		return nil
	}
	top := i - 1
	for top > f.first && i-top < farthest && !f.leadsIn(top, i) {
		top--
	}
	if !f.leadsIn(top, i) {
		return nil
	}
	all := f.statements(top)
	above, size := all[len(all)-1:], 0
	for j := top + 1; j < i; j++ {
		item := f.item(j, top+1)
		above, size = append(above, statement{Span: f.d.Blocks[j].Span, text: item}), size+len(item)
	}
	if size > longestList {
		return nil
	}
	return above
}

// leadsIn reports whether block top is a peer of block i, with a list or figure of its own that ends just above i.
func (f finder) leadsIn(top, i int) bool {
	return top+1 < i && f.d.Blocks[top].Kind.Flows() && f.indent(top) <= f.indent(i) && f.below(top) == i
}

// farthest is the most blocks that a list may have, which keeps the time linear.
const farthest = 100

// parent returns the block that introduces block i, or -1.
func (f finder) parent(i int) int {
	shallowest := i
	for j := i - 1; j >= max(f.first, i-farthest); j-- {
		if !f.isUnder(shallowest, j) {
			if f.indent(j) < f.indent(shallowest) || f.indent(j) == f.indent(shallowest) && !f.isItem(j) {
				shallowest = j
			}
		} else if f.introduced(j) > i {
			return j
		} else if f.isItem(j) {
			shallowest = j
		} else {
			break
		}
	}
	return -1
}

// introduced returns the end of the blocks that block i leads into: i+1 if there are none.
func (f finder) introduced(i int) int {
	b := f.d.Blocks[i]
	isProse := b.Kind.Flows() && b.Kind != document.KindCaption
	if !isProse || i+1 == f.end || !f.isUnder(i+1, i) {
		return i + 1
	}
	text := f.d.Flow(b.Span).Text
	sentences := document.Sentences(text)
	if len(sentences) == 0 {
		return i + 1
	}
	last := strings.TrimRight(text[sentences[len(sentences)-1].Start:], `")]`)
	if strings.HasSuffix(last, ".") && !strings.HasSuffix(last, "...") && !pointsDown().MatchString(last) {
		return i + 1
	}
	return f.below(i)
}

// below returns the end of the blocks under block i.
func (f finder) below(i int) int {
	end := i + 1
	belongs := func(j int) bool { return f.isUnder(j, i) && (j == i+1 || f.goesOn(i+1, j)) }
	for end < f.end && end-i <= farthest && belongs(end) {
		end++
	}
	return end
}

// goesOn reports whether block j is still part of the list or figure that starts with block first.
func (f finder) goesOn(first, j int) bool {
	kind := f.d.Blocks[j].Kind
	return f.d.Blocks[first].Kind != document.KindList || kind == document.KindList || !kind.Flows() || f.indent(j) > f.indent(first)
}

// isUnder reports whether block j could be part of a list or figure that block i leads into.
func (f finder) isUnder(j, i int) bool {
	if f.indent(j) != f.indent(i) {
		return f.indent(j) > f.indent(i)
	}
	return f.d.Blocks[j].Kind != document.KindProse && !f.isItem(i)
}

func (f finder) isItem(i int) bool {
	return f.d.Blocks[i].Kind == document.KindList || f.d.Blocks[i].Kind == document.KindDefinition
}

func (f finder) indent(i int) int { return indentOf(f.d.Line(f.d.Blocks[i].First)) }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// item returns block j as part of a list that starts with block first: on one line, or verbatim if it does not flow.
func (f finder) item(j, first int) string {
	b := f.d.Blocks[j]
	if !b.Kind.Flows() {
		return f.d.Text(b.Span)
	}
	return strings.Repeat(" ", 2+max(f.indent(j)-f.indent(first), 0)) + document.Squeeze(f.d.Flow(b.Span).Text)
}
