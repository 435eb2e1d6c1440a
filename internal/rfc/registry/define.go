package registry

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// What each sign that a section defines an entry is worth.
const (
	titleIsName     = 6.0 // scaled down for a title with a part of the name
	titleHasValue   = 3.0
	titleHasKind    = 1.5  // the "Option" of "Fast Open Option", in a registry of options
	titleHasFormat  = 1.5  // "Format", "Syntax"
	titleStrays     = -0.6 // for each word of the title that is about something else
	titleIsRegistry = 4.0  // "Error Codes", over a text that has the name
	// unconfirmedShare is what is left of a title with a part of the name, if the text has neither name nor value.
	unconfirmedShare = 0.5
	parentShare      = 0.25 // of what the title above is worth

	valueBesideName = 3.0
	valueInField    = 2.5 // "Type: 135"
	valueAlone      = 1.0
	valueDeclared   = 2.5 // the field opens the line, as under a diagram, or the value opens a paragraph
	nameOpensBlock  = 1.5 // as the term of a definition does
	perDoubling     = 0.6 // of the mentions of the name
	mostForMentions = 2.0
	hasLayout       = 1.0 // a diagram or a piece of code
	pointedTo       = 5.0 // the document's own table sends the reader there

	aside      = -3.0 // an introduction, a list of changes
	inAppendix = -1.0
	// onlyLists is for the IANA Considerations, which have every sign and define nothing.
	onlyLists = -100.0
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
	// leastScore is what a section needs to be called the definition. A few mentions of the name fall short.
	leastScore = 1.5
)

var (
	asideTitle   = lazy.Regexp(`(?i)^(?:introduction|abstract|background|motivation|terminology|conventions|summary)|overview|\bchanges\b|differences|considerations|compatib|\bmodules?\b`)
	exampleTitle = lazy.Regexp(`(?i)example|test vector|sample`)
	formatTitle  = lazy.Regexp(`(?i)\b(?:format|syntax|definitions?|encoding|structure|specification)\b`)
)

// A Definition is what a document has on one entry.
type Definition struct {
	// Section is the index of the section that defines the entry, or failing that lists it. It is -1 if none does.
	Section int
	// Score compares definitions of one entry. It is negative for a section that only lists the entry.
	Score float64
	// Assigns says that the document gives this name this value, wherever it does so.
	Assigns bool
}

// A subject is an entry in the forms in which a text is searched for it.
type subject struct {
	names     []string // folded
	nameWords [][]Word
	kind      []Word // of the registry's title
	ownKind   []Word // those of them that are not the protocol's
	protocol  []Word // of the titles above that
	number    int64
	isNumber  bool
	code      string // a value such as "4.04", folded
}

func newSubject(h Header, e *Entry) *subject {
	s := &subject{kind: TitleWords(h.Title), protocol: h.OuterWords()}
	s.ownKind = kindOf(TitleWords(WithoutBrackets(h.Title)), s.protocol)
	names := e.Names()
	if e.isPlaceholder() {
		names = nil
	} else if e.Description != "" && strings.Count(e.Description, " ") < MaxNameWords {
		names = append(names, spellings(e.Description)...)
	}
	for _, name := range names {
		if folded := Fold(name); folded != "" {
			s.names = append(s.names, folded)
			s.nameWords = append(s.nameWords, s.telling(TitleWords(name)))
		}
	}
	if ranges := Ranges(e.Value); ranges != nil {
		s.number = ranges[0].Low
		s.isNumber = true
	} else if e.Value != e.Name {
		s.code = Fold(e.Value)
	}
	return s
}

// kindOf returns the words of a registry's title that say what it holds. Those that the
// titles above have too name the protocol, but for the last: "CBOR Tags" is in a group of that name.
func kindOf(title, protocol []Word) []Word {
	last := len(title) - 1
	for last > 0 && title[last].IsGeneric() {
		last--
	}
	var kind []Word
	for i, word := range title {
		if i == last && i > 0 || !slices.ContainsFunc(protocol, word.Meets) {
			kind = append(kind, word)
		}
	}
	return kind
}

