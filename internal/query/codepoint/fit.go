package codepoint

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/registry"
)

// What each word of a question adds to a registry's score. A word that is accounted for is worth about 1.
const (
	inTitle      = 1.0
	inOuterTitle = 0.9
	inSubject    = 1.0
	inEntry      = 0.7  // the "not found" of "HTTP 404 not found"
	loosely      = -0.3 // for a synonym
	// unversioned is for "DHCP" in place of "DHCPv6". Where both have a registry, the plain name means the older.
	unversioned  = -0.6
	genericShare = 0.5 // of the worth of "type", "code" and their like
	unexplained  = -1.5
)

// What else tells registries apart.
const (
	// perUnasked is for each word of the title that the question lacks: "DHCP
	// option" means the registry of options, and not "Options Permitted in ...".
	perUnasked    = -0.35
	mostUnasked   = 3
	protocolShare = 0.3 // of that, for the protocol's abbreviation: the "TLS" of "TLS Alerts"
	restShare     = 0.3 // for all of a title but the piece that was asked for
	// otherGroup is for a registry whose group has no word of the question: "IPFIX MPLS label type" for "MPLS label".
	otherGroup = -1.0
	// onlyGroup is for one whose own title has none: of two words, one says what kind of value is meant.
	onlyGroup = -1.0
	perLevel  = -0.15 // of nesting below the group
	// A registry to which many RFCs have added is the one that people mean.
	perDoublingOfDocs    = 0.14
	perDoublingOfEntries = 0.04
)

// A fit is how well the words of a question name a registry.
type fit struct {
	score       float64
	specific    int             // words that are not generic, and that the registry accounts for
	unexplained []registry.Word // words that are not generic, and that it does not
	unasked     float64
	// namesKind says that a word tells what the registry holds: the "alert" of "TLS Alerts", and not the "TLS".
	namesKind bool
}

// A described registry has the words of its titles at hand.
type described struct {
	*registries.Summary
	title, outer []registry.Word
	// main is the title without its brackets, which hold abbreviations and remarks.
	main          []registry.Word
	pieces        [][]registry.Word
	abbreviations []string // terms
}

func describe(s *registries.Summary) *described {
	d := &described{Summary: s, title: registry.TitleWords(s.Title), outer: s.OuterWords()}
	d.main = registry.TitleWords(registry.WithoutBrackets(s.Title))
	d.pieces = piecesOf(s.Title)
	for _, word := range registry.Abbreviations(s.Title) {
		d.abbreviations = append(d.abbreviations, registry.Term(word))
	}
	for _, protocol := range s.Protocols {
		d.outer = append(d.outer, registry.Word{protocol})
	}
	return d
}

// closeness returns 0 if some word has the asked one's own term, less if it has a related one, and else false.
func closeness(asked registry.Word, words []registry.Word) (float64, bool) {
	if slices.ContainsFunc(words, asked[:1].Meets) {
		return 0, true
	}
	if slices.ContainsFunc(words, asked.Meets) {
		return loosely, true
	}
	return unversioned, slices.ContainsFunc(words, func(w registry.Word) bool { return answers(w, asked) })
}

func answers(word, asked registry.Word) bool {
	return asked.Meets(word) || slices.Contains(asked, registry.Unversioned(word[0]))
}

func (d *described) fit(r *reading) fit {
	context := r.context
	f := fit{score: d.prominence()}
	for _, word := range context {
		worth, ok := d.worth(word)
		switch {
		case word.IsGeneric() || isVersion(word):
			f.score += genericShare * worth
		case ok:
			f.score += worth
			f.specific++
		default:
			f.unexplained = append(f.unexplained, word)
		}
		f.namesKind = f.namesKind || d.isKind(word)
	}
	isOfGroup := func(word registry.Word) bool {
		_, ok := closeness(word, d.outer)
		return ok && !word.IsGeneric()
	}
	// A title that starts with a word of the question names its own protocol, as "CoAP Option Numbers" does.
	startsTitle := func(word registry.Word) bool { return len(d.title) > 0 && answers(d.title[0], word) }
	if f.specific > 0 && !slices.ContainsFunc(context, isOfGroup) && !slices.ContainsFunc(context, startsTitle) {
		f.score += otherGroup
	}
	if f.specific > 1 && !f.namesKind {
		f.score += onlyGroup
	}
	f.unasked = d.countUnasked(context)
	if r.form != name || f.specific > 0 { // a name says enough by itself
		f.score += perUnasked * min(f.unasked, mostUnasked)
	}
	return f
}

