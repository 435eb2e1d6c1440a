package grammar

import (
	"strconv"
	"strings"
)

// A pattern is a node of a grammar in the form that the matcher runs.
type pattern struct {
	kind     kind       // alternatives, sequence, repetition, terminal or prose
	parts    []*pattern // a name has become the pattern of its rule
	min, max int        // of a repetition
	values   []interval // of a terminal, one for each character
	anyCase  bool
	label    string // for messages: a terminal as printed or its core rule, and for prose its rule
	nullable bool   // it matches the empty text
}

type interval struct{ low, high rune }

// coreRules lets a grammar run without the text of RFC 5234.
const coreRules = `ALPHA = %x41-5A / %x61-7A
BIT = %x30-31
CHAR = %x01-7F
CR = %x0D
CRLF = %x0D.0A
CTL = %x00-1F / %x7F
DIGIT = %x30-39
DQUOTE = %x22
HEXDIG = %x30-39 / %x41-46 / %x61-66
HTAB = %x09
LF = %x0A
LWSP = *([CRLF] WSP)
OCTET = %x00-FF
SP = %x20
VCHAR = %x21-7E
WSP = %x20 / %x09`

// A compiler turns rules into patterns.
type compiler struct {
	abnf     map[string]string   // by key
	rules    map[string]*pattern // by key
	all      []*pattern
	greatest rune // of the values in any terminal
}

func newCompiler(rules []Rule) *compiler {
	c := &compiler{abnf: map[string]string{}, rules: map[string]*pattern{}}
	for line := range strings.Lines(coreRules) {
		name, _, _ := strings.Cut(line, " ")
		c.abnf[key(name)] = line
	}
	for _, r := range rules {
		c.abnf[key(r.Name)] = r.ABNF
	}
	return c
}

func (c *compiler) add(p *pattern) *pattern {
	c.all = append(c.all, p)
	return p
}

// rule returns the pattern of a name. One that nothing defines is as opaque as prose.
func (c *compiler) rule(name, core string) *pattern {
	if p := c.rules[key(name)]; p != nil {
		return p
	}
	p := c.add(&pattern{kind: sequence})
	c.rules[key(name)] = p
	_, elements, _ := strings.Cut(c.abnf[key(name)], "=")
	body, _ := parseElements(elements)
	if body == nil {
		body = &node{kind: prose}
	}
	if isCore(name) {
		core = strings.ToUpper(name)
	}
	p.parts = []*pattern{c.compile(body, name, core)}
	return p
}

// compile returns the pattern of a node of a rule. core is the core rule that it is part of, or "".
func (c *compiler) compile(n *node, rule, core string) *pattern {
	switch n.kind {
	case name:
		return c.rule(n.text, core)
	case prose:
		return c.add(&pattern{kind: prose, label: rule})
	case terminal:
		return c.terminal(n.text, core)
	}
	var parts []*pattern
	for _, part := range n.parts {
		parts = append(parts, c.compile(part, rule, core))
	}
	switch {
	case n.kind == option:
		return c.add(&pattern{kind: repetition, parts: parts, max: 1})
	case n.kind == repetition:
		return c.add(&pattern{kind: repetition, parts: parts, min: n.min, max: n.max})
	case len(parts) == 1:
		return parts[0]
	}
	return c.add(&pattern{kind: n.kind, parts: parts})
}

// terminal compiles a string or a numeric value that the parser has accepted.
func (c *compiler) terminal(text, core string) *pattern {
	p := c.add(&pattern{kind: terminal, label: text})
	if core != "" {
		p.label = core
	}
	if prefix, quoted, isString := strings.Cut(text, `"`); isString {
		p.anyCase = !strings.EqualFold(prefix, "%s")
		for _, r := range strings.TrimSuffix(quoted, `"`) {
			p.values = append(p.values, interval{r, r})
		}
		return p
	}
	base := map[string]int{"b": 2, "d": 10, "x": 16}[strings.ToLower(text[1:2])]
	number := func(digits string) rune {
		n, _ := strconv.ParseInt(digits, base, 32) // too great a value becomes the greatest
		c.greatest = max(c.greatest, rune(n))
		return rune(n)
	}
	if low, high, isRange := strings.Cut(text[2:], "-"); isRange {
		p.values = []interval{{number(low), number(high)}}
		return p
	}
	for digits := range strings.SplitSeq(text[2:], ".") {
		value := number(digits)
		p.values = append(p.values, interval{value, value})
	}
	return p
}

// findNullable sets nullable on every pattern, given whether prose may be empty.
func (c *compiler) findNullable(proseIsNullable bool) {
	for changed := true; changed; {
		changed = false
		for _, p := range c.all {
			if !p.nullable && p.matchesEmpty(proseIsNullable) {
				p.nullable = true
				changed = true
			}
		}
	}
}

func (p *pattern) matchesEmpty(proseIsNullable bool) bool {
	nullableParts := 0
	for _, part := range p.parts {
		if part.nullable {
			nullableParts++
		}
	}
	switch p.kind {
	case terminal:
		return len(p.values) == 0
	case prose:
		return proseIsNullable
	case repetition:
		return p.min == 0 || nullableParts > 0
	case alternatives:
		return nullableParts > 0
	}
	return nullableParts == len(p.parts)
}

// startsText reports whether text starts with a terminal.
func (p *pattern) startsText(text []rune) bool {
	if len(text) < len(p.values) {
		return false
	}
	for i, value := range p.values {
		r := text[i]
		isLetter := r|0x20 >= 'a' && r|0x20 <= 'z'
		isOtherCase := p.anyCase && isLetter && r^0x20 == value.low
		if (r < value.low || r > value.high) && !isOtherCase {
			return false
		}
	}
	return true
}