// telling leaves out of a name the words that it shares with its registry: "OPTION_IA_PD" is "IA PD".
func (s *subject) telling(name []Word) []Word {
	rest := slices.DeleteFunc(slices.Clone(name), s.isOfRegistry)
	if len(rest) == 0 {
		return name
	}
	return rest
}

func (s *subject) isOfRegistry(w Word) bool {
	return slices.ContainsFunc(s.kind, w.Meets) || slices.ContainsFunc(s.protocol, w.Meets)
}

func (s *subject) isValue(t token) bool {
	if s.isNumber {
		return t.isNumber && t.number == s.number
	}
	return t.text == s.code
}

// Define finds the section that defines an entry. The sections named by hints get the benefit of a pointer.
func (t *Text) Define(h Header, e *Entry, hints ...int) Definition {
	s := newSubject(h, e)
	titleScores := make([]float64, len(t.Sections))
	scores := make([]float64, len(t.Sections))
	best := Definition{Section: -1}
	var pointed []int
	for i := range t.Sections {
		body := t.examineBody(s, i)
		titleScores[i] = t.scoreTitle(s, i, body)
		scores[i] = titleScores[i] + body.score
		if parent := t.Parent(i); parent >= 0 && scores[i] > 0 {
			scores[i] += parentShare * titleScores[parent]
		}
		pointed = append(pointed, body.pointsTo...)
		best.Assigns = best.Assigns || body.assigns || t.titleAssigns(s, i)
	}
	for i, score := range scores {
		if slices.Contains(pointed, i) || score > 0 && slices.Contains(hints, i) {
			score += pointedTo
		}
		if score < leastScore {
			continue
		}
		if t.isExample(i) { // which is often titled with just the name, and has the value too
			score = leastScore
		}
		score += t.handicap(i)
		if best.Section < 0 || score > best.Score {
			best.Section = i
			best.Score = score
		}
	}
	return best
}

func (t *Text) isExample(i int) bool {
	for ; i >= 0; i = t.Parent(i) {
		if exampleTitle().MatchString(t.Sections[i].Title) {
			return true
		}
	}
	return false
}

// handicap is for sections that speak of many things and define few.
func (t *Text) handicap(i int) float64 {
	if IsIANASection(&t.Structure, i) {
		return onlyLists
	}
	handicap := 0.0
	if number := t.Sections[i].Number; number != "" && number[0] > '9' {
		handicap += inAppendix
	}
	for share := 1.0; i >= 0; i = t.Parent(i) {
		if asideTitle().MatchString(t.Sections[i].Title) {
			return handicap + share*aside
		}
		share /= 2 // a chapter called "Overview" may yet hold the definitions
	}
	return handicap
}

func (t *Text) scoreTitle(s *subject, i int, body bodyEvidence) float64 {
	if len(t.titles[i]) == 0 {
		return 0
	}
	title := t.titleWords[i]
	ofRegistry := 0.0
	if body.isNamed {
		share := shareIn(s.ownKind, title)
		ofRegistry = titleIsRegistry * share * share
	}
	return max(ofRegistry, t.scoreTitleAsName(s, i, body))
}

func (t *Text) scoreTitleAsName(s *subject, i int, body bodyEvidence) float64 {
	title := t.titleWords[i]
	share := 0.0
	for _, name := range s.nameWords {
		share = max(share, shareIn(name, title))
	}
	isNamed := len(mentions(t.titles[i], s.names)) > 0
	if isNamed {
		share = 1
	}
	score := titleIsName * share * share
	if share < 1 && !body.isNamed && !body.hasValue {
		score *= unconfirmedShare
	}
	hasValue := slices.ContainsFunc(t.titles[i], s.isValue)
	if hasValue && (share > 0 || s.number >= leastTelling || s.code != "") {
		score += titleHasValue
	}
	if score == 0 {
		return 0
	}
	if slices.ContainsFunc(title, s.isKind) {
		score += titleHasKind * max(share, 0.5)
	}
	if formatTitle().MatchString(t.Sections[i].Title) {
		score += titleHasFormat * share
	}
	for _, word := range title {
		if s.isStray(word) {
			score += titleStrays
		}
	}
	return max(score, 0)
}

