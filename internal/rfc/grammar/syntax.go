package grammar

import (
	"fmt"
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
)

// A node is a piece of a rule's definition.
type node struct {
	kind     kind
	text     string // of a name, a terminal, or prose without its brackets
	parts    []*node
	min, max int // of a repetition or list; max is unbounded for no limit
}

type kind int

const (
	alternatives kind = iota
	sequence
	repetition
	list // the "#" of HTTP and mail
	option
	group
	name
	terminal
	prose
)

const unbounded = -1

// A dialect is the set of ways in which a rule departs from RFC 5234.
type dialect uint8

const (
	usesLists dialect = 1 << iota
	usesBars
	usesColonEquals
	usesUnderscores
	usesCase // the %s and %i of RFC 7405, which are kept
	usesOtherSpelling
)

// deepest bounds the nesting of a rule, and so the parser's stack.
const deepest = 50

// A parser reads the elements of one rule, in ABNF or in the notations that led to it.
type parser struct {
	rest     string
	depth    int
	failed   bool
	dialect  dialect
	comments []string
}

// parseElements returns the definition that text is, or nil.
func parseElements(text string) (*node, *parser) {
	p := &parser{rest: text}
	n := p.alternatives()
	if p.failed || p.rest != "" {
		return nil, p
	}
	return n, p
}

// space passes over white space and comments, and reports whether there were any.
func (p *parser) space() bool {
	before := len(p.rest)
	for {
		p.rest = strings.TrimLeft(p.rest, " \t\n")
		if !strings.HasPrefix(p.rest, ";") {
			return len(p.rest) < before
		}
		comment, rest, _ := strings.Cut(p.rest, "\n")
		p.comments = append(p.comments, comment)
		p.rest = rest
	}
}

// take passes over the next byte if it is c.
func (p *parser) take(c byte) bool {
	if p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *parser) alternatives() *node {
	n := &node{kind: alternatives}
	for {
		n.parts = append(n.parts, p.sequence())
		switch {
		case p.take('|'):
			p.dialect |= usesBars
		case strings.HasPrefix(p.rest, "=/"): // without the rule's name again
			p.rest = p.rest[len("=/"):]
			p.dialect |= usesOtherSpelling
		case !p.take('/'):
			return n
		}
	}
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	for {
		spaced := p.space()
		if p.failed || p.rest == "" || startsOpen(p.rest) {
			break
		}
		if len(n.parts) > 0 && !spaced {
			p.dialect |= usesOtherSpelling
		}
		n.parts = append(n.parts, p.repetition())
	}
	switch {
	case len(n.parts) > 0:
	case p.lastCommentIs("empty"): // a way to write the empty string
		n.parts = []*node{{kind: terminal, text: `""`}}
		p.dialect |= usesOtherSpelling
	default:
		p.failed = true
	}
	return n
}

func (p *parser) lastCommentIs(word string) bool {
	return len(p.comments) > 0 && strings.Trim(p.comments[len(p.comments)-1], "; ") == word
}

// number reads a count, or returns absent if there is none.
func (p *parser) number(absent int) int {
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789"))]
	if digits == "" {
		return absent
	}
	p.rest = p.rest[len(digits):]
	n, err := strconv.Atoi(digits)
	if err != nil {
		p.failed = true
	}
	return n
}

func (p *parser) repetition() *node {
	before := p.rest
	n := &node{kind: repetition, min: p.number(0)}
	n.max = n.min
	switch {
	case p.take('#'):
		n.kind = list
		n.max = p.number(unbounded)
		p.dialect |= usesLists
	case p.take('*'):
		n.max = p.number(unbounded)
	case len(p.rest) == len(before):
		return p.element()
	case strings.HasPrefix(p.rest, " "), strings.HasPrefix(before, "0x"): // a mere number
		p.failed = true
	}
	if p.space() {
		p.dialect |= usesOtherSpelling
	}
	n.parts = []*node{p.element()}
	if n.max != unbounded && n.max < n.min {
		p.failed = true
	}
	return n
}

var (
	nameForm     = lazy.Regexp(`^[A-Za-z][\w-]*`)
	terminalForm = lazy.Regexp(`^(?i:(?:%[si])?"[ !#-~]*"|%x[0-9a-f]+(?:-[0-9a-f]+|(?:\.[0-9a-f]+)*)|%[bd]\d+(?:-\d+|(?:\.\d+)*))`)
)

