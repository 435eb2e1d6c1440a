package succession

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// tieCitations ties the passages that cite a section of the updated document.
func (u *update) tieCitations() {
	for _, c := range u.Citations {
		if c.Section != "" && (c.Doc == u.of.ID || c.Doc == "") {
			u.tieCitation(c)
		}
	}
}

// tieCitation judges a citation of a section. One that names no document is of
// the updated one only where the context leaves no doubt.
func (u *update) tieCitation(c document.Citation) {
	t := tie{kind: ByCitation, amended: u.of.FindSection(c.Section), passage: u.SectionAt(c.Start.Line), block: c.Block}
	bare := c.Doc == ""
	if t.amended < 0 || bare && u.topics[t.passage] != changesToIt {
		return
	}
	if u.inHeading(c) {
		u.add(tie{kind: ByHeading, amended: t.amended, passage: t.passage, block: noBlock, sentence: u.Sections[t.passage].Title})
		return
	}
	words := u.phrasingOf(c)
	mayBeOwn := bare && (words.meansOwnSection() || u.FindSection(c.Section) >= 0 && !words.editsText())
	if !mayBeOwn && !u.isQuoted(c.Block) && u.statesChange(c, words) {
		t.kind = ByWording
	}
	if bare && t.kind == ByCitation {
		return
	}
	t.inPassing = t.kind == ByCitation && words.citesInPassing()
	t.sentence = u.Context(c)
	u.add(t)
}

// statesChange reports whether a citation's sentence, or what stands around it, says that the section is changed.
func (u *update) statesChange(c document.Citation, words phrasing) bool {
	passage := u.SectionAt(c.Start.Line)
	switch {
	case words.changes(), words.bans(), u.leadsToMarker(c, words):
		return true
	case words.citesInPassing():
		return false
	case words.reports() && u.changeFollows(c.Block): // "Section 4 says ... This document relaxes that."
		return true
	case words.isOnSection() && announcesChange(u.restOfBlock(c)):
		return true
	}
	// Under "Updates to RFC 1" any citation counts, unless the heading has named the section that is meant.
	dedicated := u.topics[passage] == changesToIt && !u.isTied(passage, ByHeading)
	return dedicated && (c.Doc != "" || words.editsText())
}

func (u *update) phrasingOf(c document.Citation) phrasing {
	flow := u.Flow(u.Blocks[c.Block].Span)
	start := flow.Offset(c.Start)
	end := max(start, flow.Offset(c.End))
	first, last := start, end
	for _, s := range document.Sentences(flow.Text) {
		if s.End > start && s.Start < end {
			first = min(first, s.Start)
			last = max(last, s.End)
		}
	}
	return phrasing{plain(flow.Text[first:start]), plain(flow.Text[end:last])}
}

func (u *update) restOfBlock(c document.Citation) string {
	flow := u.Flow(u.Blocks[c.Block].Span)
	return flow.Text[flow.Offset(c.End):]
}

func plain(text string) string { return strings.ToLower(document.Squeeze(text)) }

// changeFollows reports whether a block, or one soon after in its section, announces a change.
func (u *update) changeFollows(block int) bool {
	const reach = 3 // blocks: what the section says, a quotation of it, and the change
	for b := block; b == block || b < block+reach && u.continues(b); b++ {
		if announcesChange(u.text(b)) {
			return true
		}
	}
	return false
}