func (t *Text) titleAssigns(s *subject, i int) bool {
	return slices.ContainsFunc(t.titles[i], s.isValue) && len(mentions(t.titles[i], s.names)) > 0
}

// isKind reports whether a word says what sort of thing the registry holds.
func (s *subject) isKind(w Word) bool { return slices.ContainsFunc(s.ownKind, w.Meets) }

func (s *subject) isStray(w Word) bool {
	isOfName := slices.ContainsFunc(s.nameWords, func(name []Word) bool { return slices.ContainsFunc(name, w.abbreviates) })
	_, isNumber := ParseNumber(w[0])
	return !isOfName && !isNumber && !w.IsGeneric() && !s.isOfRegistry(w) && !formatTitle().MatchString(w[0])
}

// abbreviates reports whether two words are the same, or one is the start of the other: "info", "information".
func (w Word) abbreviates(other Word) bool {
	const shortest = 4
	if len(w[0]) >= shortest && len(other[0]) >= shortest {
		return strings.HasPrefix(w[0], other[0]) || strings.HasPrefix(other[0], w[0]) || w.Meets(other)
	}
	return w.Meets(other)
}

// shareIn returns the share of a name's words that a title has.
func shareIn(name, title []Word) float64 {
	found := 0
	for _, word := range name {
		if slices.ContainsFunc(title, word.abbreviates) {
			found++
		}
	}
	return float64(found) / float64(max(len(name), 1))
}

// bodyEvidence is what the text under a heading has on a subject.
type bodyEvidence struct {
	score    float64
	isNamed  bool
	hasValue bool
	assigns  bool
	pointsTo []int // sections
}

func (t *Text) examineBody(s *subject, section int) bodyEvidence {
	var e bodyEvidence
	tokens := t.bodies[section]
	named := mentions(tokens, s.names)
	e.isNamed = len(named) > 0
	var inField, isDeclared, besideName bool
	isTelling := s.number >= leastTelling || s.code != ""
	for i := range tokens {
		if !s.isValue(tokens[i]) {
			continue
		}
		e.hasValue = true
		isTelling = isTelling || strings.HasPrefix(tokens[i].text, "0x")
		if isTelling && s.isParaphrasedAt(tokens, i) {
			besideName = true
			e.assigns = true
		}
		field := s.fieldBefore(tokens, i)
		inField = inField || field >= 0
		isDeclared = isDeclared || field >= 0 && t.labelsLine(tokens, field) || s.number >= leastTelling && t.opensBlock(tokens, i)
		for _, m := range named {
			if m.first-nearWords <= i && i < m.end+nearWords {
				besideName = true
			}
			if tokens[m.first].line == tokens[i].line {
				e.assigns = e.assigns || t.isRow(tokens[i].line) || m.first-1 <= i && i <= m.end+1
				e.pointsTo = append(e.pointsTo, t.citedOn(tokens[i].line)...)
			}
		}
	}
	switch {
	case besideName && inField:
		e.score = valueBesideName + valueInField/2
		e.assigns = e.assigns || isTelling || isDeclared
	case besideName:
		e.score = valueBesideName
	case inField && (isTelling || len(named) > 0):
		e.score = valueInField
	case e.hasValue && isTelling:
		e.score = valueAlone
	}
	if isDeclared && (isTelling || e.isNamed) {
		e.score += valueDeclared
	}
	e.score += min(mostForMentions, perDoubling*math.Log2(float64(1+len(named))))
	if slices.ContainsFunc(named, func(m mention) bool { return t.opensBlock(tokens, m.first) }) {
		e.score += nameOpensBlock
	}
	if e.score > 0 && t.hasLayout(section) {
		e.score += hasLayout
	}
	hasNoValue := !s.isNumber && s.code == ""
	e.score /= 1 + math.Log2(max(1, float64(len(tokens))/longSection))/2
	isTitled := len(mentions(t.titles[section], s.names)) > 0
	if hasNoValue && (e.isNamed || isTitled) && IsIANASection(&t.Structure, section) {
		e.assigns = true
		e.score = max(e.score, leastScore)
	}
	return e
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
