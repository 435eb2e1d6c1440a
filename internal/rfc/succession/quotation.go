package succession

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A quotationIndex holds the shingles of each block of a document's body, sorted.
type quotationIndex struct{ shingles []posting }

func newQuotationIndex(d *Original) *quotationIndex {
	shingles := make([]posting, 0, termsPerLine*len(d.Lines))
	for b, block := range d.Blocks {
		if d.Sections[block.Section].Role == document.RoleBody {
			shingles = appendShingles(shingles, d.terms[b], b)
		}
	}
	sortByFeature(shingles, nil)
	return &quotationIndex{slices.Compact(shingles)}
}

// sourceOf returns the block from which most of a text was copied. There is none if two sections have as much of it.
func (d *Original) sourceOf(terms []term) (block int, found bool) {
	const (
		fewest      = 5  // shingles that make a quotation
		mostPercent = 70 // of them must be in the section
	)
	total := len(terms) - shingleLength + 1
	if total < fewest {
		return 0, false
	}
	if d.quotations == nil {
		d.quotations = newQuotationIndex(d)
	}
	inSection := make([]int, len(d.Sections))
	inBlock := map[int]int{}
	for ; len(terms) >= shingleLength; terms = terms[1:] {
		counted := -1
		for _, p := range postingsOf(d.quotations.shingles, shingle(terms)) {
			inBlock[p.unit()]++
			if section := d.Blocks[p.unit()].Section; section != counted {
				inSection[section]++
				counted = section
			}
		}
	}
	most := slices.Max(inSection)
	section := slices.Index(inSection, most)
	if 100*most < mostPercent*total || slices.Contains(inSection[section+1:], most) {
		return 0, false
	}
	own := ownBlocks(d.Document, section)
	block = own.first
	for b := own.first; b < own.end; b++ {
		if inBlock[b] > inBlock[block] {
			block = b
		}
	}
	return block, true
}

// tieQuotations ties the blocks that quote the updated document in order to change it.
func (u *update) tieQuotations() {
	under := noMarker
	for b, block := range u.Blocks {
		if m := u.markerOf(b); m != noMarker || !u.continues(b) {
			under = m
		}
		switch {
		case u.topics[block.Section] == anotherDocument, under == newMarker, len(u.terms[b]) == 0:
		case under == oldMarker, u.continues(b) && u.introducesOld(b-1):
			u.tieQuoted(b, u.terms[b], u.text(b))
		default:
			u.tieQuotedWords(b)
		}
	}
}

// tieQuoted ties a block to the source of the terms that it quotes, if there is one.
func (u *update) tieQuoted(block int, terms []term, sentence string) {
	source, found := u.of.sourceOf(terms)
	if !found {
		return
	}
	t := tie{kind: ByQuotation, amended: u.of.Blocks[source].Section, passage: u.Blocks[block].Section, block: block, sentence: sentence}
	t.quoted = blockRange{source, source + 1}
	for i := range u.ties {
		earlier := &u.ties[i]
		sameQuotation := !earlier.quoted.isEmpty() && earlier.amended == t.amended && earlier.passage == t.passage && earlier.block >= block-1
		if sameQuotation && source >= earlier.quoted.first {
			earlier.block = block
			earlier.quoted.end = max(earlier.quoted.end, source+1)
			return
		}
	}
	u.add(t)
}

// tieQuotedWords ties a paragraph that has old text between quotation marks, and changes it.
func (u *update) tieQuotedWords(block int) {
	marks := 0
	for _, line := range u.Content(u.Blocks[block].Span) {
		marks += strings.Count(line, `"`)
	}
	if marks < 2 || !u.Blocks[block].Kind.Flows() {
		return
	}
	text := u.text(block)
	parts := strings.Split(text, `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		const shortestRule = 40 // bytes; less is a name or a title
		if len(parts[i]) >= shortestRule && !isTitleCase(parts[i]) && announcesChange(text) {
			u.tieQuoted(block, appendTerms(nil, parts[i]), parts[i])
		}
	}
}

// isTitleCase reports whether most words start with a capital, as in the title of a cited work.
func isTitleCase(text string) bool {
	words := strings.Fields(text)
	capitalised := 0
	for _, word := range words {
		if ascii.IsUpper(word[0]) {
			capitalised++
		}
	}
	return 2*capitalised > len(words)
}

var leadsToOld = newPattern(`\b(replac|remov|delet|chang|updat|amend|modif)\w*\b.*\b(following|text|paragraph|sentence)\b.*:$`)

// introducesOld reports whether a block ends in a colon after which text to be changed may stand.
func (u *update) introducesOld(block int) bool {
	if !u.endsInColon(block) {
		return false
	}
	b := u.Blocks[block]
	if u.topics[b.Section] == changesToIt {
		return true
	}
	lastLines := document.Span{First: max(b.First, b.Last-2), Last: b.Last}
	text := strings.ToLower(u.Flow(lastLines).Text)
	if containsAny(text, changeStems) && leadsToOld.matches(text) {
		return true
	}
	return u.citesUpdated(blockRange{block, block + 1}) && u.changeFollows(block)
}

// citesUpdated reports whether any of the blocks cites the updated document.
func (u *update) citesUpdated(blocks blockRange) bool {
	i, _ := slices.BinarySearchFunc(u.Citations, blocks.first, func(c document.Citation, block int) int { return c.Block - block })
	for ; i < len(u.Citations) && u.Citations[i].Block < blocks.end; i++ {
		if u.Citations[i].Doc == u.of.ID {
			return true
		}
	}
	return false
}
