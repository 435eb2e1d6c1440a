package registry

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
)

// What each sign that a section defines an entry is worth. Those in its text are in body.go.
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

	pointedTo  = 5.0  // the document's own table sends the reader there
	pointsAway = -3.0 // the section has that table
	lacksValue = -2.0 // while another section declares it

	aside      = -3.0 // an introduction, a list of changes
	inAppendix = -1.0
	// onlyLists is for the IANA Considerations, which have every sign and define nothing.
	onlyLists = -100.0
	// onlyShows is for an example, which is often titled with just the name and has the value too.
	onlyShows = -200.0
)

// leastScore is what a section needs to be called the definition. A few mentions of the name fall short.
const leastScore = 1.5

var (
	asideTitle   = lazy.Regexp(`(?i)^(?:introduction|abstract|background|motivation|terminology|conventions|summary)|overview|\bchanges\b|differences|considerations|compatib|\bmodules?\b|asn\.1`)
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
	bodies := make([]bodyEvidence, len(t.Sections))
	titleScores := make([]float64, len(t.Sections))
	best := Definition{Section: -1}
	var pointed []int
	isDeclared := false
	for i := range t.Sections {
		bodies[i] = t.examineBody(s, i)
		titleScores[i] = t.scoreTitle(s, i, bodies[i])
		pointed = append(pointed, bodies[i].pointsTo...)
		isDeclared = isDeclared || bodies[i].declares && t.handicap(i) == 0
		best.Assigns = best.Assigns || bodies[i].assigns || t.titleAssigns(s, i)
	}
	for i, body := range bodies {
		score := titleScores[i] + body.score
		if score > 0 && t.Parent(i) >= 0 {
			score += parentShare * titleScores[t.Parent(i)]
		}
		if slices.Contains(pointed, i) || score > 0 && slices.Contains(hints, i) {
			score += pointedTo
		}
		if score < leastScore {
			continue
		}
		if len(body.pointsTo) > 0 && !slices.Contains(body.pointsTo, i) {
			score += pointsAway
		}
		if isDeclared && !body.hasValue && !slices.ContainsFunc(t.titles[i], s.isValue) {
			score += lacksValue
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
	if t.IsForIANA || IsIANASection(&t.Structure, i) {
		return onlyLists
	}
	if t.isExample(i) {
		return onlyShows
	}
	handicap := 0.0
	if number := t.Sections[i].Number; number != "" && number[0] > '9' {
		handicap += inAppendix
	}
	for share := 1.0; i >= 0; i = t.Parent(i) {
		if asideTitle().MatchString(t.Sections[i].Title) {
			return handicap + share*aside
		}
		if parent := t.Parent(i); parent >= 0 && t.Sections[parent].Title != "Introduction" {
			share /= 2 // a chapter called "Overview" may yet hold the definitions
		}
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
	const shortest = 3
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
