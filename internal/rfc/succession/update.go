package succession

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// An update is a document, seen as what it does to one other.
type update struct {
	*document.Document
	of       *Original
	terms    [][]term // by block
	headings []heading
	topics   []topic // by section
	// updatesOthers means that words of change may be about a third document.
	updatesOthers bool
	ties          []tie
}

// A tie is a Link while it is being found.
type tie struct {
	kind             Tie
	amended, passage int // sections: of the updated document, and of the update
	block            int // of the update, with the evidence; noBlock if that is the heading
	// quoted is the blocks of the updated document that the update quotes, if any.
	quoted    blockRange
	inPassing bool // a citation that only sends the reader there
	sentence  string
	score     int
}

const noBlock = -1

// A blockRange is the blocks from first up to end.
type blockRange struct{ first, end int }

func (r blockRange) isEmpty() bool { return r.first >= r.end }

func ownBlocks(d *document.Document, section int) blockRange {
	first, end := d.BlocksIn(d.Own(section))
	return blockRange{first, end}
}

func newUpdate(of *Original, later *document.Document, updates int) *update {
	u := &update{Document: later, of: of, terms: termsByBlock(later), updatesOthers: updates > 1}
	u.headings = headingsOf(later, outlineOf(later).parent)
	u.findTopics()
	return u
}

// add keeps the surest tie between two sections, and each that quotes other paragraphs.
func (u *update) add(t tie) {
	if t.amended < 0 || !u.Sections[t.passage].Role.Substantive() {
		return
	}
	t.sentence = quote(t.sentence)
	i := slices.IndexFunc(u.ties, func(o tie) bool { return o.amended == t.amended && o.passage == t.passage })
	if i < 0 {
		u.ties = append(u.ties, t)
		return
	}
	known := &u.ties[i]
	switch {
	case t.kind == ByQuotation && known.kind.Stated() && known.quoted.isEmpty(): // now the paragraph is known too
		known.block = t.block
		known.quoted = t.quoted
	case t.kind == ByQuotation && known.kind.Stated():
		u.ties = append(u.ties, t)
	case t.kind.rank() < known.kind.rank(), t.kind == known.kind && known.inPassing && !t.inPassing:
		*known = t
	}
}

func (u *update) isTied(passage int, kinds ...Tie) bool {
	return slices.ContainsFunc(u.ties, func(t tie) bool { return t.passage == passage && slices.Contains(kinds, t.kind) })
}

// text returns a block on one line.
func (u *update) text(block int) string { return u.Flow(u.Blocks[block].Span).Text }

// continues reports whether a block exists and lies in the section of the one before.
func (u *update) continues(block int) bool {
	return block > 0 && block < len(u.Blocks) && u.Blocks[block].Section == u.Blocks[block-1].Section
}

func (u *update) endsInColon(block int) bool {
	return strings.HasSuffix(strings.TrimSpace(u.Line(u.Blocks[block].Last)), ":")
}

// A topic is what a section's heading, or one above, says it is about.
type topic int

const (
	anyTopic topic = iota
	changesToIt
	anotherDocument
)

const changeNoun = `(updat|amend|modif|chang|replace|revis|correct|clarif|addition)`

var (
	changeTitle = newPattern(`(?i)\b(` + changeNoun + `|deprecat|new text)`)
	// textChangeTitle announces changes to a text without naming the document.
	textChangeTitle = newPattern(`(?i)\b(`+changeNoun+`|new)\w*\b.*\b(sections?|appendix|text|specification)\b`, `^(normative |specific )?(updates|amendments)$`)
	titleLead       = newPattern(`(?i)^` + changeNoun + `\w* ((to|of|for|in) )?`)
)

func (u *update) findTopics() {
	namesIt := make([]bool, len(u.Sections))
	namesAnother := make([]bool, len(u.Sections))
	for _, c := range u.Citations {
		if c.Doc == "" || !u.inHeading(c) {
			continue
		}
		if section := u.SectionAt(c.Start.Line); c.Doc == u.of.ID {
			namesIt[section] = true
		} else {
			namesAnother[section] = true
		}
	}
	u.topics = make([]topic, len(u.Sections))
	for i, s := range u.Sections {
		switch parent := u.Parent(i); {
		case namesIt[i] && u.isUnderChangeTitle(i):
			u.topics[i] = changesToIt
		case namesIt[i]:
			u.topics[i] = anyTopic
		case namesAnother[i]:
			u.topics[i] = anotherDocument
		case parent >= 0 && u.topics[parent] != anyTopic:
			u.topics[i] = u.topics[parent]
		case !u.updatesOthers && containsAny(strings.ToLower(s.Title), changeCues) && textChangeTitle.matches(s.Title):
			u.topics[i] = changesToIt
		}
	}
}

func (u *update) isUnderChangeTitle(section int) bool {
	for ; section >= 0; section = u.Parent(section) {
		if changeTitle.matches(u.Sections[section].Title) {
			return true
		}
	}
	return false
}

func (u *update) inHeading(c document.Citation) bool {
	return c.Start.Line < u.Sections[u.SectionAt(c.Start.Line)].Body
}

// tieTitles ties the sections on changes to the document that are titled like one of its own.
func (u *update) tieTitles() {
	for i, s := range u.Sections {
		if u.topics[i] == changesToIt && !u.isTied(i, ByHeading, ByWording) {
			u.add(tie{kind: ByHeading, amended: u.of.titled(s.Title), passage: i, block: noBlock, sentence: s.Title})
		}
	}
}

// titled returns the one section with this title, less any "Updates to", or -1. A general title tells nothing.
func (d *Original) titled(title string) int {
	terms := appendTerms(nil, titleLead.removeFrom(title))
	if areAll(terms, generalTerms) {
		return -1
	}
	same := func(h heading) bool { return slices.Equal(h.terms, terms) }
	i := slices.IndexFunc(d.headings, same)
	if slices.ContainsFunc(d.headings[i+1:], same) {
		return -1
	}
	return i
}

// isSummary reports whether a section only tells what the rest of the update does.
func (u *update) isSummary(section int) bool {
	s := u.Sections[section]
	return s.Role == document.RoleAbstract || strings.EqualFold(s.Title, "Introduction")
}

// dropEchoes drops the ties that add nothing: a mention, or a summary, of a change that the body of the update states.
func (u *update) dropEchoes() {
	all := slices.Clone(u.ties)
	u.ties = slices.DeleteFunc(u.ties, func(t tie) bool {
		if t.kind.Stated() && !u.isSummary(t.passage) {
			return false
		}
		return slices.ContainsFunc(all, func(o tie) bool {
			saysMore := !t.kind.Stated() || !u.isSummary(o.passage) || o.passage > t.passage
			return o.amended == t.amended && o.kind.Stated() && saysMore
		})
	})
}
