package succession

import (
	"math"
	"slices"

	"rfcpipe/internal/rfc/document"
)

// This file narrows a tie between two sections down to paragraphs.

// A wordSet is the features of a text, each with its rarity in the updated document, if that is above 0.
type wordSet map[uint32]int

func (d *Original) wordSetOf(texts ...[]term) wordSet {
	set := make(wordSet, piece{terms: texts}.size())
	for _, terms := range texts {
		for f := range features(terms) {
			if rarity := d.subjects.rarityOf(f); rarity > 0 {
				set[f] = rarity
			}
		}
	}
	return set
}

// wordsOfSection returns the words of a section's title and own text. Several updates may ask for them.
func (d *Original) wordsOfSection(section int) wordSet {
	if d.sectionWords[section] == nil {
		own := ownBlocks(d.Document, section)
		d.sectionWords[section] = d.wordSetOf(append(slices.Clone(d.terms[own.first:own.end]), d.headings[section].terms)...)
	}
	return d.sectionWords[section]
}

// overlap says how much of the set a text has. A long text has more by chance, and a short one too little to tell.
func (set wordSet) overlap(terms []term) int {
	const short = 12 // terms
	var shared []uint32
	sum := 0
	for f := range features(terms) {
		if set[f] > 0 && !slices.Contains(shared, f) {
			shared = append(shared, f)
			sum += set[f]
		}
	}
	return int(float64(16*sum) / math.Sqrt(float64(len(terms)+short)))
}

// favouringRules raises the overlap of a text that gives a rule or speaks of change.
func favouringRules(overlap int, terms []term) int {
	if slices.ContainsFunc(terms, ruleTerms.has) || slices.ContainsFunc(terms, changeTerms.has) {
		return overlap + overlap/2
	}
	return overlap
}

// bestOf returns the first number in the range with the highest score.
func bestOf(first, end int, score func(int) int) int {
	best, highest := first, -1
	for i := first; i < end; i++ {
		if s := score(i); s > highest {
			best, highest = i, s
		}
	}
	return best
}

// blockMostLike returns the block of a piece that has most to say on a section of the updated document.
func (u *update) blockMostLike(p piece, section int) int {
	words := u.of.wordsOfSection(section)
	return bestOf(p.first, p.end, func(b int) int {
		overlap := favouringRules(words.overlap(u.terms[b]), u.terms[b])
		if !u.Blocks[b].Kind.Flows() { // a diagram on one line tells a reader little
			return overlap / 4
		}
		return overlap
	})
}

// tellingSentence is blockMostLike for the sentences of a block.
func (u *update) tellingSentence(block, section int) string {
	words := u.of.wordsOfSection(section)
	text := u.text(block)
	sentences := document.Sentences(text)
	if len(sentences) == 0 {
		return text
	}
	best := bestOf(0, len(sentences), func(i int) int {
		terms := appendTerms(nil, text[sentences[i].Start:sentences[i].End])
		return favouringRules(words.overlap(terms), terms)
	})
	return text[sentences[best].Start:sentences[best].End]
}

// changingBlocks returns the blocks of the update that say what holds now: the
// new text if it is set apart, or else the evidence with what it introduces.
func (u *update) changingBlocks(t tie) blockRange {
	const most = 6 // blocks; the reader has the ref for more
	own := ownBlocks(u.Document, t.passage)
	first := t.block
	if first == noBlock {
		first = own.first
	}
	if !t.kind.Stated() {
		return u.withIntroduced(first, min(own.end, first+2))
	}
	if fresh := u.newTextAfter(first, own.end); !fresh.isEmpty() {
		return blockRange{fresh.first, min(fresh.end, fresh.first+most)}
	}
	if t.block == noBlock {
		return blockRange{first, min(own.end, first+most)}
	}
	quotesWholeBlock := !t.quoted.isEmpty() && !announcesChange(u.text(first))
	if quotesWholeBlock && first+1 < own.end { // what follows the old text changes it
		first++
	}
	return u.withIntroduced(first, min(own.end, first+most))
}

// withIntroduced returns a block, and up to limit those that its colon introduces or that go on to announce the change.
func (u *update) withIntroduced(block, limit int) blockRange {
	end := block + 1
	if u.endsInColon(block) {
		end = limit
	} else if end < limit && !announcesChange(u.text(block)) && announcesChange(u.text(end)) {
		end++
	}
	const saysSomething = 8 // terms; "This section updates Section 2 of RFC 1" has fewer
	for end < limit && (piece{terms: u.terms[block:end]}).size() < saysSomething {
		end++
	}
	return blockRange{block, end}
}

// newTextAfter returns the text under the next NEW marker, if the block is old text or leads straight to old or new text.
func (u *update) newTextAfter(block, limit int) blockRange {
	first := block
	afterOld := false // a remark may stand between the old text and the new
	for ; first < limit && u.markerOf(first) != newMarker; first++ {
		startsAnother := afterOld && u.markerOf(first) == oldMarker
		afterOld = afterOld || u.markerOver(first) == oldMarker
		leadsOn := afterOld || first == block || u.precedesOld(first)
		if startsAnother || !leadsOn {
			return blockRange{}
		}
	}
	end := min(first+1, limit)
	for end < limit && u.isQuoted(end) {
		end++
	}
	return blockRange{first, end}
}

func spanOf(d *document.Document, blocks blockRange) document.Span {
	return document.Span{First: d.Blocks[blocks.first].First, Last: d.Blocks[blocks.end-1].Last}
}

func headingLines(s document.Section) document.Span {
	return document.Span{First: s.First, Last: max(s.Body-1, s.First)}
}

func (u *update) linesOf(t tie, text blockRange) document.Span {
	if text.isEmpty() {
		return headingLines(u.Sections[t.passage])
	}
	return spanOf(u.Document, text)
}

// changedLines returns the paragraphs that a tie quotes, or else the one most like the changing text.
func (u *update) changedLines(t tie, text blockRange) document.Span {
	own := ownBlocks(u.of.Document, t.amended)
	switch {
	case !t.quoted.isEmpty():
		return spanOf(u.of.Document, t.quoted)
	case own.isEmpty():
		return headingLines(u.of.Sections[t.amended])
	case text.isEmpty(), own.end-own.first == 1, t.kind == ByCitation:
		return u.of.Blocks[own.first].Span
	}
	words := u.of.wordSetOf(u.terms[text.first:text.end]...)
	return u.of.Blocks[bestOf(own.first, own.end, func(b int) int { return words.overlap(u.of.terms[b]) })].Span
}