// isVersion reports whether a word is like the "1.3" of "TLS 1.3 extension 43", which no title needs to have.
func isVersion(w registry.Word) bool { return isCode(w[0]) && len(w[0]) == len("1.3") }

// countUnasked weighs the words of the title that the question lacks.
func (d *described) countUnasked(context []registry.Word) float64 {
	isAsked := func(word registry.Word) bool {
		return slices.ContainsFunc(context, func(asked registry.Word) bool { return answers(word, asked) })
	}
	weigh := func(words []registry.Word) (weight float64) {
		for _, word := range words {
			switch {
			case isAsked(word) || word.IsGeneric():
			case slices.ContainsFunc(d.outer, word[:1].Meets) && slices.Contains(d.abbreviations, word[0]):
				weight += protocolShare
			default:
				weight++
			}
		}
		return weight
	}
	unasked := weigh(d.main)
	for _, piece := range d.pieces {
		isSpecific := slices.ContainsFunc(piece, func(word registry.Word) bool { return isAsked(word) && !word.IsGeneric() })
		if isSpecific {
			unasked = min(unasked, weigh(piece)+restShare)
		}
	}
	return unasked
}

// piecesOf returns the parts of a long title by which people call a registry:
// the "DHCP Options" of "BOOTP Vendor Extensions and DHCP Options", the "RR TYPEs" of "Resource Record (RR) TYPEs".
func piecesOf(title string) [][]registry.Word {
	var pieces [][]registry.Word
	if before, abbreviated, ok := strings.Cut(title, "("); ok {
		abbreviation, _, _ := strings.Cut(abbreviated, ")")
		words := registry.TitleWords(before)
		unabbreviated := words[:max(len(words)-len(abbreviation), 0)] // a letter stands for a word at most
		pieces = append(pieces, append(unabbreviated, registry.TitleWords(abbreviated)...))
	}
	title = registry.WithoutBrackets(title)
	if _, second, ok := strings.Cut(title, " and "); ok {
		pieces = append(pieces, registry.TitleWords(second))
	}
	if first, _, ok := strings.Cut(title, " for "); ok {
		pieces = append(pieces, registry.TitleWords(first))
	}
	return pieces
}

func (d *described) worth(word registry.Word) (float64, bool) {
	inner, isInner := closeness(word, d.title)
	outer, isOuter := closeness(word, d.outer)
	switch {
	case isInner && (!isOuter || inner >= outer):
		return inTitle + inner, true
	case isOuter && word.IsGeneric(): // nearly every group has these in its title
		return 0, true
	case isOuter:
		return inOuterTitle + outer, true
	}
	return 0, false
}

// isKind reports whether a word is in the title, and is not the protocol's name with which that starts.
func (d *described) isKind(asked registry.Word) bool {
	for i, word := range d.title {
		isProtocol := i == 0 && len(d.title) > 1 && strings.Contains(d.Group, word[0])
		if !isProtocol && answers(word, asked) && (i == 0 || !asked.Meets(d.title[0][:1])) {
			return true
		}
	}
	return false
}

func (d *described) prominence() float64 {
	levels := max(len(d.Parents)-1, 0)
	return perDoublingOfDocs*math.Log2(float64(1+d.Docs)) + perDoublingOfEntries*math.Log2(float64(1+d.Entries)) + perLevel*float64(levels)
}
