package registry

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// What each sign in the text under a heading is worth. The signs in a title are in define.go.
const (
	valueBesideName = 3.0
	valueInField    = 2.5 // "of type 135"
	valueDeclared   = 3.5 // the field opens the line, as under a diagram, or the value opens a paragraph
	valueAlone      = 1.0
	// valueEnumerated is for a bare list of names and values. What they mean is mostly told elsewhere.
	valueEnumerated = 2.0
	nameOpensBlock  = 1.5
	nameIsTerm      = 2.5 // more for one that opens an item of a list of definitions
	perDoubling     = 0.6 // of the mentions of the name
	mostForMentions = 2.0
	hasLayout       = 1.0 // a diagram or a piece of code
)

const (
	// nearWords is how many words may stand between a name and its value.
	nearWords = 8
	// fieldWords is how many may stand between "type" and the value, as in "the type is set to 5".
	fieldWords = 5
	// leastTelling is the least number that is unlikely to be a length or a count.
	leastTelling = 33
	// longSection is the number of words from which a section has signs of everything, and they count less.
	longSection = 1000
	// leastParaphrase is the share of a name's words that a line must have. IANA's wording is not always the RFC's.
	leastParaphrase = 0.6
)

// bodyEvidence is what the text under a heading has on a subject.
type bodyEvidence struct {
	score    float64
	isNamed  bool
	hasValue bool
	assigns  bool
	declares bool
	pointsTo []int // sections
}

func (t *Text) examineBody(s *subject, section int) bodyEvidence {
	tokens := t.bodies[section]
	named := mentions(tokens, s.names)
	e := bodyEvidence{isNamed: len(named) > 0}
	for i := range tokens {
		if !s.isValue(tokens[i]) {
			continue
		}
		use := t.useOfValue(s, tokens, named, i)
		e.hasValue = true
		e.score = max(e.score, use.score(e.isNamed))
		e.assigns = e.assigns || use.assigns()
		e.declares = e.declares || use.isDeclared && use.isTelling && !use.isEnumerated
		if use.sharesLine {
			e.pointsTo = append(e.pointsTo, t.citedOn(tokens[i].line)...)
		}
	}
	e.score += min(mostForMentions, perDoubling*math.Log2(float64(1+len(named)+s.countParaphrases(tokens))))
	if e.score > 0 && t.hasLayout(section) {
		e.score += hasLayout
	}
	e.score /= 1 + math.Log2(max(1, float64(len(tokens))/longSection))/2
	opening := 0.0
	for _, m := range named {
		opening = max(opening, t.scoreOpening(tokens, m))
	}
	e.score += opening

	// A name without a value is assigned by being in the IANA Considerations.
	hasNoValue := !s.isNumber && s.code == ""
	isMentioned := e.isNamed || len(mentions(t.titles[section], s.names)) > 0
	if hasNoValue && isMentioned && IsIANASection(&t.Structure, section) {
		e.assigns = true
		e.score = max(e.score, leastScore)
	}
	return e
}

// A use is what stands around the value at one place.
type use struct {
	isTelling    bool // the number is hardly there by chance
	inField      bool
	isDeclared   bool
	besideName   bool
	sharesLine   bool // with the name
	isPaired     bool // with the name: next to it, or in its row
	isEnumerated bool
}

func (t *Text) useOfValue(s *subject, tokens []token, named []mention, i int) use {
	line := tokens[i].line
	u := use{isTelling: s.number >= leastTelling || s.code != "" || strings.HasPrefix(tokens[i].text, "0x")}
	field := s.fieldBefore(tokens, i)
	u.inField = field >= 0
	u.isDeclared = u.inField && t.labelsLine(tokens, field) || u.isTelling && t.opensBlock(tokens, i)
	for _, m := range named {
		isAdjacent := m.first-1 <= i && i <= m.end+1
		u.besideName = u.besideName || m.first-nearWords <= i && i < m.end+nearWords
		if tokens[m.first].line == line {
			u.sharesLine = true
			u.isPaired = u.isPaired || isAdjacent || t.isRow(line)
		}
	}
	if u.isTelling && s.isParaphrasedAt(tokens, i) {
		u.besideName = true
		u.isPaired = true
	}
	u.isEnumerated = u.isPaired && isEnumerated(tokens, i)
	return u
}

func (u use) assigns() bool {
	return u.isPaired || u.besideName && u.inField && (u.isTelling || u.isDeclared)
}

func (u use) score(isNamed bool) float64 {
	if u.isEnumerated {
		return valueEnumerated
	}
	isMeant := u.isTelling || isNamed
	score := 0.0
	switch {
	case u.besideName && u.inField:
		score = valueBesideName + valueInField/2
	case u.besideName:
		score = valueBesideName
	case u.inField && isMeant:
		score = valueInField
	case u.isTelling:
		score = valueAlone
	}
	if u.isDeclared && isMeant {
		score += valueDeclared
	}
	return score
}