func (p *parser) element() *node {
	switch {
	case p.take('('):
		return p.nested(group, ')')
	case p.take('['):
		return p.nested(option, ']')
	case p.take('<'):
		return p.prose()
	}
	if text := nameForm().FindString(p.rest); text != "" {
		p.rest = p.rest[len(text):]
		if strings.Contains(text, "_") {
			p.dialect |= usesUnderscores
		}
		return &node{kind: name, text: text}
	}
	text := terminalForm().FindString(p.rest)
	if text == "" {
		p.failed = true
	}
	p.rest = p.rest[len(text):]
	if strings.HasPrefix(text, "%") && strings.HasSuffix(text, `"`) {
		p.dialect |= usesCase
	}
	return &node{kind: terminal, text: text}
}

func (p *parser) nested(k kind, closing byte) *node {
	p.depth++
	if p.depth > deepest {
		p.failed = true
		return &node{kind: k}
	}
	n := &node{kind: k, parts: []*node{p.alternatives()}}
	p.depth--
	if !p.take(closing) {
		p.failed = true
	}
	return n
}

// prose reads up to the closing bracket. The older notations nest brackets in it, quote them, and wrap it around comments.
func (p *parser) prose() *node {
	if rest, ok := strings.CutPrefix(p.rest, `">`); ok && !strings.HasPrefix(rest, `"`) { // their way to write a quotation mark
		p.rest = rest
		p.dialect |= usesOtherSpelling
		return &node{kind: terminal, text: "%x22"}
	}
	var text strings.Builder
	depth := 1
	for p.rest != "" {
		switch {
		case strings.HasPrefix(p.rest, `">"`), strings.HasPrefix(p.rest, `"<"`), strings.HasPrefix(p.rest, `<">`):
			fmt.Fprintf(&text, "%%x%X", p.rest[1])
			p.rest = p.rest[3:]
			p.dialect |= usesOtherSpelling
		case p.rest[0] == '\n' || strings.HasPrefix(p.rest, "  ;"):
			p.space()
			text.WriteByte(' ')
			p.dialect |= usesOtherSpelling
		case p.take('<'):
			depth++
			p.dialect |= usesOtherSpelling
		case p.take('>'):
			depth--
			if depth == 0 {
				return &node{kind: prose, text: strings.Join(strings.Fields(text.String()), " ")}
			}
		default:
			text.WriteByte(p.rest[0])
			p.rest = p.rest[1:]
		}
	}
	p.failed = true
	return &node{kind: prose}
}

// leaves calls visit for each name and piece of prose under n, and for each list.
func (n *node) leaves(visit func(*node)) {
	if n.kind == name || n.kind == prose || n.kind == list {
		visit(n)
	}
	for _, part := range n.parts {
		part.leaves(visit)
	}
}

// words returns n in RFC 5234's notation, cut where a line may end. spell gives a name
// or prose as it is to be written and, for a list, the white space around its commas.
func (n *node) words(spell func(*node) string) (words []string) {
	switch n.kind {
	case terminal:
		return []string{n.text}
	case name, prose:
		return []string{spell(n)}
	case list:
		return n.expand(spell(n)).words(spell)
	}
	for i, part := range n.parts {
		inner := part.words(spell)
		if n.kind == alternatives && i > 0 {
			inner[0] = "/ " + inner[0]
		}
		words = append(words, inner...)
	}
	switch last := len(words) - 1; n.kind {
	case repetition:
		words[0] = n.count() + words[0]
	case option:
		words[0] = "[ " + words[0]
		words[last] += " ]"
	case group:
		words[0] = "( " + words[0]
		words[last] += " )"
	}
	return words
}

// count returns the prefix of a repetition, such as "3", "1*" or "*8".
func (n *node) count() string {
	if n.min == n.max {
		return strconv.Itoa(n.min)
	}
	var least, most string
	if n.min > 0 {
		least = strconv.Itoa(n.min)
	}
	if n.max != unbounded {
		most = strconv.Itoa(n.max)
	}
	return least + "*" + most
}

// expand writes a list as a sender must produce it: elements with commas between them, and none empty.
func (n *node) expand(space string) *node {
	element := n.parts[0]
	comma := &node{kind: terminal, text: space + ` "," ` + space}
	another := &node{kind: group, parts: []*node{comma, element}}
	more := &node{kind: repetition, min: max(n.min-1, 0), max: max(n.max-1, unbounded), parts: []*node{another}}
	if n.min == 0 {
		return &node{kind: option, parts: []*node{element, more}}
	}
	return &node{kind: sequence, parts: []*node{element, more}}
}