// isEnumerated reports whether the line of token i is among several in a row that each have a number, and say little else.
func isEnumerated(tokens []token, i int) bool {
	const (
		leastRows = 4 // fewer may be the fields of one option: its type, length and flags
		mostWords = 8 // to a number
	)
	first := i
	for first > 0 && tokens[first-1].line == tokens[i].line {
		first--
	}
	// Count the own row and those below, and then those above.
	countRows := func(start, step int) (rows int) {
		for j := start; j >= 0 && j < len(tokens) && rows < leastRows; {
			words := 0
			numbers := 0
			for line := tokens[j].line; j >= 0 && j < len(tokens) && tokens[j].line == line; j += step {
				words++
				if tokens[j].isNumber {
					numbers++
				}
			}
			if words > numbers*mostWords {
				break
			}
			rows += min(numbers, 2) // an enumeration in code may have two to a line
		}
		return rows
	}
	below := countRows(first, 1)
	return below > 0 && below+countRows(first-1, -1) >= leastRows
}

// scoreOpening returns what it is worth if a name starts a paragraph or an item.
func (t *Text) scoreOpening(tokens []token, m mention) float64 {
	if !t.opensBlock(tokens, m.first) || isEnumerated(tokens, m.first) {
		return 0
	}
	if t.Blocks[t.BlockAt(tokens[m.first].line)].Kind == document.KindDefinition {
		return nameOpensBlock + nameIsTerm
	}
	return nameOpensBlock
}

// countParaphrases counts the places that have most words of a long name close together.
// Such a name is IANA's description of the entry, which the RFC need not have word for word.
func (s *subject) countParaphrases(tokens []token) (count int) {
	const leastWords = 3
	if len(s.nameWords) == 0 || len(s.nameWords[0]) < leastWords {
		return 0
	}
	name := s.nameWords[0]
	window := 2 * len(name)
	lastSeen := slices.Repeat([]int{-window}, len(name))
	for i, t := range tokens {
		near := 0
		for j, word := range name {
			if t.text == word[0] || len(word[0]) > leastWords && strings.HasPrefix(t.text, word[0]) {
				lastSeen[j] = i
			}
			if i-lastSeen[j] < window {
				near++
			}
		}
		if near >= leastWords && float64(near) >= leastParaphrase*float64(len(name)) {
			count++
			lastSeen = slices.Repeat([]int{-window}, len(name))
		}
	}
	return count
}

// isParaphrasedAt reports whether the line of token i has most words of a name of several.
func (s *subject) isParaphrasedAt(tokens []token, i int) bool {
	var line []Word
	for _, t := range tokens[max(i-nearWords, 0):min(i+nearWords, len(tokens))] {
		if t.line == tokens[i].line {
			line = append(line, Word{Term(t.text)})
		}
	}
	return slices.ContainsFunc(s.nameWords, func(name []Word) bool { return len(name) > 1 && shareIn(name, line) >= leastParaphrase })
}

// fieldBefore returns the index of a word such as "type", or the registry's own "port", shortly before token i, or -1.
func (s *subject) fieldBefore(tokens []token, i int) int {
	for j := i - 1; j >= max(i-fieldWords, 0); j-- {
		if tokens[j].text == "length" || tokens[j].isNumber { // the number belongs to another field
			return -1
		}
		if word := (Word{Term(tokens[j].text)}); word.IsGeneric() || s.isKind(word) {
			return j
		}
	}
	return -1
}

// labelsLine reports whether token i is the label of a field's description: among the first words of a paragraph or of a line of a diagram.
func (t *Text) labelsLine(tokens []token, i int) bool {
	const labelWords = 2 // "Option Type"
	line := tokens[i].line
	if i >= labelWords && tokens[i-labelWords].line == line {
		return false
	}
	block := t.BlockAt(line)
	return block >= 0 && (t.Blocks[block].First == line || t.Blocks[block].Kind != document.KindProse)
}

// opensBlock reports whether token i starts a paragraph or an item, perhaps after a number.
func (t *Text) opensBlock(tokens []token, i int) bool {
	line := tokens[i].line
	if i > 0 && tokens[i-1].line == line && !tokens[i-1].isNumber {
		return false
	}
	block := t.BlockAt(line)
	return block >= 0 && t.Blocks[block].First == line && t.Blocks[block].Kind.Flows()
}

func (t *Text) hasLayout(section int) bool {
	first, end := t.BlocksIn(t.Own(section))
	return slices.ContainsFunc(t.Blocks[first:end], func(b document.Block) bool {
		return b.Kind == document.KindArtwork || b.Kind == document.KindCode
	})
}

var sectionPointer = lazy.Regexp(`(?i)(?:\bsection |\| )([A-Z\d]+(?:\.\d+)+|\d+ *$)|\bsection (\d+)`)

// isRow reports whether a line is of a table, a list or a diagram, where what stands together belongs together.
func (t *Text) isRow(line int) bool {
	block := t.BlockAt(line)
	return block >= 0 && t.Blocks[block].Kind != document.KindProse
}

// citedOn returns the section of this document that a row of a table names, if it names just one.
func (t *Text) citedOn(line int) []int {
	isRow := t.isRow(line)
	text := t.Line(line)
	const gap = 2 // the next line, or the one after a blank
	for _, next := range t.Content(document.Span{First: line + 1, Last: line + gap}) {
		if strings.HasPrefix(strings.TrimSpace(next), "See Section") {
			text = next
			isRow = true
		}
		if !document.IsBlank(next) {
			break
		}
	}
	found := sectionPointer().FindAllStringSubmatch(text, -1)
	if !isRow || len(found) != 1 || strings.Contains(text, " of [") {
		return nil
	}
	return []int{t.FindSection(strings.TrimSpace(found[0][1] + found[0][2]))}
}
